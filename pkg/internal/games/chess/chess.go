// Package chess is chess as a base game, on 3×3 to 8×8. There is no check: a
// game is won by capturing the king.
package chess

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

var colourNames = [2]string{white: "White", black: "Black"}

// Family is --game quantum-chess.
func Family() game.Family {
	return quantum.Family("quantum-chess", "Chess, quantumified, on 3×3 to 8×8", []game.Option{
		{
			Name: "fen", Usage: "the base position, as a `FEN`, start or gardner",
			Default: "start", Title: "Starting position", SetsUp: true,
			Named: []game.NamedValue{{Value: "start", Title: "The usual 8×8"}, {Value: "gardner", Title: "Gardner's 5×5"}},
		},
	}, func(options map[string]string) (quantum.Base[state], error) {
		c, err := readFEN(options["fen"])
		if err != nil {
			return nil, fmt.Errorf("--fen: %w", err)
		}
		options["fen"] = c.fen()
		return c, nil
	})
}

type chess struct {
	files, ranks int
	onBoard      squares
	first        colour // That of game.First.
	start        state
}

func (c *chess) isFull() bool { return c.files == side && c.ranks == side }

func (c *chess) About() quantum.About {
	title := "chess"
	switch fen := c.fen(); fen {
	case "start":
	case "gardner":
		title += ", Gardner's 5×5"
	default:
		title += " from " + fen
	}
	return quantum.About{
		Title:   title,
		Players: [2]string{colourNames[c.first], colourNames[c.first^1]},
		Help: "A move is its two squares, as in e2e4, e1g1 to castle or a7a8q to promote. There is no check: " +
			"capturing the king wins that world.",
		Endless:      true,
		RulesVersion: 1,
	}
}

func (c *chess) Start() state { return c.start }

func (c *chess) Result(s state) quantum.Result {
	switch s.fallen {
	case 0:
		return quantum.Unfinished
	case 1 << c.first:
		return quantum.SecondWins
	default:
		return quantum.FirstWins
	}
}

// worth is in hundredths of a pawn.
var worth = [...]int{pawn: 100, knight: 300, bishop: 300, rook: 500, queen: 900}

// Material is as quantum.Weighed describes.
func (c *chess) Material(s state) (lead int) {
	own, low, middle, high := s.piecesOf(c.first), s.planes[0], s.planes[1], s.planes[2]
	ahead := func(set squares) int { return 2*bits.OnesCount64(set&own) - bits.OnesCount64(set) }
	return worth[bishop]*ahead(low&^middle&^high) + worth[knight]*ahead(middle&^low&^high) +
		worth[queen]*ahead(low&middle) + worth[rook]*ahead(high&^low&^middle) + worth[pawn]*ahead(high&middle)
}

// AppendKey writes each file's occupied squares, then half a byte for each piece.
func (c *chess) AppendKey(key []byte, s state) []byte {
	pieces := s.occupied()
	for file := range c.files {
		key = append(key, byte(pieces>>(file*fileStep)))
	}
	for shift := 0; pieces != 0; pieces, shift = pieces&(pieces-1), shift^4 {
		if shift == 0 {
			key = append(key, 0)
		}
		key[len(key)-1] |= (byte(s.kindAt(lowest(pieces))) | byte(s.colourAt(lowest(pieces)))<<3) << shift
	}
	if c.isFull() {
		key = append(key, s.castling, s.enPassant)
	}
	return key
}

// Symmetries is the mirror that reverses the files, unless there is castling.
func (c *chess) Symmetries() []func(state) state {
	if c.start.castling != 0 {
		return nil
	}
	mirror := func(set squares) squares { return bits.ReverseBytes64(set) >> ((side - c.files) * fileStep) }
	return []func(state) state{func(s state) state {
		s.planes, s.blacks = [3]squares{mirror(s.planes[0]), mirror(s.planes[1]), mirror(s.planes[2])}, mirror(s.blacks)
		if s.enPassant != 0 {
			s.enPassant = lowest(mirror(1 << s.enPassant))
		}
		return s
	}}
}

// cell is a square's index into game.Board.Cells.
func (c *chess) cell(sq square) int { return (c.ranks-1-rankOf(sq))*c.files + fileOf(sq) }

// aliases are the spellings of long algebraic notation, such as e2-e4 and b7xa8=Q.
func aliases(from, to, promotion string) (names []string) {
	for _, between := range []string{"-", "x", "→"} {
		names = append(names, from+between+to+promotion)
	}
	if promotion != "" {
		for _, between := range []string{"", "-", "x"} {
			names = append(names, from+between+to+"="+promotion)
		}
	}
	return names
}

func (c *chess) Notation(m quantum.Move) quantum.Notation {
	from, to, promotion := splitMove(m)
	suffix := strings.Trim(letters[promotion:promotion+1], ".")
	return quantum.Notation{
		Name:    nameOf(from) + nameOf(to) + suffix,
		Aliases: aliases(nameOf(from), nameOf(to), suffix),
		Squares: []int{c.cell(from), c.cell(to)},
	}
}

// letterAt is a square's piece as a FEN writes it, or ".".
func (s *state) letterAt(sq square) string {
	letter := letters[s.kindAt(sq):][:1]
	if s.colourAt(sq) == white {
		return strings.ToUpper(letter)
	}
	return letter
}

var squareNames = func() (names [64]string) {
	for sq := range names {
		names[sq] = nameOf(square(sq))
	}
	return names
}()

var boardStyle = look.Define("chess", look.Look{
	Grid: look.Chequered, Marks: look.Chessmen, CellWidth: 3, Pick: "a piece, then where it goes",
	Idea:   "Chess without check: capture the king.",
	Pieces: map[string]string{"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"},
})

func (c *chess) Board(s state) game.Board {
	b := game.Board{Style: boardStyle, Rows: c.ranks, Cols: c.files, Cells: make([]game.Cell, c.ranks*c.files)}
	for set := c.onBoard; set != 0; set &= set - 1 {
		sq := lowest(set)
		cell := &b.Cells[c.cell(sq)]
		cell.Name = squareNames[sq]
		if s.kindAt(sq) != empty {
			cell.Marks = []game.Mark{{Player: game.Player(s.colourAt(sq) ^ c.first), Text: s.letterAt(sq), Style: game.Solid}}
		}
	}
	return b
}
