package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tiqtaq/tiqtaq/pkg/internal/text/input"
)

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
		plain := strings.NewReplacer("yes", "true", "on", "true", "no", "false", "off", "false")
		if t.Value.Set(plain.Replace(strings.ToLower(text))) != nil {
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
	name, _, _ := strings.Cut(strings.TrimLeft(args[0], "–—−"), "=") // An editor makes a dash of two hyphens.
	switch meant := flagsOffering(cmd, args[0]); {
	case cmd.Flags().Lookup(name) != nil:
		hint = "a flag starts with two hyphens, as in --" + name
	case moves != nil && moves.Changed:
		hint = `moves go in one pair of straight quotes, as in --moves "1 5"`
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
