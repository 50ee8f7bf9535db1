package explain

import "testing"

func TestLaTeX(t *testing.T) {
	for state, want := range map[string]string{
		"(|X₁⟩ - i|X₅⟩)/√2 ⊗ |O₁₂⟩": `(|\mathrm{X}_{1}\rangle - i|\mathrm{X}_{5}\rangle)/\sqrt{2} \otimes |\mathrm{O}_{12}\rangle`,
		"|+₂−₇⟩": `|\mathrm{+}_{2}\mathrm{-}_{7}\rangle`,
		"((1-√2)/2|X₁⟩ - √2/2|O₅⟩)/√((4-√2)/2)": `(\frac{1-\sqrt{2}}{2}|\mathrm{X}_{1}\rangle - ` +
			`\frac{\sqrt{2}}{2}|\mathrm{O}_{5}\rangle)/\sqrt{(4-\sqrt{2})/2}`,
		"|a_1,50%⟩ + 7 more": `|\mbox{a\_1,50\%}\rangle + 7\mbox{ more}`,
	} {
		if got := latex(state); got != want {
			t.Errorf("%s:\n got %s\nwant %s", state, got, want)
		}
	}
}
