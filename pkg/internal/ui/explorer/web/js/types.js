// The API's types are described in full by api/v1/openapi.yaml.

/** @typedef {0 | 1} Player */
/** @typedef {"solid" | "locked" | "half" | "entangled" | "cancelled" | "cycle"} MarkStyle */
/** @typedef {{player: Player, text: string, style: MarkStyle, worlds?: number}} Mark */
/** @typedef {{name: string, marks?: Mark[]}} Cell */
/** @typedef {{from: number, to: number, player: Player, style: MarkStyle}} Link */
/** @typedef {{decimal: number, exact: string}} Chance */
/** @typedef {{win: number, draw: number, loss: number, exact: {win: string, draw: string, loss: string}}} Odds */
/** @typedef {{score: number, exact: {score: string}}} Score */
/** @typedef {Odds | Score} Value */
/** @typedef {{name: string, usage: string, default: string, choices?: string[]}} Option */
/** @typedef {{name: string, summary: string, options: Option[]}} Family */
/** @typedef {{games: Family[], home: {game: string, options: Record<string, string>, position: string}}} Catalogue */
/** @typedef {{id: string, name: string, help: string, example: string, unordered?: boolean, own_reading?: string}} MoveKind */

/**
 * @typedef {object} Board
 * @property {string} style
 * @property {number} rows
 * @property {number} cols
 * @property {Cell[]} cells
 * @property {Link[]} [links]
 * @property {string} status
 * @property {string[]} [notes]
 * @property {number} [world_count]
 * @property {Board[]} [worlds]
 */

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {string} [label]
 * @property {string} kind
 * @property {number[]} squares
 * @property {Chance} [chance]
 * @property {string} [same_as]
 * @property {boolean} [best]
 * @property {boolean} [ends]
 * @property {Value} [value]
 * @property {Board} [board]
 */

/**
 * @typedef {object} About
 * @property {string} title
 * @property {[string, string]} players
 * @property {string} objective
 * @property {string} [own_reading]
 * @property {boolean} scored
 * @property {number} [horizon]
 * @property {MoveKind[]} move_kinds
 */

/**
 * @typedef {object} Position
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {string} position
 * @property {About} about
 * @property {{move: string, mover?: Player}[]} played
 * @property {"decision" | "chance" | "end"} kind
 * @property {Player} [mover]
 * @property {Board} board
 * @property {Value} [value]
 * @property {string} [verdict]
 * @property {Record<"win" | "draw" | "loss" | "goes_on", Chance>} [endings]
 * @property {{reason: string, message: string, command?: string}} [unsolved]
 * @property {Move[]} moves
 */

/**
 * Everything that the page's URL holds.
 * @typedef {object} Address
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {string} moves
 * @property {Player | null} solver The side that the solver plays.
 * @property {boolean} hints Whether values are shown.
 */

/**
 * What the views draw.
 * @typedef {object} Scene
 * @property {Address} address
 * @property {Position} position
 * @property {import("./picker.js").Picker} picker
 * @property {string[]} ahead Moves that were stepped back over.
 * @property {boolean} searching Values are on their way.
 * @property {boolean} waiting The solver is about to move.
 */

/**
 * What the views can do.
 * @typedef {object} Actions
 * @property {(move: string) => void} play
 * @property {(pick: import("./picker.js").Pick) => void} pick
 * @property {() => void} letGo
 * @property {(count: number) => void} stepTo Shows the line after that many moves.
 * @property {() => void} back
 * @property {() => void} forward
 * @property {() => void} playBest
 * @property {() => void} roll
 * @property {() => void} retry
 * @property {(change: Partial<Address>) => void} change
 */

export {};
