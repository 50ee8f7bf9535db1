package command

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestARequestThatNeverEndsIsCutOffAndReachesNoHandler(t *testing.T) {
	listener, err := listenHTTP(":0")
	if err != nil {
		t.Fatal(err)
	}
	server := newHTTPServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the handler ran") }), 0)
	if server.ReadTimeout <= 0 || server.WriteTimeout <= 0 || server.IdleTimeout <= 0 {
		t.Fatalf("a timeout is missing: %+v", server)
	}
	go server.Serve(listener) //nolint:errcheck // It ends when it is closed.
	defer server.Close()
	hasty, err := listenHTTP(":0")
	if err != nil {
		t.Fatal(err)
	}
	impatient := newHTTPServer(server.Handler, 0)
	impatient.ReadHeaderTimeout, impatient.ReadTimeout = time.Minute, 50*time.Millisecond
	go impatient.Serve(hasty) //nolint:errcheck // As above.
	defer impatient.Close()

	for _, c := range []struct {
		to   net.Listener
		body string
		want int
	}{{hasty, "", http.StatusRequestTimeout}, {listener, strings.Repeat("x", maxBody+1), http.StatusRequestEntityTooLarge}} {
		conn, err := net.Dial("tcp", c.to.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "GET / HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s", maxBody+1, c.body)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("status %d, want %d", response.StatusCode, c.want)
		}
	}
}
