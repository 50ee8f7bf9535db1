package cluster

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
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

// threeServers starts a cluster of three, points the rig at it, and returns the servers by name.
func (r *rig) threeServers(run func(args ...string) *process) map[string]*process {
	routes := []string{"nats://" + testkit.FreeAddress(r.t), "nats://" + testkit.FreeAddress(r.t), "nats://" + testkit.FreeAddress(r.t)}
	nodes := map[string]*process{}
	var addresses []string
	for i, name := range []string{"n1", "n2", "n3"} {
		r.address = testkit.FreeAddress(r.t)
		args := append(r.brokerArgs(), "-n", name, "--cluster_name", "test", "--cluster", routes[i], "--routes", strings.Join(routes, ","))
		addresses = append(addresses, r.address)
		r.broker = run(args...)
		nodes[name] = r.broker
	}
	r.address = strings.Join(addresses, ",")
	return nodes
}

func (r *rig) placement() *jetstream.ClusterInfo {
	return ok(ok(jetstream.New(r.connect())).Stream(r.t.Context(), r.announcement().Queue.Stream())).CachedInfo().Cluster
}

func TestQueueLosesItsServerOfThree(t *testing.T) {
	testkit.Full(t)
	// One replicated stream or consumer would be all that a server allows.
	limits := writeFile(t, []byte("jetstream { limits { max_ha_assets: 1 } }\n"))
	for name, run := range map[string]func(*testing.T, ...string) *process{
		"the module's": func(t *testing.T, args ...string) *process { return natsServer(t, append(args, "-c", limits)...) },
		"the installed": func(t *testing.T, args ...string) *process {
			return launch(t, testkit.Program(t, "nats-server"), args...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			nodes := r.threeServers(func(args ...string) *process { return run(t, args...) })
			c := r.coordinator(small, manyTasks)
			slow := []*process{r.worker("a", pace(time.Hour)), r.worker("b", pace(time.Hour))}
			r.awaitBusy("a")
			r.awaitBusy("b")

			placed := r.placement()
			if len(placed.Replicas) != 0 {
				t.Fatalf("the queue is placed at %+v", placed)
			}
			nodes[placed.Leader].Kill()
			for _, w := range slow {
				w.Kill()
			}
			r.worker("quick")
			c.agrees(undisturbed(t, small...))
		})
	}
}

func TestWorkerOnALeafNode(t *testing.T) {
	testkit.Full(t)
	for name, leaf := range map[string]struct {
		config string
		works  bool
	}{
		"with the hub's domain":  {`default_js_domain { "$G": hub }`, true},
		"with no JetStream":      {"", false},
		"with its own JetStream": {fmt.Sprintf("jetstream { store_dir: %q }", t.TempDir()), false},
	} {
		t.Run(name, func(t *testing.T) {
			r, port := newRig(t), testkit.FreeAddress(t)
			r.configured(fmt.Sprintf("server_name: hub\njetstream { domain: hub }\nleafnodes { listen: %q }", port))
			c := r.coordinator(small)
			r.address = testkit.FreeAddress(t)
			config := fmt.Sprintf("listen: %q\nleafnodes { remotes [{ url: %q }] }\n%s\n", r.address, "nats://"+port, leaf.config)
			natsServer(t, "-c", writeFile(t, []byte(config)))
			w := r.worker("w")
			if leaf.works {
				c.agrees(undisturbed(t, small...))
			} else {
				w.says("default_js_domain")
			}
		})
	}
}

func TestEmbeddedBrokerHasAConsumerForEveryWorker(t *testing.T) {
	r := newRig(t)
	r.coordinator(small)
	queue, js := r.announcement().Queue, ok(jetstream.New(r.connect()))
	for i := range server.JSDefaultMaxConsumersPerStream + 1 {
		config := jetstream.ConsumerConfig{FilterSubject: queue.TasksFor(strconv.Itoa(i)), MemoryStorage: true}
		if _, err := js.CreateConsumer(t.Context(), queue.Stream(), config); err != nil {
			t.Fatalf("consumer %d: %v", i+1, err)
		}
	}
}

func TestALedgerAndItsCopyShareABroker(t *testing.T) {
	r := newRig(t).standAlone()
	first := r.coordinator(small, manyTasks)
	queue := r.announcement().Queue
	first.Kill()
	original := r.state
	r.state = t.TempDir()
	must(t, os.CopyFS(r.state, os.DirFS(original)))

	copied := r.coordinator(small, manyTasks)
	testkit.Eventually(t, "a queue for the copy", func() bool { return r.announcement().Queue != queue })
	first = first.again()
	testkit.Eventually(t, "the original's old queue", func() bool { return r.announcement().Queue == queue })
	r.worker("w")
	first.agrees(undisturbed(t, small...))
	copied.agrees(undisturbed(t, small...))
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
