package plan

import (
	"slices"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// class is a position up to symmetry and order of moves. Every node with its key shares it.
type class struct {
	knowledge
	key string
	// moves is one way to get here. It is set once there is a fact or a task.
	moves []string
	split bool
	// whole says that it cannot be split.
	whole bool
	task  *task
	// nodes are the paths to it that are being worked on.
	nodes []*node
	// resumeOn is the worker that was searching it, for resumeAge, when its task was cancelled.
	resumeOn  *worker
	resumeAge time.Duration
}

// touch has the next survey look again at every path to the class.
func (e *class) touch() {
	for _, n := range e.nodes {
		for above := n.parent; above != nil; above = above.parent {
			above.underived, above.unsurveyed = true, true
		}
	}
}

// node is a position as reached by one path. Only the paths being worked on have nodes.
type node struct {
	*class
	parent *node
	move   game.Move // Its Next is the position.
	size   float64
	depth  int
	// seen is the version of the class that the parent last took into account.
	seen int
	// Exact comparisons are slow, so the latest answers of meets are kept.
	answers [3]answer
	// rank orders it among its siblings, and chosen is the latest choice of a task that had it for an ancestor.
	rank, chosen int
	// fork is nil unless the node is split and its value is still wanted.
	*fork
}

// answer is whether one version of a class meets a goal.
type answer struct {
	goal    game.Goal
	version int
	met     bool
}

// fork is the moves of a split node.
type fork struct {
	children []*node
	// open are the children that may still change the value, in the order of search.
	open []*node
	// best is the best exact child of a Decision. A child is ruled out once the
	// opponent's floor there reaches refutation.
	best       *node
	refutation *game.Value
	// underived and unsurveyed say that something below has changed since gather, and since visitChildren.
	underived, unsurveyed bool
	// surveyed is what was wanted of it then, and waiting the candidates among its children, in the order of search.
	surveyed candidate
	waiting  []candidate
	// offered says that it is in Plan.offers.
	offered bool
	// passed is the latest answer of childGoals.
	asked  question
	passed goals
	// odds is set for a Chance.
	odds odds
}

func (n *node) meets(g game.Game, goal game.Goal) bool {
	if n.version == 0 {
		return false
	}
	for i := range n.answers {
		if a := &n.answers[i]; a.version == n.version && a.goal == goal {
			return a.met
		}
	}
	n.answers = [3]answer{{goal, n.version, n.class.meets(g, goal)}, n.answers[0], n.answers[1]}
	return n.answers[0].met
}

func (n *node) position() game.Position { return n.move.Next }

func (n *node) path() []string {
	moves := make([]string, n.depth)
	for ; n.parent != nil; n = n.parent {
		moves[n.depth-1] = n.move.Name
	}
	return moves
}

// locate makes sure that n's class can be named in a fact or an error.
func (n *node) locate() {
	if n.moves == nil {
		n.moves = n.path()
	}
}

// table holds the classes, and derives the values of split nodes from them.
type table struct {
	game    game.Game
	about   game.About
	classes map[string]*class
	// valueOnly lets the moves of the root be ruled out like any others.
	valueOnly bool
	// err is the first conflict. After one, nothing is to be trusted.
	err error
	// disputed has its two sides until they are recorded. One may have been derived,
	// and a resume that lacked it would trust the other.
	disputed []Fact
}

func newTable(g game.Game, valueOnly bool) table {
	return table{game: g, about: g.About(), valueOnly: valueOnly, classes: map[string]*class{}}
}

func (t *table) class(key string) *class {
	e := t.classes[key]
	if e == nil {
		e = &class{key: key}
		t.classes[key] = e
	}
	return e
}

func (t *table) learn(e *class, r game.Result) {
	before := e.version
	conflict := e.learn(t.game, r)
	if e.version != before {
		e.touch()
	}
	if conflict != nil && t.err == nil {
		conflict.Moves = e.moves
		t.err, t.disputed = conflict, []Fact{{Carried, e.moves, e.key, conflict.A}, {Carried, e.moves, e.key, conflict.B}}
	}
}

func (t *table) restore(f Fact) {
	e := t.class(f.Key)
	e.moves = f.Moves
	if f.Source == Split {
		e.split = true
	} else {
		t.learn(e, f.Result)
	}
}

func (t *table) newNode(parent *node, move game.Move) *node {
	n := &node{class: t.class(move.Next.Key()), parent: parent, move: move, size: 1}
	n.nodes = append(n.nodes, n)
	if parent != nil {
		n.depth = parent.depth + 1
	}
	if move.Next.Kind() == game.End {
		t.learn(n.class, game.Result{Value: move.Next.Outcome()})
	} else if size := move.Next.Size(); size > 1 {
		n.size = min(size, 1e30)
	}
	return n
}

// expand gives n its children, and returns them by the name of every move.
func (t *table) expand(n *node) (map[string]*node, error) {
	moves, err := game.Classes(n.position())
	if err != nil {
		return nil, err
	}
	n.locate()
	n.fork = &fork{children: make([]*node, len(moves)), underived: true, unsurveyed: true}
	named := make(map[string]*node, len(moves))
	for i, m := range moves {
		n.children[i] = t.newNode(n, m.Move)
		for _, name := range append(m.Equivalent, m.Name) {
			named[name] = n.children[i]
		}
	}
	n.open = slices.Clone(n.children)
	n.odds.least = defeats
	return named, nil
}

// needsEveryChild reports whether n's exact value takes that of each of its moves.
func (t *table) needsEveryChild(n *node) bool {
	return n.parent == nil && !t.valueOnly || n.position().Kind() == game.Chance
}

// derive brings what is known of a split node up to date with its children.
func (t *table) derive(n *node) {
	if !slices.ContainsFunc(n.open, func(c *node) bool { return c.seen != c.version }) {
		return
	}
	if n.position().Kind() == game.Chance {
		t.deriveChance(n)
	} else {
		t.deriveDecision(n)
	}
	for _, c := range n.open {
		c.seen = c.version
	}
}

func (t *table) deriveDecision(n *node) {
	g, mover := t.game, n.position().Mover()
	opponent, oldBest := mover.Other(), n.best
	for _, c := range n.open {
		if c.exact != nil && (n.best == nil || g.Compare(mover, *c.exact, *n.best.exact) > 0) {
			refutation := g.Refutation(mover, *c.exact)
			n.best, n.refutation = c, &refutation
		}
	}
	n.open = slices.DeleteFunc(n.open, func(c *node) bool {
		return c.exact != nil ||
			!t.needsEveryChild(n) && (c.seen != c.version || n.best != oldBest) && c.reaches(g, opponent, n.refutation)
	})
	if len(n.open) == 0 {
		t.learn(n.class, game.Result{Value: *n.best.exact})
		return
	}
	// The mover gets at least the best of its floors, and the opponent the worst of its own.
	contenders := slices.Clip(n.open)
	if n.best != nil {
		contenders = append(contenders, n.best)
	}
	var most *game.Value
	least := contenders[0].floor[opponent]
	if slices.ContainsFunc(contenders, func(c *node) bool { return c.floor[opponent] == nil }) {
		least = nil
	}
	for _, c := range contenders {
		if c.floor[mover] != nil && (c.seen != c.version || c == n.best) &&
			(most == nil || g.Compare(mover, *c.floor[mover], *most) > 0) {
			most = c.floor[mover]
		}
		if least != nil && !c.reaches(g, opponent, least) {
			least = c.floor[opponent]
		}
	}
	if most != nil {
		t.learn(n.class, game.Result{Value: *most, Floor: true, For: mover})
	}
	if least != nil {
		t.learn(n.class, game.Result{Value: *least, Floor: true, For: opponent})
	}
}
