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
	// Text has no comment, no invisible characters and no space at its ends.
	Text string
	// Err is set, and Text empty, if the line is too long.
	Err error
}

// Decode turns UTF-16, with or without a byte-order mark, into UTF-8.
func Decode(r io.Reader) io.Reader { return &decoder{source: r} }

// decoder looks at the first bytes only when it is read, as they may be long in coming.
type decoder struct{ source, decoded io.Reader }

func (d *decoder) Read(p []byte) (int, error) {
	if d.decoded == nil {
		buffered := bufio.NewReader(d.source)
		start, err := buffered.Peek(2)
		switch d.decoded = buffered; {
		case err != nil && !errors.Is(err, io.EOF):
			return 0, err
		case len(start) < 2:
		case bytes.Equal(start, []byte{0xff, 0xfe}) || start[0] != 0 && start[1] == 0:
			d.decoded = transform.NewReader(buffered, utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewDecoder())
		case bytes.Equal(start, []byte{0xfe, 0xff}) || start[0] == 0 && start[1] != 0:
			d.decoded = transform.NewReader(buffered, utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder())
		}
	}
	return d.decoded.Read(p)
}

// Read yields every line of r, which may end in LF, CRLF or CR. Its last pair
// holds an error if reading fails, or if ctx ends, even while r blocks.
func Read(ctx context.Context, r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		// A read from a pipe can be cut short, which one from r cannot.
		piped, pipe := io.Pipe()
		defer piped.Close()
		defer context.AfterFunc(ctx, func() { _ = piped.Close() })()
		go func() {
			_, err := io.Copy(pipe, r)
			pipe.CloseWithError(err)
		}()

		var text []byte
		var previous byte
		for buffered, number := bufio.NewReader(piped), 1; ; {
			b, err := buffered.ReadByte()
			switch err = cmp.Or(ctx.Err(), err); {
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
	const endOfFile = '\x1a' // As DOS programs mark it.
	text, _, _ := strings.Cut(string(raw), "#")
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || r == endOfFile {
			return -1
		}
		return r
	}, text)
	return Line{Number: number, Text: strings.TrimSpace(text)}
}

// Position reads a line of a batch. It reports false for a line that holds no
// position. The word "start" is the position before any move.
func Position(text string) (moves []string, ok bool) {
	// Spreadsheets put quotes round cells and may put semicolons between them.
	moves = game.SplitMoves(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`"“”';`, r) {
			return ' '
		}
		return r
	}, text))
	if len(moves) > 0 && strings.EqualFold(moves[0], "start") {
		return moves[1:], true
	}
	return moves, len(moves) > 0
}
