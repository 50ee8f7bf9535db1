// The API's types are described in full by api/v1/openapi.yaml.

/** @import {Picker} from "./picker.js" */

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
/** @typedef {{name: string, title: string, summary: string, options: Option[]}} Family */
/** @typedef {{games: Family[], looks: Record<string, Look>, samples: Record<string, string[]>, home: {game: string, options: Record<string, string>, position: string}}} Catalogue */
/** @typedef {{id: string, name: string, help: string, example: string, click?: string, any_square?: boolean, unordered?: boolean, own_reading?: string}} MoveKind */
/** @typedef {{reason: string, message: string, command?: string, cost?: string, out_of_reach?: boolean, options?: Record<string, string>}} Unsolved */
/** @typedef {{x: number, o: number, squares?: number[], exact: Record<"x" | "o", string>, percent: Record<"x" | "o", string>}} MarkOdds */
/** @typedef {{parts: {name: string, state: string}[], squares: MarkOdds[], lines: MarkOdds[]}} Reading */
/** @typedef {{move: string, cause: "choice" | "luck" | "setup", mover?: Player, words?: string, better?: string, better_words?: string, guess?: boolean, effect?: string}} Turn */
/** @typedef {Record<"start" | "own" | "other" | "luck" | "end", string> & {from: number}} Account */
/** @typedef {{choices: number, mistakes: number, unvalued: number, account?: Account}} Performance */
/** @typedef {{horizon?: number, values: (Value | null)[], turns: Turn[], players: Performance[], moral?: string, worst?: number}} Review */
/** @typedef {{message: string, retry: () => void}} Failure */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} usage
 * @property {string} default
 * @property {string[]} [choices]
 * @property {string} [title]
 * @property {{value: string, title: string}[]} [named]
 * @property {Record<string, string[]>} [needs]
 * @property {boolean} [rare]
 * @property {boolean} [sets_up]
 */

/**
 * @typedef {object} Look
 * @property {"tiles" | "chequered" | "shelves"} grid
 * @property {"letters" | "dice" | "numbered" | "chessmen" | "stones"} marks
 * @property {string} [idea]
 * @property {{style: MarkStyle, text: string, meaning: string}[]} [key]
 * @property {string} [pick]
 * @property {Record<string, string>} [pieces]
 */

/**
 * @typedef {object} Board
 * @property {string} style
 * @property {number} rows
 * @property {number} cols
 * @property {Cell[]} cells
 * @property {string} svg
 * @property {Link[]} [wins]
 * @property {string} status
 * @property {string[]} [notes]
 * @property {number} [world_count]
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
 * @property {{move: string, mover?: Player, squares?: number[]}[]} played
 * @property {"decision" | "chance" | "end"} kind
 * @property {Player} [mover]
 * @property {Board} board
 * @property {Value} [value]
 * @property {string} [verdict]
 * @property {boolean} [confirmed]
 * @property {string} [ranked_by]
 * @property {boolean} [perfect]
 * @property {boolean} [limited]
 * @property {Reading & {rotated?: Reading, note: string}} explain
 * @property {Record<"win" | "draw" | "loss" | "goes_on", Chance>} [endings]
 * @property {Unsolved} [unsolved]
 * @property {Move[]} moves
 */

/**
 * Everything that the page's URL holds.
 * @typedef {object} Address
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {string[]} moves
 * @property {string[]} ahead Moves that were stepped back over.
 * @property {Player | null} solver The side that the computer plays.
 * @property {boolean} gentle Whether it plays gently.
 * @property {boolean} hints Whether values are shown.
 * @property {boolean} review
 * @property {"" | "standard" | "rotated"} explain The mode whose odds are shown, if any.
 */

/**
 * A page of worlds.
 * @typedef {object} Worlds
 * @property {string} keeping The collapse that is being previewed, if any.
 * @property {number} skip
 * @property {number} page_size
 * @property {Board} board All of the worlds together.
 * @property {Board[]} worlds
 */

/**
 * All that the page shows.
 * @typedef {object} State
 * @property {Address} address That of the position.
 * @property {Address} asked The same, or the one that is on its way.
 * @property {Position | null} position Null until an address has opened.
 * @property {Picker} picker
 * @property {import("./picker.js").Pick | null} refused The last pick, if it fitted no move.
 * @property {{review?: Failure, worlds?: Failure}} failed The parts that could not be fetched.
 * @property {Worlds | null} worlds
 * @property {Review | null} review
 * @property {Record<string, string>} draft Settings that have been entered and are not yet in force.
 * @property {boolean} allRules Whether the rare settings are unfolded.
 * @property {string} typed A move that is being typed.
 * @property {{text: string, back: Address} | null} notice What became of the moves, and the way back.
 * @property {string} error
 * @property {boolean} busy Something is on its way.
 * @property {boolean} searching Values are.
 * @property {boolean} reordered They have just arrived, and have changed the order of the moves.
 * @property {string} progress How their search is going, if that is known.
 * @property {boolean} thinking The computer's move is, or the one outcome that can happen.
 * @property {boolean} guessed The computer has guessed in this game.
 */

/** @typedef {State & {position: Position}} Scene */
/** @typedef {import("./session.js").Session} Actions What the views can do. */
/** @typedef {object | string | false | null | undefined} Drawn What Preact can draw. */
/** @typedef {(scene: Scene, actions: Actions) => Drawn[]} View Draws one part of the page. */

export {};
