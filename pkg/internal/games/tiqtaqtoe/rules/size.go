package rules

import "math"

// effort is how a round's nodes grow with its open squares. The figures are
// fitted to measured searches; they steer work and never give a value.
type effort struct {
	atNine    float64
	perSquare float64 // The factor for each square beyond nine.
	longLines float64 // The factor for lines of four or more, which are soon out of reach.
}

// efforts is indexed by level: first for the objective win, then for the zero-sum ones.
var efforts = [...][2]effort{
	1: {{2.6e4, 6, 1}, {2.2e4, 4.8, 0.35}},
	2: {{9e5, 14.5, 1}, {8e4, 6.1, 0.1}},
	3: {{3e6, 20, 1}, {1e6, 8, 1}},
	4: {{1.3e7, 30, 1}, {6e6, 14, 1}},
	5: {{2.6e7, 30, 1}, {2e7, 16, 1}},
}

// Overlap is as game.About describes. From Level 3 on, most nodes are in later
// rounds, and the first opening meets nearly all of those.
func (r *Rules) Overlap() float64 {
	return [...]float64{1: 0.4, 2: 0.25, 3: 0.6, 4: 0.6, 5: 0.6}[r.Level]
}

// Size is as game.Position describes.
func (p *Position) Size() float64 {
	switch p.Stage {
	case Over:
		return 1
	case Moving, Observing:
		open := float64(p.Open().Count())
		covered := float64((p.rules.All &^ p.Known.Taken()).Count()) - open
		// Covered squares add targets and worlds, and leave room for the next round.
		return p.rules.roundSize(open+0.4*covered) + p.rules.roundSize((open+covered)/2)
	default:
		empty := p.rules.All.Count() - p.Known.Taken().Count() - len(p.Items)
		return math.Pow(2.5, float64(len(p.Items))) * p.rules.roundSize(float64(empty))
	}
}

func (r *Rules) roundSize(open float64) float64 {
	e := efforts[r.Level][1]
	if r.Objective == Win {
		e = efforts[r.Level][0]
	}
	if r.Line >= 4 {
		e.atNine *= e.longLines
	}
	if open < 9 {
		return math.Pow(e.atNine, open/9)
	}
	return e.atNine * math.Pow(e.perSquare, open-9)
}

// SizeOnLayers is Size once every later round is solved.
func (p *Position) SizeOnLayers() float64 {
	if p.Stage != Moving {
		return math.Pow(2.5, float64(len(p.Items)+len(p.Pieces)))
	}
	open := float64(p.Open().Count())
	covered := float64((p.rules.All &^ p.Known.Taken()).Count()) - open
	return everyMove * p.rules.RoundSizeOnLayers(open+0.4*covered)
}

// everyMove is how many times as much the values of all moves cost as that of the best.
const everyMove = 3

// RoundSizeOnLayers is a rough count of the nodes of a round's value, once the smaller rounds are solved.
func (r *Rules) RoundSizeOnLayers(open float64) float64 {
	atSeven, perSquare := [...]float64{1: 1e3, 2: 4e3, 3: 1.5e4, 4: 6e4, 5: 1.1e5}[r.Level], 6.2
	if r.Objective == Win {
		atSeven, perSquare = 10*atSeven, 12
	}
	return max(1, atSeven*math.Pow(perSquare, open-7))
}
