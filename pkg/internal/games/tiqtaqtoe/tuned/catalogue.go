package tuned

import (
	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games/tiqtaqtoe/rules"
)

// piece is a rules.Piece with all that the search asks of it worked out.
type piece struct {
	// found has what the search reads most, in one cache line.
	found foundAt
	codes codes
	// source is one of the pieces that have its code.
	source  rules.Piece
	targets rules.Squares
	marks   int16
	scale   scale
	// touched is indexed by the target's rank, the touch less 1, and the open square.
	touched *[2][2][rules.MaxSquares]*piece
	// spread is how it turns out at Level 3, and places where it is found above that.
	spread spread
	places []place
}

// place is a rules.Place.
type place struct {
	weight number
	// The second of its items may be nil.
	items [2]*item
}

// maxPlaces is those of a superposition with one half entangled and the other cancelled.
const maxPlaces = 5

// foundAt is the codes and the chances of a piece's places.
type foundAt struct {
	chances []float64
	codes   [maxPlaces]uint64
}

// item is a rules.Item. Its two showings are the likely one, then the other.
type item struct {
	// code is its share of a finding's key, and shown what reading it adds to that.
	code  uint64
	shown [2]uint64
	// favoured is the chance of the likely showing when each player reads it for their own mark.
	favoured [2]float64
	// likely is that chance in each mode.
	likely [2]float64
	marks  [2]rules.Marks
	index  [2]int32
	*itemOdds
	spreads [2]spread // By mode.
	// images are the item under each symmetry.
	images [rules.MaxSymmetries]*item
	views  views
}

// itemOdds are a kind of item's chances over one denominator.
type itemOdds struct {
	denominator int64
	// weights is indexed by mode and showing.
	weights [2][2]number
	// leaning is the mode in which the likely showing is more likely.
	leaning rules.Mode
}

// shape is what a piece's odds depend on.
type shape struct {
	split   bool
	touches [2]rules.Touch
}

type shapeOdds struct {
	weights []number
	scale   scale
	// chances are those of the places.
	chances []float64
}

// catalogue holds every piece and item that the rules allow. It is built once
// and then only read.
type catalogue struct {
	rules  *rules.Rules
	scales *scales
	// placed is indexed by the owner and the two squares, lower first.
	placed [2][rules.MaxSquares][rules.MaxSquares]*piece
	pieces map[rules.Code]*piece
	items  map[rules.Item]*item
	kinds  [rules.ItemKinds]itemOdds

	shapes     map[shape]shapeOdds
	footprints []footprint
}

func newCatalogue(r *rules.Rules, g algebra) *catalogue {
	c := &catalogue{
		rules: r, scales: newScales(g.ring),
		pieces: map[rules.Code]*piece{}, items: map[rules.Item]*item{}, shapes: map[shape]shapeOdds{},
	}
	for kind := range rules.ItemKind(rules.ItemKinds) {
		standard, rotated := r.Likely(kind, rules.Standard), r.Likely(kind, rules.Rotated)
		one := exact.Int(1)
		w, denominator := whole(g.ring, []exact.Number{standard, one.Sub(standard), rotated, one.Sub(rotated)})
		c.kinds[kind] = itemOdds{denominator: denominator, weights: [2][2]number{{w[0], w[1]}, {w[2], w[3]}}}
		if rotated.Cmp(standard) > 0 {
			c.kinds[kind].leaning = rules.Rotated
		}
	}
	for owner := range c.placed {
		for a := range r.All.Each() {
			for b := range (r.All &^ (a.Set() - 1)).Each() {
				c.placed[owner][a][b] = c.piece(rules.NewPiece(game.Player(owner), a, b))
			}
		}
	}
	c.scales.planRounds(c.footprints)
	return c
}

// piece finds a piece, adding it and all that can become of it while the
// catalogue is being built.
func (c *catalogue) piece(p rules.Piece) *piece {
	r := c.rules
	code := r.PieceCode(p, &r.Symmetries[0])
	if known := c.pieces[code]; known != nil {
		return known
	}
	codeIn := func(view *rules.Symmetry) rules.Code { return r.PieceCode(p, view) }
	entry := &piece{source: p, codes: newCodes(r.Symmetries, codeIn)}
	c.pieces[code] = entry
	if r.Level >= rules.CancelLevel {
		c.addOdds(entry, p)
	}
	if len(r.Touches()) == 0 || p.Targets() == 0 {
		return entry
	}
	entry.targets, entry.touched = p.Targets(), new([2][2][rules.MaxSquares]*piece)
	for target := range entry.targets.Each() {
		for _, touch := range r.Touches() {
			for open := range (r.All &^ p.Squares()).Each() {
				*entry.after(touch, target, open) = c.piece(p.Touched(touch, target, open))
			}
		}
	}
	return entry
}

func (p *piece) after(touch rules.Touch, target, open rules.Square) **piece {
	rank := 0
	if target != p.targets.First() {
		rank = 1
	}
	return &p.touched[rank][(touch-1)&1][open%rules.MaxSquares]
}

// addOdds fills in how the piece is observed. Exact arithmetic is slow, so the
// weights are worked out once for each shape.
func (c *catalogue) addOdds(entry *piece, p rules.Piece) {
	places := c.rules.Places(p)
	for _, it := range places[0].Items {
		entry.marks += int16(it.Squares().Count())
	}
	key := shape{p.Split, [2]rules.Touch{p.Half[0].Touch, p.Half[1].Touch}}
	odds, known := c.shapes[key]
	var chances []exact.Number
	var offsets []int32
	for _, found := range places {
		items := make([]*item, len(found.Items))
		for i, it := range found.Items {
			items[i] = c.item(it)
		}
		var unit exact.Number // The chance of one unit of the items' weights.
		if !known {
			unit = found.Chance()
			for _, it := range items {
				unit = unit.Div(exact.Int(it.denominator))
			}
		}
		if c.rules.Level >= rules.RotateLevel {
			entry.addPlace(items)
			chances = append(chances, unit)
			continue
		}
		c.eachStandardReading(items, 0, number{a: 1}, func(offset int32, weight number) {
			if offsets = append(offsets, offset); !known {
				chances = append(chances, unit.Mul(c.scales.toExact(weight)))
			}
		})
	}
	if !known {
		weights, denominator := whole(c.scales.ring, chances)
		odds = shapeOdds{weights: weights, scale: c.scales.of(denominator)}
		for _, found := range places {
			odds.chances = append(odds.chances, found.Chance().Float())
		}
		c.shapes[key] = odds
		c.footprints = append(c.footprints, footprint{p.Squares().Count(), int(entry.marks), odds.scale})
	}
	entry.scale, entry.spread = odds.scale, newSpread(c.scales.ring, offsets, odds.weights)
	for i := range entry.places {
		entry.places[i].weight = odds.weights[i]
	}
	entry.found.chances = odds.chances
}

func (p *piece) addPlace(items []*item) {
	var added place
	for i, it := range items {
		added.items[i] = it
		p.found.codes[len(p.places)] += it.code
	}
	p.places = append(p.places, added)
}

// renumbered returns a piece on other squares.
func (c *catalogue) renumbered(p *piece, numbers *rules.Symmetry) *piece {
	return c.pieces[c.rules.PieceCode(p.source, numbers)]
}

func (c *catalogue) eachStandardReading(items []*item, offset int32, weight number, visit func(int32, number)) {
	if len(items) == 0 {
		visit(offset, weight)
		return
	}
	for showing, w := range items[0].weights[rules.Standard] {
		if w != (number{}) {
			c.eachStandardReading(items[1:], offset+items[0].index[showing], c.scales.times(weight, w), visit)
		}
	}
}

func (c *catalogue) item(it rules.Item) *item {
	if known := c.items[it]; known != nil {
		return known
	}
	entry := &item{code: itemCode(c.rules, it), itemOdds: &c.kinds[it.Kind]}
	c.items[it] = entry
	for showing, mark := range [...]game.Player{it.Likely, it.Likely.Other()} {
		marks := it.Showing(mark)
		entry.marks[showing] = marks
		entry.index[showing] = boardIndex(marks)
		entry.shown[showing] = readCode(marks) - entry.code
	}
	for mode, weights := range entry.weights {
		entry.spreads[mode] = newSpread(c.scales.ring, entry.index[:], weights[:])
		entry.likely[mode] = c.scales.float(weights[0]) / float64(entry.denominator)
	}
	entry.favoured[it.Likely] = entry.likely[entry.leaning]
	entry.favoured[it.Likely.Other()] = entry.likely[entry.leaning^1]
	for i := range entry.images {
		image := c.item(it.Through(&c.rules.Symmetries[i%len(c.rules.Symmetries)]))
		entry.images[i], entry.views[i] = image, uint64(image.marks[0].Taken())<<filledShift|image.code<<viewBits
	}
	return entry
}

func (c *catalogue) marksCodes(marks rules.Marks) codes {
	return newCodes(c.rules.Symmetries, func(view *rules.Symmetry) rules.Code { return rules.MarksCode(marks, view) })
}
