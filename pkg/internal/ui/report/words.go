package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/coordinator"
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/present"
)

// Ending says how a game that is over came out.
func Ending(about game.About, outcome game.Value) string {
	switch {
	case about.Scored:
		about.Horizon = 0
		return present.Verdict(about, outcome)
	case outcome.Win.Equal(exact.Int(1)):
		return about.Players[game.First] + " wins"
	case outcome.Loss.Equal(exact.Int(1)):
		return about.Players[game.Second] + " wins"
	default:
		return "a draw"
	}
}

func (r Result) verdict() string {
	about := r.Problem.Game.About()
	if r.Problem.Root.Kind() == game.End {
		return Ending(about, r.Analysis.Value)
	}
	return present.Verdict(about, r.Analysis.Value)
}

// Heading names the game, its objective and the position.
func (r Result) Heading() string {
	about := r.Problem.Game.About()
	heading := about.Title
	if objective, ok := about.Rules["objective"]; ok && !strings.Contains(heading, "objective") {
		heading += fmt.Sprintf(", objective %v", objective)
	}
	if moves := r.Problem.Spec.Moves; len(moves) > 0 {
		heading += ", after " + strings.Join(moves, " ")
	}
	return heading
}

// answer is the result in one sentence.
func (r Result) answer() string {
	if r.Problem.Root.Kind() == game.End {
		return "The game is over: " + r.verdict() + "."
	}
	return "With best play: " + r.verdict() + "."
}

// exactly writes all of v without rounding.
func exactly(about game.About, v game.Value) string {
	if about.Scored {
		return "score " + present.Score(v.Score)
	}
	return fmt.Sprintf("%s wins %v, draw %v, %s wins %v", about.Players[game.First], v.Win, v.Draw(), about.Players[game.Second], v.Loss)
}

// points writes a change of chance in percentage points, with enough places to
// show that it is not zero.
func points(change exact.Number) string {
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

// Cost says in words what a move gave up, such as "chance to win -6.25 points".
func Cost(about game.About, cost game.Value) string {
	if about.Scored {
		return "score " + present.Score(cost.Score.Neg())
	}
	var parts []string
	if !cost.Win.IsZero() {
		parts = append(parts, "chance to win "+points(cost.Win.Neg())+" points")
	}
	if !cost.Loss.IsZero() {
		parts = append(parts, "chance to lose "+points(cost.Loss)+" points")
	}
	return strings.Join(parts, ", ")
}

// Named writes a move with its plain name, if it has one.
func Named(m game.Move) string {
	if m.Label == "" {
		return m.Name
	}
	return m.Name + " (" + m.Label + ")"
}

// list joins at most that many items with commas and a last "and".
func list(items []string, most int) string {
	if more := len(items) - most; more > 1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", more))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// effort says what a run cost.
func effort(s coordinator.Stats) string {
	if s.Nodes == 0 && s.TasksResumed > 0 && s.TasksResumed >= s.Tasks {
		return "Answered from the store."
	}
	text := present.Count(s.Nodes, "node") + " in " + present.Duration(time.Duration(s.Seconds*float64(time.Second)))
	if s.Nodes > 0 && s.Seconds > 0 {
		text += ", " + present.Large(float64(s.Nodes)/s.Seconds) + " nodes/s"
	}
	if s.Tasks > 0 {
		text += ", " + present.Count(s.Tasks, "task")
	}
	if s.TasksResumed > 0 {
		text += fmt.Sprintf(" (%d resumed)", s.TasksResumed)
	}
	if len(s.Workers) > 1 {
		text += ", " + present.Count(len(s.Workers), "worker")
	}
	return text + "."
}
