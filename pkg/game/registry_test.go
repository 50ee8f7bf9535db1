package game

import (
	"maps"
	"strings"
	"testing"
)

// stub is as much of a game as an ID needs.
type stub struct {
	Game
	about   About
	options map[string]string
}

func (s stub) About() About  { return s.about }
func (stub) Start() Position { return nil }

var sizeOption = Option{Name: "size", Default: "3"}

// openStub opens a game that rewrites its options to lower case.
func openStub(t *testing.T, about About, given map[string]string, options ...Option) Problem {
	t.Helper()
	family := Family{Name: "stub", Options: options, New: func(options map[string]string, _ int) (Game, error) {
		for name, value := range options {
			options[name] = strings.ToLower(value)
		}
		return stub{about: about, options: options}, nil
	}}
	p, err := Registry{family}.Open(Spec{Options: given})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestMemoVersionChangesOnlyTheMemoID(t *testing.T) {
	first := openStub(t, About{RulesVersion: 1}, nil, sizeOption)
	if first.MemoID() != first.RulesID() {
		t.Errorf("at version 0 the MemoID is %s, and the RulesID %s", first.MemoID(), first.RulesID())
	}
	seen := map[string]bool{first.MemoID(): true}
	for _, about := range []About{{RulesVersion: 1, MemoVersion: 1}, {RulesVersion: 1, MemoVersion: 2}, {RulesVersion: 2}, {RulesVersion: 2, MemoVersion: 1}} {
		p, sameRules := openStub(t, about, nil, sizeOption), about.RulesVersion == 1
		if seen[p.MemoID()] || (p.ID() == first.ID()) != sameRules || (p.RulesID() == first.RulesID()) != sameRules {
			t.Errorf("rules %d with memo %d have ID %s, RulesID %s and MemoID %s", about.RulesVersion, about.MemoVersion, p.ID(), p.RulesID(), p.MemoID())
		}
		seen[p.MemoID()] = true
	}
}

func TestOptionAddedLaterChangesIDsOnlyAwayFromItsDefault(t *testing.T) {
	before := openStub(t, About{}, nil, sizeOption)
	edge := Option{Name: "edge", Default: "Wall", AddedLater: true}
	for _, c := range []struct {
		given map[string]string
		edge  string
	}{
		{before.Spec.Options, "wall"},
		{map[string]string{"edge": "Wall"}, "wall"},
		{map[string]string{"edge": "WALL"}, "wall"},
		{map[string]string{"edge": "Wrap"}, "wrap"},
	} {
		p, same := openStub(t, About{}, c.given, sizeOption, edge), c.edge == "wall"
		if (p.ID() == before.ID()) != same || (p.RulesID() == before.RulesID()) != same || maps.Equal(p.Spec.Options, before.Spec.Options) != same {
			t.Errorf("%v opens as %v with ID %s; before the option the ID was %s", c.given, p.Spec.Options, p.ID(), before.ID())
		}
		if got := p.Game.(stub).options["edge"]; got != c.edge {
			t.Errorf("with %v the game has the edge %q, want %q", c.given, got, c.edge)
		}
		if again := openStub(t, About{}, p.Spec.Options, sizeOption, edge); again.ID() != p.ID() {
			t.Errorf("%v has another ID when it is opened again", p.Spec.Options)
		}
	}
}
