package command

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"syscall"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// listenHTTP binds the address of --http. As with --listen, no host means loopback.
func listenHTTP(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return nil, game.BadInput("--http %q is not an address: write HOST:PORT, such as 127.0.0.1:8080", address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, game.BadInput("--http %s is already in use: stop what holds it, or choose another port (0 picks a free one)", address)
	case errors.Is(err, syscall.EACCES):
		return nil, game.BadInput("--http %s needs more rights than this user has: choose a port from 1024 up", address)
	case err != nil:
		return nil, game.BadInput("--http %s cannot be used (%w): give an address of this machine, or 0.0.0.0 for all of them", address, err)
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
