package command

import (
	"net/netip"
	"testing"
)

func TestAWorkerAdvertisesAnAddressThatOthersCanReach(t *testing.T) {
	for _, c := range []struct{ bound, towardBroker, want string }{
		{"[::]:8080", "192.0.2.7", "192.0.2.7:8080"},
		{"0.0.0.0:8080", "2001:db8::7", "[2001:db8::7]:8080"},
		{"192.0.2.9:8080", "192.0.2.7", "192.0.2.9:8080"},
		{"127.0.0.1:8080", "127.0.0.1", "127.0.0.1:8080"},
		{"127.0.0.1:8080", "192.0.2.7", "none"},
		{"[::]:8080", "unknown", "none"},
	} {
		towardBroker, _ := netip.ParseAddr(c.towardBroker)
		got := "none"
		if address, ok := reachableAt(netip.MustParseAddrPort(c.bound), towardBroker); ok {
			got = address.String()
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
