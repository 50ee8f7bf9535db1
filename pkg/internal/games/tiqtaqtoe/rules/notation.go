package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/grid"
)

const (
	resultPrefix = "@"
	foundPrefix  = "found:"
	startPrefix  = "start:"
)

const squarePattern = `(\d+|[tb][lmr]|m[lr]|c)`

var (
	// The lazy ?? reads "c-5" as the centre and 5, and "cc-5" as a cancel.
	// TM+BR for 2-9 and TM→BL for e2-7 are the notation of the published analysis.
	turnText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([ec])??` + squarePattern + `(?:([-+→])` + squarePattern + `)?$`)
	})
	choiceText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(standard|rotated|s|r)(?::?` + squarePattern + `)?$`)
	})
)

// Play is as game.Position describes.
func (p *Position) Play(text string) (game.Move, error) {
	text = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "–", "-")
	if strings.HasPrefix(text, startPrefix) {
		return p.playStart(text)
	}
	switch {
	case p.Stage == Over:
		return game.Move{}, fmt.Errorf("the game is over (%s)", verdictWords[p.verdict()])
	case p.Stage == Moving:
		return p.playTurn(text)
	case p.Stage == Choosing && !strings.HasPrefix(text, resultPrefix):
		return p.playChoice(text)
	default:
		return p.playOutcome(text)
	}
}

func (p *Position) playStart(text string) (game.Move, error) {
	if !p.fresh {
		return game.Move{}, errors.New("a starting board must come first")
	}
	board, turn, err := p.rules.ReadStart(text)
	if err != nil {
		return game.Move{}, err
	}
	return game.Move{
		Name: p.rules.StartName(board, turn), Label: "start from a locked board",
		Kind: KindOutcome, Next: p.rules.observed(board, turn),
	}, nil
}

func (p *Position) playTurn(text string) (game.Move, error) {
	if strings.HasPrefix(text, resultPrefix) || strings.HasPrefix(text, foundPrefix) {
		return game.Move{}, fmt.Errorf("there is no observation while square %v is open", p.Open().First())
	}
	m := turnText().FindStringSubmatch(text)
	if m == nil || m[1] != "" && m[4] == "" {
		return game.Move{}, errors.New("a move is a square (5), two squares (1-5), " +
			"or e or c with a target and an open square (e2-7)")
	}
	a, err := p.rules.parseSquare(m[2])
	b := a
	if err == nil && m[4] != "" {
		if b, err = p.rules.parseSquare(m[4]); err == nil && a == b {
			err = errors.New("its two squares must differ")
		}
	}
	if err != nil {
		return game.Move{}, err
	}
	if m[1] != "" || m[3] == "→" {
		return p.playTouch(m[1] == "c", a, b)
	}
	for _, s := range [...]Square{a, b} {
		if !p.Open().Has(s) {
			return game.Move{}, fmt.Errorf("square %v is not open", s)
		}
	}
	return p.place(min(a, b), max(a, b)), nil
}

func (p *Position) playTouch(cancel bool, target, open Square) (game.Move, error) {
	touch, level, verb := Entangled, EntangleLevel, "entangling"
	if cancel {
		touch, level, verb = Cancelled, CancelLevel, "cancelling"
	}
	targets := p.Targets(p.Turn.Other())
	if targets.Has(open) && p.Open().Has(target) { // Only one order makes sense.
		target, open = open, target
	}
	var err error
	switch {
	case p.rules.Level < level:
		err = fmt.Errorf("%s needs --level %d or higher", verb, level)
	case p.Open().Has(target):
		err = fmt.Errorf("square %v is open, and a target must hold the opponent's die", target)
	case p.Known.Taken().Has(target):
		err = fmt.Errorf("square %v is locked", target)
	case p.Targets(p.Turn).Has(target):
		err = fmt.Errorf("square %v holds %s's own die", target, PlayerNames[p.Turn])
	case !targets.Has(target):
		err = fmt.Errorf("square %v has already taken part in an entangling or cancelling move", target)
	case !p.Open().Has(open):
		err = fmt.Errorf("square %v is not open", open)
	default:
		return p.touch(touch, target, open), nil
	}
	return game.Move{}, err
}

func (p *Position) playChoice(text string) (game.Move, error) {
	m := choiceText().FindStringSubmatch(text)
	if m == nil || (m[2] != "") != p.rules.ReadsOneByOne() {
		return game.Move{}, errors.New(p.status())
	}
	mode := Standard
	if m[1][0] == 'r' {
		mode = Rotated
	}
	if m[2] == "" {
		return p.choose(mode, 0), nil
	}
	s, err := p.rules.parseSquare(m[2])
	if err != nil {
		return game.Move{}, err
	}
	item := slices.IndexFunc(p.Items, func(it Item) bool { return it.Squares().Has(s) })
	if item < 0 {
		return game.Move{}, fmt.Errorf("square %v holds nothing unread", s)
	}
	return p.choose(mode, item), nil
}

// playOutcome takes one of the listed outcomes, or the board that the whole
// observation ends with.
func (p *Position) playOutcome(text string) (game.Move, error) {
	outcomes, err := p.Moves()
	if err != nil {
		return game.Move{}, err
	}
	for _, name := range []string{text, p.rules.withFinalDots(text)} {
		if i := slices.IndexFunc(outcomes, func(m game.Move) bool { return m.Name == name }); i >= 0 {
			return outcomes[i], nil
		}
	}
	rows, isResult := strings.CutPrefix(text, resultPrefix)
	switch {
	case strings.HasPrefix(text, foundPrefix) && p.Stage == Observing && p.rules.Level >= RotateLevel:
		return game.Move{}, errors.New("the pieces cannot be found like that")
	case !isResult:
		return game.Move{}, errors.New("the board is being observed, so the result of that comes next")
	case p.Stage == Reading && p.rules.ReadsOneByOne() && len(rows) == 1:
		return game.Move{}, fmt.Errorf("square %v cannot show that in the %v mode", p.Items[p.chosen].At, p.mode)
	}
	board, err := p.rules.parseBoard(p.rules.withFinalDots(rows))
	if err != nil {
		return game.Move{}, err
	}
	if !p.canEndIn(board) {
		return game.Move{}, errors.New("the observation cannot give that board")
	}
	return p.result(board), nil
}

// withFinalDots fills up the last row of a board. Chat programs take the dots
// that end a link for the end of a sentence.
func (r *Rules) withFinalDots(text string) string {
	text = strings.TrimRight(text, ".")
	lastRow := text[strings.LastIndexAny(text, "/@:")+1:]
	return text + strings.Repeat(".", max(r.Cols-len(lastRow), 0))
}

func (r *Rules) parseSquare(text string) (Square, error) {
	n, err := strconv.Atoi(text)
	if named := slices.Index(grid.Words, text); named >= 0 {
		if r.Rows != 3 || r.Cols != 3 {
			return 0, fmt.Errorf("squares have names only on 3x3; use 1 to %d", r.All.Count())
		}
		return Square(named), nil
	}
	if err != nil || n < 1 || n > r.All.Count() {
		return 0, fmt.Errorf("there is no square %s; they go from 1 to %d", text, r.All.Count())
	}
	return Square(n - 1), nil
}

func (r *Rules) parseBoard(text string) (board Marks, err error) {
	rows := strings.Split(text, "/")
	misshapen := func(row string) bool { return len(row) != r.Cols || strings.Trim(row, "xo.") != "" }
	if len(rows) != r.Rows || slices.ContainsFunc(rows, misshapen) {
		return board, fmt.Errorf("a board is %d rows of %d from x, o and a dot, with / between rows", r.Rows, r.Cols)
	}
	for s, letter := range strings.Join(rows, "") {
		if player := strings.IndexRune("xo", letter); player >= 0 {
			board[player] |= Square(s).Set()
		}
	}
	return board, nil
}

// boardText writes marks and unread items row by row.
func (r *Rules) boardText(board Marks, items []Item) string {
	letters := make([]byte, 0, MaxSquares)
	for range r.All.Each() {
		letters = append(letters, '.')
	}
	for player, set := range board {
		for s := range set.Each() {
			letters[s] = "xo"[player]
		}
	}
	for _, it := range items {
		letter := [...]byte{Definite: "xo"[it.Likely], FullyCancelled: 'c', HalfCancelled: 'h', Pair: 'p'}[it.Kind]
		letters[it.At], letters[it.Other] = letter, letter
	}
	text := make([]byte, 0, 2*MaxSquares)
	for row := range slices.Chunk(letters, r.Cols) {
		text = append(append(text, row...), '/')
	}
	return string(text[:len(text)-1])
}
