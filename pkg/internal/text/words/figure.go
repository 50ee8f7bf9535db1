package words

import (
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// Figure is one cell of a table of values.
type Figure struct {
	Text string
	// Exact is the number that Text rounds. It is empty where that would add nothing.
	Exact string
}

// String writes both forms: "59.38% = 19/32".
func (f Figure) String() string {
	if f.Exact == "" {
		return f.Text
	}
	return f.Text + " = " + f.Exact
}

// Chance writes a probability.
func Chance(n exact.Number) Figure {
	if n.IsZero() || n.Equal(exact.Int(1)) {
		return Figure{Text: n.Percent()}
	}
	return Figure{n.Percent(), n.String()}
}

// Figures writes v as the cells under Headings.
func Figures(about game.About, v game.Value) []Figure {
	if about.Scored {
		return []Figure{{Text: Score(v.Score)}, {Text: ShortVerdict(about, v)}}
	}
	return []Figure{Chance(v.Win), Chance(v.Draw()), Chance(v.Loss)}
}

// Headings names the columns of a table of values.
func Headings(about game.About) []string {
	if about.Scored {
		return []string{"Score", "Result"}
	}
	return []string{about.Players[game.First] + " wins", "Draw", about.Players[game.Second] + " wins"}
}
