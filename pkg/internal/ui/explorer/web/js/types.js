// The API's types are described in full by api/v1/openapi.yaml.

/** @typedef {0 | 1} Player */
/** @typedef {"solid" | "locked" | "half" | "entangled" | "cancelled" | "cycle"} MarkStyle */
/** @typedef {{player: Player, text: string, style: MarkStyle, worlds?: number}} Mark */
/** @typedef {{name: string, marks?: Mark[]}} Cell */
/** @typedef {{from: number, to: number, player: Player, style: MarkStyle}} Link */
/** @typedef {{decimal: number, exact: string, percent: string}} Chance */
/** @typedef {"win" | "draw" | "loss"} Part */
/** @typedef {Record<Part, number> & Record<"exact" | "percent", Record<Part, string>>} Odds */
/** @typedef {{score: number, exact: {score: string}}} Score */
/** @typedef {(Odds | Score) & {summary: string, brief?: string}} Value */
/** @typedef {{name: string, usage: string, default: string, choices?: string[]}} Option */
/** @typedef {{name: string, summary: string, options: Option[]}} Family */
/** @typedef {{games: Family[], looks: Record<string, Look>, home: {game: string, options: Record<string, string>, position: string}}} Catalogue */
/** @typedef {{id: string, name: string, help: string, example: string, unordered?: boolean, own_reading?: string}} MoveKind */

/**
 * @typedef {object} Look
 * @property {"tiles" | "chequered" | "shelves"} grid
 * @property {"letters" | "dice" | "numbered" | "chessmen" | "stones"} marks
 * @property {string} [idea]
 * @property {{style: MarkStyle, text: string, meaning: string}[]} [key]
 * @property {string} [pick]
 */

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
 * @property {string} [ending]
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

/** @typedef {import("./session.js").Session} Actions What the views can do. */

/**
 * Draws one part of the page.
 * @typedef {(scene: Scene, actions: Actions) => import("./dom.js").Child[]} View
 */

export {};
