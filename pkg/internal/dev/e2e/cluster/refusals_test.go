package cluster

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// configured starts a broker of its own with a config file.
func (r *rig) configured(config string) *rig {
	r.broker = natsServer(r.t, append(r.brokerArgs(), "-c", writeFile(r.t, []byte(config+"\n")))...)
	r.broker.says("Server is ready")
	return r
}

// allowing is the config for a user who may use only those subjects.
func allowing(subjects string) string {
	return fmt.Sprintf("authorization { users [{ user: u, password: p, permissions { publish: [%s], subscribe: [%[1]s] } }] }\nno_auth_user: u", subjects)
}

func accountLimit(limit string) string {
	return "accounts { A { jetstream { " + limit + " }, users [{ user: u }] } }\nno_auth_user: u"
}

// refusals has what a coordinator and a worker say as they end. With nothing to say, one may wait for the other.
var refusals = []struct{ name, config, coordinator, worker string }{
	{"payload", "max_payload: 512", "max_payload to 1MB", "max_payload to 1MB"},
	{"subjects", allowing(`"tiqtaq.>"`), "$JS.API.>, $JS.ACK.> and _INBOX.>", ""},
	{"token", "authorization { token: other }", "token or credentials are wrong", "token or credentials are wrong"},
	{"subscriptions", "max_subscriptions: 4", "", "max_subscriptions"},
	{"acknowledgements", allowing(`"tiqtaq.>", "$JS.API.>", "_INBOX.>"`), "", "$JS.ACK.>"},
	{"memory", "jetstream { max_mem: 16MB }", "needs 32 MiB", ""},
	{"account's memory", accountLimit("max_mem: 16MB"), "needs 32 MiB", ""},
	{"size of a stream", accountLimit("memory_max_stream_bytes: 1MB"), "needs 32 MiB", ""},
}

func TestLastingRefusalEndsWithItsCause(t *testing.T) {
	for _, refusal := range refusals {
		t.Run(refusal.name, func(t *testing.T) {
			if strings.Contains(refusal.coordinator, "MiB") {
				testkit.Full(t)
			}
			r := newRig(t).configured(refusal.config)
			c, w := r.coordinator(small, manyTasks), r.worker("w", pace(time.Hour))
			if refusal.coordinator != "" {
				c.exits(1, refusal.coordinator)
			}
			if refusal.worker != "" {
				w.exits(1, refusal.worker)
			}
			if refusal.name == "subjects" {
				tiqtaq(t, "status", "--nats", r.address).exits(1, "_INBOX.>")
			}
		})
	}
}

func TestBrokerWithNoConnectionToSpare(t *testing.T) {
	testkit.Full(t)
	r := newRig(t).configured("max_connections: 1")
	r.coordinator(small)
	testkit.Eventually(t, "the coordinator", func() bool { return r.stored().Running })
	tiqtaq(t, "status", "--nats", r.address).exits(1, "raise the broker's max_connections")
	r.worker("w").exits(1, "raise the broker's max_connections")
}

func TestLimitsThatAreEnough(t *testing.T) {
	testkit.Full(t)
	for name, config := range map[string]string{
		"many acknowledgements": "jetstream { limits { max_ack_pending: 10000 } }",
		"short requests":        "jetstream { limits { max_ack_pending: 2, max_request_batch: 4 } }",
		"what the docs ask for": "max_subscriptions: 16\nmax_connections: 2\njetstream { max_mem: 32MB }\n" + allowing(`"tiqtaq.>", "$JS.API.>", "$JS.ACK.>", "_INBOX.>"`),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).configured(config)
			r.worker("w")
			r.coordinator(small).agrees(undisturbed(t, small...))
		})
	}
}

// secured returns the config for a new certificate, and its authority.
func secured(t *testing.T, more string) (config, authority string) {
	flags, authority := certificate(t)
	return fmt.Sprintf("tls { cert_file: %q, key_file: %q, timeout: 60, %s }", flags[1], flags[3], more), authority
}

func TestBrokerComesBackWithAnUntrustedCertificate(t *testing.T) {
	r := newRig(t)
	config, authority := secured(t, "")
	r.configured(config)
	c, w := r.coordinator(small, []string{"--tls-ca", authority}), r.worker("w", "TIQTAQ_TLS_CA="+authority, pace(time.Hour))
	c.says("a worker joined")
	r.broker.Kill()
	config, _ = secured(t, "")
	r.configured(config)
	c.exits(1, "pass --tls-ca")
	w.exits(1, "pass --tls-ca")
}

func TestBrokerThatWantsTLSFirst(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	config, authority := secured(t, "handshake_first: true")
	r.configured(config)
	stranger := r.worker("stranger")
	r.worker("w", "TIQTAQ_TLS_CA="+authority)
	r.coordinator(small, []string{"--tls-ca", authority}).agrees(undisturbed(t, small...))
	stranger.exits(1, "pass --tls-ca")
}

func (r *rig) streams() (names []string) {
	for name := range ok(jetstream.New(r.connect())).StreamNames(r.t.Context()).Name() {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func TestOrphanedQueuesAreReclaimed(t *testing.T) {
	testkit.Full(t)
	r := newRig(t).configured("jetstream { max_mem: 100MB }")
	ok(ok(jetstream.New(r.connect())).CreateStream(t.Context(), jetstream.StreamConfig{Name: "TIQTAQ_mine", Subjects: []string{"mine"}}))
	living := r.coordinator(gameOf["goff"])
	kept := []string{r.announcement().Queue.Stream(), "TIQTAQ_mine"}
	slices.Sort(kept)
	for range 3 {
		r.state = t.TempDir()
		before := r.streams()
		c := r.coordinator(small)
		testkit.Eventually(t, "a new queue", func() bool {
			return slices.ContainsFunc(r.streams(), func(name string) bool { return !slices.Contains(before, name) })
		})
		c.Kill()
	}
	r.state = t.TempDir()
	c := r.coordinator(small)
	c.says("deleted the queue of a coordinator that has gone")
	// A living coordinator that was too slow to answer has no queue until a worker needs one.
	if now := r.streams(); !slices.Contains(now, "TIQTAQ_mine") || len(slices.DeleteFunc(now, func(name string) bool { return slices.Contains(kept, name) })) > 1 {
		t.Errorf("the streams are %q", r.streams())
	}
	r.worker("w")
	c.agrees(undisturbed(t, small...))
	living.agrees(undisturbed(t, gameOf["goff"]...))
}

func TestQueueThatIsDeletedIsMadeAnew(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	c := r.coordinator(small)
	must(t, ok(jetstream.New(r.connect())).DeleteStream(t.Context(), r.announcement().Queue.Stream()))
	r.worker("w")
	c.agrees(undisturbed(t, small...))
	c.says("the queue is made anew")
}

// awaitUnready waits until /readyz fails with a reason, while /healthz passes.
func (p *process) awaitUnready(reason string) {
	p.t.Helper()
	testkit.Eventually(p.t, "/readyz to say "+reason, func() bool {
		status, body := testkit.Answer(p.t, p.HTTP()+"/readyz")
		return status == http.StatusServiceUnavailable && strings.Contains(body, reason)
	})
	testkit.Get(p.t, p.HTTP()+"/healthz")
}

func (p *process) awaitReady() {
	p.t.Helper()
	testkit.Eventually(p.t, "/readyz to pass", func() bool {
		status, _ := testkit.Answer(p.t, p.HTTP()+"/readyz")
		return status == http.StatusOK
	})
}

const anyHTTP = "TIQTAQ_HTTP=127.0.0.1:0"

func TestBrokerThatHasGoneIsNamedEverywhere(t *testing.T) {
	testkit.Full(t)
	r := newRig(t)
	w := r.worker("w", anyHTTP, pace(time.Hour))
	w.awaitUnready("has not reached the broker")
	r.broker = r.coordinator(gameOf["goff"])
	r.state = t.TempDir()
	second := r.coordinator(small, []string{"--http", "127.0.0.1:0"})
	second.awaitReady()
	w.awaitReady()

	r.broker.Kill()
	const gone = " is gone or does not answer: start it"
	second.says(r.address+gone, "--listen HOST:PORT in place of --nats")
	second.awaitUnready(gone)
	w.awaitUnready(gone)
	testkit.Eventually(t, "the ledger to have the reason", func() bool { return strings.Contains(r.stored().Waiting, gone) })
	status := tiqtaq(t, "status", "--state", r.state)
	if status.exits(0); !strings.Contains(status.Stdout.String(), "held up: the broker at") {
		t.Errorf("status gave %s", &status.Stdout)
	}

	r.standAlone()
	second.awaitReady()
	w.awaitReady()
}

func TestWorkerThatCannotWorkIsTheReasonForWaiting(t *testing.T) {
	r := newRig(t)
	r.coordinator(small)
	r.watch("the lack of workers", func(s wire.Snapshot) bool { return s.Waiting == "waiting for a worker" })
	r.worker("newer", anyHTTP, fault("rules")).awaitUnready("other rules")
	r.watch("its reason", func(s wire.Snapshot) bool { return strings.Contains(s.Waiting, "other rules") && s.Fault == "" })
	r.worker("right", pace(time.Hour))
	r.watch("the wait to end", func(s wire.Snapshot) bool { return s.Waiting == "" })
}
