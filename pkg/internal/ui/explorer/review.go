package explorer

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

type reviewBody struct {
	Horizon int           `json:"horizon,omitempty"`
	Values  []*valueBody  `json:"values"`
	Turns   []turnBody    `json:"turns"`
	Players [2]playerBody `json:"players"`
	Moral   string        `json:"moral,omitempty"`
	Worst   *int          `json:"worst,omitempty"`
}

type turnBody struct {
	Move        string       `json:"move"`
	Cause       tutor.Cause  `json:"cause"`
	Mover       *game.Player `json:"mover,omitempty"`
	Words       string       `json:"words,omitempty"`
	Better      string       `json:"better,omitempty"`
	BetterWords string       `json:"better_words,omitempty"`
	Guess       bool         `json:"guess,omitempty"`
	Effect      string       `json:"effect,omitempty"`
}

type playerBody struct {
	Choices  int          `json:"choices"`
	Mistakes int          `json:"mistakes"`
	Unvalued int          `json:"unvalued"`
	Account  *accountBody `json:"account,omitempty"`
}

type accountBody struct {
	From  int    `json:"from"`
	Start string `json:"start"`
	Own   string `json:"own"`
	Other string `json:"other"`
	Luck  string `json:"luck"`
	End   string `json:"end"`
}

func (s *server) review(ctx context.Context, problem game.Problem, _ url.Values) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, s.SearchTime)
	defer cancel()
	review, err := s.coach().Review(ctx, problem)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	about := review.About
	body := reviewBody{Horizon: about.Horizon, Values: make([]*valueBody, len(review.Values)), Turns: []turnBody{}}
	for i, v := range review.Values {
		if v != nil {
			body.Values[i] = newValueBody(about, *v)
		}
	}
	for i := range review.Turns {
		body.Turns = append(body.Turns, newTurnBody(review, i))
	}
	body.Moral = review.Moral()
	if worst, found := review.Worst(); found {
		body.Worst = &worst
	}
	a, accounted := review.Account()
	for p := range game.Player(2) {
		player := &body.Players[p]
		player.Choices, player.Mistakes, player.Unvalued = review.Count(p)
		if accounted {
			points := func(change game.Value) string { return words.Points(tutor.ChanceToWin(p, change)) }
			player.Account = &accountBody{
				From: a.From, Start: tutor.ChanceToWin(p, a.Start).Percent(), End: tutor.ChanceToWin(p, a.End).Percent(),
				Own: points(a.Play[p]), Other: points(a.Play[p.Other()]), Luck: points(a.Luck),
			}
		}
	}
	return body, nil
}

func newTurnBody(review tutor.Review, i int) turnBody {
	t, about := review.Turns[i], review.About
	body := turnBody{Move: t.Name, Cause: t.Cause, Words: t.Deed}
	if t.Cause == tutor.Choice {
		body.Mover = &t.Mover
	}
	if t.IsMistake() {
		body.Better, body.BetterWords = t.Best.Name, t.BestDeed
	}
	switch change, known := review.Change(i); {
	case review.Blunder != nil && review.Blunder.Turn == i:
		body.Better, body.BetterWords = review.Blunder.Instead, review.Blunder.InsteadDeed
		body.Effect, body.Guess = review.Blunder.Effect(), true
	case t.IsMistake() && about.Scored:
		from, to := words.ShortVerdict(about, t.Best.Value), words.ShortVerdict(about, t.Played.Value)
		body.Effect = fmt.Sprintf("from “%s” to “%s”", from, to)
	case t.IsMistake():
		body.Effect = words.Cost(about, t.Cost)
	case t.Cause == tutor.Luck && known && !about.Scored && !change.Equal(game.Value{}):
		body.Effect = fmt.Sprintf("chance to win: %s %s points, %s %s",
			about.Players[game.First], words.Points(change.Win), about.Players[game.Second], words.Points(change.Loss))
	}
	return body
}
