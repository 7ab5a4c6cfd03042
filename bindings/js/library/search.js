// A search's limits and results, for the plain call and for the worker.
import {call, optional} from "./native.js";
import {bytesOf, integer, list, milliseconds, options, wrongType} from "./values.js";

/**
 * @typedef {import("./line.js").Line} Line
 * @typedef {import("./move.js").Move} Move
 */

/**
 * @typedef {object} SearchLimits
 * @property {number} [depth] in plies
 * @property {number} [nodes]
 * @property {number} [time] in milliseconds, as are the clock and the increment; Infinity in a worker is until stopped
 * @property {number} [mate] looks for a win in at most this many moves
 * @property {number} [clock] what the mover has left, of which the search takes a fair share
 * @property {number} [increment]
 * @property {number} [movesToGo] until more time is added
 * @property {number} [lines] how many of the best moves get a line of their own
 * @property {number} [level] from 1, for a beginner, to 10, which is full strength
 * @property {number} [elo] plays at about this rating, from 400 to 3000, in place of a level
 * @property {number} [seed] decides a lower level's mistakes
 * @property {Iterable<import("./move.js").MoveLike>} [moves] chooses among these moves or turns only
 * @property {Uint8Array | ArrayBuffer} [weights] the contents of a file from `fairply learn`
 */

/**
 * Scores are for the side to move. It wins in `mate` moves, or loses if that is negative.
 * `wdl` has its chances of a win, a draw and a loss, in thousandths.
 * @typedef {{moves: Move[], centipawns: number, mate: number | null, depth: number, wdl: number[]}} SearchLine
 */

/**
 * @typedef {object} SearchResult
 * @property {Move | null} move null only if there is no legal move
 * @property {Move[]} turn all the parts of the best turn, of which `move` is the first
 * @property {SearchLine[]} lines the best first
 * @property {number} nodes
 * @property {number} time in milliseconds
 */

export const NO_LIMITS = {
    depth: undefined, nodes: undefined, time: undefined, mate: undefined, clock: undefined, increment: 0,
    movesToGo: undefined, lines: 1, level: 10, elo: undefined, seed: 0, moves: undefined, weights: undefined,
};

/** @param {Uint8Array | ArrayBuffer | undefined} weights */
export function readWeights(weights) {
    if (typeof weights === "string") throw wrongType("weights", "a file's bytes", weights);
    return weights === undefined ? null : bytesOf(weights);
}

/**
 * The limits as the library takes them, with 0 for none. They can be sent to a worker.
 * @param {Line} line
 * @param {SearchLimits | undefined} given
 */
export function readLimits(line, given) {
    const limits = options(given, NO_LIMITS);
    /** @type {(name: "depth" | "nodes" | "mate" | "movesToGo", most?: number) => number} */
    const count = (name, most) => limits[name] === undefined ? 0 : integer(limits[name], name, 1, most);
    /** @type {(name: "time" | "clock") => number} */
    const duration = name => limits[name] === undefined ? 0 : Math.max(1, milliseconds(limits[name], name));
    const turns = list(limits.moves ?? [], "The moves").map(turn => line.readTurn(turn));
    if (limits.moves && turns.length === 0) throw new RangeError("moves must have at least one move");
    const chosen = {
        depth: count("depth"),
        nodes: count("nodes", Number.MAX_SAFE_INTEGER),
        time: limits.time === Infinity ? 0 : duration("time"),
        mate: count("mate"),
        clock: duration("clock"),
        increment: milliseconds(limits.increment, "increment"),
        movesToGo: count("movesToGo"),
        lines: integer(limits.lines, "lines", 1, 256),
        level: integer(limits.level, "level", 1, 10),
        elo: limits.elo === undefined ? 0 : integer(limits.elo, "elo", 400, 3000),
        seed: integer(limits.seed, "seed", 0, Number.MAX_SAFE_INTEGER),
        turns,
        weights: readWeights(limits.weights),
    };
    const hasLimit = chosen.depth || chosen.nodes || chosen.time || chosen.clock;
    if (!hasLimit && limits.time !== Infinity) chosen.time = 1000;
    return {...chosen, isEndless: !hasLimit && limits.time === Infinity};
}

/**
 * @param {Line} line
 * @param {ReturnType<typeof readLimits>} limits
 * @param {boolean} reportsProgress
 */
export function runSearch(line, limits, reportsProgress) {
    const {depth, nodes, time, mate, clock, increment, movesToGo, lines, level, elo, seed, turns, weights} = limits;
    return call("search", line, depth, nodes, time, mate, clock, increment, movesToGo, lines, level, elo, seed,
        new Uint32Array(turns.flat()), new Uint32Array(turns.map(parts => parts.length)), ...optional(weights),
        reportsProgress);
}

/**
 * @param {import("./variant.js").Variant} variant
 * @param {any} found
 * @returns {SearchLine}
 */
export function lineFrom(variant, found) {
    return {...found, moves: variant._moveList(found.moves), mate: found.mate || null};
}

/**
 * @param {import("./variant.js").Variant} variant
 * @param {any} found what runSearch gave
 * @returns {SearchResult}
 */
export function resultFrom(variant, {parts, lines, nodes, time}) {
    lines = lines.map((/** @type {any} */ line) => lineFrom(variant, line));
    const turn = lines[0]?.moves.slice(0, parts) ?? [];
    return {move: turn[0] ?? null, turn, lines, nodes, time};
}
