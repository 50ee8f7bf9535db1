package deploy

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

var secrets = []string{"TIQTAQ_TOKEN=" + token, "GRAFANA_PASSWORD=secret"}

type service struct {
	Command     []string
	Environment map[string]string
	Healthcheck struct{ Test []string }
	Restart     string
	Ports       []struct {
		HostIP string `json:"host_ip"`
	}
	Volumes []struct{ Type, Source string }
}

func (s service) env() (env []string) {
	for name, value := range s.Environment {
		env = append(env, name+"="+value)
	}
	return env
}

func (s service) healthURL() string { return s.Healthcheck.Test[len(s.Healthcheck.Test)-1] }

// composeConfig leaves out deploy/.env, which a developer may have.
var composeConfig = []string{"--env-file", os.DevNull, "config", "--format", "json"}

func services(t *testing.T) map[string]service {
	t.Helper()
	cmd := tool(t, "docker-compose", composeConfig...)
	cmd.Env = append(cmd.Env, secrets...)
	return decode[struct{ Services map[string]service }](t, output(t, cmd)).Services
}

func TestComposeHasNoDefaultSecret(t *testing.T) {
	for i, secret := range secrets {
		cmd := tool(t, "docker-compose", composeConfig...)
		cmd.Env = slices.Concat(cmd.Env, secrets[:i], secrets[i+1:])
		name, _, _ := strings.Cut(secret, "=")
		if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), name) {
			t.Errorf("without %s: %v\n%s", name, err, out)
		}
	}
}

func TestComposeServicesAreCheckedStoredAndPrivate(t *testing.T) {
	all := services(t)
	for _, name := range []string{"nats", "coordinator", "worker", "prometheus", "grafana"} {
		s := all[name]
		if len(s.Healthcheck.Test) == 0 || len(s.Volumes) == 0 || s.Restart != "unless-stopped" {
			t.Errorf("%s lacks a health check, a volume or a restart", name)
		}
		for _, port := range s.Ports {
			if port.HostIP != "127.0.0.1" {
				t.Errorf("%s publishes a port on %q", name, port.HostIP)
			}
		}
		for _, volume := range s.Volumes {
			if _, err := os.Stat(volume.Source); volume.Type == "bind" && err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestComposeCommandLinesMakeACluster(t *testing.T) {
	all := services(t)
	args := relocate(t, all["nats"].Command, "/etc/nats/nats.conf", "nats.conf", "/data", t.TempDir(), "8222", "-1")
	cmd := tool(t, "nats-server", append(args, "--addr", "127.0.0.1", "--port", "-1")...)
	cmd.Env = all["nats"].env()
	nats := testkit.Start(t, cmd)
	broker := nats.Broker()
	if out := testkit.Run(t, "", "status", "--nats", broker); out.Code == 0 || !strings.Contains(out.Stderr, "token") {
		t.Errorf("the broker lets in a client with no token: %+v", out)
	}

	run := func(s service) *testkit.Process {
		p := tiqtaq(t, relocate(t, s.Command, "nats://nats:4222", broker, "0.0.0.0:8080", anyPort), s.env()...)
		probe(t, p.HTTP(), s.healthURL())
		return p
	}
	joinAndLeave(t, broker, run(all["coordinator"]), run(all["worker"]))
}
