package standing

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// listSubject takes a request, and gives a reply. Both are in the envelope of package wire.
const listSubject = "tiqtaq.list"

type verb string

const (
	submitting verb = "submit"
	cancelling verb = "cancel"
	// asking changes nothing. Its reply has the answer, once there is one.
	asking verb = "ask"
	// finding changes nothing. Its reply names the solve, listed or only stored, whose ID starts as given.
	finding verb = "find"
	// claiming comes from another standing coordinator, and has no reply. Of two, the later to start gives way.
	claiming verb = "claim"
)

type request struct {
	Verb verb `json:"verb"`
	// ID is the sender's game.Problem.ID, or for cancelling and finding the start of one.
	ID        string    `json:"id"`
	Spec      game.Spec `json:"spec"`
	ValueOnly bool      `json:"value_only,omitempty"`
	// From is how many moves of the answer the asker has.
	From int `json:"from,omitempty"`
	// Since is when the sender of a claim started, in nanoseconds since 1970.
	Since int64 `json:"since,omitempty"`
}

func requestFor(v verb, p game.Problem, valueOnly bool) request {
	return request{Verb: v, ID: p.ID(), Spec: p.Spec, ValueOnly: valueOnly && p.Root.Kind() == game.Decision}
}

type reply struct {
	Error string `json:"error,omitempty"`
	// BadInput says that the Error is in the request.
	BadInput bool `json:"bad_input,omitempty"`
	// Solve lacks its workers and openings.
	Solve wire.Snapshot `json:"solve"`
	// Added says that a submitted solve was not on the list.
	Added  bool    `json:"added,omitempty"`
	Answer *answer `json:"answer,omitempty"`
}

// answer is a solves.Solution whose moves go by name, or as much of it as fits a message.
type answer struct {
	Value game.Value   `json:"value"`
	Moves []solvedMove `json:"moves"`
	Stats solves.Stats `json:"stats"`
	// More says that other moves follow.
	More bool `json:"more,omitempty"`
}

type solvedMove struct {
	Name  string     `json:"name"`
	Value game.Value `json:"value"`
	Best  bool       `json:"best,omitempty"`
}

func (k *keeper) answer(ctx context.Context, msg *nats.Msg) {
	var req request
	var rep reply
	var s *solve
	err := wire.Decode(msg.Data, &req)
	switch {
	case err != nil:
		k.dropped.Note(k.Logger, err)
	case req.Verb == claiming:
		if req.Since < k.started.UnixNano() {
			k.refusal = errNotAlone
		}
		return
	case req.Verb == submitting:
		s, rep.Added, err = k.submit(req)
		k.schedule(ctx)
	case req.Verb == cancelling:
		s, err = k.cancel(req.ID)
		k.schedule(ctx)
	case req.Verb == finding:
		s, err = k.named(req.ID)
	case req.Verb == asking:
		s, rep.Answer, err = k.ask(req)
	default:
		err = fmt.Errorf("the coordinator does not know the request %.20q: run the same release of tiqtaq on both", req.Verb)
	}
	if err != nil {
		rep = reply{Error: fmt.Sprintf("%.2000s", err), BadInput: errors.As(err, new(*game.InputError))}
	} else {
		rep.Solve = s.snapshot
		for _, shown := range k.Monitor.Cluster().Solves {
			if shown.Solve == s.ID {
				rep.Solve = shown.Snapshot
			}
		}
		rep.Solve.Workers, rep.Solve.Openings = nil, nil
	}
	data, err := wire.Encode("coordinator", rep)
	if err != nil {
		data, _ = wire.Encode("coordinator", reply{Error: err.Error()})
	}
	_ = msg.Respond(data) // The client asks again, or says that nobody answered.
}

// claim finds a standing coordinator that was out of reach when this one started.
func (k *keeper) claim() {
	claim := request{Verb: claiming, Since: k.started.UnixNano()}
	data, _ := wire.Encode("coordinator", claim) // It has nothing that could fail.
	_ = k.Conn.Publish(listSubject, data)        // Otherwise the next one will do.
}

func (k *keeper) find(id string) *solve {
	if i := slices.IndexFunc(k.list, func(s *solve) bool { return s.ID == id }); i >= 0 {
		return k.list[i]
	}
	return nil
}

func (k *keeper) without(s *solve) []*solve {
	return slices.DeleteFunc(slices.Clone(k.list), func(other *solve) bool { return other == s })
}

// submit stores a solve on the list. One that is there keeps its place, and is
// tried again if it had failed. To ask for every move takes in asking for the value only.
func (k *keeper) submit(req request) (_ *solve, added bool, err error) {
	problem, err := k.Games.Open(req.Spec)
	switch {
	case err != nil:
		return nil, false, fmt.Errorf("the coordinator cannot read the solve (%v): "+
			"run the same release of tiqtaq on both", err)
	case problem.ID() != req.ID:
		return nil, false, errors.New("the coordinator has another version of this game's rules: " +
			"run the same release of tiqtaq on both")
	case problem.Game.About().Unsolvable != nil:
		return nil, false, problem.Game.About().Unsolvable
	}
	s := k.newSolve(entry{ID: req.ID, Spec: problem.Spec, ValueOnly: req.ValueOnly})
	list, old := slices.Clone(k.list), k.find(req.ID)
	switch {
	case old != nil && old.pending() && (req.ValueOnly || !old.ValueOnly):
		return old, false, nil
	case old != nil:
		k.stop(old)
		s.number, s.ValueOnly = old.number, s.ValueOnly && old.ValueOnly
		list[slices.Index(list, old)] = s
	case len(list) < MaxSolves:
		list = append(list, s)
	default:
		i := slices.IndexFunc(list, func(s *solve) bool { return s.Finished })
		if i < 0 {
			return nil, false, errFull
		}
		list = append(k.without(list[i]), s)
	}
	s.problem, s.name = &problem, k.Name(problem)
	// If every move has its value already, the list may as well say so.
	valueOnly := s.ValueOnly
	s.ValueOnly = false
	if _, err := s.readLedger(k.State); err != nil && valueOnly {
		s.ValueOnly = true
		_, _ = s.readLedger(k.State) // Its snapshot has any fault.
	}
	if err := k.save(list); err != nil {
		return nil, false, err
	}
	k.Logger.Info("submitted", "solve", s.name, "id", s.ID)
	return s, old == nil, nil
}

// cancel takes a solve off the list, and returns once its ledger is closed.
func (k *keeper) cancel(prefix string) (*solve, error) {
	found := slices.DeleteFunc(slices.Clone(k.list), func(s *solve) bool {
		return !strings.HasPrefix(s.ID, strings.ToLower(prefix))
	})
	if len(found) != 1 || prefix == "" {
		return nil, game.BadInput("%d solves on the list have an ID that starts with %.24s: status --nats lists them",
			len(found), prefix)
	}
	if err := k.save(k.without(found[0])); err != nil {
		return nil, err
	}
	k.stop(found[0])
	k.Logger.Info("cancelled", "solve", found[0].name)
	return found[0], nil
}

// named returns the one solve, on the list or in the state directory, whose ID starts with prefix.
func (k *keeper) named(prefix string) (*solve, error) {
	stored, err := solves.List(k.State)
	if err != nil {
		return nil, err
	}
	known := map[string]wire.Snapshot{}
	for _, s := range stored {
		known[s.ID] = wire.Snapshot{Solve: s.ID, Spec: s.Spec, ValueOnly: s.ValueOnly && !s.Finished}
	}
	for _, s := range k.list {
		known[s.ID] = s.snapshot
	}
	maps.DeleteFunc(known, func(id string, s wire.Snapshot) bool {
		return !strings.HasPrefix(id, strings.ToLower(prefix)) || s.Spec.Game == ""
	})
	if len(known) != 1 {
		const format = "the coordinator has %d solves whose ID starts with %.24s: status --nats lists them"
		return nil, game.BadInput(format, len(known), prefix)
	}
	return &solve{snapshot: slices.Collect(maps.Values(known))[0]}, nil
}

func (k *keeper) ask(req request) (*solve, *answer, error) {
	s := k.find(req.ID)
	if s != nil && !s.Finished && (!req.ValueOnly || !s.valued) {
		return s, nil, nil
	}
	// A finished one may have left the list to make room.
	problem, err := k.Games.Open(req.Spec)
	if err != nil || problem.ID() != req.ID {
		return nil, nil, errors.New("the coordinator has other rules now: run the same release of tiqtaq on both")
	}
	stored := &solve{entry: entry{ID: req.ID, Spec: problem.Spec, ValueOnly: req.ValueOnly}, problem: &problem}
	solution, err := stored.readLedger(k.State)
	if errors.Is(err, solves.ErrNotStored) || errors.Is(err, solves.ErrUnfinished) {
		return nil, nil, errors.New("the solve has been taken off the list: submit it again to go on")
	} else if err != nil {
		return nil, nil, err
	}
	a := &answer{Value: solution.Value, Stats: solution.Stats}
	if s != nil && s.stats != nil {
		a.Stats = *s.stats
	}
	// Half of a message is left for the rest of the reply.
	const framing = len(`{"name":"","value":{"win":"","loss":""},"best":true},`)
	room := wire.MaxMessage / 2
	for _, m := range solution.Moves[min(max(req.From, 0), len(solution.Moves)):] {
		if room < 0 {
			a.More = true
			break
		}
		a.Moves = append(a.Moves, solvedMove{m.Name, m.Value, m.Best})
		room -= framing + len(m.Name) + len(m.Value.String())
	}
	return stored, a, nil
}
