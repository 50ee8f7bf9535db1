package wire

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// grace is how long a limit may refuse, in case what holds it is about to let go.
const grace = 5 * time.Second

// refusal is an error that waiting will not mend, once it has gone on for patience.
type refusal struct {
	fix      string
	patience time.Duration
}

// onLeaf is for a leaf node, which by default does not reach the JetStream of the server that it hangs from.
const onLeaf = "if it is a leaf node, give it no JetStream of its own, " +
	"and set its default_js_domain to the JetStream domain of the coordinator's broker"

var noJetStream = refusal{
	"the broker has no JetStream: start it with -js, and enable JetStream for this account; or, " + onLeaf, grace,
}

// refusals go by the text, as that is all that the client gives of most.
var refusals = []struct {
	text *regexp.Regexp
	refusal
}{
	{text(`authorization violation|authentication (expired|revoked)|nkeys not supported`),
		refusal{"the token or credentials are wrong or missing: " +
			"check the token in $TIQTAQ_TOKEN or --token-file, or --creds", 0}},
	{text(`token and token handler`), refusal{"give the token once, in the URL or beside it", 0}},
	{text(`failed to verify certificate`),
		refusal{"pass --tls-ca with the authority that signed its certificate, " +
			"and use a host name that the certificate holds", 0}},
	{text(`secure connection not available`),
		refusal{"it does not offer TLS: give it a certificate, or use nats:// and no --tls flags", 0}},
	{text(`remote error: tls`),
		refusal{"it wants a client certificate that it trusts: check --tls-cert and --tls-key", 0}},
	{text(`INFO not received`), refusal{"what listens there is not NATS: check the port in --nats", 0}},
	// A reply that may not be sent is the asker's loss.
	{text(`violation for (subscription|publish to "(tiqtaq|\$JS)\.)`),
		refusal{"let this user publish and subscribe to tiqtaq.>, $JS.API.>, $JS.ACK.> and _INBOX.>", 0}},
	{text(`max(imum |_)payload`), refusal{"raise the broker's max_payload to 1MB", 0}},
	{text(`maximum control line`), refusal{"raise the broker's max_control_line to 4KB", 0}},
	{text(`maximum subscriptions`), refusal{"raise the broker's max_subscriptions, to 16 for each process", 0}},
	{text(`maximum (account active )?connections`),
		refusal{"raise the broker's max_connections: each coordinator and worker needs one", grace}},
	// A full broker often hangs up before the client has read why.
	{text(`write: (broken pipe|connection reset)|not look like a TLS handshake`),
		refusal{"it greets and then hangs up: raise the broker's max_connections, or see its log for another cause", grace}},
	// The consumer of a worker that has died takes 30 s to go.
	{text(`maximum consumers`), refusal{
		"raise max_consumers, or default_max_consumers, of the broker's JetStream: each worker needs one", 45 * time.Second}},
	// A queue that a broker has lost is made again in seconds, and a worker forgets a silent coordinator after 30.
	{text(`stream not found`), refusal{"the broker does not see the coordinator's queue: " + onLeaf, 45 * time.Second}},
	{text(`maximum number of streams`),
		refusal{"raise max_streams of the broker's JetStream: each running solve needs one", grace}},
	{text(`insufficient (memory|resources|storage)|resource limits exceeded|max bytes exceeds`),
		refusal{"raise the memory that the broker's JetStream allows, such as max_mem: " +
			"each running solve needs 32 MiB", grace}},
	{text(`jetstream not enabled`), noJetStream},
}

func text(pattern string) *regexp.Regexp { return regexp.MustCompile("(?i)" + pattern) }

// passingCodes are JetStream's answers while it restarts, elects a leader or awaits a new queue:
// no peers, not available, not leader, no consumer, and stream or consumer offline.
var passingCodes = []jetstream.ErrorCode{10005, 10008, 10009, 10014, 10118, 10119}

// classify returns the zero refusal for a fault that may pass. conn is nil before the first connection.
func classify(conn *nats.Conn, err error) (r refusal) {
	for _, known := range refusals {
		if r.fix == "" && known.text.MatchString(err.Error()) {
			r = known.refusal
		}
	}
	var answer *jetstream.APIError
	switch {
	case conn == nil:
	case conn.IsClosed():
		return refusal{fix: cmp.Or(r.fix, "see the broker's log for why it closed the connection")}
	case r.fix != "":
	case errors.As(err, &answer) && !slices.Contains(passingCodes, answer.ErrorCode):
		r = refusal{"see the broker's log, and its limits for JetStream", 2 * grace}
	case errors.Is(err, nats.ErrNoResponders):
		if enabled, _ := conn.ConnectedServerJetStream(); !enabled && conn.IsConnected() {
			r = noJetStream
		}
	}
	// Another server may be more willing, and a cluster takes time to learn what its servers have.
	if conn != nil && len(conn.Servers()) > 1 && (r.patience > 0 || !conn.IsConnected()) {
		r.patience += 2 * grace
	}
	return r
}
