package broker

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/tiqtaq/tiqtaq/pkg/game"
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
	start := time.Now()
	for attempt := 0; ; attempt++ {
		conn, err := dial(ctx, a.URL, options)
		switch {
		case err == nil:
			return conn, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case advice(err) != "":
			return nil, fmt.Errorf("cannot join the broker at %s (%w): %s", address, err, advice(err))
		case time.Since(start) >= wait:
			return nil, fmt.Errorf("no broker answers at %s (%w): start it, or check --nats", address, err)
		case attempt == 0:
			log.Info("idle: waiting for the broker", "broker", address, "cause", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryInterval):
		}
	}
}

// dial is nats.Connect that returns as soon as ctx ends.
func dial(ctx context.Context, url string, options []nats.Option) (*nats.Conn, error) {
	conns, errs := make(chan *nats.Conn), make(chan error, 1)
	go func() {
		conn, err := nats.Connect(url, options...)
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
	if token != "" {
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
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("trouble with the broker", "cause", err) }),
	}
}

// advice says how to mend an error that waiting will not, or is empty.
func advice(err error) string {
	var unverified *tls.CertificateVerificationError
	text := strings.ToLower(err.Error())
	switch {
	case strings.Contains(text, "authorization violation"), strings.Contains(text, "authentication expired"),
		strings.Contains(text, "authentication revoked"), errors.Is(err, nats.ErrNkeysNotSupported):
		return "the token or credentials are wrong or missing: check $" + TokenVariable + ", --token-file or --creds"
	case errors.Is(err, nats.ErrTokenAlreadySet):
		return "give the token once, in the URL or beside it"
	case errors.As(err, &unverified):
		return "pass --tls-ca with the authority that signed its certificate, and use a host name that the certificate holds"
	case errors.Is(err, nats.ErrSecureConnWanted):
		return "it does not offer TLS: give it a certificate, or use nats:// and no --tls flags"
	case strings.Contains(text, "remote error: tls"):
		return "it wants a client certificate that it trusts: check --tls-cert and --tls-key"
	case errors.Is(err, nats.ErrNoInfoReceived):
		return "what listens there is not NATS: check the port in --nats"
	}
	return ""
}

func validPort(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
