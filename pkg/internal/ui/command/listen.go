package command

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/cluster/broker"
)

// Limits of every HTTP server.
const (
	// timeToAsk is how long a client may take to send a request, and timeToRead to read an answer.
	timeToAsk, timeToRead = 10 * time.Second, 30 * time.Second
	timeIdle              = 2 * time.Minute
	maxHeader, maxBody    = 128 << 10, 64 << 10
)

// newHTTPServer makes every server of the program. work is the longest that handler may take.
func newHTTPServer(handler http.Handler, work time.Duration) *http.Server {
	return &http.Server{
		Handler:     http.MaxBytesHandler(afterWholeRequest(handler), maxBody),
		ReadTimeout: timeToAsk, WriteTimeout: timeToAsk + work + timeToRead, IdleTimeout: timeIdle, MaxHeaderBytes: maxHeader,
	}
}

// afterWholeRequest reads a request's body before handler starts. A client that is
// slow to send one then holds up nobody else, and the server notices when it leaves.
func afterWholeRequest(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		switch large, isLarge := errors.AsType[*http.MaxBytesError](err); {
		case isLarge:
			http.Error(w, fmt.Sprintf("the body is over the limit of %d bytes", large.Limit), http.StatusRequestEntityTooLarge)
		case err != nil:
			http.Error(w, "the body that the request announced did not come", http.StatusRequestTimeout)
		default:
			r.Body = io.NopCloser(bytes.NewReader(body))
			handler.ServeHTTP(w, r)
		}
	})
}

// listenHTTP binds the address of --http.
func listenHTTP(address string) (net.Listener, error) {
	host, port, ok := broker.HostPort(address)
	if !ok {
		return nil, game.BadInput("--http %q is not an address: write HOST:PORT, such as 127.0.0.1:8080", address)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, game.BadInput("--http %s is already in use: "+
			"stop what holds it, or choose another port (0 picks a free one)", address)
	case errors.Is(err, syscall.EACCES):
		return nil, game.BadInput("--http %s needs more rights than this user has: choose a port from 1024 up", address)
	case err != nil:
		return nil, game.BadInput("--http %s cannot be used (%w): "+
			"give an address of this machine, or 0.0.0.0 for all of them", address, err)
	}
	return listener, nil
}

func boundAddress(listener net.Listener) netip.AddrPort {
	address := listener.Addr().(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

// localURL is where a browser on this machine finds the listener.
func localURL(listener net.Listener) string {
	address := boundAddress(listener)
	if address.Addr().IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", address.Port())
	}
	return "http://" + address.String()
}
