package solve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tiqtaq/tiqtaq/pkg/solve"
)

func Example() {
	g, err := solve.Open("tiqtaqtoe", map[string]string{"level": "2"})
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()

	value, err := g.Value(context.Background(), "1 5")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("X wins", value.Win, "=", value.Win.Float())
	// Output: X wins 19/32 = 0.59375
}

func ExampleGame_Moves() {
	g, err := solve.Open("goff", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()

	moves, err := g.Moves(context.Background(), "1-9 1-3 1-3 @1 5-7 5-7")
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range moves {
		fmt.Println(m.Name, m.Value.Score, m.Best)
	}
	// Output:
	// @7 1/2 true
	// @5 1 false
}

func ExampleGame_Position() {
	g, err := solve.Open("quantum-chess", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()

	p, err := g.Position("e2e4|d2d4")
	if err != nil {
		log.Fatal(err)
	}
	moves, err := p.Moves()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Board().Status+",", "with", len(moves), "moves")
	// Output: Turn 2: Black to move, with 192 moves
}
