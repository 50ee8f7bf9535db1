package bot

import (
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

// maxTurns is how many games the bot remembers its last move in.
const maxTurns = 1024

// turns infers the counters of decoherence, which no request gives, from where the
// bot left each game. Games may share their identifiers, so a turn counts only if one
// move by the opponent leads from it to the request.
type turns struct {
	mu sync.Mutex
	// left has the oldest first.
	left []turn
}

// turn has the states that a game may have been in after the bot's move.
type turn struct {
	game   uint64
	states []rules.State
}

var seed = maphash.MakeSeed()

func gameOf(request *protocol.Request) uint64 {
	s := request.Settings
	return maphash.String(seed,
		fmt.Sprintf("%v %v %q %d %d", request.GameID, request.RoundID, request.Player, s.Quantumness, s.Decoherence))
}

func hasCounters(r *rules.Rules) bool { return r.Decoherence > 1 }

func (t *turns) remember(r *rules.Rules, game uint64, guesses []guess, chosen offer) {
	left := turn{game: game}
	for _, g := range guesses {
		left.states = append(left.states, chosen.after(r, g.state))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.left) == maxTurns {
		t.left = slices.Delete(t.left, 0, 1)
	}
	t.left = append(t.left, left)
}

// infer returns the state seen with each set of counters that it may have. It forgets the turn that led there.
func (t *turns) infer(r *rules.Rules, game uint64, seen *rules.State) (guesses []guess) {
	found := reached(r, rules.State{Turn: seen.Turn.Other()}, seen)
	t.mu.Lock()
	for i, forgotten := len(t.left)-1, false; i >= 0; i-- {
		if t.left[i].game != game {
			continue
		}
		before := len(found)
		for _, left := range t.left[i].states {
			found = append(found, reached(r, left, seen)...)
		}
		if len(found) > before && !forgotten {
			t.left, forgotten = slices.Delete(t.left, i, i+1), true
		}
	}
	t.mu.Unlock()
	if len(found) == 0 {
		found = assign(r, *seen, strokesOf(r, seen), byCounter{})
	}
	for _, s := range found {
		if !slices.ContainsFunc(guesses, func(g guess) bool { return g.state.Aged == s.Aged }) {
			guesses = append(guesses, guess{s, 1})
		}
	}
	return guesses
}

// reached lists the ways in which one move by the opponent leads to a state like the one seen.
func reached(r *rules.Rules, left rules.State, seen *rules.State) (found []rules.State) {
	for _, from := range r.Ends(left) {
		if seen.Measured.Within(from.Measured.Taken()) != from.Measured || from.Measured.Verdict() != rules.PlayOn {
			continue
		}
		for _, m := range r.Listed(&from) {
			moved := from
			r.Apply(&moved, m)
			for _, end := range r.Ends(moved) {
				if end.Like(seen) {
					found = append(found, end)
				}
			}
		}
	}
	return found
}

// stroke is the live squares that one move was the last to name. They share a counter.
type stroke struct {
	squares rules.Squares
	// by has who may have made that move.
	by [2]bool
	// follows is the squares of a stroke that must have come before.
	follows rules.Squares
}

func strokesOf(r *rules.Rules, s *rules.State) (strokes []stroke) {
	only := func(p game.Player) [2]bool { return [2]bool{p == rules.X, p == rules.O} }
	for p := range r.Pieces(s, s.Live) {
		if p.Targets != 0 {
			strokes = append(strokes, stroke{squares: p.Targets, by: only(p.Owner)})
		}
		for _, end := range p.Ends {
			if end.Count() == 2 && p.Split() {
				strokes = append(strokes, stroke{end, only(p.Owner.Other()), p.Targets})
			} else if end.Count() == 2 {
				strokes = append(strokes, stroke{squares: end, by: [2]bool{true, true}})
			}
		}
	}
	return strokes
}

// byCounter has the squares that have each counter.
type byCounter [rules.MaxDecoherence]rules.Squares

// assign lists the ways to give each stroke a counter of its own. The opponent's moves have the even ones.
func assign(r *rules.Rules, s rules.State, strokes []stroke, given byCounter) (states []rules.State) {
	if len(strokes) == 0 {
		copy(s.Aged[:], given[1:])
		return []rules.State{s}
	}
	next := strokes[0]
	for counter := range r.Decoherence {
		if given[counter]&next.follows != 0 {
			break
		}
		if given[counter] == 0 && next.by[s.Turn.Other()^game.Player(counter%2)] {
			given[counter] = next.squares
			states = append(states, assign(r, s, strokes[1:], given)...)
			given[counter] = 0
		}
	}
	return states
}
