package broker

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// Forever is a wait for Connect that only its context ends.
const Forever = time.Duration(1<<63 - 1)

const retryInterval = 250 * time.Millisecond

// Connect reaches the broker, trying again for as long as wait while there is
// none. A refusal is an error at once. The connection mends itself until it is
// closed, or until the broker refuses it.
func Connect(ctx context.Context, a Access, wait time.Duration, log *slog.Logger) (*nats.Conn, error) {
	address, err := a.Address()
	if err != nil {
		return nil, err
	}
	options, err := a.options()
	if err != nil {
		return nil, err
	}
	options = append(options, lasting(log.With("broker", address))...)
	start, fault := time.Now(), wire.Fault{Log: log}
	for attempt := 0; ; attempt++ {
		conn, err := dial(ctx, a.URL, options)
		if ctx.Err() != nil && err != nil {
			return nil, ctx.Err()
		} else if err == nil {
			return conn, nil
		}
		if refusal := fault.Note(fmt.Errorf("cannot join the broker at %s (%w)", address, steady(err))); refusal != nil {
			return nil, refusal
		}
		switch {
		case fault.Refusing():
		case time.Since(start) >= wait:
			return nil, fmt.Errorf("no broker answers at %s (%w): start it, or check --nats", address, err)
		case attempt == 0:
			log.Info("idle: waiting for the broker", "broker", address, "cause", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		// A broker that was started together with this process is only a moment behind.
		case <-time.After(min(retryInterval, 10*time.Millisecond+time.Since(start)/8)):
		}
	}
}

// steady drops the local port from an error, which would make each attempt's look new.
func steady(err error) error {
	if op := new(net.OpError); errors.As(err, &op) && op.Source != nil {
		return op.Err
	}
	return err
}

// connect also reaches a broker that says nothing until the client has begun TLS.
func connect(url string, options []nats.Option) (*nats.Conn, error) {
	conn, err := nats.Connect(url, options...)
	if op := new(net.OpError); !errors.As(err, &op) || op.Op != "read" || !op.Timeout() {
		return conn, err
	}
	conn, second := nats.Connect(url, append(slices.Clip(options), nats.TLSHandshakeFirst())...)
	if errors.As(second, new(tls.RecordHeaderError)) {
		return nil, err // It was only slow.
	}
	return conn, second
}

// dial is connect that returns as soon as ctx ends.
func dial(ctx context.Context, url string, options []nats.Option) (*nats.Conn, error) {
	conns, errs := make(chan *nats.Conn), make(chan error, 1)
	go func() {
		conn, err := connect(url, options)
		if err != nil {
			errs <- err
			return
		}
		select {
		case conns <- conn:
		case <-ctx.Done():
			conn.Close()
		}
	}()
	select {
	case conn := <-conns:
		return conn, nil
	case err := <-errs:
		return nil, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (a Access) options() ([]nats.Option, error) {
	var options []nats.Option
	token, err := a.token()
	if err != nil {
		return nil, err
	}
	if token != "" && a.Credentials == "" {
		options = presentToken(token)
	} else if token != "" {
		options = append(options, nats.Token(token))
	}
	if a.Credentials != "" {
		data, err := os.ReadFile(a.Credentials)
		if err != nil {
			return nil, game.BadInput("--creds cannot be read: %w", err)
		}
		if _, err := nkeys.ParseDecoratedUserNKey(data); err != nil {
			return nil, game.BadInput("--creds %s is not a NATS credentials file: %w", a.Credentials, err)
		}
		options = append(options, nats.UserCredentials(a.Credentials))
	}
	config, err := a.tlsConfig()
	if config != nil {
		options = append(options, nats.Secure(config))
	}
	return options, err
}

// lasting replaces the client's defaults, which give up after 60 attempts and
// take minutes to notice a dead link.
func lasting(log *slog.Logger) []nats.Option {
	return []nats.Option{
		nats.Name("tiqtaq"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryInterval),
		nats.ReconnectJitter(retryInterval, retryInterval),
		nats.PingInterval(3 * time.Second),
		nats.MaxPingsOutstanding(3),
		nats.FlusherTimeout(5 * time.Second),
		// What could not be sent is out of date by the time that it could be.
		nats.ReconnectBufSize(-1),
		nats.NoEcho(),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { log.Warn("lost the broker; trying again") }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("the broker is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			log.Warn("trouble with the broker", "cause", err)
		}),
	}
}

func validPort(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
