package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/estimate"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/shell"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// reason says why an answer has no values.
type reason string

const (
	notSearched reason = "not_searched"
	tooBig      reason = "too_big"
	timedOut    reason = "timeout"
	busy        reason = "busy"
	unsolvable  reason = "unsolvable"
	refused     reason = "refused"
)

type unsolvedBody struct {
	Reason  reason `json:"reason"`
	Message string `json:"message"`
	Command string `json:"command,omitempty"`
	// Cost is that of the Command, in words.
	Cost       string `json:"cost,omitempty"`
	OutOfReach bool   `json:"out_of_reach,omitempty"`
	// Options would make the game solvable.
	Options map[string]string `json:"options,omitempty"`
}

// route answers a query that names a position, and has its own parameters besides.
type route struct {
	own    []string
	answer func(ctx context.Context, problem game.Problem, own url.Values) (any, error)
}

// overloaded is the error of a request that the server has no room for.
type overloaded struct {
	error
	// passing says that it may have room in a moment.
	passing bool
}

func (s *server) serve(to route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := s.answer(w, r, to)
		overload, isOverload := errors.AsType[overloaded](err)
		switch {
		case err == nil:
		case isOverload:
			if overload.passing {
				w.Header().Set("Retry-After", "1")
			}
			jsonout.Refuse(w, http.StatusServiceUnavailable, err.Error())
		case errors.As(err, new(*game.InputError)):
			jsonout.Refuse(w, http.StatusBadRequest, err.Error())
		default:
			jsonout.Refuse(w, http.StatusInternalServerError, err.Error())
		}
	}
}

// answer keeps its room until the answer is written.
func (s *server) answer(w http.ResponseWriter, r *http.Request, to route) error {
	spec, own, err := parseQuery(r.URL.RawQuery, to.own)
	if err != nil {
		return err
	}
	release, err := s.room.reserve(r.Context(), spec, own.Has("pictures"))
	if err != nil {
		return err
	}
	defer release()
	if !s.requests.TryAcquire(1) {
		return overloaded{fmt.Errorf("the server has %d requests in hand: try again in a moment", maxRequests), true}
	}
	defer s.requests.Release(1)
	problem, err := s.Games.Open(spec)
	if err != nil {
		return err
	}
	body, err := to.answer(r.Context(), problem, own)
	if err == nil {
		jsonout.Reply(w, http.StatusOK, body)
	}
	return err
}

func (s *server) position(ctx context.Context, problem game.Problem, own url.Values) (any, error) {
	search, searchErr := isSet(own, "search", true)
	pictured, picturesErr := isSet(own, "pictures", false)
	if err := cmp.Or(searchErr, picturesErr); err != nil {
		return nil, err
	}
	body, err := describe(problem, pictured)
	if err != nil {
		return nil, err
	}
	moves, err := analysis.Playable(problem.Root)
	if err != nil {
		body.Unsolved = &unsolvedBody{Reason: refused, Message: err.Error()}
		body.Limited = true
		body.list(problem, moves, nil)
		return body, nil
	}
	if _, ok := problem.Root.(manyWorlds); ok {
		problem.Root = listed{problem.Root, moves}
	}
	coach := s.coach() // Its time runs from here.
	result, unsolved := s.evaluate(ctx, problem, search)
	if search && unsolved == nil {
		result = coach.QuickestFirst(ctx, problem, result)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err() // The client has left.
	}
	body.Unsolved = unsolved
	if unsolved == nil {
		body.Value, body.Verdict = wording(problem)(result.Value), words.Verdict(problem.Game.About(), result.Value)
		body.Confirmed = s.Analyzer.Confirms(problem, result.Value)
	}
	if unsolved == nil || unsolved.Reason == notSearched {
		body.Perfect = s.opponent(tutor.Best).NeverGuesses(problem, moves)
	}
	body.list(problem, moves, result.Moves)
	return body, nil
}

func isSet(own url.Values, name string, byDefault bool) (bool, error) {
	value := own.Get(name)
	if own.Has(name) && value != "true" && value != "false" {
		return false, game.BadInput("%s is %q: give true or false", name, value)
	}
	return value == "true" || !own.Has(name) && byDefault, nil
}

// listed is a quantumified position whose moves, which can be thousands, are made only once.
// Other games must get their own positions back.
type listed struct {
	game.Position
	moves []game.Move
}

func (p listed) Moves() ([]game.Move, error) { return p.moves, nil }

// parseQuery reads every parameter but game, moves and a route's own as an option.
func parseQuery(query string, own []string) (spec game.Spec, values url.Values, err error) {
	if len(query) > maxQuery {
		return spec, nil, game.BadInput("the query is %d bytes long, over the limit of %d", len(query), maxQuery)
	}
	values, err = url.ParseQuery(query)
	if err != nil {
		return spec, nil, game.BadInput("the query is malformed: %w", err)
	}
	spec.Options = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values.Get(name)
		switch {
		case len(values[name]) > 1:
			return spec, nil, game.BadInput("%q is given %d times: give it once", name, len(values[name]))
		case name == "game":
			spec.Game = value
		case name == "moves":
			spec.Moves = game.SplitMoves(value)
		case !slices.Contains(own, name):
			spec.Options[name] = value
		}
	}
	return spec, values, nil
}

// evaluate returns the values of the root's moves, or else why there are none.
func (s *server) evaluate(ctx context.Context, problem game.Problem, search bool) (evaluate.Analysis, *unsolvedBody) {
	if result, ok := s.Analyzer.Lookup(problem); ok {
		return result, nil
	}
	without := func(why reason, format string, args ...any) (evaluate.Analysis, *unsolvedBody) {
		unsolved := &unsolvedBody{Reason: why, Message: fmt.Sprintf(format, args...)}
		if why != refused && why != unsolvable {
			unsolved.Command = shell.GameCommand(s.Games, "solve", problem.Spec, s.SolveArgs...)
			forecast := estimate.Forecast{Nodes: problem.Root.Size(), Threads: 1}
			unsolved.Cost = words.Roughly(forecast.Seconds()) + " on one thread"
			unsolved.OutOfReach = forecast.IsOutOfReach()
		}
		bounded, err := s.coach().WithHorizon(problem)
		if err == nil && bounded.Game.About().Horizon > problem.Game.About().Horizon {
			unsolved.Options = bounded.Spec.Options
		}
		return evaluate.Analysis{}, unsolved
	}
	if err := problem.Game.About().Unsolvable; err != nil {
		return without(unsolvable, "%v", err)
	}
	size := s.Analyzer.Size(problem, problem.Root)
	switch {
	case s.InBrowser && size > hopefulBrowserRate*s.SearchTime.Seconds():
		return without(tooBig, "This position is too big to search in a browser.")
	case size > hopefulRate*float64(s.Threads)*s.SearchTime.Seconds():
		return without(tooBig, "This position is too big to search within %v.", s.SearchTime)
	case !search:
		return without(notSearched, "No search was asked for.")
	case size > largeSize && !s.largeSearches.TryAcquire(1):
		return without(busy, "The server is busy with %d other large searches.", maxLargeSearches)
	case size > largeSize:
		defer s.largeSearches.Release(1)
	}

	ctx, cancel := context.WithTimeout(ctx, s.SearchTime)
	defer cancel()
	result, err := s.Analyzer.Analyze(ctx, problem, s.Progress)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return without(timedOut, "The search did not finish within %v.", s.SearchTime)
	default:
		return without(refused, "%v", err)
	}
}
