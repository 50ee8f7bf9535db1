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
	// key is text that may look like anything, such as a number.
	key(name, value string)
	text(name, value string)
	list(name string, values []string)
	// number writes a decimal, or that there is none.
	number(name string, value *exact.Number)
	exact(name string, value exact.Number)
	end() []byte
}

func (f Format) line(out []byte) line {
	if f == CSV {
		return &csvLine{out: out}
	}
	return &jsonLine{append(out, '{')}
}

// decimal never has an exponent.
func decimal(n exact.Number) string { return strconv.FormatFloat(n.Float(), 'f', -1, 64) }

type csvLine struct {
	out []byte
	// heading writes the names in place of the values.
	heading bool
}

func (l *csvLine) add(name, cell string) {
	if l.heading {
		cell = name
	}
	// Some spreadsheets also split at semicolons.
	if strings.ContainsAny(cell, "\",;\r\n") {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	l.out = append(append(l.out, cell...), ',')
}

func (l *csvLine) key(name, value string)                { l.add(name, "'"+value) }
func (l *csvLine) text(name, value string)               { l.add(name, sheet.Text(value)) }
func (l *csvLine) list(name string, values []string)     { l.text(name, strings.Join(values, " ")) }
func (l *csvLine) exact(name string, value exact.Number) { l.add(name, sheet.Exact(value)) }
func (l *csvLine) end() []byte                           { return append(l.out[:len(l.out)-1], '\n') }

func (l *csvLine) number(name string, value *exact.Number) {
	if value == nil {
		l.add(name, "")
	} else {
		l.add(name, decimal(*value))
	}
}

type jsonLine struct{ out []byte }

func (l *jsonLine) add(name, value string) {
	l.out = append(append(append(append(append(l.out, '"'), name...), `":`...), value...), ',')
}

// quoted leaves to the library only the text that needs escapes, which takes it ten times as long.
func quoted(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	escaped, _ := json.Marshal(text) // A string cannot fail.
	return string(escaped)
}

func (l *jsonLine) key(name, value string)                { l.text(name, value) }
func (l *jsonLine) text(name, value string)               { l.add(name, quoted(value)) }
func (l *jsonLine) exact(name string, value exact.Number) { l.text(name, value.String()) }
func (l *jsonLine) end() []byte                           { return append(l.out[:len(l.out)-1], "}\n"...) }

func (l *jsonLine) list(name string, values []string) {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = quoted(value)
	}
	l.add(name, "["+strings.Join(items, ",")+"]")
}

func (l *jsonLine) number(name string, value *exact.Number) {
	if value == nil {
		l.add(name, "null")
	} else {
		l.add(name, decimal(*value))
	}
}
