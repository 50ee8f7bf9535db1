package rules

import (
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Stage is where in a round a position stands.
type Stage uint8

// The stages. Choosing and Reading occur only from RotateLevel on.
const (
	Moving    Stage = iota // Turn moves.
	Observing              // No square is open, and chance acts.
	Choosing               // Reader chooses how to read.
	Reading                // Chance shows the result of that choice.
	Over
)

// The IDs of the kinds of move.
const (
	KindClassical     = "classical"
	KindSuperposition = "superposition"
	KindEntangle      = "entangle"
	KindCancel        = "cancel"
	KindOutcome       = "outcome"
	KindLocate        = "locate"
)

// Position implements game.Position. It is not changed once made.
type Position struct {
	rules *Rules
	Stage Stage
	// Turn is who makes the next move, now or after the observation.
	Turn game.Player
	// Known are the locked marks and, in an observation, those already read.
	Known Marks
	// Pieces are this round's, until step 1 turns them into Items. A mode that is chosen
	// before step 1 leads to the observed board in one chance, with no Items.
	Pieces []Piece
	// Items are the unread ones, by square.
	Items  []Item
	Reader game.Player

	// What Reader chose. chosen indexes Items when they are read one by one.
	mode   Mode
	chosen int
	// fresh marks the start of the game, which a locked board may replace.
	fresh bool
}

// Start returns the empty board.
func (r *Rules) Start() *Position { return &Position{rules: r, fresh: true} }

// observed returns what follows an observation with that result.
func (r *Rules) observed(board Marks, next game.Player) *Position {
	p := &Position{rules: r, Known: board, Turn: next}
	if r.Judge(board) != PlayOn {
		p.Stage = Over
	} else if r.Frees() {
		for owner, set := range board {
			for s := range set.Each() {
				p.Pieces = append(p.Pieces, NewPiece(game.Player(owner), s, s))
			}
		}
		p.Known = Marks{}
	}
	return p
}

// Kind is as game.Position describes.
func (p *Position) Kind() game.Kind {
	return [...]game.Kind{
		Moving: game.Decision, Choosing: game.Decision, Observing: game.Chance, Reading: game.Chance, Over: game.End,
	}[p.Stage]
}

// Mover is as game.Position describes.
func (p *Position) Mover() game.Player {
	if p.Stage == Choosing {
		return p.Reader
	}
	return p.Turn
}

// Outcome is as game.Position describes.
func (p *Position) Outcome() game.Value {
	switch p.verdict() {
	case XWins:
		return game.Value{Win: certain}
	case OWins:
		return game.Value{Loss: certain}
	default:
		return game.Value{}
	}
}

// Open returns the squares that hold no die.
func (p *Position) Open() Squares {
	open := p.rules.All &^ p.Known.Taken()
	for _, piece := range p.Pieces {
		open &^= piece.Squares()
	}
	return open
}

// Targets returns the squares of the owner's pieces that can still be touched.
func (p *Position) Targets(owner game.Player) (set Squares) {
	for _, piece := range p.Pieces {
		if piece.Owner == owner {
			set |= piece.Targets()
		}
	}
	return set
}

// Moves is as game.Position describes.
func (p *Position) Moves() ([]game.Move, error) {
	switch p.Stage {
	case Moving:
		return p.turns(), nil
	case Observing:
		return p.observations(), nil
	case Choosing:
		return p.choices(), nil
	case Reading:
		return p.readings(), nil
	default:
		return nil, nil
	}
}

func (p *Position) turns() []game.Move {
	open, targets := p.Open(), p.Targets(p.Turn.Other())
	moves := make([]game.Move, 0, open.Count()*(open.Count()+1+2*len(p.rules.Touches())*targets.Count())/2)
	for a := range open.Each() {
		moves = append(moves, p.place(a, a))
	}
	for a := range open.Each() {
		for b := range open.Each() {
			if a < b {
				moves = append(moves, p.place(a, b))
			}
		}
	}
	for _, touch := range p.rules.Touches() {
		for target := range targets.Each() {
			for b := range open.Each() {
				moves = append(moves, p.touch(touch, target, b))
			}
		}
	}
	return moves
}

// place puts a piece on the open squares a ≤ b.
func (p *Position) place(a, b Square) game.Move {
	move := game.Move{
		Name: a.String(), Label: p.rules.placeLabel(a, b), Kind: KindClassical, Squares: []int{int(a)},
		Next: p.after(slices.Concat(p.Pieces, []Piece{NewPiece(p.Turn, a, b)})),
	}
	if a != b {
		move.Name, move.Kind, move.Squares = a.String()+"-"+b.String(), KindSuperposition, []int{int(a), int(b)}
	}
	return move
}

// touch entangles or cancels a target with an open square.
func (p *Position) touch(touch Touch, target, open Square) game.Move {
	pieces := slices.Clone(p.Pieces)
	i := slices.IndexFunc(pieces, func(piece Piece) bool { return piece.Targets().Has(target) })
	pieces[i] = pieces[i].Touched(touch, target, open)
	kind := KindEntangle
	if touch == Cancelled {
		kind = KindCancel
	}
	half := ""
	if pieces[i].Split {
		half = "half-"
	}
	return game.Move{
		Name: kind[:1] + target.String() + "-" + open.String(), Kind: kind,
		Label:   half + kind + " " + p.rules.shape().Place(target) + " with " + p.rules.shape().Place(open),
		Squares: []int{int(target), int(open)}, Next: p.after(pieces),
	}
}

func (p *Position) after(pieces []Piece) *Position {
	next := &Position{rules: p.rules, Turn: p.Turn.Other(), Known: p.Known, Pieces: pieces}
	switch {
	case p.rules.EarlyWin && p.rules.HasLine(next.Solid()[p.Turn]):
		next.Stage = Over
	case next.Open() != 0:
	case p.rules.ChoosesBefore:
		next.Stage, next.Reader = Choosing, p.rules.Observer(next.Turn)
	default:
		next.Stage = Observing
	}
	return next
}
