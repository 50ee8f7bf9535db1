package rules

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// StartName writes the move that starts from a locked board.
func (r *Rules) StartName(board Marks, turn game.Player) string {
	return startPrefix + r.boardText(board, nil) + ":" + strings.ToLower(PlayerNames[turn])
}

// ReadStart undoes StartName.
func (r *Rules) ReadStart(name string) (Marks, game.Player, error) {
	text, ok := strings.CutPrefix(name, startPrefix)
	if !ok {
		return Marks{}, 0, errors.New("it must begin with " + startPrefix)
	}
	rows, mover, _ := strings.Cut(text, ":")
	board, err := r.parseBoard(rows)
	if err != nil {
		return Marks{}, 0, err
	}
	turn := slices.Index(PlayerNames[:], strings.ToUpper(mover))
	if turn < 0 {
		return Marks{}, 0, fmt.Errorf("it must end with who moves, as in %s%s:x", startPrefix, rows)
	}
	return board, game.Player(turn), nil
}

// Lead is X's marks less O's, less 1 if O is to move. Below CancelLevel no move changes it.
func (m Marks) Lead(turn game.Player) int { return m[X].Count() - m[O].Count() - int(turn) }

// Lead counts the mark that each move of the round has added, wherever it will be found.
func (p *Position) Lead() int {
	marks := p.Known
	for _, piece := range p.Pieces {
		marks[piece.Owner] |= piece.Half[0].At.Set()
		for _, h := range piece.Half {
			if h.Touch != Untouched {
				marks[piece.Owner.Other()] |= h.With.Set()
			}
		}
	}
	return marks.Lead(p.Turn)
}

// MostLeftOpen is the most squares that the observation of a round of so many leaves open.
// A superposition leaves one of two, and with both halves cancelled three of four.
func (r *Rules) MostLeftOpen(squares int) int {
	if r.Level < CancelLevel {
		return squares / 2
	}
	return squares * 3 / 4
}

// LaterRounds yields, from the smallest, the sizes of round that can follow p's, and who can start each.
// It goes by counts alone, as if p's round had yet to be played.
func (p *Position) LaterRounds() iter.Seq2[int, [2]bool] {
	var movers [MaxSquares + 1][2]bool
	size := (p.rules.All &^ p.Known.Taken()).Count()
	switch {
	case p.Stage == Over:
	case p.Stage == Moving && len(p.Pieces) == 0:
		movers[size][p.Turn] = true
	default:
		movers[size] = [2]bool{true, true}
	}
	for open := size; open > 0; open-- {
		for splits := 0; 2*splits <= open; splits++ {
			// A cancel takes a square of its own, and a half or a classical piece for its target.
			cancels := min(open-2*splits, open/2)
			if p.rules.Level < CancelLevel {
				cancels = 0
			}
			for left := max(splits, 1); left <= splits+cancels; left++ {
				for first, can := range movers[open] {
					next := &movers[left][(first+open-splits)%2]
					*next = *next || can
				}
			}
		}
	}
	return func(yield func(int, [2]bool) bool) {
		for open := 1; open < size; open++ {
			if movers[open] != [2]bool{} && !yield(open, movers[open]) {
				return
			}
		}
	}
}
