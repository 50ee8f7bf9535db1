package explorer

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
)

func getBody[T any](t *testing.T, handler http.Handler, route, query string) (body T) {
	t.Helper()
	a := get(t, handler, "/api/v1/"+route, query)
	if err := json.Unmarshal(a.raw, &body); err != nil || a.status != http.StatusOK {
		t.Fatalf("%s?%s: %d %q, %v", route, query, a.status, a.Error, err)
	}
	return body
}

func TestAReplySaysWhetherItIsAGuess(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	for query, guess := range map[string]bool{"level=1": false, "game=quantum-chess&strength=gentle": true, "game=quantum-nim&heaps=3,4,5&strength=gentle": true} {
		reply := getBody[replyBody](t, handler, "reply", query+"&seed=1")
		position := getPosition(t, handler, strings.TrimSuffix(query, "&strength=gentle")+"&search=false")
		if reply.Guess != guess || position.Perfect == guess || !slices.ContainsFunc(position.Moves, func(m moveBody) bool { return m.Move == reply.Move }) {
			t.Errorf("%s: %+v, and the position says perfect is %v", query, reply, position.Perfect)
		}
	}
	for _, bad := range []string{"reply?strength=perfect", "reply?seed=-1", "reply?moves=" + publishedLine, "worlds?", "worlds?game=quantum-nim&skip=-1", "review?moves=1+1"} {
		if route, query, _ := strings.Cut(bad, "?"); get(t, handler, "/api/v1/"+route, query).status != http.StatusBadRequest {
			t.Errorf("%s is not refused", bad)
		}
	}
}

func TestAReviewNamesTheMistakeAndTheLuck(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	r := getBody[reviewBody](t, handler, "review", "moves="+publishedLine+"+@xxo/xxo/o..+8")
	if o := r.Players[1]; r.Turns[8].Better != "8-9" || r.Turns[7].Effect != "chance to win: X -9.38 points, O +9.38" || o.Mistakes != 1 || o.Account.Own != "-50.00" {
		t.Errorf("got %+v", r)
	}
	if r = getBody[reviewBody](t, handler, "review", "board=4x4&moves=1"); r.Values[0] != nil || r.Players[0].Unvalued != 1 {
		t.Errorf("out of reach, got %+v", r)
	}
}

func TestEveryWorldIsOnAPageAndThoseInPlayComeFirst(t *testing.T) {
	const query = "game=quantum-chess&moves=e2e3|e2e4+f7f5|f7f6+d1h5|d2d4+a7a6|b7b6+h5e8|g1f3+b8c6|g8h6"
	handler := newHandler(t, games.Builtin(), time.Minute)
	var all []boardBody
	for skip := 0; skip < 40; skip += worldsInAPage {
		all = append(all, getBody[worldsBody](t, handler, "worlds", query+"&skip="+strconv.Itoa(skip)).Worlds...)
	}
	options := map[string]bool{}
	for i, world := range all {
		if options[strings.Join(world.Notes, " ")] = true; (world.Status == "in play") != (i < 32) {
			t.Errorf("world %d is %s", i, world.Status)
		}
	}
	if past := getBody[worldsBody](t, handler, "worlds", query+"&skip=999"); len(options) != 40 || len(past.Worlds) != 0 {
		t.Errorf("%d worlds differ by their options, and %d lie past the end", len(options), len(past.Worlds))
	}
}

func TestNoBriefFigureBeatsThatOfABestMove(t *testing.T) {
	handler := newHandler(t, games.Builtin(), time.Minute)
	for objective, want := range map[string]string{"win": "O's chance to win", "guarantee": "O's chance not to lose", "score": "O's chance to win minus the chance to lose"} {
		a := getPosition(t, handler, "moves=1+2-6+5&objective="+objective)
		figures := make([]float64, len(a.Moves))
		for i, m := range a.Moves {
			figures[len(figures)-1-i], _ = strconv.ParseFloat(strings.TrimSuffix(m.Value.Brief, "%"), 64)
		}
		if a.RankedBy != want || !slices.IsSorted(figures) || figures[0] == figures[len(figures)-1] {
			t.Errorf("%s: %s is %v, worst first", objective, a.RankedBy, figures)
		}
	}
}

func TestEveryValueThatAFormOffersOpens(t *testing.T) {
	for _, family := range games.Builtin() {
		for _, option := range family.Options {
			given, offered := map[string]string{}, map[string][]string{}
			for name, values := range option.Needs {
				given[name], offered[name] = values[0], values
			}
			for _, named := range option.Named {
				offered[option.Name] = append(offered[option.Name], named.Value)
			}
			for name, values := range offered {
				for _, value := range values {
					options := maps.Clone(given)
					options[name] = value
					if _, err := games.Builtin().Open(game.Spec{Game: family.Name, Options: options}); err != nil {
						t.Errorf("%s's %s: %v", family.Name, option.Name, err)
					}
				}
			}
		}
	}
}
