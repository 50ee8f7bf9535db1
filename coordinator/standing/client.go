package standing

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// replyTime lets the coordinator read a long ledger, or commit one, before it replies.
const replyTime = 10 * time.Second

var errNoCoordinator = errors.New("no standing coordinator answers on this broker: start one with coordinator --stay")

// Client reaches the standing coordinator of a broker.
type Client struct{ Conn *nats.Conn }

func (c Client) send(ctx context.Context, req request) (rep reply, err error) {
	data, err := wire.Encode("client", req)
	if err != nil {
		return rep, err
	}
	waiting, cancel := context.WithTimeout(ctx, replyTime)
	defer cancel()
	msg, err := c.Conn.RequestWithContext(waiting, listSubject, data)
	switch {
	case ctx.Err() != nil:
		return rep, ctx.Err()
	case errors.Is(err, nats.ErrNoResponders):
		return rep, errNoCoordinator
	case err != nil:
		if refusal := (&wire.Fault{Conn: c.Conn}).Check("start it again"); refusal != nil {
			return rep, refusal
		}
		return rep, fmt.Errorf("%w, or try again (%w)", errNoCoordinator, err)
	}
	switch err := wire.Decode(msg.Data, &rep); {
	case err != nil:
		return rep, fmt.Errorf("read the coordinator's reply: %w", err)
	case rep.BadInput:
		return rep, game.BadInput("%s", rep.Error)
	case rep.Error != "":
		return rep, errors.New(rep.Error)
	}
	return rep, nil
}

// reaches reports whether some standing coordinator answers.
func (c Client) reaches(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	data, _ := wire.Encode("client", request{Verb: asking}) // It has nothing that could fail.
	_, err := c.Conn.RequestWithContext(ctx, listSubject, data)
	return err == nil
}

// Submit puts a solve on the list, unless it is there, and returns how it stands.
func (c Client) Submit(ctx context.Context, p game.Problem, valueOnly bool) (s wire.Snapshot, added bool, err error) {
	rep, err := c.send(ctx, requestFor(submitting, p, valueOnly))
	return rep.Solve, rep.Added, err
}

// Cancel takes the one solve whose ID starts with prefix off the list.
func (c Client) Cancel(ctx context.Context, prefix string) (wire.Snapshot, error) {
	rep, err := c.send(ctx, request{Verb: cancelling, ID: prefix})
	return rep.Solve, err
}

// Find names the one solve, on the list or in the coordinator's state directory, whose ID starts with prefix.
func (c Client) Find(ctx context.Context, prefix string) (_ game.Spec, valueOnly bool, err error) {
	rep, err := c.send(ctx, request{Verb: finding, ID: prefix})
	return rep.Solve.Spec, rep.Solve.ValueOnly, err
}

// Wait returns the answer to a submitted solve, and calls show until there is one.
// It outlasts a restart of the coordinator or the broker.
func (c Client) Wait(
	ctx context.Context, p game.Problem, valueOnly bool, log *slog.Logger, show func(wire.Snapshot),
) (solves.Solution, error) {
	var latest wire.Snapshot
	var moves []solvedMove
	fault := wire.Fault{Conn: c.Conn, Log: log}
	for pause := 10 * time.Millisecond; ; pause = min(pause*5/4, 500*time.Millisecond) {
		req := requestFor(asking, p, valueOnly)
		req.From = len(moves)
		rep, err := c.send(ctx, req)
		switch {
		case errors.Is(err, errNoCoordinator):
			cause := "the standing coordinator is gone: start it again with the same command"
			if !c.Conn.IsConnected() {
				cause = "the broker is gone: start it, or the coordinator that ran it, again"
			}
			if refusal := fault.Note(errors.New(cause)); refusal != nil {
				return solves.Solution{}, refusal
			}
			latest.Waiting, latest.Queued, latest.NodesPerSecond, latest.SecondsLeft = fault.Cause(), false, 0, 0
		case err != nil:
			return solves.Solution{}, err
		case rep.Answer != nil && rep.Answer.More:
			moves = append(moves, rep.Answer.Moves...)
			continue
		case rep.Answer != nil:
			rep.Answer.Moves = append(moves, rep.Answer.Moves...)
			return rep.Answer.solution(p)
		case rep.Solve.Failure != "":
			return solves.Solution{}, fmt.Errorf("the solve has failed: %s", rep.Solve.Failure)
		default:
			latest = rep.Solve
			_ = fault.Note(nil) // Success is never refused.
		}
		show(latest)
		select {
		case <-ctx.Done():
			return solves.Solution{}, ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (a *answer) solution(p game.Problem) (solves.Solution, error) {
	solution := solves.Solution{Value: a.Value, Stats: a.Stats}
	if p.Root.Kind() == game.End {
		return solution, nil
	}
	classes, err := game.Classes(p.Root)
	if err != nil {
		return solution, err
	}
	gate := game.Gate(p.Game)
	byName := map[string]game.Class{}
	for _, class := range classes {
		byName[class.Name] = class
	}
	for _, m := range a.Moves {
		class, known := byName[m.Name]
		if !known {
			return solution, fmt.Errorf("the coordinator's answer has a move %.64q that this program lacks: "+
				"run the same release of tiqtaq on both", m.Name)
		}
		if err := gate(game.Result{Value: m.Value}); err != nil {
			return solution, fmt.Errorf("the coordinator's answer is faulty: %w", err)
		}
		solution.Moves = append(solution.Moves, evaluate.Move{Class: class, Value: m.Value, Best: m.Best})
	}
	return solution, nil
}
