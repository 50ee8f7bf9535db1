package explorer

import (
	"cmp"
	"context"
	"net/url"
	"strconv"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

const worldsInAPage = 12

type worldsBody struct {
	Board    game.Board   `json:"board"`
	Worlds   []game.Board `json:"worlds"`
	PageSize int          `json:"page_size"`
}

// manyWorlds is a position of package quantum.
type manyWorlds interface {
	DrawWorlds(skip, count int) []game.Board
}

func worlds(_ context.Context, problem game.Problem, own url.Values) (any, error) {
	skip, err := strconv.Atoi(cmp.Or(own.Get("skip"), "0"))
	if err != nil || skip < 0 {
		return nil, game.BadInput("skip is %q: give a whole number from 0", own.Get("skip"))
	}
	p, ok := problem.Root.(manyWorlds)
	if !ok {
		return nil, game.BadInput("only a quantumified game has worlds to list")
	}
	body := worldsBody{boardOf(problem.Root), orEmpty(p.DrawWorlds(skip, worldsInAPage)), worldsInAPage}
	for i := range body.Worlds {
		body.Worlds[i].Cells = orEmpty(body.Worlds[i].Cells)
	}
	return body, nil
}
