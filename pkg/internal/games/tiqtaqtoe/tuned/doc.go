// Package tuned is the fast solver of TiqTaqToe. Package search defines its terms
// and shows why its pruning is sound; docs/results.md says why it is exact.
//
// A round is the moves up to an observation, and has no chance in it. So the
// search is alpha-beta within one round (negamax.go), and a leaf is a weighted
// sum over the boards that can be observed. Each such board is a round start,
// whose value is that of the next round (starts.go).
//
// Round starts that leave the same lines to be made are twins, and share one search
// (prospects.go, twins.go). Those of one size are a layer, which can be solved apart (layers.go).
//
// At Levels 1 and 2 the boards that a position may turn out to be, its worlds,
// are equally likely and are kept as a list (worlds.go, coins.go, endgame.go).
// From Level 3 on, the sum is made from the pieces (catalogue.go, weighted.go), and each
// later round has small tables of its own (room.go). From Level 4 on, the pieces are located
// and players choose how to read them (findings.go, reading.go). Under a zero-sum
// objective, most leaves need only a bound in floating point (glance.go).
//
// A value is a pair of whole numbers over its round's common denominator, its
// scale (value.go, number.go, scale.go).
package tuned
