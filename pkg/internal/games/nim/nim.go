// Package nim is nim as a base game: whoever takes the last object wins.
package nim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/look"
	"github.com/tiqtaq/tiqtaq/pkg/quantum"
)

const (
	maxHeaps = 8
	maxHeap  = 15
	// A move is its heap above takeBits bits for how many it takes.
	takeBits = 4
	// Past maxSymmetries, more cost each key more than they save.
	maxSymmetries = 23
)

// Family is --game quantum-nim.
func Family() game.Family {
	return quantum.Family("quantum-nim", "Nim, quantumified", []game.Option{
		{Name: "heaps", Usage: "the `sizes` of the heaps", Default: "1,2,3", Title: "Heaps", SetsUp: true},
	}, open)
}

type state struct {
	heaps [maxHeaps]uint8
	last  game.Player // Who took last.
}

type nim struct{ sizes []uint8 }

func open(options map[string]string) (quantum.Base[state], error) {
	text := options["heaps"]
	var n nim
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for _, word := range strings.FieldsFunc(text, isSeparator) {
		size, err := strconv.Atoi(word)
		if err != nil || size < 1 || size > maxHeap {
			return nil, fmt.Errorf("--heaps: heap %d, %.20q, is not a whole number from 1 to %d", len(n.sizes)+1, word, maxHeap)
		}
		n.sizes = append(n.sizes, uint8(size))
	}
	if len(n.sizes) < 1 || len(n.sizes) > maxHeaps {
		return nil, fmt.Errorf("--heaps lists %d heaps: give 1 to %d, as in 1,2,3", len(n.sizes), maxHeaps)
	}
	options["heaps"] = n.list(",")
	return n, nil
}

func (n nim) list(separator string) string {
	var words []string
	for _, size := range n.sizes {
		words = append(words, strconv.Itoa(int(size)))
	}
	return strings.Join(words, separator)
}

func (n nim) About() quantum.About {
	return quantum.About{
		Title:        "nim " + n.list(", "),
		Players:      [2]string{"Player 1", "Player 2"},
		Help:         "b2 takes two objects from heap b, and whoever takes the last object wins that world.",
		RulesVersion: 1,
	}
}

func (n nim) Start() (s state) {
	copy(s.heaps[:], n.sizes)
	return s
}

func (n nim) AppendMoves(moves []quantum.Move, s state, _ game.Player) []quantum.Move {
	for heap, size := range s.heaps[:len(n.sizes)] {
		for take := 1; take <= int(size); take++ {
			moves = append(moves, quantum.Move(heap<<takeBits|take))
		}
	}
	return moves
}

func split(m quantum.Move) (heap, take int) { return int(m >> takeBits), int(m & maxHeap) }

func (nim) Play(s state, p game.Player, m quantum.Move) state {
	heap, take := split(m)
	s.heaps[heap] -= uint8(take)
	s.last = p
	return s
}

func (nim) Result(s state) quantum.Result {
	if s.heaps != [maxHeaps]uint8{} {
		return quantum.Unfinished
	}
	return quantum.WinFor(s.last)
}

func (n nim) AppendKey(key []byte, s state) []byte {
	for heap := 0; heap < len(n.sizes); heap += 2 {
		key = append(key, s.heaps[heap]<<takeBits|s.heaps[heap+1])
	}
	return key
}

// Symmetries rearrange heaps that start equal.
func (n nim) Symmetries() (symmetries []func(state) state) {
	var arrange func(order []int)
	arrange = func(order []int) {
		if len(order) == len(n.sizes) && !slices.IsSorted(order) {
			symmetries = append(symmetries, func(s state) state {
				moved := s
				for to, from := range order {
					moved.heaps[to] = s.heaps[from]
				}
				return moved
			})
		}
		for heap, size := range n.sizes {
			if len(symmetries) < maxSymmetries && !slices.Contains(order, heap) && size == n.sizes[len(order)] {
				arrange(append(slices.Clone(order), heap))
			}
		}
	}
	arrange(nil)
	return symmetries
}

func moveName(heap, take int) string { return string(rune('a'+heap)) + strconv.Itoa(take) }

// Notation has a move click the heap's object with its number.
func (n nim) Notation(m quantum.Move) quantum.Notation {
	heap, take := split(m)
	return quantum.Notation{Name: moveName(heap, take), Squares: []int{heap*int(slices.Max(n.sizes)) + take - 1}}
}

var boardStyle = look.Define("heaps", look.Look{
	Grid: look.Shelves, Marks: look.Stones, CellWidth: 4, Pick: "b2 to take two from heap b, and so on",
	Idea: "Take stones from one heap: whoever takes the last stone wins.",
})

// Board has a row for each heap.
func (n nim) Board(s state) game.Board {
	b := game.Board{Style: boardStyle, Rows: len(n.sizes), Cols: int(slices.Max(n.sizes))}
	for heap := range b.Rows {
		for object := 1; object <= b.Cols; object++ {
			cell := game.Cell{Name: moveName(heap, object)}
			if object <= int(s.heaps[heap]) {
				cell.Marks = []game.Mark{{Text: "●", Style: game.Solid}}
			}
			b.Cells = append(b.Cells, cell)
		}
	}
	return b
}
