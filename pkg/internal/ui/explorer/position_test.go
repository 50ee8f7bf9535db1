package explorer

import (
	"net/url"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func TestTheAPIReadsMovesAsPeopleWriteThem(t *testing.T) {
	query := url.Values{"moves": {"start; “TL C TM+BR TM→BL” e5—6 3 4−8"}, "search": {"false"}}
	a := getPosition(t, newHandler(t, games.Builtin(), time.Minute), query.Encode())
	if a.Position != "1 5 2-9 e2-7 e5-6 3 4-8" || a.Moves[0].Chance.Probability == 0 || a.Moves[0].Chance.Probability != a.Moves[0].Chance.Decimal {
		t.Errorf("got %q, %q", a.Position, a.Error)
	}
}

func TestTheQuickestWinIsListedFirst(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	query := url.Values{"game": {"quantum-chess"}, "fen": {"k3/4/1K2/3Q w"}, "turns": {"7"}}
	first := getPosition(t, handler, query.Encode()).Moves[0].Move
	query.Set("moves", first)
	query.Set("turns", "2")
	if a := getPosition(t, handler, query.Encode()); *a.Value.Score != 1 {
		t.Errorf("%s is listed first, but does not win within 3 turns", first)
	}
}
