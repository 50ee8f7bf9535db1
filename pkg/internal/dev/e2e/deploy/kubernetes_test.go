package deploy

import (
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

type container struct {
	Args []string
	Env  []struct {
		Name      string
		ValueFrom struct{ SecretKeyRef struct{ Name string } }
	}
	LivenessProbe, ReadinessProbe struct{ HTTPGet struct{ Path string } }
	Resources                     struct{ Limits struct{ Memory string } }
}

type object struct {
	Kind string
	Spec struct {
		Template struct {
			Spec struct{ Containers []container }
		}
	}
}

// startAPIServer returns a function that prepares a kubectl for it.
func startAPIServer(t *testing.T) (kubectl func(args ...string) *exec.Cmd) {
	t.Helper()
	etcd, peer, address := "http://"+testkit.FreeAddress(t), "http://"+testkit.FreeAddress(t), testkit.FreeAddress(t)
	testkit.Start(t, tool(t, "etcd", "--data-dir", filepath.Join(t.TempDir(), "etcd"), "--listen-client-urls", etcd, "--advertise-client-urls", etcd,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)).Logs("ready to serve client requests")

	// The server makes its own certificate, whose key can sign for service accounts too.
	certificates := t.TempDir()
	key := filepath.Join(certificates, "apiserver.key")
	host, port, _ := net.SplitHostPort(address)
	server := testkit.Start(t, tool(t, "kube-apiserver", "--etcd-servers", etcd, "--cert-dir", certificates,
		"--bind-address", host, "--advertise-address", host, "--secure-port", port, "--endpoint-reconciler-type", "none",
		"--service-cluster-ip-range", "10.96.0.0/24", "--token-auth-file", write(t, "tokens", token+",admin,1,system:masters\n"),
		"--service-account-issuer", "https://"+address, "--service-account-key-file", key, "--service-account-signing-key-file", key))
	server.Logs("Serving securely")

	kubectl = func(args ...string) *exec.Cmd {
		return tool(t, "kubectl", append(args, "--server", "https://"+address, "--token", token, "--certificate-authority", filepath.Join(certificates, "apiserver.crt"))...)
	}
	testkit.Eventually(t, "the API server", func() bool {
		time.Sleep(500 * time.Millisecond)
		return kubectl("get", "--raw", "/readyz").Run() == nil
	})
	return kubectl
}

func TestKubernetesAcceptsTheManifestsAndTheirCommandLinesRun(t *testing.T) {
	kubectl := startAPIServer(t)
	// A dry run needs the namespace, whose labels turn a lax pod into a warning.
	output(t, kubectl("apply", "--filename", "kubernetes/namespace.yaml"))
	dryRun := []string{"apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--output", "json"}
	accepted := decode[struct{ Items []object }](t, output(t, kubectl(append(dryRun, "--kustomize", "kubernetes")...)))

	lax := kubectl(append(dryRun, "--filename", "-")...)
	lax.Stdin = strings.NewReader(strings.ReplaceAll(string(output(t, kubectl("kustomize", "kubernetes"))), "runAsNonRoot: true", "runAsNonRoot: false"))
	if out, err := lax.CombinedOutput(); err == nil || !strings.Contains(string(out), "runAsNonRoot") {
		t.Errorf("the dry run also accepts pods that may run as root: %v\n%s", err, out)
	}

	containerOf := func(kind string) container {
		i := slices.IndexFunc(accepted.Items, func(o object) bool { return o.Kind == kind })
		if i < 0 {
			t.Fatalf("the manifests have no %s", kind)
		}
		return accepted.Items[i].Spec.Template.Spec.Containers[0]
	}
	run := func(c container, moves ...string) *testkit.Process {
		if len(c.Env) != 1 || c.Env[0].Name != "TIQTAQ_TOKEN" || c.Env[0].ValueFrom.SecretKeyRef.Name == "" {
			t.Fatalf("the environment is not the token from a Secret: %+v", c.Env)
		}
		p := tiqtaq(t, relocate(t, c.Args, append(moves, "0.0.0.0:8080", anyPort)...), "TIQTAQ_TOKEN="+token)
		probe(t, p.HTTP(), c.LivenessProbe.HTTPGet.Path)
		probe(t, p.HTTP(), c.ReadinessProbe.HTTPGet.Path)
		return p
	}
	coordinator := run(containerOf("Deployment"), "0.0.0.0:4222", anyPort)
	worker := containerOf("StatefulSet")
	joinAndLeave(t, coordinator.Broker(), coordinator, run(worker, "nats://coordinator:4222", coordinator.Broker()))

	var memory uint64
	for _, arg := range worker.Args {
		if size, ok := strings.CutPrefix(arg, "--memory="); ok {
			memory, _ = humanize.ParseBytes(size)
		}
	}
	if limit, _ := humanize.ParseBytes(worker.Resources.Limits.Memory); limit <= memory || limit > memory*3/2 {
		t.Errorf("the limit of %d bytes is not a little over --memory, %d", limit, memory)
	}
}
