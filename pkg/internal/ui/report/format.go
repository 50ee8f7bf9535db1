package report

import (
	"io"
	"slices"
	"strings"
)

// Writing is an Article or a Comparison.
type Writing interface {
	document() document
	writeCSV(io.Writer) error
	writeJSON(io.Writer) error
}

// Format is one way to write one.
type Format struct {
	Name string
	// UsesLine says that it shows the best replies and the line of best play.
	UsesLine bool
	Write    func(Writing, io.Writer) error
	// extension is another name for it, if it has one.
	extension string
}

// formats has the default first.
var formats = []Format{
	{"text", true, writeText, "txt"},
	{"markdown", true, writeMarkdown, "md"},
	{"csv", false, Writing.writeCSV, ""},
	{"json", true, Writing.writeJSON, ""},
	{"html", true, writeHTML, "htm"},
}

// FormatNames lists the formats, the default first.
func FormatNames() (names []string) {
	for _, f := range formats {
		names = append(names, f.Name)
	}
	return names
}

// FormatNamed finds a format by its name or by a file's extension. If there is
// none, it returns the default and false.
func FormatNamed(name string) (Format, bool) {
	name = strings.ToLower(strings.TrimPrefix(strings.TrimSpace(name), "."))
	at := slices.IndexFunc(formats, func(f Format) bool { return name != "" && (name == f.Name || name == f.extension) })
	return formats[max(at, 0)], at >= 0
}
