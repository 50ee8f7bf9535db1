// Package shell writes the commands that the program tells people to run.
package shell

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
)

// Program is the name by which printed commands call this program. One that
// adds games of its own has another name than tiqtaq.
func Program() string {
	name := filepath.Base(os.Args[0])
	if strings.HasSuffix(name, ".test") || quote(name) != name {
		return "tiqtaq"
	}
	return name
}

// GameCommand returns a command to paste into a shell, such as
// `tiqtaq solve --level 3 --moves '1 5'`, followed by the extra arguments.
func GameCommand(games game.Registry, verb string, spec game.Spec, extra ...string) string {
	return Command(slices.Concat([]string{verb}, gameArgs(games, spec), extra)...)
}

// Command returns this program with the arguments, quoted for a shell.
func Command(args ...string) string {
	words := append([]string{Program()}, args...)
	for i, word := range words {
		words[i] = quote(word)
	}
	return strings.Join(words, " ")
}

// gameArgs returns the game flags that name spec, without those at their defaults.
func gameArgs(games game.Registry, spec game.Spec) []string {
	var args []string
	family, err := games.Family(spec.Game)
	if err != nil || family.Name != games[0].Name {
		args = append(args, "--game", spec.Game)
	}
	options := maps.Clone(spec.Options)
	for _, o := range family.Options {
		if value, ok := options[o.Name]; ok && !isDefault(games, spec, o) {
			args = append(args, "--"+o.Name, value)
		}
		delete(options, o.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		args = append(args, "--"+name, options[name])
	}
	if len(spec.Moves) > 0 {
		args = append(args, "--moves", strings.Join(spec.Moves, " "))
	}
	return args
}

// isDefault also knows a default that the family rewrites, as a name for a FEN.
func isDefault(games game.Registry, spec game.Spec, o game.Option) bool {
	if same := spec.Options[o.Name] == o.Default; same && o.Default != "" || len(o.Choices) > 0 {
		return same
	}
	options := maps.Clone(spec.Options)
	delete(options, o.Name)
	without, err := games.Open(game.Spec{Game: spec.Game, Options: options, Moves: spec.Moves})
	return err == nil && maps.Equal(without.Spec.Options, spec.Options)
}

// quote returns word as a shell must see it.
func quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,/:@+"
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case terminal.Escape(word) == word:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	quoted := "$'"
	for _, b := range []byte(word) {
		if strings.IndexByte(plain, b) >= 0 {
			quoted += string(b)
		} else {
			quoted += fmt.Sprintf(`\%03o`, b)
		}
	}
	return quoted + "'"
}
