// Package bot plays in the tournament of TiqTaqToe's online edition. It answers every
// request that lists a move, and plays perfectly wherever it can tell the position.
package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/rules"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/tuned"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/jsonout"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/protocol"
)

// Limits.
const (
	// MaxBody holds the 1,680 branches that quantumness 4 can reach, with room to spare.
	MaxBody = 512 << 10
	// MaxThinking is the longest that an answer takes, whatever time the request allows.
	MaxThinking = 10 * time.Second
	// MaxSearches run at once for one setting. More requests wait, until their deadlines are near.
	MaxSearches = 32

	settingCount = (rules.MaxQuantumness + 1) * (rules.MaxDecoherence + 1) * 2
	// Each setting gets at least leastShare of memory.
	leastShare = 2 << 20
	// A request takes requestBytes for its search's stack, and bodyGrowth times its body once that is parsed.
	requestBytes, bodyGrowth = 192 << 10, 16
)

// Doubt is a reason why an answer may not be the very best.
type Doubt string

// The doubts. Only with the last is the move still certain to be perfect.
const (
	NoDoubt       Doubt = ""
	DoubtSettings Doubt = "settings"
	DoubtState    Doubt = "state"
	DoubtCounters Doubt = "counters"
	DoubtMoves    Doubt = "moves"
	DoubtDeadline Doubt = "deadline"
	DoubtMemory   Doubt = "memory"
	DoubtTieBreak Doubt = "tie_break"
)

var reasons = map[Doubt]string{
	DoubtSettings: "quantumness or decoherence is not from 0 to 3, " +
		"so the move is judged under the nearest rules that are solved",
	DoubtState: "the amplitudes cannot be read, or quantumness 3 cannot reach them, " +
		"so the move is judged on the likeliest branches",
	DoubtCounters: "the counters of decoherence cannot be inferred, so the move is judged on all that are possible",
	DoubtMoves:    "the listed moves are not those of the rules, so the move is the best that is listed",
	DoubtDeadline: "the deadline was near, so the move is judged two moves deep",
	DoubtMemory:   "the system has no memory for a search, so the move is judged two moves deep",
	DoubtTieBreak: "the move is perfect, " +
		"but there was no time to see whether an equal one scores more against random play",
}

// Config says what a bot may use.
type Config struct {
	// Memory is the most bytes for all searches together.
	Memory int64
	// RequestMemory is the most bytes for the requests being answered. Others wait, with their bodies unread.
	RequestMemory int64
	// Polish is how long after a request's arrival the bot still looks for a better move than one that will do.
	Polish time.Duration
	Log    *slog.Logger
}

// Health is the answer to GET /health.
type Health struct {
	Status  string           `json:"status"`
	Answers uint64           `json:"answers"`
	Doubts  map[Doubt]uint64 `json:"doubts"`
}

// Bot is an http.Handler, and is safe for concurrent use.
type Bot struct {
	config Config
	turns  turns
	// room is Config.RequestMemory.
	room *semaphore.Weighted

	mu      sync.Mutex
	players map[rules.Settings]tuned.Player
	// spare is the memory beyond the least shares that no player has yet.
	spare  int64
	health Health
}

// New makes a bot. Too little memory is a *game.MemoryError.
func New(config Config) (*Bot, error) {
	const least = settingCount * leastShare
	if config.Memory < least {
		return nil, &game.MemoryError{Minimum: least}
	}
	b := &Bot{
		config: config, room: semaphore.NewWeighted(config.RequestMemory),
		players: map[rules.Settings]tuned.Player{}, spare: config.Memory - least,
		health: Health{Status: "ok", Doubts: map[Doubt]uint64{}},
	}
	for doubt := range reasons {
		b.health.Doubts[doubt] = 0
	}
	return b, nil
}

// Close frees the memos. No request may be running, or follow.
func (b *Bot) Close() {
	for _, player := range b.players {
		player.Close()
	}
}

// player gives each new setting half of the memory that is left, since a tournament uses few.
func (b *Bot) player(r *rules.Rules) (player tuned.Player, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if player, made := b.players[r.Settings]; made {
		return player, nil
	}
	player, err = tuned.NewPlayer(r, game.SolverConfig{Memory: leastShare + b.spare/2, Threads: MaxSearches})
	if err == nil {
		b.players[r.Settings] = player
		b.spare /= 2
	}
	return player, err
}

// Health returns the counts so far.
func (b *Bot) Health() Health {
	b.mu.Lock()
	defer b.mu.Unlock()
	health := b.health
	health.Doubts = maps.Clone(health.Doubts)
	return health
}

// ServeHTTP takes a POST to any path as a request for a move, since a URL entered
// without its /move would otherwise forfeit every game.
func (b *Bot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const methods = "GET, POST, OPTIONS"
	w.Header().Set("Access-Control-Allow-Origin", "*")
	switch reads := r.Method == http.MethodGet || r.Method == http.MethodHead; {
	case r.Method == http.MethodPost:
		b.move(w, r)
	case r.Method == http.MethodOptions:
		w.Header().Set("Access-Control-Allow-Methods", methods)
		w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
		w.Header().Set("Access-Control-Allow-Private-Network", "true") // For a referee on a public page.
		w.Header().Set("Access-Control-Max-Age", "600")
		w.WriteHeader(http.StatusNoContent)
	case reads && r.URL.Path == "/health":
		jsonout.Reply(w, http.StatusOK, b.Health())
	case r.URL.Path == "/move" || r.URL.Path == "/health":
		w.Header().Set("Allow", methods)
		jsonout.Refuse(w, http.StatusMethodNotAllowed, "use POST /move or GET /health")
	default:
		jsonout.Refuse(w, http.StatusNotFound, "this is a bot for TiqTaqToe's online edition: use POST /move or GET /health")
	}
}

func (b *Bot) move(w http.ResponseWriter, r *http.Request) {
	arrival := time.Now()
	bytes := b.memoryFor(r)
	if b.room.Acquire(r.Context(), bytes) != nil {
		return // The client has left.
	}
	defer b.room.Release(bytes)
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	if err != nil {
		jsonout.Refuse(w, http.StatusRequestEntityTooLarge,
			fmt.Sprintf("the body must be whole, and at most %d bytes", MaxBody))
		return
	}
	request, err := protocol.ReadRequest(body)
	if err != nil {
		jsonout.Refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	inTime, cancel := context.WithDeadline(r.Context(), arrival.Add(thinkingTime(request.Settings)))
	defer cancel()
	polishing, cancel := context.WithDeadline(inTime, arrival.Add(b.config.Polish))
	defer cancel()
	listed, doubt := b.choose(inTime, polishing, request)

	b.mu.Lock()
	b.health.Answers++
	if doubt != NoDoubt {
		b.health.Doubts[doubt]++
	}
	b.mu.Unlock()
	jsonout.Reply(w, http.StatusOK, protocol.Answer{Move: request.LegalMoves[listed]})
	if doubt != NoDoubt {
		level := slog.LevelWarn
		if doubt == DoubtTieBreak {
			level = slog.LevelInfo
		}
		b.config.Log.Log(inTime, level, reasons[doubt],
			"doubt", doubt, "game", brief(request.GameID), "round", brief(request.RoundID))
	}
}

// memoryFor is never more than there is, so that any request can be answered alone.
func (b *Bot) memoryFor(r *http.Request) int64 {
	body := r.ContentLength
	if body < 0 || body > MaxBody {
		body = MaxBody
	}
	return min(requestBytes+bodyGrowth*body, b.config.RequestMemory)
}

// thinkingTime leaves two fifths of the time for the network and a busy machine.
func thinkingTime(s protocol.Settings) time.Duration {
	if !s.TimerEnabled || s.MoveTime <= 0 {
		s.MoveTime = protocol.UsualMoveTime
	}
	return time.Duration(min(0.6*s.MoveTime, MaxThinking.Seconds()) * float64(time.Second))
}

func brief(id any) string { return fmt.Sprintf("%.64s", fmt.Sprint(id)) }
