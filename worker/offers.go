package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
	"github.com/tiqtaq/tiqtaq/worker/internal/store"
)

const (
	// A solve whose coordinator is silent gives way to another after quietTicks,
	// and is dropped after forgetTicks. Until then its memo stays warm for a resume.
	// Ticks are seconds, but do not pass while the process is suspended.
	quietTicks, forgetTicks = 3, 30
	maxOffers               = 1000
)

// offer is a solve that wants workers.
type offer struct {
	wire.Announcement
	// silent counts the ticks since it was announced.
	silent  int
	problem game.Problem
	// refusal is why this worker cannot serve it, or nil.
	refusal error
}

func (o *offer) open() bool { return o.refusal == nil && o.silent <= quietTicks }

func (w *worker) offerOf(q wire.Queue) *offer {
	if i := slices.IndexFunc(w.offers, func(o *offer) bool { return o.Queue == q }); i >= 0 {
		return w.offers[i]
	}
	return nil
}

// hear takes in an announcement and answers it.
func (w *worker) hear(ctx context.Context, msg *nats.Msg) error {
	var a wire.Announcement
	if err := wire.Decode(msg.Data, &a); errors.As(err, new(*wire.VersionError)) {
		w.turnAway(msg.Reply, err)
		return nil
	} else if err != nil {
		w.drop(err)
		return nil
	}
	if a.Ended {
		w.offers = slices.DeleteFunc(w.offers, func(o *offer) bool { return o.Queue == a.Queue })
		return w.choose(ctx)
	}
	o := w.offerOf(a.Queue)
	if o == nil {
		if len(w.offers) >= maxOffers {
			return nil
		}
		o = &offer{Announcement: a}
		w.offers = append(w.offers, o)
		var err error
		if o.problem, err = w.open(a); err != nil {
			if err := w.refuse(o, err); err != nil {
				return err
			}
		}
	}
	o.Announcement, o.silent = a, 0
	if err := w.choose(ctx); err != nil {
		return err
	}
	w.answer(o)
	return nil
}

func (w *worker) answer(o *offer) {
	if s := w.serving; s != nil && s.queue == o.Queue {
		s.follow(o.Announcement)
		return
	}
	r := wire.Report{Run: o.Run, Role: wire.Elsewhere, Stats: w.Monitor.Stats()}
	r.Stats.Idle = "serving another solve"
	if o.refusal != nil {
		r.Role, r.Stats.Idle = wire.Unable, fmt.Sprintf("%.500s", o.refusal)
	}
	w.send(o.Queue.Reports(), r)
}

func (w *worker) turnAway(reply string, cause error) {
	if _, known := w.turnedAway[reply]; !known {
		if len(w.turnedAway) >= maxOffers {
			return
		}
		w.Logger.Warn("cannot serve a coordinator", "cause", cause)
	}
	w.turnedAway[reply] = time.Now()
	if reply != "" {
		w.send(reply, wire.Report{Role: wire.Unable})
	}
}

func (w *worker) open(a wire.Announcement) (_ game.Problem, err error) {
	defer catchPanic(&err)
	if _, err := w.Games.Family(a.Spec.Game); err != nil {
		return game.Problem{}, fmt.Errorf("this worker has no game %q: run it from the coordinator's program", a.Spec.Game)
	}
	p, err := w.Games.Open(a.Spec)
	if err != nil {
		return p, fmt.Errorf("this worker cannot read the solve (%v): run the same release of tiqtaq on both", err)
	}
	if p.RulesID() != a.RulesID && p.Behaviour != "" {
		return p, fmt.Errorf("this worker has other rules of %s than the solve has: "+
			"run it from the coordinator's program", a.Spec.Game)
	}
	if p.RulesID() != a.RulesID {
		return p, fmt.Errorf("the solve has version %d of the rules, and this worker has other rules, of version %d: "+
			"run the same release of tiqtaq on both",
			a.RulesVersion, p.Game.About().RulesVersion)
	}
	return p, nil
}

// refuse returns the cause if there is no other solve to wait for.
func (w *worker) refuse(o *offer, cause error) error {
	o.refusal = cause
	if w.Solo {
		return cause
	}
	w.Logger.Warn("cannot serve a solve", "solve", o.Title, "cause", cause)
	return nil
}

func (w *worker) forgetSilent() {
	for _, o := range w.offers {
		o.silent++
	}
	w.offers = slices.DeleteFunc(w.offers, func(o *offer) bool { return o.silent > forgetTicks })
	maps.DeleteFunc(w.turnedAway, func(_ string, heard time.Time) bool {
		return time.Since(heard) > forgetTicks*time.Second
	})
}

// choose joins the neediest solve, or leaves one that needs this worker less.
func (w *worker) choose(ctx context.Context) error {
	neediest := w.offers.neediest()
	if s := w.serving; s != nil {
		if w.offers.shouldLeave(w.offerOf(s.queue), w.Monitor.Stats().Busy > 0) {
			s.stop()
		}
		return nil
	}
	if neediest == nil {
		return nil
	}
	// If the memos have been deleted, so has their lock.
	if !disk.Locked(w.slot) {
		if slot, release, err := store.TakeSlot(w.State, w.Solo); err == nil {
			w.release()
			w.slot, w.release = slot, release
		}
	}
	s, err := w.newSession(neediest.Announcement, neediest.problem)
	if err != nil {
		return w.refuse(neediest, err)
	}
	w.Logger.Info("serving a solve", "solve", neediest.Title)
	ctx, s.stop = context.WithCancel(ctx)
	w.serving = s
	w.idle.Store("")
	w.fault.Store("")
	w.Monitor.latest.Store(s.reporter)
	s.follow(neediest.Announcement)
	go func() { s.ended <- s.run(ctx) }()
	return nil
}

// explainIdle keeps the reason for being idle up to date, and logs each change.
func (w *worker) explainIdle() {
	var reason, fault string
	refused := slices.IndexFunc(w.offers, func(o *offer) bool { return o.refusal != nil })
	switch {
	case !w.Conn.IsConnected():
		reason, fault = "waiting for the broker", cmp.Or(w.link.Cause(), "it has lost the broker")
	case slices.ContainsFunc(w.offers, (*offer).open):
	case w.serving != nil && w.offerOf(w.serving.queue) != nil:
		reason = "the coordinator is silent"
	case refused >= 0:
		reason = w.offers[refused].refusal.Error()
		fault = reason
	case len(w.turnedAway) > 0:
		reason = "the coordinator is of another release of tiqtaq"
		fault = reason
	default:
		reason = "no solve is running on the broker"
	}
	w.fault.Store(fault)
	if w.idle.Swap(reason) != reason && reason != "" {
		w.Logger.Info("idle: " + reason)
	}
}
