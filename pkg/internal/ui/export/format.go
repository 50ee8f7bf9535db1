package export

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/sheet"
)

// Format is how rows are written.
type Format string

// The formats, by their extensions.
const (
	CSV   Format = "csv"
	JSONL Format = "jsonl"
)

// line takes the fields of one row, and appends them to some bytes.
type line interface {
	Key(name, value string)
	Text(name, value string)
	List(name string, values []string)
	Number(name string, value float64)
	Blank(name string)
	Exact(name string, value exact.Number)
	End() []byte
}

func (f Format) line(out []byte) line {
	if f == CSV {
		return &sheet.Line{Out: out}
	}
	return &jsonLine{append(out, '{')}
}

// header returns the line of names that CSV starts with, given the fields of any row.
func (f Format) header(fields func(line)) []byte {
	if f != CSV {
		return nil
	}
	header := &sheet.Line{Heading: true}
	fields(header)
	return header.End()
}

type jsonLine struct{ out []byte }

func (l *jsonLine) add(name, value string) {
	for _, piece := range [...]string{`"`, name, `":`, value, ","} {
		l.out = append(l.out, piece...)
	}
}

// quoted leaves to the library only the text that needs escapes, which takes it ten times as long.
func quoted(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	escaped, _ := json.Marshal(text) // A string cannot fail.
	return string(escaped)
}

func (l *jsonLine) Key(name, value string)                { l.Text(name, value) }
func (l *jsonLine) Text(name, value string)               { l.add(name, quoted(value)) }
func (l *jsonLine) Exact(name string, value exact.Number) { l.Text(name, value.String()) }
func (l *jsonLine) Blank(name string)                     { l.add(name, "null") }
func (l *jsonLine) End() []byte                           { return append(l.out[:len(l.out)-1], "}\n"...) }

func (l *jsonLine) List(name string, values []string) {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = quoted(value)
	}
	l.add(name, "["+strings.Join(items, ",")+"]")
}

func (l *jsonLine) Number(name string, value float64) {
	l.add(name, strconv.FormatFloat(value, 'f', -1, 64))
}
