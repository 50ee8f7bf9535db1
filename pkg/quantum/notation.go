package quantum

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func (p *position[S]) Play(text string) (game.Move, error) {
	if p.result != Unfinished {
		return game.Move{}, errors.New("the game is over")
	}
	if p.Kind() == game.End {
		return game.Move{}, errors.New("the turns that --turns allows are used up")
	}
	m := p.moment()
	text, isCollapse := strings.CutPrefix(strings.Join(strings.Fields(text), ""), "@")
	if isCollapse {
		return p.readCollapse(m, text)
	}
	o, err := p.offer(m)
	if err != nil {
		return game.Move{}, err
	}
	if len(o.options) == 0 {
		return game.Move{}, errors.New("no world offers a move, so the turn must be a collapse")
	}
	var picked []int
	for word := range strings.SplitSeq(text, "|") {
		i := slices.IndexFunc(o.options, func(a option) bool { return p.game.isWritten(a.move, word) })
		if i < 0 {
			return game.Move{}, fmt.Errorf("%q is none of %s's moves in any unfinished world, which are written like %s",
				word, p.game.about.Players[o.player], p.game.name(o.options[0].move))
		}
		picked = append(picked, i)
	}
	switch {
	case len(o.options) == 1 && len(picked) == 1:
		return p.single(m, o), nil
	case len(o.options) == 1:
		return game.Move{}, errors.New("the worlds offer only one move, which is played alone")
	case len(picked) != 2 || picked[0] == picked[1]:
		return game.Move{}, errors.New(`a quantum move is two different moves joined by "|"`)
	default:
		return p.pair(m, o, o.options[slices.Min(picked)], o.options[slices.Max(picked)])
	}
}

func (q *quantumGame[S]) isWritten(m Move, word string) bool {
	written := q.base.Notation(m)
	return strings.EqualFold(written.Name, word) ||
		slices.ContainsFunc(written.Aliases, func(alias string) bool { return strings.EqualFold(alias, word) })
}

func (p *position[S]) readCollapse(m *moment[S], text string) (game.Move, error) {
	digits, word, found := strings.Cut(text, ":")
	number, err := strconv.Atoi(digits)
	if !found || err != nil {
		return game.Move{}, errors.New(`a collapse is "@", the number of a turn, ":" and the option to keep`)
	}
	i := slices.IndexFunc(m.openMoves, func(open openMove) bool { return open.turn == number })
	if i < 0 {
		return game.Move{}, fmt.Errorf("turn %d is not a quantum move with two live options", number)
	}
	open := m.openMoves[i]
	for side, option := range open.options {
		if p.game.isWritten(option, word) {
			return p.collapse(m, open, side), nil
		}
	}
	return game.Move{}, fmt.Errorf("the options of turn %d are %s and %s",
		number, p.game.name(open.options[0]), p.game.name(open.options[1]))
}
