package quantum

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// explainedWorlds is how many worlds an explanation lists.
const explainedWorlds = 64

// Explain writes the worlds as one sum, each by its options.
func (p *position[S]) Explain() game.Explanation {
	m := p.moment()
	var kets []string
	for _, w := range m.worlds[:min(len(m.worlds), explainedWorlds)] {
		kets = append(kets, "|"+strings.Join(p.game.picks(m, w), ",")+"⟩")
	}
	part := game.Part{Name: fmt.Sprintf("The %d worlds", len(m.worlds)), State: strings.Join(kets, " + ")}
	switch more := len(m.worlds) - len(kets); {
	case more > 0:
		part.State += fmt.Sprintf(" + %d more", more)
	case len(m.openMoves) == 0:
		part = game.Part{Name: "One world", State: "|the board as drawn⟩"}
	}
	return game.Explanation{
		Parts: []game.Part{part},
		Note: "Each ket is a world, named by the options that it takes of the moves open to collapse. " +
			"The worlds have no amplitudes and the squares no odds, because players choose each collapse.",
	}
}

// picks names the option that a world takes of each open move that was played before it finished.
func (q *quantumGame[S]) picks(m *moment[S], w world[S]) (names []string) {
	for _, open := range m.openMoves {
		for side, option := range open.options {
			if w.uses[1-side]&open.slot == 0 {
				names = append(names, q.name(option))
			}
		}
	}
	return names
}
