package cli_test

import (
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

func TestASearchOutOfReachSaysSo(t *testing.T) {
	for _, verb := range []string{"solve", "analyze"} {
		p := testkit.Start(t, testkit.Command(t, verb, "--board", "4x4", "--quiet", "--threads", "1", "--memory", "200MiB"))
		p.Logs(`warning: this search is out of reach: the estimate is \S+ T nodes, or \d+ (?:days|years)`)
		p.Kill()
	}
}

func TestTheLeastMemoryThatIsNamedWorks(t *testing.T) {
	testkit.Full(t)
	for _, verb := range []string{"solve", "analyze"} {
		refused := fail(t, 2, []string{verb, "--level", "5", "--threads", "2", "--memory", "1MiB"}, "pass at least")
		least := regexp.MustCompile(`\d+MiB`).FindString(refused.Stderr)
		const fewest = 22e6
		if nodes := document(t, verb, "--level", "5", "--threads", "2", "--memory", least).Stats.Nodes; nodes > 3*fewest {
			t.Errorf("%s with %s took %d nodes", verb, least, nodes)
		}
	}
}

func TestThrashingIsReported(t *testing.T) {
	testkit.Full(t)
	for verb, memory := range map[string]string{"solve": "96MiB", "analyze": "62MiB"} {
		p := testkit.Start(t, testkit.Command(t, verb, "--level", "5", "--quiet", "--threads", "2", "--memory", memory))
		p.Logs("the memo is thrashing.*Raise --memory")
		p.Kill()
	}
}

func TestClientsThatSendNoBodyHoldUpNobody(t *testing.T) {
	address := testkit.FreeAddress(t)
	testkit.Start(t, testkit.Command(t, "serve", "--http", address))
	for range 70 {
		var conn net.Conn
		testkit.Eventually(t, "serve listens", func() bool {
			conn, _ = net.Dial("tcp", address)
			return conn != nil
		})
		defer conn.Close()
		fmt.Fprint(conn, "GET /api/v1/position?search=false HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n")
	}
	contains(t, testkit.Get(t, "http://"+address+"/api/v1/position?moves="+strings.ReplaceAll(publishedLine, " ", "+")), `"probability"`)
}
