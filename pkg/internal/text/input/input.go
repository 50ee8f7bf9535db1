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

	"golang.org/x/text/encoding/charmap"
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

// decode turns UTF-16, with or without a byte-order mark, into UTF-8. It waits for the first bytes.
func decode(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(1)
	// After Enter alone, a person waits for an answer.
	if err == nil && (start[0] != '\n' || buffered.Buffered() > 1) {
		start, err = buffered.Peek(2)
	}
	switch {
	case errors.Is(err, io.EOF):
		return bytes.NewReader(start), nil
	case err != nil:
		return nil, err
	case len(start) < 2:
	case bytes.Equal(start, []byte{0xff, 0xfe}) || start[0] != 0 && start[1] == 0:
		return transform.NewReader(buffered, utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewDecoder()), nil
	case bytes.Equal(start, []byte{0xfe, 0xff}) || start[0] == 0 && start[1] != 0:
		return transform.NewReader(buffered, utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder()), nil
	}
	return buffered, nil
}

// Read yields every line of r, which is in UTF-8, UTF-16 or Windows-1252, with lines
// that end in LF, CRLF or CR. Its last pair holds an error if reading fails,
// or if ctx ends, even while r blocks.
func Read(ctx context.Context, r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		// A read from a pipe can be cut short, which one from r cannot.
		piped, pipe := io.Pipe()
		defer piped.Close()
		defer context.AfterFunc(ctx, func() { _ = piped.Close() })()
		go func() {
			decoded, err := decode(r)
			if err == nil {
				_, err = io.Copy(pipe, decoded)
			}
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
	if !utf8.Valid(raw) {
		raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw) // It takes every byte.
	}
	const endOfFile = '\x1a' // As DOS programs mark it.
	text := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) || r == endOfFile {
			return -1
		}
		return r
	}, withoutComment(string(raw)))
	return Line{Number: number, Text: strings.TrimSpace(text)}
}

// HoldsPosition reports whether a line of a batch is more than a spreadsheet's
// empty row, Excel's note of its separator or a fence of Markdown.
func (l Line) HoldsPosition() bool {
	if strings.HasPrefix(l.Text, "```") && !strings.ContainsFunc(l.Text, unicode.IsDigit) {
		return false
	}
	return strings.ContainsFunc(strings.Replace(l.Text, "sep=", "", 1), func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`,;"'“”‘’`, r) })
}

// withoutComment cuts a line at its first #, unless that starts a spreadsheet's
// error, which stands for a lost move and must be refused.
func withoutComment(line string) string {
	before, comment, _ := strings.Cut(line, "#")
	for _, cell := range [...]string{"N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!", "ERROR!"} {
		if strings.HasPrefix(comment, cell) {
			return line
		}
	}
	return before
}
