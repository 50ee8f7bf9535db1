package referee

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

// maxAnswer is the most bytes of an answer.
const maxAnswer = 64 << 10

// ParseURL checks the address of a bot.
func ParseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, game.BadInput("--against is not the URL of a bot: write it like http://127.0.0.1:8000/move")
	}
	return u, nil
}

// client talks to one URL. It is a bare transport, so it follows no redirect and uses no proxy.
type client struct {
	url       *url.URL
	moveTime  time.Duration
	transport http.Transport
}

// ask returns the bot's move. An error is the reason for a forfeit.
func (c *client) ask(ctx context.Context, request *protocol.Request) (m protocol.Move, err error) {
	request.Settings.MoveTime = c.moveTime.Seconds()
	body, err := json.Marshal(request)
	if err != nil {
		return m, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.moveTime)
	defer cancel()
	status, text, err := c.post(ctx, body)
	var answer protocol.Answer
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return m, fmt.Errorf("no answer within %v", c.moveTime)
	case err != nil:
		return m, err
	case status != http.StatusOK:
		return m, fmt.Errorf("status %d, not 200", status)
	case len(text) > maxAnswer:
		return m, fmt.Errorf("an answer of over %d bytes", maxAnswer)
	case json.Unmarshal(text, &answer) != nil || answer.Move == nil:
		return m, fmt.Errorf(`an answer that is not like {"move":[4]}: %.60q`, text)
	}
	m, ok := protocol.ReadMove(answer.Move)
	for _, listed := range request.LegalMoves {
		if ok && bytes.Equal(listed, m.JSON()) {
			return m, nil
		}
	}
	return m, fmt.Errorf("a move that is not listed: %.60q", answer.Move)
}

func (c *client) post(ctx context.Context, body []byte) (status int, text []byte, err error) {
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	// This sends no header. It lets the transport try again if the bot has closed an idle connection.
	post.Header["Idempotency-Key"] = nil
	if user := c.url.User; user != nil {
		password, _ := user.Password()
		post.SetBasicAuth(user.Username(), password)
	}
	response, err := c.transport.RoundTrip(post)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	text, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	return response.StatusCode, text, err
}
