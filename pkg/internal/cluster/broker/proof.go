package broker

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// proof shows that a client has the token, without giving it away to those who watch the network.
func proof(token string, challenge []byte) []byte {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write(challenge)
	return mac.Sum(nil)
}

// presentToken answers the embedded broker's challenge with a proof. A plain NATS server puts none, and gets the token.
func presentToken(token string) []nats.Option {
	challenged := false // The client calls both functions in turn, under its lock.
	sign := func(challenge []byte) ([]byte, error) {
		challenged = len(challenge) > 0
		return proof(token, challenge), nil
	}
	plain := func() string {
		if challenged {
			return ""
		}
		return token
	}
	// The client signs only beside a JWT, which a server that takes tokens ignores.
	return []nats.Option{nats.UserJWT(func() (string, error) { return "none", nil }, sign), nats.TokenHandler(plain)}
}

// tokenGate lets in the clients that have its token. Other programs than this one send it as it is.
type tokenGate string

func (token tokenGate) Check(client server.ClientAuthentication) bool {
	given, want := client.GetOpts(), base64.RawURLEncoding.EncodeToString(proof(string(token), client.GetNonce()))
	return hmac.Equal([]byte(given.Sig), []byte(want)) || hmac.Equal([]byte(given.Token), []byte(token))
}
