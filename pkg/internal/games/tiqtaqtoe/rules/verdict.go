package rules

import "cmp"

// Verdict is what an observed board means.
type Verdict uint8

// The verdicts.
const (
	PlayOn Verdict = iota
	XWins
	OWins
	Drawn
)

// Judge gives the verdict on a board just observed.
func (r *Rules) Judge(m Marks) Verdict {
	switch x, o := r.HasLine(m[X]), r.HasLine(m[O]); {
	case x && !o:
		return XWins
	case o && !x:
		return OWins
	case x && o && r.MoreLinesWin:
		return [...]Verdict{OWins, Drawn, XWins}[1+cmp.Compare(r.countLines(m[X]), r.countLines(m[O]))]
	case x && o, m.Taken() == r.All:
		return Drawn
	default:
		return PlayOn
	}
}

func (g *Grid) countLines(marks Squares) (count int) {
	for _, line := range g.Lines {
		if line&^marks == 0 {
			count++
		}
	}
	return count
}

// Foregone gives the verdict that is certain whatever marks the unread squares
// show, and PlayOn if there is none. A mark never harms its owner, so the two extremes decide.
func (r *Rules) Foregone(m Marks, unread Squares) Verdict {
	if best := r.Judge(Marks{m[X] | unread, m[O]}); best == r.Judge(Marks{m[X], m[O] | unread}) {
		return best
	}
	return PlayOn
}

// verdict is that of a game that is Over. An early win leaves pieces unobserved.
func (p *Position) verdict() Verdict { return p.rules.Judge(p.Solid()) }
