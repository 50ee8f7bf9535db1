// Package broker embeds a NATS server, and connects to one, with the defaults
// that a long solve needs.
package broker

import (
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// TokenVariable is the environment variable that holds the broker's token.
const TokenVariable = "TIQTAQ_TOKEN" //nolint:gosec // A name, not a secret.

// Access says where a broker is and how to be let in. No flag takes a secret
// itself, since flags show in the process list.
type Access struct {
	// URL is one address, or several with commas between them.
	URL         string
	TokenFile   string
	Credentials string
	TLSCA       string
	TLSCert     string
	TLSKey      string
}

func (a Access) token() (string, error) {
	if a.TokenFile == "" {
		return strings.TrimSpace(os.Getenv(TokenVariable)), nil
	}
	data, err := os.ReadFile(a.TokenFile)
	if err != nil {
		return "", game.BadInput("--token-file cannot be read: %w", err)
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if token == "" {
		return "", game.BadInput("--token-file %s is empty: put the token in it", a.TokenFile)
	}
	return token, nil
}

// tlsConfig returns nil if no TLS flag is set.
func (a Access) tlsConfig() (*tls.Config, error) {
	if a.TLSCA == "" && a.TLSCert == "" && a.TLSKey == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if (a.TLSCert == "") != (a.TLSKey == "") {
		return nil, game.BadInput("--tls-cert and --tls-key go together: pass both")
	}
	if a.TLSCert != "" {
		cert, err := tls.LoadX509KeyPair(a.TLSCert, a.TLSKey)
		if err != nil {
			return nil, game.BadInput("--tls-cert and --tls-key cannot be used: %w", err)
		}
		config.Certificates = []tls.Certificate{cert}
	}
	if a.TLSCA != "" {
		pem, err := os.ReadFile(a.TLSCA)
		if err != nil {
			return nil, game.BadInput("--tls-ca cannot be read: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, game.BadInput("--tls-ca %s holds no PEM certificate", a.TLSCA)
		}
	}
	return config, nil
}

// Address checks the URL and returns it without any user or password, fit to be shown.
func (a Access) Address() (string, error) {
	var shown []string
	for text := range strings.SplitSeq(a.URL, ",") {
		text = strings.TrimSpace(text)
		if !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		// Neither the text nor the parser's error is repeated: they may hold a password.
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") || !validPort(u.Port()) ||
			!slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return "", game.BadInput("--nats is not a broker's address: write it as nats://HOST:PORT or tls://HOST:PORT")
		}
		if u.User != nil && slices.ContainsFunc(os.Args, func(arg string) bool { return strings.Contains(arg, a.URL) }) {
			return "", game.BadInput("--nats holds a secret, which the process list would show: "+
				"use $%s or --token-file, or put the URL in $TIQTAQ_NATS", TokenVariable)
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}
