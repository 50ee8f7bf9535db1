package cluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
)

func writeFile(t *testing.T, data []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, data, 0o600))
	return file
}

// ok is for steps that cannot fail on sound arguments.
func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestBadWaysToReachABroker(t *testing.T) {
	r := newRig(t)
	held := ok(net.Listen("tcp", r.address))
	defer held.Close()
	r.coordinator().exits(1, "--listen "+r.address+" cannot be used")
	for want, args := range map[string]string{
		"--no-auth":            "coordinator --listen 0.0.0.0:0",
		"is not an address":    "coordinator --listen 4222",
		"only one of them":     "coordinator --listen 127.0.0.1:0 --nats " + r.address,
		"is too short":         "coordinator --listen 127.0.0.1:0 --lease 1ms",
		"not a broker's":       "worker --nats http://" + r.address,
		"--token-file cannot":  "worker --token-file missing --nats " + r.address,
		"not a NATS cred":      "worker --creds " + writeFile(t, []byte("text")) + " --nats " + r.address,
		"holds no PEM":         "worker --tls-ca " + writeFile(t, []byte("text")) + " --nats " + r.address,
		"at least --memory":    "worker --memory 1MiB --nats " + r.address,
		"process list would s": "worker --nats nats://user:secret@" + r.address,
	} {
		tiqtaq(t, strings.Fields(args)...).exits(2, want)
	}
}

func TestTokenKeepsStrangersOutAndStaysSecret(t *testing.T) {
	r := newRig(t)
	const secret, wrong = "right-s3cret", "wrong-s3cret"
	c := r.coordinator(small, []string{"--token-file", writeFile(t, []byte(secret+"\r\n"))})
	all := []*process{c, r.worker("none"), r.worker("wrong", "TIQTAQ_TOKEN="+wrong), tiqtaq(t, "TIQTAQ_NATS=nats://"+wrong+"@"+r.address, "worker")}
	for _, stranger := range all[1:] {
		stranger.exits(1, "token or credentials are wrong or missing")
	}
	status := tiqtaq(t, "TIQTAQ_TOKEN="+secret, "status", "--nats", r.address)
	status.exits(0)
	all = append(all, status, r.worker("right", "TIQTAQ_TOKEN="+secret))
	c.agrees(undisturbed(t, small...))
	for _, p := range all {
		if shown := fmt.Sprint(p.Cmd.Args, p.Stdout.String(), p.Stderr.String()); strings.Contains(shown, "s3cret") {
			t.Errorf("a secret shows in %s", shown)
		}
	}
}

func TestTokenDoesNotCrossTheNetwork(t *testing.T) {
	r := newRig(t)
	const secret = "s3cret"
	c := r.coordinator(small, []string{"--token-file", writeFile(t, []byte(secret))})
	r.connect(nats.Token(secret)) // Other programs are let in too.
	watched := newLink(t, r.address, 0, 0)
	r.address = watched.address
	r.worker("w", "TIQTAQ_TOKEN="+secret)
	c.agrees(undisturbed(t, small...))
	if sent := watched.sent.String(); !strings.Contains(sent, "CONNECT") || strings.Contains(sent, secret) {
		t.Errorf("the worker sent %.500s", sent)
	}
}

func TestTokenOpensAPlainServer(t *testing.T) {
	r := newRig(t).configured("authorization { token: s3cret }")
	r.worker("w", "TIQTAQ_TOKEN=s3cret")
	r.coordinator(small, []string{"--token-file", writeFile(t, []byte("s3cret"))}).agrees(undisturbed(t, small...))
}

func TestWorkerStopsWhenTheTokenChanges(t *testing.T) {
	r := newRig(t)
	c := r.coordinator(small, []string{"--token-file", writeFile(t, []byte("old"))})
	w := r.worker("w", "TIQTAQ_TOKEN=old", pace(time.Hour))
	w.says("serving a solve")
	c.Kill()
	c.again("--token-file", writeFile(t, []byte("new")))
	w.exits(1, "check the token")
}

// certificate returns the flags for a new certificate for loopback, and its file, which is its own authority.
func certificate(t *testing.T) (flags []string, authority string) {
	key := ok(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	template.Subject.CommonName = rand.Text()
	cert := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: ok(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))}))
	keyFile := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: ok(x509.MarshalPKCS8PrivateKey(key))}))
	return []string{"--tls-cert", cert, "--tls-key", keyFile}, cert
}

func TestTLSChecksBothSides(t *testing.T) {
	r := newRig(t)
	brokerFlags, brokerCA := certificate(t)
	workerFlags, workerCA := certificate(t)
	c := r.coordinator(small, brokerFlags, []string{"--tls-ca", workerCA})
	worker := []string{"worker", "--nats", "tls://" + r.address}
	tiqtaq(t, worker...).exits(1, "pass --tls-ca")
	worker = append(worker, "--tls-ca", brokerCA)
	tiqtaq(t, worker...).exits(1, "wants a client certificate")
	tiqtaq(t, slices.Concat(worker, workerFlags)...)
	c.agrees(undisturbed(t, small...))
}

// account returns a new account with JetStream, and the credentials file of a user of it.
func account(t *testing.T, operator nkeys.KeyPair, jetStream bool) (id, claims, credentials string) {
	key, user := ok(nkeys.CreateAccount()), ok(nkeys.CreateUser())
	a := jwt.NewAccountClaims(ok(key.PublicKey()))
	if jetStream {
		a.Limits.JetStreamLimits = jwt.JetStreamLimits{MemoryStorage: -1, Streams: -1, Consumer: -1}
	}
	token := ok(jwt.NewUserClaims(ok(user.PublicKey())).Encode(key))
	return a.Subject, ok(a.Encode(operator)), writeFile(t, ok(jwt.FormatUserConfig(token, ok(user.Seed()))))
}

func TestCredentialsFiles(t *testing.T) {
	r := newRig(t)
	operator := ok(nkeys.CreateOperator())
	system, systemClaims, _ := account(t, operator, false)
	id, claims, credentials := account(t, operator, true)
	_, _, unknown := account(t, operator, true)
	config := fmt.Sprintf("operator: %s\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%s: %s, %s: %s}\n",
		ok(jwt.NewOperatorClaims(ok(operator.PublicKey())).Encode(operator)), system, system, systemClaims, id, claims)
	r.broker = natsServer(t, append(r.brokerArgs(), "-c", writeFile(t, []byte(config)))...)
	r.worker("stranger", "TIQTAQ_CREDS="+unknown).exits(1, "token or credentials are wrong")
	r.worker("w", "TIQTAQ_CREDS="+credentials)
	r.coordinator(small, []string{"--creds", credentials}).agrees(undisturbed(t, small...))
}
