// Package sheet writes the cells of a CSV file so that a spreadsheet leaves them as they are.
package sheet

import (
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
