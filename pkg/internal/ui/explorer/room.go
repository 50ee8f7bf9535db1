package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

var errNoRoom = overloaded{errors.New("the server's memory is taken up by other requests: try again in a moment"), true}

// reserve waits until there is room for an answer about a position.
func (m *room) reserve(ctx context.Context, spec game.Spec, pictured bool) (release func(), _ error) {
	ctx, cancel := context.WithTimeout(ctx, max(m.SearchTime, leastWait))
	defer cancel()
	bytes, err := m.weigh(ctx, spec, pictured)
	if err != nil {
		return nil, err
	}
	part := m.small
	if bytes > smallAnswer {
		part = m.large
	}
	if bytes > max(smallAnswer, m.largeBytes) {
		const text = "this answer takes %s, and the server has %s for one: it needs a larger --memory"
		return nil, overloaded{error: fmt.Errorf(text, words.Bytes(bytes), words.Bytes(m.largeBytes))}
	}
	if part.Acquire(ctx, bytes) != nil {
		return nil, errNoRoom
	}
	return func() { part.Release(bytes) }, nil
}

// weigh returns the bytes that the answer takes. It keeps nothing of the position, which may be large.
func (m *room) weigh(ctx context.Context, spec game.Spec, pictured bool) (int64, error) {
	if m.weighing.Acquire(ctx, 1) != nil {
		return 0, errNoRoom
	}
	defer m.weighing.Release(1)
	problem, err := m.Games.Open(spec)
	if err != nil {
		return 0, err
	}
	moves, _ := analysis.Playable(problem.Root) // The answer lists them even past a limit of size.
	bytes, worlds := len(moves)*moveBytes, 1
	if problem.Root.Kind() == game.Chance {
		boards := min(len(moves), maxOutcomeBoards)
		bytes += boards * boardBytes
		if pictured {
			bytes += boards * pictureBytes
		}
	}
	for _, name := range problem.Spec.Moves {
		if strings.Contains(name, "|") {
			worlds = min(2*worlds, quantum.MaxWorlds)
		}
	}
	return int64(bytes + worlds*worldBytes), nil
}
