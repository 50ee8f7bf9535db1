// Package search is the runtime of every tuned search: its threads, counters,
// cancelling, growing memo and spill to the store. A game adds its own moves,
// keys and entries. Package zerosum adds most of that for games without chance.
//
// # Terms
//
// A node is one visit to a position. The memo is the table, in memory, of what
// searches have proved, and an entry is what it holds for one position. The
// store (game.Store) keeps the costly entries on disk and shares them.
//
// Each player ranks values in an order of their own (game.Game's Compare). The
// mover chooses at a position, and the waiter is the other player. A floor for
// a player is a proof that they get at least some value in their order. A goal
// (game.Goal) names the floors at which a search may stop.
//
// Once the mover has secured a value by one move, another move is refuted by a
// floor for the waiter that leaves the mover nothing better (game.Game's
// Refutation). In a zero-sum game this is alpha-beta pruning.
//
// # Invariants
//
//   - An entry is true of its position whatever goal the search had. So entries
//     can be shared, and losing one costs only time.
//   - Keys are compared whole. A hash only finds the bucket.
//   - A search that is stopped stores nothing on its way out.
//   - A result is exact, or a floor that meets the goal. Threads, memory and the
//     order of moves change the count of nodes, never an exact value.
//
// # Why pruning is sound under the objective win
//
// Each player wants the most wins, and then the fewest losses. Draws serve
// neither, so the game is not zero-sum. Write a value as X's wins/draws/losses.
//
// Say that X has secured 60/10/30, and tries another move, after which O is to
// move at a position P. A reply worth 50/10/40 refutes that move. O's best reply
// gives O at least 40 wins, which leaves X at most 60; and if it leaves exactly
// 60, X loses 40 and not 30. So the refutation of 60/10/30 is 60/0/40. A reply
// worth 55/10/35 does not refute it, though X would not like it: O may have a
// better reply that is worth 62/0/38, and X likes that.
//
// A bound from two moves up needs more care. O's reply leads to a position Q,
// where X moves, and O would like to show 40 wins there. Say that X's first move
// at Q gives O a floor of 40. Alpha-beta would drop that move. Here it is only
// set aside, because X at Q plays for X's own wins:
//
//   - If every move at Q gives O 40, then O has 40 whichever X picks.
//   - If a second move is worth exactly 45/25/30, the first may be 55/5/40, which
//     X prefers, or 20/0/80, which X does not. So it is searched again, until it
//     is exact or refutes 45/25/30 by a floor of 55.
//
// The coordinator's plan follows the same two rules across tasks.
package search
