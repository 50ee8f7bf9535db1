package shell

import (
	"os/exec"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

func TestShellReadsQuotedWordsBack(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("needs bash")
	}
	for _, word := range []string{"", "1-5", "1 5", "a|b", "it's", "$HOME `x` \\ \"", "a*b", "~", "tab\t1\x1b[0m\n", "é√", "a;b", "\xff"} {
		quoted := quote(word)
		got, err := exec.Command(bash, "-c", "printf '[%s]' "+quoted).Output()
		if err != nil || string(got) != "["+word+"]" {
			t.Errorf("%q, quoted as %s, came back as %q (%v)", word, quoted, got, err)
		}
		if terminal.Escape(quoted) != quoted {
			t.Errorf("%q is not safe for a terminal", quoted)
		}
	}
}
