package main

import (
	"context"
	"fmt"
	"log"

	"github.com/tiqtaq/tiqtaq/pkg/solve"
)

func main() {
	g, err := solve.Open("tiqtaqtoe", map[string]string{"level": "2"})
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()

	moves, err := g.Moves(context.Background(), "1 5 2-9 e2-7")
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range moves[:2] {
		fmt.Println(m.Name, m.Value.Win, m.Value.Win.Float(), m.Best)
	}
}
