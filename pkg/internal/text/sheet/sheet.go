// Package sheet writes the cells of a CSV file so that a spreadsheet leaves them as they are.
package sheet

import (
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
)

// Text puts an apostrophe before whatever a spreadsheet could take for a
// number, a date or a formula: all that does not start with a letter.
func Text(text string) string {
	if text == "" || 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z' {
		return text
	}
	return "'" + text
}

// Exact is a number as Text. It spares spreadsheets, which guess at encodings, the root sign.
func Exact(n exact.Number) string {
	before, after, found := strings.Cut(n.String(), "√2")
	if !found {
		return Text(before)
	}
	if strings.TrimRight(before, "0123456789") != before {
		before += "*"
	}
	return Text(before + "sqrt(2)" + after)
}

// Line appends the cells of one row to Out.
type Line struct {
	Out []byte
	// Heading writes the cells' names in place of their values.
	Heading bool
}

// Plain adds a cell as it is.
func (l *Line) Plain(name, cell string) {
	if l.Heading {
		cell = name
	}
	// Some spreadsheets also split at semicolons.
	if strings.ContainsAny(cell, "\",;\r\n") {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	l.Out = append(append(l.Out, cell...), ',')
}

// Key adds text that may look like anything, such as a number.
func (l *Line) Key(name, value string)                { l.Plain(name, "'"+value) }
func (l *Line) Text(name, value string)               { l.Plain(name, Text(value)) }
func (l *Line) List(name string, values []string)     { l.Text(name, strings.Join(values, " ")) }
func (l *Line) Exact(name string, value exact.Number) { l.Plain(name, Exact(value)) }

// Number adds a decimal, which never has an exponent.
func (l *Line) Number(name string, value float64) {
	l.Plain(name, strconv.FormatFloat(value, 'f', -1, 64))
}

// Blank adds a number that is missing.
func (l *Line) Blank(name string) { l.Plain(name, "") }

// End finishes the row, and returns Out.
func (l *Line) End() []byte { return append(l.Out[:len(l.Out)-1], '\n') }
