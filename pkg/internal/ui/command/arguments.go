package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/input"
)

// mendArguments undoes what a word processor does to a command line: a flag gets its
// two hyphens back, and a value in curly quotes, which the shell has cut up, is joined.
func mendArguments(root *cobra.Command, args []string) []string {
	mended := []string{} // Given nil, cobra would read os.Args.
	cmd, _, err := root.Find(args)
	if err != nil {
		return append(mended, args...)
	}
	cmd.InitDefaultHelpFlag()
	for i := 0; i < len(args); i++ {
		bare := strings.TrimLeftFunc(args[i], func(r rune) bool { return unicode.Is(unicode.Pd, r) || r == '−' })
		name, value, hasValue := strings.Cut(bare, "=")
		flag := cmd.Flags().Lookup(strings.ToLower(name))
		switch {
		case args[i] == "--":
			return append(mended, args[i:]...)
		case flag == nil || bare == args[i]:
			mended = append(mended, args[i])
			continue
		case !hasValue && (flag.NoOptDefVal != "" || i+1 == len(args)):
			mended = append(mended, "--"+flag.Name)
			continue
		case !hasValue:
			i++
			value = args[i]
		}
		value, joined := inCurlyQuotes(value, args[i+1:])
		mended, i = append(mended, "--"+flag.Name+"="+value), i+joined
	}
	return mended
}

// inCurlyQuotes returns what lies between an opening quote at the start of first
// and the closing one, and how many of the rest that takes. With no such pair it returns first.
func inCurlyQuotes(first string, rest []string) (string, int) {
	const opening, closing = "“”„‘’", "”“’‘"
	words := append([]string{strings.TrimLeft(first, opening)}, rest...)
	last := slices.IndexFunc(words, func(word string) bool { return strings.TrimRight(word, closing) != word })
	if words[0] == first || last < 0 {
		return first, 0
	}
	return strings.TrimRight(strings.Join(words[:last+1], " "), closing), last
}

// tolerate lets every flag that holds a number, a time or a switch take it as people write it.
func tolerate(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.Type() {
		case "N", "int", "int64", "uint", "uint64", "duration", "bool":
			flag.Value = tolerant{flag.Value}
		}
		if flag.DefValue == "0s" {
			flag.DefValue = "0" // Or the help would name it.
		}
	})
}

type tolerant struct{ pflag.Value }

func (t tolerant) Set(text string) error {
	switch t.Type() {
	case "duration":
		d, err := input.Duration(text)
		if err != nil {
			return err
		}
		return t.Value.Set(d.String())
	case "bool":
		if t.Value.Set(strings.NewReplacer("yes", "true", "on", "true", "no", "false", "off", "false").Replace(strings.ToLower(text))) != nil {
			return errors.New("give true or false")
		}
		return nil
	}
	err := t.Value.Set(input.Digits(text))
	if errors.As(err, new(*strconv.NumError)) {
		return errors.New("give a whole number")
	}
	return err
}

// noArguments refuses a word that belongs to no flag, and says which flag it may have been meant for.
func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	moves, hint := cmd.Flags().Lookup("moves"), cmd.Name()+" takes only flags"
	switch meant := flagsOffering(cmd, args[0]); {
	case cmd.Flags().Lookup(args[0]) != nil:
		hint = "a flag starts with two hyphens, as in --" + args[0]
	case moves != nil && moves.Changed:
		hint = `moves go in one pair of quotes, as in --moves "1 5"`
	case len(meant) > 0:
		hint = "did you mean " + strings.Join(meant, " or ") + "?"
	case moves != nil:
		hint = `a value follows its flag, as in --level 3 or --moves "1 5"`
	}
	return fmt.Errorf("unexpected argument %q: %s", args[0], hint)
}

// flagsOffering writes out the flags that have value among their choices.
func flagsOffering(cmd *cobra.Command, value string) (written []string) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if slices.Contains(flag.Annotations[choicesAnnotation], strings.ToLower(value)) {
			written = append(written, "--"+flag.Name+" "+value)
		}
	})
	return written
}
