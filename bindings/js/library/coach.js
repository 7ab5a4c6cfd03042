// The coach grades moves, and says in words what an engine's line does. The lines may come from any engine.
import {call, optional} from "./native.js";
import {lineOf} from "./position.js";
import {lineFrom, readLimits} from "./search.js";
import {integer, options, wrongType} from "./values.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./move.js").MoveLike} MoveLike
 * @typedef {{centipawns?: number | null, mate?: number | null}} Score for the side to move
 * @typedef {Score & {moves: Iterable<MoveLike>}} ScoredLine
 * @typedef {typeof GRADES[number]} Grade
 * @typedef {NonNullable<typeof MOTIFS[number]>} Motif
 */

/**
 * @typedef {object} Explanation
 * @property {string} text follows the move's name, as in "forks the king and the rook on a8"
 * @property {"achieves" | "misses" | "allows"} kind what the move has to do with the motif
 * @property {Motif} motif
 * @property {Motif | null} supportingMotif
 * @property {import("./move.js").Move[]} moves show it, from the position or with "allows" after the played turn
 */

// In the order of <fairply/coach.h>.
const GRADES = /** @type {const} */ (["sound", "inaccuracy", "mistake", "blunder"]);
const KINDS = [null, "achieves", "misses", "allows"];
const MOTIFS = /** @type {const} */ ([
    null, "mate", "back_rank_mate", "smothered_mate", "variant_win", "stalemate", "perpetual_check", "repetition",
    "hanging_piece", "fork", "pin", "skewer", "discovered_attack", "trapped_piece", "mate_threat", "promotion",
    "recapture", "material", "removed_defender", "overloaded_defender", "in_between_move", "bad_trade", "exposed_king",
    "passed_pawn", "outpost", "open_file", "weak_pawns", "endgame_tables", "variant_goal", "tempo",
]);
const MATE_CENTIPAWNS = 30000;

/** @param {Score} score */
function scoreOf(score) {
    if (typeof score !== "object" || !score) throw wrongType("A score", "{centipawns} or {mate}", score);
    const {centipawns, mate} = score;
    if (mate) return [Math.sign(integer(mate, "mate", -10000, 10000)) * MATE_CENTIPAWNS, mate];
    return [integer(centipawns, "centipawns", -MATE_CENTIPAWNS, MATE_CENTIPAWNS), 0];
}

/**
 * @param {string} name
 * @param {Position} position
 * @param {...ScoredLine} lines
 */
function ask(name, position, ...lines) {
    const start = lineOf(position);
    return call(name, start, ...lines.flatMap(line => [new Uint32Array(start.walk(line?.moves)), ...scoreOf(line)]));
}

/**
 * @param {Position} position
 * @param {any} found
 * @returns {Explanation | null}
 */
function explanationFrom(position, {text, kind, motif, supportingMotif, moves}) {
    if (!kind) return null;
    const names = /** @type {any} */ ({kind: KINDS[kind], motif: MOTIFS[motif]});
    return {text, ...names, supportingMotif: MOTIFS[supportingMotif], moves: position.variant._moveList(moves)};
}

/**
 * From 0 to 100, for the side that has the score.
 * @param {Score} score
 * @returns {number}
 */
export function winningChances(score) {
    return call("coach_winning_chances", ...scoreOf(score));
}

/**
 * Grades the first turn of `played` by the winning chances that it loses. Both lines start in the position.
 * @param {Position} position
 * @param {ScoredLine} played
 * @param {ScoredLine} best
 * @returns {Grade}
 */
export function grade(position, played, best) {
    return GRADES[ask("coach_grade", position, played, best)];
}

/**
 * What the line's first turn achieves. Null where no motif is certain.
 * @param {Position} position
 * @param {ScoredLine} line
 */
export function explainLine(position, line) {
    return explanationFrom(position, ask("coach_explain_line", position, line));
}

/**
 * What the first turn of `played` allows or misses. Null where no motif is certain.
 * @param {Position} position
 * @param {ScoredLine} played
 * @param {ScoredLine} best
 */
export function explainMistake(position, played, best) {
    return explanationFrom(position, ask("coach_explain_mistake", position, played, best));
}

/**
 * What to look for, without the line's piece or move: "Look for a capture."
 * @param {Position} position
 * @param {ScoredLine} line
 * @returns {string}
 */
export function hint(position, line) {
    return ask("coach_hint", position, line);
}

/**
 * @typedef {object} Review
 * @property {Grade} grade
 * @property {number} loss of winning chances, from 0 to 100
 * @property {Explanation | null} explanation what a sound move achieves, or what is wrong with another
 * @property {import("./move.js").Move[]} refutation the moves that follow a mistake and punish it
 * @property {import("./search.js").SearchLine} played
 * @property {import("./search.js").SearchLine} best
 */

/**
 * Judges a move or turn with the built-in engine. The limits are those of a first look, and 30,000 nodes if none is
 * given. A move that seems to lose something gets a deeper one.
 * @param {Position} position
 * @param {MoveLike} move
 * @param {{depth?: number, nodes?: number, time?: number, weights?: Uint8Array | ArrayBuffer}} [given]
 * @returns {Review}
 */
export function review(position, move, given) {
    const start = lineOf(position);
    const limits = options(given, {depth: undefined, nodes: undefined, time: undefined, weights: undefined});
    if ((limits.depth ?? limits.nodes ?? limits.time) === undefined) limits.nodes = 30000;
    const {depth, nodes, time, turns, weights, isEndless} = readLimits(start, {...limits, moves: [move]});
    if (isEndless) throw new RangeError("A review needs a limit");
    const found = call("coach_review", start, new Uint32Array(turns[0]), depth, nodes, time, ...optional(weights));
    const {variant} = position;
    return {
        grade: GRADES[found.grade],
        loss: found.loss,
        explanation: explanationFrom(position, found.explanation),
        refutation: variant._moveList(found.refutation),
        played: lineFrom(variant, found.played),
        best: lineFrom(variant, found.best),
    };
}
