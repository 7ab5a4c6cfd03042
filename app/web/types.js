// The server's JSON, as app/server/openapi.json describes it. Only the type checker reads this file.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {{square: string, piece: string, was_pawn?: true}} Placed
 * @typedef {{square: string, kind: "hole" | "wall" | "duck"}} Obstacle
 * @typedef {{piece: string, count: number}} Held
 * @typedef {{
 *     version: string, url: string, local_only: boolean, max_level: number, level_ratings: number[],
 *     workshop: {max_bytes: number, max_squares: number} | null,
 *     analysis: {max_bytes: number, max_line: number, max_turns: number, collection: boolean}
 * }} Server
 * @typedef {{line: number | null, column: number | null, message: string, severity: "error" | "warning"}} Fault
 * @typedef {{
 *     name: string, value: string, choices: string[], needs: string | null, default: boolean,
 *     kind: "switch" | "number" | "word" | "piece" | "pieces" | "squares" | "pairs" | "text"
 * }} VariantKey
 * @typedef {{faults: Fault[], variant: Variant | null, keys: VariantKey[]}} CheckedDefinition
 * @typedef {{
 *     name: string, title: string, family: string, description: string, files: number, ranks: number
 * }} VariantSummary
 * @typedef {{
 *     chequered: boolean, svg: string, latin_svg: string, top: string[], right: string[], bottom: string[]
 * }} BoardView
 * @typedef {{piece: string, square: string} &
 *     Record<"enemies" | "moves" | "captures" | "first_moves" | "blocked", string[]>} MoveDiagram
 * @typedef {{square: string, moves: boolean, captures: boolean, hop_moves: boolean, hop_captures: boolean}} Reach
 * @typedef {{name: string, level: number | null, invitation: "open" | "taken" | null}} Player
 * @typedef {{pgn_control: string, white: number, black: number, running: Side | null, flag_in: number | null}} Clock
 * @typedef {{id: number, event: string, side: Side | null}} GameEvent
 * @typedef {{revision: number, move: Move, turn: TurnNames, idea: string, purpose: string | null}} Hint
 * @typedef {Partial<Record<Side, string>>} Tokens
 * @typedef {Position & {revision: number}} GamePosition
 * @typedef {Position & {warnings: string[]}} CheckedPosition
 * @typedef {CheckedPosition & {played: TurnNames | null, result: string, termination: string | null}} LinePosition
 * @typedef {Game & {tokens: Record<Side, string | null>}} CreatedGame
 */

/**
 * @typedef {{uci: string, san: string, traditional?: string}} TurnNames
 * @typedef {TurnNames & {move: Move}} LineTurn
 * @typedef {{score: string, chances: number, purpose: string | null, idea?: string, turns: LineTurn[]}} Line
 * @typedef {{
 *     side: Side, grade: "sound" | "inaccuracy" | "mistake" | "blunder", noteworthy: boolean, reason: string | null,
 *     sentence: string | null, played_line: Line, best_line: Line
 * }} Verdict
 * @typedef {Record<"accuracy" | "moves" | "inaccuracies" | "mistakes" | "blunders", number>} ReportCard
 * @typedef {{ply: number, verdict: Verdict | null, sides: Record<Side, ReportCard | null>}} ReviewResult
 * @typedef {{judgement: "best" | "as_good" | "wrong", sentence: string | null, line: Line}} Judgement
 * @typedef {Record<"games" | "white_wins" | "draws" | "black_wins", number>} Results
 * @typedef {{results: Results, moves: {turn: TurnNames, results: Results, rating: number | null}[]}} Explored
 * @typedef {Record<string, string | undefined>} Tags
 * @typedef {{before?: string, comment?: string, nags?: number[], clock?: number, spent?: number}} Notes
 * @typedef {{
 *     variant: string, fen: string, turn: Side, move_number: number, tags: Tags, result: string,
 *     nodes: (Partial<TurnNames> & Notes & {parent?: number})[]
 * }} TreeRecord
 * @typedef {{games: {line: number, tags: Tags}[], tree: TreeRecord | null, faults: Fault[]}} ReadPgn
 */

/**
 * @typedef {object} PieceType
 * @property {string} piece White's letter
 * @property {string} name
 * @property {string} betza
 * @property {boolean} royal
 * @property {Record<Side, string>} svg
 * @property {Record<Side, string> | null} latin_svg
 * @property {{square: string, reach: Reach[]}} example
 * @property {string[]} movement
 * @property {MoveDiagram[]} diagrams
 */

/**
 * @typedef {VariantSummary & {
 *     rules: string[], all_rules: string[], hands: boolean, goals: Record<Side, string[]>, pieces: PieceType[],
 *     tradition: "chess" | "shogi" | "xiangqi" | "janggi", sides: Record<Side, string>,
 *     board: Record<Side, BoardView>, obstacle_svg: Record<"wall" | "duck", string>, start: Position,
 *     warning: string | null, castling_rooks: string[], cylinder: boolean, walls: "wall" | "duck" | null,
 *     definition?: string
 * }} Variant
 */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {"move" | "promotion" | "castling" | "drop" | "wall" | "pass"} kind
 * @property {string | null} from null for a drop, a wall or a pass
 * @property {string | null} to null for a pass
 * @property {string | null} rook its square, in castling
 * @property {string | null} piece White's letter for what is dropped or promoted to
 * @property {Placed | null} gate what enters on a square that was left, by White's letter
 * @property {boolean} capture
 */

/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {number} ply
 * @property {Side} turn
 * @property {Placed[]} pieces
 * @property {Obstacle[]} obstacles
 * @property {Record<Side, Held[]>} hands
 * @property {Record<Side, number> | null} checks_left
 * @property {Move | null} last_move
 * @property {Move[]} last_turn
 * @property {number} parts_played
 * @property {"move" | "leg" | "drop" | "wall" | "duck" | null} due
 * @property {boolean} placing
 * @property {string | null} check
 * @property {string[]} checkers
 * @property {Move[]} moves
 * @property {string[]} blast
 * @property {{move: Move, claimable: string[]} | null} claim_by_move
 * @property {Record<string, string[] | undefined>} [premoves]
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} created
 * @property {string} variant
 * @property {Player} white
 * @property {Player} black
 * @property {boolean} hints
 * @property {number} revision
 * @property {number} last_event
 * @property {{fen: string, turn: Side, move_number: number}} start
 * @property {string[]} moves
 * @property {string[]} san
 * @property {string[]} [traditional]
 * @property {string} fen
 * @property {Side} turn
 * @property {number} parts_played
 * @property {Clock | null} clock
 * @property {Side | null} draw_offer
 * @property {Side | null} takeback_request
 * @property {string[]} claimable
 * @property {"*" | "1-0" | "0-1" | "1/2-1/2"} result
 * @property {string | null} termination
 * @property {string | null} outcome
 * @property {boolean} abortable
 * @property {{offer: Side | null, game: string | null, swaps_sides: boolean} | null} rematch
 * @property {Side | null} [seat]
 * @property {boolean} [opponent_present]
 */
