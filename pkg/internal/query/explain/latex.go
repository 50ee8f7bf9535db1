package explain

import (
	"regexp"
	"strings"
)

var (
	ketText = regexp.MustCompile(`\|([^⟩]*)⟩`)
	// A mark with the number of its square, such as X₁₂.
	placedMark = regexp.MustCompile(`([A-Z+−])([₀-₉]+)`)
	// A fraction that multiplies a ket, such as (1-√2)/2, would read as one with the ket below the line.
	lastFraction = regexp.MustCompile(`(?:\(([^()]*)\)|([\d√]+))/(\d+)$`)
	// A root holds a number, or brackets at most two deep.
	root   = regexp.MustCompile(`√(?:(\d+)|\(((?:[^()]|\([^()]*\))*)\))`)
	phrase = regexp.MustCompile(`(?: [a-z]{2,})+`)

	digits = strings.NewReplacer("₀", "0", "₁", "1", "₂", "2", "₃", "3", "₄", "4",
		"₅", "5", "₆", "6", "₇", "7", "₈", "8", "₉", "9")
	specials = strings.NewReplacer(`\`, `\textbackslash{}`, "^", `\^{}`, "~", `\~{}`,
		"{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`)
)

// latex writes a state for LaTeX's maths mode. It needs no package.
func latex(state string) string {
	var out strings.Builder
	for {
		at := ketText.FindStringSubmatchIndex(state)
		if at == nil {
			return out.String() + latexBetween(state)
		}
		before := lastFraction.ReplaceAllString(state[:at[0]], `\frac{$1$2}{$3}`)
		out.WriteString(latexBetween(before) + "|" + latexKet(state[at[2]:at[3]]) + `\rangle`)
		state = state[at[1]:]
	}
}

func latexBetween(text string) string {
	text = phrase.ReplaceAllString(text, `\mbox{$0}`)
	for root.MatchString(text) {
		text = root.ReplaceAllString(text, `\sqrt{$1$2}`)
	}
	return strings.ReplaceAll(text, "⊗", `\otimes`)
}

func latexKet(inside string) string {
	if placedMark.ReplaceAllString(inside, "") != "" {
		return `\mbox{` + specials.Replace(inside) + "}"
	}
	return strings.ReplaceAll(digits.Replace(placedMark.ReplaceAllString(inside, `\mathrm{$1}_{$2}`)), "−", "-")
}
