package words

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Move writes a move with its plain name, if it has one.
func Move(m game.Move) string {
	if m.Label == "" {
		return m.Name
	}
	return m.Name + " (" + m.Label + ")"
}

// After adds to a title the moves that lead to a position, if there are any.
func After(title, moves string) string {
	if moves == "" {
		return title
	}
	return title + ", after " + moves
}

// Heading names a problem's game, its objective, its horizon and its position.
func Heading(p game.Problem) string {
	about := p.Game.About()
	heading := about.Title
	if objective, ok := about.Rules["objective"]; ok && !strings.Contains(heading, "objective") {
		heading += fmt.Sprintf(", objective %v", objective)
	}
	if about.Horizon > 0 {
		heading += ", " + Count(about.Horizon, "turn") + " ahead"
	}
	return After(heading, strings.Join(p.Spec.Moves, " "))
}

// Cost says in words what a move gave up, such as "chance to win -6.25 points".
func Cost(about game.About, cost game.Value) string {
	if about.Scored {
		return "score " + Score(cost.Score.Neg())
	}
	var parts []string
	if !cost.Win.IsZero() {
		parts = append(parts, "chance to win "+Points(cost.Win.Neg())+" points")
	}
	if !cost.Loss.IsZero() {
		parts = append(parts, "chance to lose "+Points(cost.Loss)+" points")
	}
	return strings.Join(parts, ", ")
}

// ShortCost is Cost for a table: the change in the score, or in the chances to win and to lose.
func ShortCost(about game.About, cost game.Value) string {
	if about.Scored {
		return Score(cost.Score.Neg())
	}
	return Points(cost.Win.Neg()) + "/" + Points(cost.Loss)
}

// Points writes a change of chance in percentage points, with enough places to
// show that it is not zero.
func Points(change exact.Number) string {
	if change.IsZero() {
		return "0"
	}
	const mostPlaces = 12
	change = change.Mul(exact.Int(100))
	text := change.Decimal(2)
	for places := 3; strings.Trim(text, "-0.") == "" && places <= mostPlaces; places++ {
		text = change.Decimal(places)
	}
	if change.Sign() > 0 {
		return "+" + text
	}
	return text
}
