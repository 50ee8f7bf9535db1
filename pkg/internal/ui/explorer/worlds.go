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
	Board    boardBody   `json:"board"`
	Worlds   []boardBody `json:"worlds"`
	PageSize int         `json:"page_size"`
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
	pictured, err := isSet(own, "pictures", false)
	if err != nil {
		return nil, err
	}
	body := worldsBody{newBoardBody(problem.Root.Board(), pictured), []boardBody{}, worldsInAPage}
	for _, world := range p.DrawWorlds(skip, worldsInAPage) {
		body.Worlds = append(body.Worlds, newBoardBody(world, pictured))
	}
	return body, nil
}
