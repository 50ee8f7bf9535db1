package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

const (
	// What an answer takes for each move that it lists, each board that comes with
	// one, and each world of the position, in bytes.
	moveBytes, boardBytes, worldBytes = 1600, 4 << 10, 1 << 10
	// pictureBytes is what a board takes besides if it is drawn.
	pictureBytes = 16 << 10
	// An answer of up to smallAnswer bytes has a part of the room that no larger one can take.
	smallAnswer, smallPart = 2 << 20, 4
	// weighingBytes is the most that listing a position's moves usually takes.
	weighingBytes = 32 << 20
	usualRoom     = 1 << 30
	// A request waits for room as long as it may search, and at least leastWait.
	leastWait = 10 * time.Second
)

// room keeps the answers in hand within Config.AnswerBytes. A request waits
// for its share while it holds next to nothing, and leaves with its client.
type room struct {
	Config
	weighing, small, large *semaphore.Weighted
	largeBytes             int64
}

func newRoom(config Config) *room {
	bytes := cmp.Or(config.AnswerBytes, usualRoom)
	small := max(bytes/smallPart, smallAnswer)
	return &room{
		Config: config, largeBytes: bytes - small,
		weighing: semaphore.NewWeighted(max(1, min(int64(config.Threads), bytes/weighingBytes/2))),
		small:    semaphore.NewWeighted(small), large: semaphore.NewWeighted(bytes - small),
	}
}

// admit calls next once there is room for its answer.
func (m *room) admit(next http.Handler, w http.ResponseWriter, r *http.Request) {
	if !strings.HasPrefix(r.URL.Path, "/api/") || r.URL.RawQuery == "" || len(r.URL.RawQuery) > maxQuery {
		next.ServeHTTP(w, r)
		return
	}
	release, err := m.reserve(r.Context(), r.URL.Query())
	if errors.Is(err, context.DeadlineExceeded) {
		w.Header().Set("Retry-After", "1")
		err = errors.New("the server's memory is taken up by other requests: try again in a moment")
	}
	if err != nil {
		fail(w, http.StatusServiceUnavailable, err.Error())
		return
	}
	defer release()
	next.ServeHTTP(w, r)
}

func (m *room) reserve(ctx context.Context, query url.Values) (release func(), _ error) {
	ctx, cancel := context.WithTimeout(ctx, max(m.SearchTime, leastWait))
	defer cancel()
	if err := m.weighing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	bytes, part := func() int64 {
		defer m.weighing.Release(1) // Even if a game panics.
		return m.weigh(query)
	}(), m.small
	if bytes > smallAnswer {
		if part = m.large; bytes > m.largeBytes {
			return nil, fmt.Errorf("this answer takes %s, and the server has %s for one: it needs a larger --memory", words.Bytes(bytes), words.Bytes(m.largeBytes))
		}
	}
	if err := part.Acquire(ctx, bytes); err != nil {
		return nil, err
	}
	return func() { part.Release(bytes) }, nil
}

// weigh returns the bytes that an answer about the query's position takes. A
// query that names none weighs nothing, as its route will refuse it.
func (m *room) weigh(query url.Values) int64 {
	spec := game.Spec{Game: query.Get("game"), Options: map[string]string{}, Moves: game.SplitMoves(query.Get("moves"))}
	family, _ := m.Games.Family(spec.Game) // Open has the same error.
	for _, o := range family.Options {
		if query.Has(o.Name) {
			spec.Options[o.Name] = query.Get(o.Name)
		}
	}
	problem, err := m.Games.Open(spec)
	if err != nil {
		return 0
	}
	moves, _ := analysis.Playable(problem.Root) // The answer lists them even past a limit of size.
	bytes, worlds := len(moves)*moveBytes, 1
	if problem.Root.Kind() == game.Chance {
		boards := min(len(moves), maxOutcomeBoards)
		bytes += boards * boardBytes
		if query.Has("pictures") {
			bytes += boards * pictureBytes
		}
	}
	for _, name := range problem.Spec.Moves {
		if strings.Contains(name, "|") {
			worlds = min(2*worlds, quantum.MaxWorlds)
		}
	}
	return int64(bytes + worlds*worldBytes)
}
