package rules

import (
	"fmt"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Explain is as game.Explainer describes.
func (p *Position) Explain() game.Explanation {
	e := game.Explanation{
		Parts: p.parts(Standard),
		Note: "The ket |X₅⟩ is X's piece on square 5. Its chance is the square of its amplitude, " +
			"the number that multiplies it. Pieces are fermions, so writing two in the other order changes the sign.",
	}
	if p.rules.Level >= RotateLevel {
		e.Rotated = p.parts(Rotated)
		e.Note += " In the rotated mode, |+⟩ = (|X⟩ + |O⟩)/√2 shows X, and |−⟩ = (|X⟩ - |O⟩)/√2 shows O."
	}
	if p.rules.Dice && p.rules.Level >= CancelLevel {
		e.Note += " The odds are those that players roll, which for a half-cancel only come near to the amplitudes'."
	}
	for _, line := range p.rules.Lines {
		e.Lines = append(e.Lines, line.Indices())
	}
	return e
}

func (p *Position) parts(mode Mode) (parts []game.Part) {
	add := func(name, state string, known Marks, findings []finding) {
		part := game.Part{Name: name, State: state}
		for _, f := range findings {
			for board, chance := range p.rules.shown(known, f, mode) {
				part.Readings = append(part.Readings, game.Reading{
					Chance: chance, Marks: [2][]int{board[X].Indices(), board[O].Indices()},
				})
			}
		}
		parts = append(parts, part)
	}
	state := func(k ket, squares Squares) string {
		if mode == Rotated {
			k = k.rotated(squares)
		}
		return k.text(mode)
	}
	if p.Known.Taken() != 0 { // They are not read again, in either mode.
		add("Observed already", basisText(p.Known, Standard), p.Known, []finding{{chance: certain}})
	}
	for _, piece := range p.Pieces {
		var findings []finding
		for _, place := range p.rules.Places(piece) {
			findings = append(findings, finding{place.Items, place.Chance()})
		}
		add(pieceName(piece), state(pieceKet(piece), piece.Squares()), Marks{}, findings)
	}
	for _, it := range p.Items {
		add(itemName(it), state(itemKet(it), it.Squares()), Marks{}, []finding{{[]Item{it}, certain}})
	}
	if len(parts) == 0 {
		add("The empty board", "|0⟩", Marks{}, []finding{{chance: certain}})
	}
	return parts
}

func pieceName(p Piece) string {
	name := fmt.Sprintf("%s on %v", PlayerNames[p.Owner], p.Half[0].At)
	if p.Split {
		name = superpositionText(p)
	}
	for _, h := range p.halves() {
		if h.Touch != Untouched {
			name += "; " + touchText(p, h)
		}
	}
	return name
}

func superpositionText(p Piece) string {
	return PlayerNames[p.Owner] + " is in superposition on " + p.Half[0].At.String() + " and " + p.Half[1].At.String()
}

// touchText tells the opponent's move on one half.
func touchText(p Piece, h Half) string {
	verb := [...]string{Entangled: "entangled", Cancelled: "cancelled"}[h.Touch]
	if p.Split {
		verb = "half-" + verb
	}
	return PlayerNames[p.Owner.Other()] + " " + verb + " " + h.At.String() + " with " + h.With.String()
}

func itemName(it Item) string {
	switch it.Kind {
	case Pair:
		return fmt.Sprintf("%v and %v are a pair: one X and one O", it.At, it.Other)
	case FullyCancelled:
		return fmt.Sprintf("%v holds a piece cancelled by %s", it.At, PlayerNames[it.Likely])
	case HalfCancelled:
		return fmt.Sprintf("%v holds a piece half-cancelled by %s", it.At, PlayerNames[it.Likely])
	default:
		return fmt.Sprintf("%s on %v", PlayerNames[it.Likely], it.At)
	}
}
