// Package tuned is the fast solver of TiqTaqToe. Package search defines its terms
// and shows why its pruning is sound; docs/results.md says why it is exact.
//
// A round is the moves up to an observation, and has no chance in it. So the
// search is alpha-beta within one round (negamax.go), and a leaf is a weighted
// sum over the boards that can be observed. Each such board is a round start,
// whose value is that of the next round (starts.go).
//
// At Levels 1 and 2 the boards that a position may turn out to be, its worlds,
// are equally likely and are kept as a list (worlds.go, coins.go, endgame.go).
// Round starts that leave the same lines to be made share a search (prospects.go).
// From Level 3 on, the sum is made from the pieces (catalogue.go, weighted.go),
// and from Level 4 on, players choose how to read them (reading.go).
//
// A value is a pair of whole numbers over its round's common denominator, its
// scale (value.go, number.go, scale.go).
package tuned
