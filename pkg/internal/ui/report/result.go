// Package report writes the value of a position and of its moves: as a table,
// as JSON or CSV, and as an article in text, Markdown or HTML.
package report

import (
	"fmt"
	"strings"

	"github.com/tiqtaq/tiqtaq/coordinator/solves"
	"github.com/tiqtaq/tiqtaq/pkg/evaluate"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/explain"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/tutor"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/terminal"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
)

// Result is a solved or analysed position.
type Result struct {
	Problem game.Problem
	// Analysis is that of Problem.Root.
	Analysis evaluate.Analysis
	Stats    solves.Stats
	// Line is a line of best play from the root, or nil.
	Line []tutor.Step
	// ValueOnly says that Analysis has one best move and no other.
	ValueOnly bool
	// Explained asks for the root's state, and the odds of its squares and lines.
	Explained bool
	// Unvalued, if not empty, says why there is no Analysis.
	Unvalued string
}

// Solved returns the result of a solve.
func Solved(problem game.Problem, solution solves.Solution) Result {
	ranked := evaluate.Rank(problem.Game, problem.Root, solution.Moves)
	return Result{Problem: problem, Analysis: ranked, Stats: solution.Stats}
}

// SolveText is what solve prints.
func (r Result) SolveText(style terminal.Style) string {
	board := len(r.Problem.Spec.Moves) > 0 || r.Problem.Game.About().Horizon > 0
	return r.head(style, board) + "\n" + r.values(style, false)
}

// PositionText is what analyze prints first, as it needs no search.
func (r Result) PositionText(style terminal.Style) string { return r.head(style, true) + "\n" }

// AnalysisText is the rest of what analyze prints, with what each move costs.
func (r Result) AnalysisText(style terminal.Style) string {
	if r.Unvalued != "" {
		return terminal.Paragraph(r.Unvalued)
	}
	return r.values(style, true)
}

func (r Result) head(style terminal.Style, board bool) string {
	about := r.Problem.Game.About()
	parts := []string{terminal.Paragraph(style.Bold(words.Heading(r.Problem))) + terminal.Paragraph(about.Objective)}
	if board {
		parts = append(parts, draw.Text(style, r.Problem.Root.Board()))
	}
	if r.Explained {
		parts = append(parts, explanationText(style, about, r.Problem.Root.Board(), explain.Of(r.Problem.Root)))
	}
	return strings.Join(parts, "\n")
}

func (r Result) values(style terminal.Style, costs bool) string {
	about := r.Problem.Game.About()
	var parts []string
	if len(r.Analysis.Moves) > 0 {
		parts = append(parts, MovesText(style, about, r.ranked(), costs))
	}
	summary := terminal.Paragraph(style.Bold(r.answer()))
	if r.Problem.Root.Kind() == game.Chance && !about.Scored {
		summary += terminal.Paragraph("Exactly: " + words.Exactly(about, r.Analysis.Value) + ".")
	}
	if r.ValueOnly {
		summary += terminal.Paragraph("The other moves are no better, and some may be as good: " +
			"without --value-only, each gets its value.")
	}
	if len(r.Line) > 0 {
		summary += terminal.Paragraph("The line, against the longest defence: " + strings.Join(lineNames(r.Line), " "))
	}
	if about.OwnReading != "" {
		summary += terminal.Paragraph(about.OwnReading)
	}
	return strings.Join(append(parts, summary+terminal.Paragraph(style.Faint(effort(r.Stats)))), "\n")
}

func (r Result) verdict() string {
	about := r.Problem.Game.About()
	if r.Problem.Root.Kind() == game.End {
		return words.Ending(about, r.Analysis.Value)
	}
	return words.Verdict(about, r.Analysis.Value)
}

// answer is the result in one sentence.
func (r Result) answer() string {
	if r.Problem.Root.Kind() == game.End {
		return "The game is over: " + r.verdict() + "."
	}
	return "With best play: " + r.verdict() + "."
}

// effort says what a run cost.
func effort(s solves.Stats) string {
	if s.Nodes == 0 && s.TasksResumed > 0 && s.TasksResumed >= s.Tasks {
		return "Answered from the store."
	}
	text := words.Count(s.Nodes, "node") + " in " + words.Duration(s.Seconds)
	if s.Nodes > 0 && s.Seconds > 0 {
		text += ", " + words.Large(float64(s.Nodes)/s.Seconds) + " nodes/s"
	}
	if s.Tasks > 0 {
		text += ", " + words.Count(s.Tasks, "task")
	}
	if s.TasksResumed > 0 {
		text += fmt.Sprintf(" (%d resumed)", s.TasksResumed)
	}
	if len(s.Workers) > 1 {
		text += ", " + words.Count(len(s.Workers), "worker")
	}
	if s.EarlierNodes > 0 {
		text += fmt.Sprintf(". With the earlier runs, %s in %s",
			words.Count(s.EarlierNodes+s.Nodes, "node"), words.Duration(s.EarlierSeconds+s.Seconds))
	}
	return text + "."
}
