package bot

import (
	"cmp"
	"context"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/tuned"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

// choose returns the place of a move in the request's list, and the first reason to doubt it.
// A search for a good move ends with inTime, and one for a still better move with polishing.
func (b *Bot) choose(inTime, polishing context.Context, request *protocol.Request) (int, Doubt) {
	offers := readOffers(request)
	if len(offers) == 0 {
		return 0, DoubtMoves
	}
	r, doubt := readRules(request, offers)
	guesses, recognised := readState(r, request)
	if !recognised {
		doubt = cmp.Or(doubt, DoubtState)
	} else if hasCounters(r) {
		counted := b.turns.infer(r, gameOf(request), &guesses[0].state)
		if len(counted) != 1 {
			doubt = cmp.Or(doubt, DoubtCounters)
		}
		if len(counted) > 0 {
			guesses = counted
		}
	}
	c := choice{inTime: inTime, polishing: polishing, rules: r, guesses: guesses, offers: offers}
	c.sort()
	if count := len(c.legal()); count != len(request.LegalMoves) || count != len(r.Listed(&guesses[0].state)) {
		doubt = cmp.Or(doubt, DoubtMoves)
	}
	var chosen offer
	if player, err := b.player(r); err != nil {
		chosen, doubt = c.glance(), cmp.Or(doubt, DoubtMemory)
	} else {
		var late Doubt
		chosen, late = c.search(player)
		doubt = cmp.Or(doubt, late)
	}
	if recognised && hasCounters(r) {
		b.turns.remember(r, gameOf(request), guesses, chosen)
	}
	return chosen.index, doubt
}

// choice is one request as the bot has understood it.
type choice struct {
	inTime, polishing context.Context
	rules             *rules.Rules
	// guesses has the likeliest first.
	guesses []guess
	offers  []offer
}

// legal returns the offers that are legal in the likeliest guess.
func (c *choice) legal() (moves []rules.Move) {
	for _, o := range c.offers {
		if m, legal := o.in(c.rules, &c.guesses[0].state); legal {
			moves = append(moves, m)
		}
	}
	return moves
}

func (c *choice) search(player tuned.Player) (offer, Doubt) {
	if len(c.offers) == 1 {
		return c.offers[0], NoDoubt
	}
	if len(c.guesses) == 1 {
		s := &c.guesses[0].state
		// With an error it still names only best moves.
		if best, err := player.Best(c.inTime, s, c.legal()); len(best) > 0 {
			sharpest, doubt := best[0], NoDoubt
			if len(best) > 1 && err == nil {
				sharpest, _, err = player.Sharpest(c.polishing, s, best)
			}
			if err != nil {
				doubt = DoubtTieBreak
			}
			return c.offers[slices.IndexFunc(c.offers, func(o offer) bool {
				m, legal := o.in(c.rules, s)
				return legal && m == sharpest
			})], doubt
		}
	}
	return c.judge(player)
}

// judge picks the offer with the most points over as many guesses as there is time for.
func (c *choice) judge(player tuned.Player) (offer, Doubt) {
	sums, ctx := make([]float64, len(c.offers)), c.inTime
	for i, g := range c.guesses {
		more := slices.Clone(sums)
		for j, o := range c.offers {
			next := o.after(c.rules, g.state)
			points, err := player.Points(ctx, &next, g.state.Turn)
			if err != nil && i == 0 {
				return c.glance(), DoubtDeadline
			} else if err != nil {
				return c.highest(sums), NoDoubt
			}
			more[j] += g.weight * points.Float()
		}
		sums, ctx = more, c.polishing
	}
	return c.highest(sums), NoDoubt
}

func (c *choice) highest(scores []float64) offer {
	return c.offers[slices.Index(scores, slices.Max(scores))]
}

// glance picks an offer by the games that end within two moves. It takes about a millisecond.
func (c *choice) glance() offer {
	scores := make([]float64, len(c.offers))
	for i, o := range c.offers {
		scores[i] = -lookAhead(c.rules, o.after(c.rules, c.guesses[0].state), 1)
	}
	return c.highest(scores)
}

// sort puts first the offers that win at once, and then those on the most lines. Of
// equals, every later step takes the first.
func (c *choice) sort() {
	appeal := make(map[offer]float64, len(c.offers))
	for _, o := range c.offers {
		appeal[o] = -lookAhead(c.rules, o.after(c.rules, c.guesses[0].state), 0)
		for _, line := range rules.Lines {
			for _, square := range [...]int{o.A, o.B} {
				if !o.Measure && line.Has(rules.Square(square)) {
					appeal[o] += 1e-5
				}
			}
		}
	}
	slices.SortStableFunc(c.offers, func(a, b offer) int { return cmp.Compare(appeal[b], appeal[a]) })
}

// lookAhead returns the wins minus losses of s.Turn within so many moves.
func lookAhead(r *rules.Rules, s rules.State, moves int) (mean float64) {
	ends := r.Ends(s)
	for _, end := range ends {
		score := 0.0
		switch verdict := end.Measured.Verdict(); {
		case verdict == rules.XWins && s.Turn == rules.X, verdict == rules.OWins && s.Turn == rules.O:
			score = 1
		case verdict == rules.XWins, verdict == rules.OWins:
			score = -1
		case verdict == rules.PlayOn && moves > 0:
			score = -1
			for _, m := range r.Listed(&end) {
				next := end
				r.Apply(&next, m)
				score = max(score, -lookAhead(r, next, moves-1))
			}
		}
		mean += score / float64(len(ends))
	}
	return mean
}
