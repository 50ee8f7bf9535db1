// Package input reads lines of text as people type them and as editors save them.
package input

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// MaxLength is the longest line, in bytes of UTF-8.
const MaxLength = 64 << 10

// Line is one line of input.
type Line struct {
	// Number counts from 1.
	Number int
	// Text has no invisible characters and no space at its ends.
	Text string
	// Err is set, and Text empty, if the line is too long or is not text.
	Err error
}

// decode heeds a byte-order mark. It waits for the first byte.
func decode(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	// The decoder waits for three bytes, and someone who has typed a shorter line waits for its answer.
	if first, err := buffered.Peek(1); err != nil || first[0] < utf8.RuneSelf {
		return buffered
	}
	return transform.NewReader(buffered, utf.BOMOverride(transform.Nop))
}

// Read yields every line of r, which is in UTF-8 unless a byte-order mark says UTF-16, with lines
// that end in LF, CRLF or CR. Its last pair holds an error if reading fails,
// or if ctx ends, even while r blocks.
func Read(ctx context.Context, r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		// A read from a pipe can be cut short, which one from r cannot.
		piped, pipe := io.Pipe()
		defer piped.Close()
		defer context.AfterFunc(ctx, func() { _ = piped.Close() })()
		go func() {
			_, err := io.Copy(pipe, decode(r))
			pipe.CloseWithError(err)
		}()

		var text []byte
		var previous byte
		for buffered, number := bufio.NewReader(piped), 1; ; {
			b, err := buffered.ReadByte()
			err = cmp.Or(ctx.Err(), err)
			switch {
			case errors.Is(err, io.EOF):
				if len(text) > 0 {
					yield(newLine(number, text), nil)
				}
				return
			case err != nil:
				yield(Line{}, err)
				return
			case b == '\n' && previous == '\r':
			case b == '\n' || b == '\r':
				if !yield(newLine(number, text), nil) {
					return
				}
				number, text = number+1, text[:0]
			case len(text) <= MaxLength:
				text = append(text, b)
			}
			previous = b
		}
	}
}

func newLine(number int, raw []byte) Line {
	if len(raw) > MaxLength {
		return Line{Number: number, Err: game.BadInput("the line is over the limit of %d bytes", MaxLength)}
	}
	if !utf8.Valid(raw) || bytes.IndexByte(raw, 0) >= 0 {
		const fix = "save the file as UTF-8, or as UTF-16 with a byte-order mark"
		return Line{Number: number, Err: game.BadInput("the line is not UTF-8 text: %s", fix)}
	}
	const endOfFile = '\x1a' // As DOS programs mark it.
	text := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || r == endOfFile {
			return -1
		}
		return r
	}, string(raw))
	return Line{Number: number, Text: strings.TrimSpace(text)}
}

// Blank reports whether a line has no word outside a comment, as a spreadsheet's empty row has none.
func (l Line) Blank() bool {
	// Only a first word "start" is left out, so the line's own counts.
	return l.Err == nil && len(game.SplitMoves("start\n"+l.Text)) == 0
}
