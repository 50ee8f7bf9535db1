package coordinator

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

func TestTheStatesOfAListAndOfItsSolves(t *testing.T) {
	working := wire.Activity{Workers: []wire.Worker{{Alive: true}}}
	solving := Solve{Snapshot: wire.Snapshot{Solve: "a", Place: 1, Activity: working}}
	queued := Solve{Snapshot: wire.Snapshot{Solve: "b", Place: 2, Queued: true}}
	solved := Solve{Snapshot: wire.Snapshot{Solve: "c", Finished: true}}
	list := Cluster{Stays: true, Started: true, Activity: working, Solves: []Solve{solving, queued, solved}}
	ended := func(err error) Cluster {
		var m Monitor
		m.Show(list)
		m.End(solves.Solution{}, err)
		return m.Cluster()
	}
	for _, c := range []struct {
		cluster Cluster
		// want has the cluster's state, and then each solve's.
		want []State
	}{
		{Cluster{Stays: true}, []State{Starting}},
		{Cluster{Stays: true, Started: true}, []State{Waiting}},
		{Cluster{Stays: true, Started: true, Activity: working, Solves: []Solve{solved}}, []State{Ready, Solved}},
		{ended(context.Canceled), []State{Stopped, Stopped, Stopped, Solved}},
		{ended(errors.New("the disk is full")), []State{Failed, Failed, Failed, Solved}},
		{list, []State{Solving, Solving, Queued, Solved}},
	} {
		got := []State{c.cluster.State()}
		for _, s := range c.cluster.Solves {
			got = append(got, s.State())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}
