package bot

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

const (
	// noise is the weight below which a branch is only rounding, and by which equal ones may differ.
	noise = 1e-4
	// maxGuesses is how many branches of an unknown state are judged.
	maxGuesses = 16
)

// guess is a state that a request may stand for.
type guess struct {
	state  rules.State
	weight float64
}

// offer is a listed move that the bot can read.
type offer struct {
	protocol.Move
	// index is its place in the request's list.
	index int
}

func readOffers(request *protocol.Request) (offers []offer) {
	for i, text := range request.LegalMoves {
		if m, ok := protocol.ReadMove(text); ok && !slices.ContainsFunc(offers, func(o offer) bool { return o.Move == m }) {
			offers = append(offers, offer{m, i})
		}
	}
	return offers
}

// in returns the offer as a move of the rules, if it is legal in that state.
func (o offer) in(r *rules.Rules, s *rules.State) (rules.Move, bool) {
	m, err := r.Read(s, slices.Compact([]rules.Square{rules.Square(o.A), rules.Square(o.B)}), o.Measure)
	return m, err == nil
}

// after returns the state that follows the offer, which counts as a pass if it is not legal there.
func (o offer) after(r *rules.Rules, s rules.State) rules.State {
	if m, legal := o.in(r, &s); legal {
		r.Apply(&s, m)
	} else {
		s.Turn = s.Turn.Other()
	}
	return s
}

// readRules returns the solved rules that are nearest to a request's.
func readRules(request *protocol.Request, offers []offer) (*rules.Rules, Doubt) {
	given := request.Settings
	s := rules.Settings{
		Quantumness: min(max(given.Quantumness, 0), rules.MaxQuantumness),
		Decoherence: min(max(given.Decoherence, 0), rules.MaxDecoherence),
	}
	live := false
	for name := range request.QuantumState {
		board, _ := readBoard(name)
		live = live || board.Taken()&^measuredSquares(request) != 0
	}
	s.Manual = slices.ContainsFunc(offers, func(o offer) bool { return o.Measure }) || !live && !given.NoManualMeasurement
	if s.Quantumness != given.Quantumness || s.Decoherence != given.Decoherence {
		return rules.New(s), DoubtSettings
	}
	return rules.New(s), NoDoubt
}

func measuredSquares(request *protocol.Request) (set rules.Squares) {
	for square, measured := range request.MeasuredSquares {
		if measured {
			set |= rules.Square(square).Set()
		}
	}
	return set
}

func readBoard(name string) (board rules.Marks, ok bool) {
	if len(name) != rules.SquareCount || strings.Trim(name, protocol.Contents) != "" {
		return board, false
	}
	for square, letter := range name {
		if content := strings.IndexRune(protocol.Contents, letter); content > 0 {
			board[content-1] |= rules.Square(square).Set()
		}
	}
	return board, true
}

// readState rebuilds the position from its amplitudes, without its counters. If that
// fails, it returns the heaviest branches, each as a state of certain marks.
func readState(r *rules.Rules, request *protocol.Request) (guesses []guess, recognised bool) {
	mover := slices.Index(rules.PlayerNames[:], strings.ToUpper(cmp.Or(request.Player, request.CurrentTurn)))
	turn, measured := game.Player(max(mover, 0)), measuredSquares(request)
	var boards []rules.Marks
	weights, clean, unread := map[rules.Marks]float64{}, mover >= 0, false
	for _, name := range slices.Sorted(maps.Keys(request.QuantumState)) {
		amplitude := request.QuantumState[name]
		weight := min(math.Pow(math.Hypot(amplitude.Real, amplitude.Imaginary), 2), 1)
		if math.IsNaN(weight) { // Under the solved rules, all branches weigh the same.
			weight, unread = 1/float64(len(request.QuantumState)), true
		}
		if weight >= noise {
			board, ok := readBoard(name)
			clean = clean && ok
			if ok {
				boards = append(boards, board)
				weights[board] = weight
			}
		}
	}
	uneven := func(board rules.Marks) bool { return math.Abs(weights[board]-1/float64(len(boards))) > noise }
	if clean && !slices.ContainsFunc(boards, uneven) {
		if s, ok := r.Factor(boards, measured, turn); ok {
			return []guess{{s, 1}}, !unread
		}
	}
	slices.SortStableFunc(boards, func(a, b rules.Marks) int { return cmp.Compare(weights[b], weights[a]) })
	for _, board := range boards[:min(len(boards), maxGuesses)] {
		if s, ok := r.Factor([]rules.Marks{board}, measured, turn); ok {
			guesses = append(guesses, guess{s, weights[board]})
		}
	}
	if len(guesses) == 0 {
		s, ok := r.Factor([]rules.Marks{likeliestBoard(request)}, measured, turn)
		if !ok {
			s = rules.State{Turn: turn}
		}
		guesses = []guess{{s, 1}}
	}
	return guesses, false
}

func likeliestBoard(request *protocol.Request) (board rules.Marks) {
	for square, chances := range request.Probabilities {
		if content := slices.Index(chances[:], slices.Max(chances[:])); content > 0 {
			board[content-1] |= rules.Square(square).Set()
		}
	}
	return board
}
