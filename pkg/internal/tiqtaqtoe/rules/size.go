package rules

import "math"

// Size is as game.Position describes.
func (p *Position) Size() float64 {
	switch p.Stage {
	case Over:
		return 1
	case Moving, Observing:
		open := p.Open().Count()
		touched := (p.rules.All &^ p.Known.Taken()).Count() - open
		return p.rules.roundSize(float64(open)+0.4*float64(touched)) + p.rules.roundSize(float64(open+touched)/2)
	default:
		empty := p.rules.All.Count() - p.Known.Taken().Count() - len(p.Items)
		return math.Pow(2.5, float64(len(p.Items))) * p.rules.roundSize(float64(empty))
	}
}

// roundSize guesses the nodes of a round that starts with that many open squares.
func (r *Rules) roundSize(open float64) float64 {
	growth := [...]float64{1: 3.2, 2: 4.2, 3: 5.3, 4: 5.6, 5: 6.5}[r.Level]
	return math.Pow(growth, open) * math.Pow(1.5, max(0, open-9))
}
