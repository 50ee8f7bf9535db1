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

func TestThreeNodeClusterLosesItsLeader(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	routes := []string{"nats://" + testkit.FreeAddress(t), "nats://" + testkit.FreeAddress(t), "nats://" + testkit.FreeAddress(t)}
	nodes := map[string]*process{}
	var addresses []string
	for i, name := range []string{"n1", "n2", "n3"} {
		r.address = testkit.FreeAddress(t)
		r.broker = natsServer(t, append(r.brokerArgs(), "-n", name, "--cluster_name", "test", "--cluster", routes[i], "--routes", strings.Join(routes, ","))...)
		nodes[name], addresses = r.broker, append(addresses, r.address)
	}
	r.address = strings.Join(addresses, ",")
	c := r.coordinator(small, manyTasks)
	slow := r.worker("slow", pace(10*steady))
	r.awaitTasks(5)

	js := ok(jetstream.New(r.connect()))
	placed := ok(js.Stream(t.Context(), r.announcement().Queue.Stream())).CachedInfo().Cluster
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
	config := "accounts { A { jetstream { max_consumers: 1 }, users [{ user: u }] } }\nno_auth_user: u\n"
	r.broker = natsServer(t, append(r.brokerArgs(), "-c", writeFile(t, []byte(config)))...)
	c := r.coordinator(small)
	first := r.worker("first", pace(time.Hour))
	r.awaitBusy("first")
	r.worker("second").says("cannot fetch tasks", "maximum consumers")
	s := r.watch("the reason", func(s wire.Snapshot) bool { return strings.Contains(named(s, "second").Idle, "no queue") })
	if named(s, "second").Busy > 0 || !first.Running() || !c.Running() {
		t.Errorf("the solve is at %+v", s)
	}
}
