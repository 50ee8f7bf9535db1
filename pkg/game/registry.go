package game

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Family is a game before its options are chosen: one value of --game.
type Family struct {
	Name string
	// Title is its plain name, for a menu. Default: Name.
	Title   string
	Summary string
	Options []Option
	// New makes the game. options holds every option, and New may rewrite them
	// to one spelling. played is how many moves lead to the position asked
	// about, for a game whose horizon counts from there.
	New func(options map[string]string, played int) (Game, error)
	// Behaviour, if set, digests how the rules behave under options that New has taken. That is part of every
	// ID, so nothing that was stored under other rules is used. cli.Main sets it for each family that it is given.
	Behaviour func(options map[string]string) (string, error)
}

// Option is one of a family's flags.
type Option struct {
	Name    string   `json:"name"`
	Usage   string   `json:"usage"`
	Default string   `json:"default"`
	Choices []string `json:"choices,omitempty"` // Any text, if empty.
	// Refused says why a value that people may try is not among the Choices.
	Refused map[string]string `json:"-"`
	// Title is its plain name, for a form. Default: Name.
	Title string `json:"title,omitempty"`
	// Named gives plain names to Choices, or to the values of free text that a form suggests.
	Named []NamedValue `json:"named,omitempty"`
	// Needs says when the option has an effect: while each option named here has
	// one of the values listed for it. A form hides it otherwise.
	Needs map[string][]string `json:"needs,omitempty"`
	// Rare says that a form may fold it away while it is at its Default.
	Rare bool `json:"rare,omitempty"`
	// Reading says that its Choices are ways to read the same published rules. A report compares them.
	Reading bool `json:"-"`
	// SetsUp says that it changes the start, so that moves played before mean nothing after.
	SetsUp bool `json:"sets_up,omitempty"`
	// AddedLater must be set on an option that is added after the game's first
	// release. At its Default, which must play the game as it was and never
	// change, it is left out of Problem.Spec, so stored solves keep their IDs.
	AddedLater bool `json:"-"`
}

// NamedValue is a value of an Option with its plain name.
type NamedValue struct {
	Value string `json:"value"`
	Title string `json:"title"`
}

// Spec names a position of a game in a form that can be stored and sent.
type Spec struct {
	Game    string            `json:"game"`
	Options map[string]string `json:"options,omitempty"`
	Moves   []string          `json:"moves,omitempty"`
}

// Problem is an opened Spec.
type Problem struct {
	// Spec has every move by its canonical name, and every option filled in
	// except those that are AddedLater and at their defaults.
	Spec Spec
	Game Game
	// Root is the position after Spec.Moves.
	Root Position
	// Behaviour is the Family's, or empty.
	Behaviour string
}

// Registry lists the families that a program knows. The first is the default.
type Registry []Family

// Family finds a family by name. The empty name is the default.
func (r Registry) Family(name string) (Family, error) {
	var names []string
	for _, f := range r {
		if name == "" || strings.EqualFold(f.Name, name) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	// "Quantum Chess" and "chess" are quantum-chess.
	bare := strings.NewReplacer("-", "", "_", "", " ", "")
	for _, prefix := range []string{"", "quantum"} {
		for _, f := range r {
			if strings.EqualFold(bare.Replace(f.Name), prefix+bare.Replace(tidy(name))) {
				return f, nil
			}
		}
	}
	return Family{}, BadInput("--game %q is not known: choose from %s", name, strings.Join(names, ", "))
}

// Open checks a spec as a user gave it. Every error is an *InputError.
func (r Registry) Open(spec Spec) (Problem, error) {
	family, err := r.Family(spec.Game)
	if err != nil {
		return Problem{}, err
	}
	options, err := family.complete(spec.Options)
	if err != nil {
		return Problem{}, err
	}
	g, err := family.New(options, len(spec.Moves))
	if err != nil {
		// As with a move, what the game does not take as it stands is tried in plain characters.
		for name, value := range spec.Options {
			if !slices.ContainsFunc(family.Options, func(o Option) bool { return o.Name == name && len(o.Choices) > 0 }) {
				options[name] = strings.TrimSpace(tidy(strings.TrimSpace(value)))
			}
		}
		g, err = family.New(options, len(spec.Moves))
	}
	if err != nil {
		return Problem{}, BadInput("%w", err)
	}
	var behaviour string
	if family.Behaviour != nil {
		if behaviour, err = family.Behaviour(options); err != nil {
			return Problem{}, BadInput("%w", err)
		}
	}
	root, names, err := Replay(g.Start(), spec.Moves)
	if err != nil {
		return Problem{}, err
	}
	opened := Spec{family.Name, family.withoutLaterDefaults(options, len(spec.Moves)), names}
	return Problem{opened, g, root, behaviour}, nil
}

func (f Family) withoutLaterDefaults(options map[string]string, played int) map[string]string {
	kept := maps.Clone(options) // The game may hold on to the map that it was given.
	for _, o := range f.Options {
		if !o.AddedLater {
			continue
		}
		// Only New knows how it spells the default.
		atDefault := maps.Clone(options)
		atDefault[o.Name] = o.Default
		if _, err := f.New(atDefault, played); err == nil && maps.Equal(atDefault, options) {
			delete(kept, o.Name)
		}
	}
	return kept
}

func (f Family) complete(given map[string]string) (map[string]string, error) {
	options := make(map[string]string, len(f.Options))
	var flags []string
	for _, o := range f.Options {
		flags = append(flags, "--"+o.Name)
		value, ok := given[o.Name]
		value = strings.TrimSpace(value)
		if !ok {
			value = o.Default
		}
		if len(o.Choices) > 0 {
			matches := func(c string) bool { return strings.EqualFold(c, value) || strings.EqualFold(c, tidy(value)) }
			i := slices.IndexFunc(o.Choices, matches)
			if reason := o.Refused[tidy(value)]; reason != "" {
				return nil, BadInput("--%s %s %s: choose from %s", o.Name, tidy(value), reason, strings.Join(o.Choices, ", "))
			}
			if i < 0 {
				return nil, BadInput("--%s %q is not known: choose from %s", o.Name, value, strings.Join(o.Choices, ", "))
			}
			value = o.Choices[i]
		}
		options[o.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := options[name]; !ok {
			return nil, BadInput("--game %s has no --%s: leave it out (its flags: %s)", f.Name, name, strings.Join(flags, ", "))
		}
	}
	return options, nil
}

// RulesID is the same for two problems exactly when they have the same game,
// options, version of the rules and Behaviour, and so may share keys and values.
func (p Problem) RulesID() string {
	return p.Spec.digest(p.Game.About().RulesVersion, p.Behaviour, nil)
}

// MemoID is the same for two problems exactly when they have the same RulesID
// and About.MemoVersion, and so may share memo entries. It is the RulesID, and after
// version 0 a dash and the version.
func (p Problem) MemoID() string {
	if version := p.Game.About().MemoVersion; version != 0 {
		return p.RulesID() + "-" + strconv.Itoa(version)
	}
	return p.RulesID()
}

// ID names the solve: the rules and the position.
func (p Problem) ID() string { return p.Spec.ID(p.Game.About().RulesVersion, p.Behaviour) }

// ID is Problem.ID for a caller that has not opened the game.
func (s Spec) ID(rulesVersion int, behaviour string) string {
	return s.digest(rulesVersion, behaviour, append([]string{"from"}, s.Moves...))
}

func (s Spec) digest(rulesVersion int, behaviour string, more []string) string {
	// fmt prints a map in the order of its keys.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q %q%s", s.Game, rulesVersion, s.Options, more, behaviour))
	return hex.EncodeToString(sum[:12])
}
