package chess

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/search/solvertest"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

func mustRead(t *testing.T, fen string) *chess {
	t.Helper()
	c, err := readFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *chess) inCheck(s state, p game.Player) bool {
	var buffer [256]quantum.Move
	return slices.ContainsFunc(c.AppendMoves(buffer[:0], s, p.Other()), func(m quantum.Move) bool {
		_, to, _ := splitMove(m)
		return s.kindAt(to) == king
	})
}

// isLegal adds the classical rules of check.
func (c *chess) isLegal(s state, p game.Player, m quantum.Move) bool {
	if from, to, _ := splitMove(m); s.kindAt(from) == king && max(from, to)-min(from, to) == 2*fileStep {
		if c.inCheck(s, p) || c.inCheck(c.Play(s, p, newMove(from, (from+to)/2, empty)), p) {
			return false
		}
	}
	return !c.inCheck(c.Play(s, p, m), p)
}

func (c *chess) perft(s state, p game.Player, depth int) (count int) {
	if depth == 0 {
		return 1
	}
	for _, m := range c.AppendMoves(nil, s, p) {
		if c.isLegal(s, p, m) {
			count += c.perft(c.Play(s, p, m), p.Other(), depth-1)
		}
	}
	return count
}

// The positions and counts are those that chess programs commonly test with.
func TestPerft(t *testing.T) {
	for fen, counts := range map[string][]int{
		"start": {20, 400, 8902, 197281},
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -":         {48, 2039, 97862},
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1":                                {14, 191, 2812, 43238, 674624},
		"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1":         {6, 264, 9467, 422333},
		"r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1":         {6, 264, 9467, 422333},
		"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8":                {44, 1486, 62379},
		"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": {46, 2079, 89890},
		"gardner": {7, 53, 506, 4775},
	} {
		c := mustRead(t, fen)
		for i, want := range counts {
			if got := c.perft(c.start, game.First, i+1); got != want {
				t.Errorf("%s, depth %d: got %d, want %d", fen, i+1, got, want)
			}
		}
	}
}

func TestRulesThatDifferFromChess(t *testing.T) {
	const passed = "4k3/8/8/8/3p4/8/2P1P3/4K3 w"
	for _, c := range []struct {
		name, fen, moves string
		legal            bool
	}{
		{"castling out of and through attack", "4rrk1/8/8/8/8/8/8/4K2R w K", "e1g1|e1e2", true},
		{"no castling without the right", "4k3/8/8/8/8/8/8/4K2R w", "e1g1|e1e2", false},
		{"en passant", passed, "e2e4|e2e3 d4e3|e8e7 @1:e2e4 @2:d4e3", true},
		{"another move expires en passant", passed, "e2e3|e2e4 e8e7|e8d8 @1:e2e3 @2:e8e7 c2c4|c2c3 @5:c2c4 e1e2|e1d1 d4c3|e7e8", false},
		{"collapses do not", passed, "e1d1|e1f1 e8e7|e8d8 e2e4|c2c3 @3:e2e4 @1:e1d1 d4e3|d4d3", true},
		{"en passant is not for the pawn's own side", "4k3/8/8/8/3p4/8/4PP2/4K3 w", "e2e4|e1d1 @1:e2e4 f2e3|e1d1", false},
		{"no double step on a small board", "k2/3/3/3/P2/K2", "a2a4|a2a3", false},
		{"four promotions", "2k/P2/K2", "a2a3n|a2a3b", true},
		{"no promotion to nothing", "2k/P2/K2", "a2a3|a2a3q", false},
	} {
		if _, err := solvertest.TryOpen(Family(), c.moves, "fen", c.fen); (err == nil) != c.legal {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestKeysAndMirrors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, fen := range []string{"gardner", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3", "rnk/3/3/KBR b"} {
		c, byKey := mustRead(t, fen), map[string]state{}
		mirror := c.Symmetries()[0]
		for range 100 {
			for s, turn := c.start, 0; turn < 40 && c.Result(s) == quantum.Unfinished; turn++ {
				key := string(c.AppendKey(nil, s))
				if other, seen := byKey[key]; seen && other != s {
					t.Fatalf("%s: %v and %v share a key", fen, s, other)
				}
				byKey[key] = s
				p := game.Player(random.IntN(2))
				moves := c.AppendMoves(nil, s, p)
				if len(moves) == 0 {
					continue
				}
				m := moves[random.IntN(len(moves))]
				from, to, promotion := splitMove(m)
				image := newMove(at(c.files-1-fileOf(from), rankOf(from)), at(c.files-1-fileOf(to), rankOf(to)), promotion)
				if images := c.AppendMoves(nil, mirror(s), p); len(images) != len(moves) || !slices.Contains(images, image) || c.Play(mirror(s), p, image) != mirror(c.Play(s, p, m)) {
					t.Fatalf("%s: the mirror of %v does not allow the mirror of %s", fen, s, c.Notation(m).Name)
				}
				s = c.Play(s, p, m)
			}
		}
	}
}

func TestFENsHaveOneSpelling(t *testing.T) {
	const pieces = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	for fen, want := range map[string]string{
		pieces + " w HAha - 0 1":               "start",
		pieces + "_w_KQkq_-_0_1":               "start",
		pieces + "/+w+KQkq+-":                  "start",
		pieces + " w KQkq - bm e4":             "start",
		pieces + " w KQkq - 0 1;":              "start",
		"position fen " + pieces + " w KQkq -": "start",
		pieces + ` w KQkq - acd 20; id "` + strings.Repeat("long ", maxFEN) + `";`: "start",
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1":                 "start",
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR":                              "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
		"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1":              "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq",
		"4k3/8/8/8/3pP3/8/8/4K3 b - e3":                                            "4k3/8/8/8/3pP3/8/8/4K3 b - e3",
		"rnbqk/ppppp/5/PPPPP/RNBQK":                                                "gardner",
		"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 ;D1 16 ;D2 71":                             "4k3/8/8/8/8/8/8/R3K3 w Q",
		"4k3/8/8/8/8/8/8/R3K3 w Q -;D1 16;D2 71":                                   "4k3/8/8/8/8/8/8/R3K3 w Q",
		"Gardner":                                                                  "gardner",
		"startpos":                                                                 "start",
		"111/12/KQk  B - - 3":                                                      "3/3/KQk b",
	} {
		if got := mustRead(t, fen).fen(); got != want || mustRead(t, got).start != mustRead(t, fen).start {
			t.Errorf("%s: got %q, want %q", fen, got, want)
		}
	}
}

func TestBadFENsNameTheirFault(t *testing.T) {
	for fen, want := range map[string]string{
		"":                               "3 to 8 ranks",
		"k2/K2":                          "3 to 8 ranks",
		"k1/2/K1":                        "rank 3 has 2 squares",
		"k8/8/K7":                        "rank 3 has 9 squares",
		"k2/4/K2":                        "rank 2 has 4 squares, but rank 3 has 3",
		"k2/x2/K2":                       "rank 2 has 'x'",
		"k2/.2/K2":                       "rank 2 has '.'",
		"kP1/3/K2":                       "pawn on rank 3",
		"3/3/K2":                         "Black has 0 kings",
		"k2/3/KK1":                       "White has 2 kings",
		"k2/3/K2 white":                  "side to move",
		"4k3/8/8/8/8/8/R3K3 w Q - 0 1":   "there are 7 ranks, not 8",
		"4k3/8/3pP3/8/8/8/4K3 w - d6":    "there are 7 ranks, not 8",
		"k2/3/K2 w K":                    "castling exists only on 8×8",
		"k2/3/K2 w - a2":                 "en passant exists only on 8×8",
		"k2/3/K2 w - - x":                "move counter",
		"k2/3/K2 w - - 0 1 2":            "7 fields",
		"4k3/8/8/8/8/8/8/4K3 w Q":        "king on e1 and rook on a1",
		"4k3/8/8/8/8/8/8/4K3 w B":        "castling field has 'B'",
		"k7/3n4/8/3pP3/8/8/5K2/8 w - d6": "d7 is occupied",
		"k7/8/8/8/3Pp3/8/3N1K2/8 b - d3": "d2 is occupied",
		"position startpos moves e2e4":   "go in --moves",
		"k2/3/K2 w - - moves a1a2;":      "go in --moves",
		"4k3/8/8/8/8/8/8/4K3 w - e6":     "en passant square",
		strings.Repeat("8/", maxFEN):     "over the limit",
	} {
		if _, err := readFEN(fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", fen, err, want)
		}
	}
}

func FuzzFEN(f *testing.F) {
	f.Add("gardner")
	f.Add("r3k2r/8/8/8/3pP3/8/8/R3K2R b KQkq e3 0 1")
	f.Fuzz(func(t *testing.T, fen string) {
		c, err := readFEN(fen)
		if err != nil {
			return
		}
		if again := mustRead(t, c.fen()); *again != *c {
			t.Errorf("%q reads back differently as %q", fen, c.fen())
		}
	})
}
