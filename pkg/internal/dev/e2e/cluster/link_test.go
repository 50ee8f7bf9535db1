package cluster

import (
	"io"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/dev/testkit"
)

// link is a network path to a broker that can be slow or cut.
type link struct {
	address string
	// sent has the start of what each client has sent.
	sent testkit.Buffer

	mu    sync.Mutex
	conns []net.Conn
}

// newLink forwards connections to target, delaying each direction by delay, and each byte by perByte.
func newLink(t *testing.T, target string, delay, perByte time.Duration) *link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &link{address: listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		l.cut()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", target)
			if err != nil {
				near.Close()
				continue
			}
			l.mu.Lock()
			l.conns = append(l.conns, near, far)
			l.mu.Unlock()
			go carry(tapped{near, io.MultiReader(io.TeeReader(io.LimitReader(near, 4<<10), &l.sent), near)}, far, delay, perByte)
			go carry(far, near, delay, perByte)
		}
	}()
	return l
}

// tapped is a connection that is read through something else.
type tapped struct {
	net.Conn
	through io.Reader
}

func (c tapped) Read(data []byte) (int, error) { return c.through.Read(data) }

func carry(from, to net.Conn, delay, perByte time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	go func() {
		defer to.Close()
		for p := range packets {
			time.Sleep(max(time.Until(p.due), 0) + perByte*time.Duration(len(p.data)))
			if _, err := to.Write(p.data); err != nil {
				from.Close()
			}
		}
	}()
	defer close(packets)
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		packets <- packet{append([]byte(nil), buffer[:n]...), time.Now().Add(delay)}
	}
}

// cut breaks every connection, losing what is on its way. New ones can be made at once.
func (l *link) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		conn.Close()
	}
	l.conns = nil
}
