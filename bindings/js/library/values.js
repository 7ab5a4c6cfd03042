// The small values that users give and get, and the checks of their types.

/**
 * @typedef {"white" | "black"} Color
 * @typedef {string} Square such as "e4"
 * @typedef {string} PieceType a lowercase letter, after "+" if the piece is upgraded as in shogi
 * @typedef {Readonly<{type: PieceType, color: Color, symbol: string}>} Piece `symbol` is as in FEN
 * @typedef {{type: PieceType, color: Color} | string} PieceLike a piece, or its symbol
 * @typedef {"san" | "long" | "usi" | "wxf" | "chinese" | "iccs" | "uci"} Notation
 * @typedef {"checkmate" | "variant" | "insufficient_material" | "stalemate" | "dead_position" | "seventy_five_moves" |
 *     "fivefold_repetition" | "fifty_moves" | "threefold_repetition" | "resignation" | "timeout" | "agreement" |
 *     "other_board"} Termination
 * @typedef {{termination: Termination, winner: Color | null, result: "1-0" | "0-1" | "1/2-1/2"}} Outcome
 * @typedef {string | Uint8Array | ArrayBuffer} FileContents
 */

// These lists and numbers are those of the library's public headers, which no release changes.
/** @type {readonly Color[]} */
const COLORS = ["white", "black"];
export const NOTATIONS = ["san", "long", "usi", "wxf", "chinese", "iccs", "uci"];
export const NO_COLOR = 2;
const UPGRADED = 32;
const BLACK_PIECE = 64;

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongType(name, expected, value) {
    const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 40))
        : typeof value === "number" || value === null || value === undefined ? value : `this ${typeof value}`;
    return new TypeError(`${name} must be ${expected}, not ${shown}`);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function text(value, name) {
    if (typeof value !== "string") throw wrongType(name, "a string", value);
    return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function integer(value, name, least = 0, most = 2 ** 31 - 1) {
    if (typeof value !== "number") throw wrongType(name, "a number", value);
    if (!Number.isInteger(value) || value < least || value > most) {
        throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
    }
    return value;
}

/**
 * @template T
 * @param {T} value
 * @param {string} name
 */
export function callback(value, name) {
    if (typeof value !== "function") throw wrongType(name, "a function", value);
    return value;
}

/**
 * Moves or arrows. A string is iterable too, but is a mistake.
 * @template T
 * @param {Iterable<T>} items
 * @param {string} name
 */
export function list(items, name) {
    if (typeof items !== "object" || !items?.[Symbol.iterator]) throw wrongType(name, "an array", items);
    return [...items];
}

/**
 * A duration, which may have a fraction.
 * @param {unknown} value
 * @param {string} name
 */
export function milliseconds(value, name) {
    return integer(typeof value === "number" ? Math.round(value) : value, name, 0, Number.MAX_SAFE_INTEGER);
}

/**
 * The place of a value among those allowed.
 * @param {unknown} value
 * @param {readonly unknown[]} choices
 * @param {string} name
 */
export function choice(value, choices, name) {
    const index = choices.indexOf(value);
    if (index < 0) throw wrongType(name, `one of ${choices.map(each => JSON.stringify(each)).join(", ")}`, value);
    return index;
}

/**
 * Fills in the defaults, and refuses an option that has none, since it is likely to be misspelt.
 * @template {object} T
 * @param {T | undefined} given
 * @param {Record<keyof Required<T>, unknown>} defaults
 * @returns {Required<T>}
 */
export function options(given, defaults) {
    if (given === undefined) return /** @type {Required<T>} */ (defaults);
    if (typeof given !== "object" || given === null || Symbol.iterator in given) {
        throw wrongType("The options", "a plain object", given);
    }
    const chosen = /** @type {any} */ ({...defaults});
    for (const [name, value] of Object.entries(given)) {
        choice(name, Object.keys(defaults), "An option");
        if (value === undefined) continue;
        if (typeof chosen[name] === "function") callback(value, name);
        chosen[name] = typeof chosen[name] === "boolean" ? Boolean(value) : value;
    }
    return chosen;
}

/** @param {FileContents} contents */
export function bytesOf(contents) {
    if (typeof contents === "string") return new TextEncoder().encode(contents);
    if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
    // `instanceof` fails on a buffer from another realm, as under Jest.
    if (Object.prototype.toString.call(contents) === "[object ArrayBuffer]") return new Uint8Array(contents);
    throw wrongType("A file's contents", "a string, a Uint8Array or an ArrayBuffer", contents);
}

/** @param {unknown} color */
export function colorNumber(color) {
    return choice(color, COLORS, "A color");
}

/** @param {unknown} type */
export function typeNumber(type) {
    if (typeof type !== "string" || !/^\+?[a-z]$/.test(type)) throw wrongType("A piece type", "such as \"n\"", type);
    return type.charCodeAt(type.length - 1) - 96 + (type.length > 1 ? UPGRADED : 0);
}

/** @type {Piece[]} */
const pieces = [];

/**
 * There is one object for each piece, so that `===` compares them.
 * @param {number} number an fpl_piece
 * @returns {Piece}
 */
export function pieceFrom(number) {
    number %= 2 * BLACK_PIECE;
    if (!pieces[number]) {
        const type = (number & UPGRADED ? "+" : "") + String.fromCharCode(96 + number % UPGRADED);
        const color = number & BLACK_PIECE ? "black" : "white";
        pieces[number] = Object.freeze({type, color, symbol: color === "white" ? type.toUpperCase() : type});
    }
    return pieces[number];
}

/** @param {PieceLike} piece */
export function pieceOf(piece) {
    if (typeof piece === "string" ? !/^\+?[a-z]$/i.test(piece) : typeof piece !== "object" || !piece) {
        throw wrongType("A piece", "such as \"N\" or {type, color}", piece);
    }
    const {type, color} = typeof piece === "object" ? piece
        : {type: piece.toLowerCase(), color: /[a-z]/.test(piece) ? "black" : "white"};
    return pieceFrom(typeNumber(type) + BLACK_PIECE * colorNumber(color));
}
