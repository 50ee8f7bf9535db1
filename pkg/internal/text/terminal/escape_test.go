package terminal

import "testing"

func TestEscapeSpellsOutControlCharacters(t *testing.T) {
	if got, want := Escape("a\x1b[2J\nb\u202e√"), `a\x1b[2J\nb\u202e√`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
