package broker

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/tiqtaq/tiqtaq/pkg/disk"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// closeTime bounds the wait for clients that have stopped reading.
const closeTime = 250 * time.Millisecond

// Listen says how an embedded broker is reached from outside the process.
type Listen struct {
	// Address is HOST:PORT, where no host means loopback. Empty opens no port.
	Address string
	// NoAuth allows an address beyond loopback with no token.
	NoAuth bool
	// Access gives the token and the certificate. Its TLSCA, if set, is the
	// authority that must have signed a certificate of every client.
	Access Access
}

// Embedded is a NATS server with JetStream inside this process.
type Embedded struct {
	server *server.Server
	token  string
	dir    string
}

// Start starts a broker. Its queues are in memory, but JetStream wants a
// directory all the same, which is dir.
func Start(dir string, listen Listen, log *slog.Logger) (*Embedded, error) {
	options := &server.Options{
		JetStream:          true,
		JetStreamMaxMemory: 256 << 20,
		JetStreamMaxStore:  1,
		JetStreamLimits:    server.JSLimitOpts{DefaultMaxConsumers: -1}, // Each worker needs one.
		StoreDir:           dir,
		NoSigs:             true,
		DontListen:         listen.Address == "",
		// A worker that stops reading is cut off before it holds up the others.
		WriteDeadline: 2 * time.Second,
		MaxPending:    32 << 20,
	}
	if listen.Address != "" {
		if err := listen.apply(options); err != nil {
			return nil, err
		}
	}
	if err := disk.MakeDir(dir); err != nil {
		return nil, err
	}
	s, err := server.NewServer(options)
	if err != nil {
		return nil, fmt.Errorf("start the broker: %w", err)
	}
	logger := &serverLog{log: log}
	s.SetLogger(logger, false, false)
	s.Start()
	for !s.ReadyForConnections(time.Millisecond) || logger.fatal.Load() != nil {
		if fatal := logger.fatal.Load(); fatal != nil {
			s.Shutdown()
			return nil, fmt.Errorf("start the broker: %w", *fatal)
		}
	}
	token, _ := options.CustomClientAuthentication.(tokenGate)
	return &Embedded{s, string(token), dir}, nil
}

// HostPort reads an address to listen on, where no host means loopback.
func HostPort(address string) (host, port string, ok bool) {
	host, port, err := net.SplitHostPort(address)
	return cmp.Or(host, "127.0.0.1"), port, err == nil && port != "" && validPort(port)
}

func (l Listen) apply(options *server.Options) error {
	host, port, ok := HostPort(l.Address)
	if !ok {
		return game.BadInput("--listen %q is not an address: write HOST:PORT, such as 127.0.0.1:4222", l.Address)
	}
	number, _ := strconv.Atoi(port) // It is valid.
	options.Host, options.Port = host, cmp.Or(number, server.RANDOM_PORT)
	if l.Access.Credentials != "" {
		return game.BadInput("--creds is for a broker given by --nats: with --listen, use $%s or --token-file", TokenVariable)
	}
	token, err := l.Access.token()
	if err != nil {
		return err
	}
	if token != "" {
		options.CustomClientAuthentication, options.AlwaysEnableNonce = tokenGate(token), true
	} else if !isLoopback(host) && !l.NoAuth {
		return game.BadInput("--listen %s would let anyone who reaches it change the answer: "+
			"set $%s or --token-file, or pass --no-auth on a network that you trust",
			l.Address, TokenVariable)
	}
	if options.TLSConfig, err = l.Access.tlsConfig(); err != nil {
		return err
	}
	if config := options.TLSConfig; config != nil {
		if len(config.Certificates) == 0 {
			return game.BadInput("--tls-ca with --listen needs the broker's own --tls-cert and --tls-key")
		}
		if config.RootCAs != nil {
			config.ClientCAs, config.ClientAuth = config.RootCAs, tls.RequireAndVerifyClientCert
		}
		options.TLSTimeout = 5
	}
	// The server would report a port in use only in its log.
	probe, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("--listen %s cannot be used (%w): choose another address, or stop what holds it", l.Address, err)
	}
	return probe.Close()
}

// URL returns the address for workers, if a port is open.
func (e *Embedded) URL() string { return e.server.ClientURL() }

// Connect opens a connection that does not leave the process.
func (e *Embedded) Connect() (*nats.Conn, error) {
	conn, err := nats.Connect("", nats.InProcessServer(e.server), nats.Token(e.token), nats.NoEcho(),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryInterval),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}))
	if err != nil {
		return nil, fmt.Errorf("connect to the embedded broker: %w", err)
	}
	return conn, nil
}

// Close stops the broker.
func (e *Embedded) Close() {
	stopped := make(chan struct{})
	go func() {
		e.server.Shutdown()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(closeTime):
	}
	// The server makes only empty directories, so any file is somebody else's.
	for _, dir := range []string{"jetstream/$G/streams", "jetstream/$G", "jetstream", ""} {
		_ = syscall.Rmdir(filepath.Join(e.dir, dir))
	}
}

// serverLog passes on the server's errors, and keeps a fatal one from ending the process.
type serverLog struct {
	log   *slog.Logger
	fatal atomic.Pointer[error]
}

func (l *serverLog) Fatalf(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	l.fatal.CompareAndSwap(nil, &err)
}

func (l *serverLog) Errorf(format string, args ...any) {
	l.log.Warn("the broker reports an error", "error", fmt.Sprintf(format, args...))
}

func (*serverLog) Warnf(string, ...any)   {}
func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}
