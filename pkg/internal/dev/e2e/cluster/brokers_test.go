package cluster

import (
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Debian 12 has 2.9, the oldest that is supported.
func TestInstalledNATSServer(t *testing.T) {
	program := testkit.Program(t, "nats-server")
	r := newRig(t)
	r.broker = launch(t, program, r.brokerArgs()...)
	r.worker("a", pace(steady))
	r.worker("b", pace(steady))
	c := r.coordinator(small, manyTasks)
	r.awaitTasks(5)
	c.Kill()
	c = c.again()
	r.awaitTasks(5)
	r.broker.Kill()
	launch(t, program, r.brokerArgs()...)
	c.agrees(undisturbed(t, small...))
}

func TestBrokerWithoutJetStream(t *testing.T) {
	r := newRig(t)
	r.broker = natsServer(t, r.brokerArgs()[:4]...)
	r.coordinator(small).exits(1, "has no JetStream", "-js")
}

// threeServers points the rig at a cluster of three, and returns what starts each.
func (r *rig) threeServers(run func(args ...string) *process) (start map[string]func() *process) {
	routes := []string{"nats://" + testkit.FreeAddress(r.t), "nats://" + testkit.FreeAddress(r.t), "nats://" + testkit.FreeAddress(r.t)}
	start = map[string]func() *process{}
	var addresses []string
	for i, name := range []string{"n1", "n2", "n3"} {
		r.address = testkit.FreeAddress(r.t)
		args := append(r.brokerArgs(), "-n", name, "--cluster_name", "test", "--cluster", routes[i], "--routes", strings.Join(routes, ","))
		addresses = append(addresses, r.address)
		start[name] = func() *process {
			r.broker = run(args...)
			return r.broker
		}
	}
	r.address = strings.Join(addresses, ",")
	return start
}

func (r *rig) placement() *jetstream.ClusterInfo {
	return ok(ok(jetstream.New(r.connect())).Stream(r.t.Context(), r.announcement().Queue.Stream())).CachedInfo().Cluster
}

// Later releases elect no leader until every server has started.
func TestQueueWithOneReplicaLosesItsServer(t *testing.T) {
	program := testkit.Program(t, "nats-server")
	r := newRig(t)
	start := r.threeServers(func(args ...string) *process { return launch(t, program, args...) })
	nodes := map[string]*process{"n1": start["n1"](), "n2": start["n2"]()}
	c := r.coordinator(small, manyTasks)
	slow := r.worker("slow", pace(time.Hour))
	r.awaitBusy("slow")
	start["n3"]()
	testkit.Eventually(t, "the third server to join", func() bool {
		_, err := ok(jetstream.New(r.connect())).CreateStream(t.Context(), jetstream.StreamConfig{Name: "probe", Replicas: 3})
		return err == nil
	})
	placed := r.placement()
	if len(placed.Replicas) != 0 {
		t.Fatalf("the queue is placed at %+v", placed)
	}
	nodes[placed.Leader].Kill()
	slow.Kill()
	r.worker("quick")
	c.agrees(undisturbed(t, small...))
}

func TestThreeNodeClusterLosesItsLeader(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	nodes := map[string]*process{}
	for name, start := range r.threeServers(func(args ...string) *process { return natsServer(t, args...) }) {
		nodes[name] = start()
	}
	c := r.coordinator(small, manyTasks)
	slow := r.worker("slow", pace(10*steady))
	r.awaitTasks(5)

	placed := r.placement()
	if len(placed.Replicas) != 2 {
		t.Fatalf("the queue is placed at %+v", placed)
	}
	nodes[placed.Leader].Kill()
	r.awaitTasks(5)
	slow.Kill()
	r.worker("quick")
	c.agrees(undisturbed(t, small...))
}

func TestWorkerThatGetsNoConsumerSaysWhy(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	r.configured(accountLimit("max_consumers: 1"))
	c := r.coordinator(small)
	first := r.worker("first", pace(time.Hour))
	r.awaitBusy("first")
	second := r.worker("second", anyHTTP)
	second.says("no queue", "maximum consumers")
	second.awaitUnready("raise max_consumers")
	s := r.watch("the reason", func(s wire.Snapshot) bool { return strings.Contains(named(s, "second").Idle, "no queue") })
	if named(s, "second").Busy > 0 || !first.Running() || !c.Running() {
		t.Errorf("the solve is at %+v", s)
	}
}
