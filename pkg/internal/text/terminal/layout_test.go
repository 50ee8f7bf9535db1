package terminal

import (
	"strings"
	"testing"
)

func TestNoLineBreaksInsideAnExactNumber(t *testing.T) {
	const number = "(53806 - 5263√2)/100352,"
	for before := range PageWidth {
		if text := Paragraph(strings.Repeat("x", before) + " " + number + " and so on"); !strings.Contains(text, number) {
			t.Fatalf("got:\n%s", text)
		}
	}
}
