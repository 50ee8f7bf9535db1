package chance_test

import (
	"bytes"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/chance"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// level2 is TiqTaqToe Level 2 as a designer might write it, with nothing of the built-in game.
type level2 struct{}

// dice is a state. Squares count from 1 in half and tangled, where 0 is none.
type dice struct {
	marks         [9]byte // '.', 'x' or 'o'.
	half, tangled [9]byte // The other square of a superposition, and of an entangling move.
	locked        [9]bool
	turn          game.Player
	observed      bool
}

var (
	lines      = [...][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}
	symmetries = [...]string{"123456789", "321654987", "789456123", "987654321", "147258369", "369258147", "741852963", "963852741"}
)

func (level2) Start() dice           { return dice{marks: [9]byte([]byte("........."))} }
func (level2) Board(dice) game.Board { return game.Board{} }
func (level2) About() chance.About   { return chance.About{} }

func (d *dice) hasLine(mark byte) bool {
	return slices.ContainsFunc(lines[:], func(l [3]int) bool {
		return d.marks[l[0]] == mark && d.marks[l[1]] == mark && d.marks[l[2]] == mark
	})
}

func (level2) Stage(d dice) chance.Stage {
	full, x, o := !slices.Contains(d.marks[:], '.'), d.observed && d.hasLine('x'), d.observed && d.hasLine('o')
	switch {
	case x && !o:
		return chance.FirstWins
	case o && !x:
		return chance.SecondWins
	case x || full && d.observed:
		return chance.Draw
	case full:
		return chance.ChanceActs
	default:
		return chance.TurnOf(d.turn)
	}
}

func (level2) Moves(d dice) (moves []chance.Move[dice]) {
	if !slices.Contains(d.marks[:], '.') {
		return d.observe()
	}
	mine, theirs := "xo"[d.turn], "xo"[d.turn.Other()]
	for a := range byte(9) {
		for b := range byte(9) {
			next, name := d, []byte{'e', '1' + a, '-', '1' + b}
			next.marks[b], next.turn, next.observed = mine, d.turn.Other(), false
			switch {
			case d.marks[b] != '.':
				continue
			case a == b:
				name = name[3:]
			case d.marks[a] == '.' && a < b:
				next.marks[a], next.half[a], next.half[b], name = mine, b+1, a+1, name[1:]
			case d.marks[a] == theirs && !d.locked[a] && d.tangled[a] == 0:
				next.tangled[a], next.tangled[b] = b+1, a+1
			default:
				continue
			}
			moves = append(moves, chance.Move[dice]{Name: string(name), Next: next})
		}
	}
	return moves
}

// observe lists the equally likely boards: each piece settles on a half, and then entangled squares may swap.
func (d *dice) observe() []chance.Move[dice] {
	worlds := [][9]byte{d.marks}
	for step, partners := range [][9]byte{d.half, d.tangled} {
		for a, partner := range partners {
			b := int(partner) - 1
			if b < a {
				continue
			}
			for i, w := range worlds {
				if step == 0 {
					w[b] = '.'
				}
				worlds[i] = w
				w[a], w[b] = w[b], w[a]
				worlds = append(worlds, w)
			}
		}
	}
	outcomes, each := make([]chance.Move[dice], len(worlds)), exact.Ratio(1, int64(len(worlds)))
	for i, w := range worlds {
		next := dice{marks: w, turn: d.turn, observed: true}
		for square, mark := range w {
			next.locked[square] = mark != '.'
		}
		outcomes[i] = chance.Move[dice]{Name: "@" + string(w[:]), Next: next, Chance: each}
	}
	return outcomes
}

// Key is the least among the board's images. It is all one which square of an entangled
// pair a piece lies on, so it is put on the lower.
func (level2) Key(d dice) string {
	var least [19]byte
	for i, image := range symmetries {
		var moved, place [10]byte
		for square, other := range d.tangled {
			moved[square+1] = image[square] - '0'
			place[square+1] = moved[square+1]
			if other != 0 {
				place[square+1] = min(image[square], image[other-1]) - '0'
			}
		}
		key := [19]byte{18: byte(d.turn)}
		for square, mark := range d.marks {
			key[moved[square+1]-1] |= moved[d.tangled[square]]
			switch {
			case d.half[square] != 0:
				key[place[square+1]-1] |= place[d.half[square]] << 4
				key[place[square+1]+8] = mark
			case d.locked[square]:
				key[moved[square+1]+8] = mark + 1
			case d.tangled[square] == 0:
				key[moved[square+1]+8] = mark
			}
		}
		if i == 0 || bytes.Compare(key[:], least[:]) < 0 {
			least = key
		}
	}
	return string(least[:])
}
