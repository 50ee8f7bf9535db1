package rules

import "github.com/tiqtaq/tiqtaq/pkg/game"

// Touch is what the opponent has done to one half of a piece.
type Touch uint8

// The touches.
const (
	Untouched Touch = iota
	Entangled
	Cancelled
)

// Half is one of the squares on which a piece was put.
type Half struct {
	At    Square
	Touch Touch
	// With is the open square of the move that touched the half, or else At.
	With Square
}

func (h Half) squares() Squares { return h.At.Set() | h.With.Set() }

// Piece is a piece of this round with the opponent's moves on it. Pieces share
// no squares, and so are independent.
type Piece struct {
	Owner game.Player
	// Split marks a superposition. A classical piece has only its first half.
	Split bool
	Half  [2]Half
}

// NewPiece is a superposition on a and b, or a classical piece if they are the same.
func NewPiece(owner game.Player, a, b Square) Piece {
	p := Piece{Owner: owner, Split: a != b}
	p.Half[0] = Half{At: a, With: a}
	if p.Split {
		p.Half[1] = Half{At: b, With: b}
	}
	return p
}

func (p *Piece) halves() []Half {
	if p.Split {
		return p.Half[:]
	}
	return p.Half[:1]
}

// Squares returns the squares that hold the dice of the piece and of the moves on it.
func (p Piece) Squares() (set Squares) {
	for _, h := range p.halves() {
		set |= h.squares()
	}
	return set
}

// Targets returns the squares that the opponent may still entangle or cancel.
func (p Piece) Targets() (set Squares) {
	for _, h := range p.halves() {
		if h.Touch == Untouched {
			set |= h.At.Set()
		}
	}
	return set
}

// Touched returns the piece after the opponent's move on one of its targets.
func (p Piece) Touched(touch Touch, target, open Square) Piece {
	half := 0
	if p.Half[0].At != target {
		half = 1
	}
	p.Half[half] = Half{target, touch, open}
	return p
}

// Touches lists the moves on a target that the level allows.
func (r *Rules) Touches() []Touch {
	switch {
	case r.Level >= CancelLevel:
		return []Touch{Entangled, Cancelled}
	case r.Level >= EntangleLevel:
		return []Touch{Entangled}
	default:
		return nil
	}
}

// ItemKind is how a piece was found in step 1 of an observation.
type ItemKind uint8

// The kinds of item.
const (
	Definite ItemKind = iota
	FullyCancelled
	HalfCancelled
	Pair
	ItemKinds = 4
)

// Item is something located and not yet read.
type Item struct {
	Kind ItemKind
	// Likely is the owner of a definite item, the canceller of a cancelled one,
	// and X for a pair.
	Likely game.Player
	// At is the item's square. A pair lies on At and a higher Other; for the
	// rest Other is At.
	At, Other Square
}

// Squares returns the squares that the item fills.
func (it Item) Squares() Squares { return it.At.Set() | it.Other.Set() }

// Through returns the item on other squares.
func (it Item) Through(view *Symmetry) Item {
	it.At, it.Other = min(view[it.At], view[it.Other]), max(view[it.At], view[it.Other])
	return it
}

// Showing returns the marks that the item leaves when At shows that player's.
func (it Item) Showing(mark game.Player) (m Marks) {
	m[mark] = it.At.Set()
	m[mark.Other()] = it.Other.Set() &^ it.At.Set()
	return m
}

// With returns both sets of marks together.
func (m Marks) With(more Marks) Marks { return Marks{m[X] | more[X], m[O] | more[O]} }
