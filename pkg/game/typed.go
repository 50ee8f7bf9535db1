package game

import (
	"strings"
	"unicode"
)

// wrappers are the marks that spreadsheets, JSON and prose put round a text.
const wrappers = "\"'`´“”„‘’‚«»‹›[]()"

// SplitMoves cuts a typed list of moves at spaces, commas and semicolons. Spaces
// beside a dash, a bar, a plus or an arrow stay inside the move: "1 - 5" is one.
// A first word "start" is left out, and so is the rest of a line from a lone #.
func SplitMoves(text string) []string {
	var moves []string
	joined := false
	for line := range strings.Lines(text) {
		for word := range strings.FieldsFuncSeq(line, isSeparator) {
			if word == "#" { // Within a word it may be a mate in chess.
				break
			}
			plain := tidy(word)
			if plain == "" {
				continue
			}
			continues := joined || plain == "+" || strings.TrimLeft(plain, "-|→") != plain
			// Past the limit nothing is joined, so that the work stays linear.
			if last := len(moves) - 1; continues && last >= 0 && len(moves[last]) <= MaxMoveLength {
				moves[last] += word
			} else {
				moves = append(moves, word)
			}
			// A plus within a word may be a check in chess, or a sign.
			joined = strings.TrimRight(plain, "-|→") != plain || plain == "+"
		}
	}
	if len(moves) > 0 && strings.EqualFold(tidy(moves[0]), "start") {
		return moves[1:]
	}
	return moves
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，；、", r) }

// ReadMove plays one of the moves that SplitMoves gives. What p does not take as
// it stands is tried again in plain characters, and then with the @ that people
// leave out of an outcome or a collapse.
func ReadMove(p Position, text string) (Move, error) {
	move, err := p.Play(text)
	if plain := tidy(text); err != nil && plain != text {
		text = plain
		move, err = p.Play(text)
	}
	if err != nil && !strings.HasPrefix(text, "@") {
		if marked, err := p.Play("@" + text); err == nil {
			return marked, nil
		}
	}
	return move, err
}

var spelledOut = strings.NewReplacer("->", "→", "=>", "→", "…", "...")

// tidy undoes what keyboards, editors and spreadsheets do to typed text.
func tidy(text string) string {
	text = strings.Trim(spelledOut.Replace(strings.Map(plainRune, text)), wrappers)
	// A data frame writes 5 as 5.0 if its column has a gap.
	if whole, found := strings.CutSuffix(text, ".0"); found && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case r < unicode.MaxASCII:
		return r
	case '！' <= r && r <= '～': // The full-width forms.
		return r - '！' + '!'
	case unicode.Is(unicode.Cf, r), unicode.Is(unicode.Variation_Selector, r):
		return -1
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	case strings.ContainsRune("·•∙⋅・", r):
		return '.'
	case strings.ContainsRune("¦∣│", r):
		return '|'
	case strings.ContainsRune("⟶⇒➔➜➝➞➡", r):
		return '→'
	case r == '×':
		return 'x'
	}
	return r
}
