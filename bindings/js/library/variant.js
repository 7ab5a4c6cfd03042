import {FairplyError} from "./errors.js";
import {Move} from "./move.js";
import {call, Handle, withInput} from "./native.js";
import {bytesOf, colorNumber, options, pieceFrom, pieceOf, text, typeNumber, wrongType} from "./values.js";

/**
 * @typedef {import("./values.js").Color} Color
 * @typedef {{name: string, title: string, family: string, description: string, files: number, ranks: number}}
 *     VariantSummary
 * @typedef {{name: string, betza: string, isRoyal: boolean, movement: string[]}} PieceKind
 * @typedef {{name: string, definition?: string}} VariantSource
 */

/**
 * @typedef {object} MoveDiagram
 * @property {string} origin where the piece stands
 * @property {string[]} enemies they show what blocks it and what it hops over
 * @property {string[]} moves
 * @property {string[]} captures
 * @property {string[]} firstMoves those of its moves that start only from home
 * @property {string[]} blocked what it could reach but for the enemies
 */

/** @type {Map<string, Variant>} */
const builtIn = new Map();

/** @param {string} lines */
function linesOf(lines) {
    return lines.split("\n").filter(Boolean);
}

/** The immutable rules of a game. */
export class Variant {
    /**
     * A built-in variant, under any spelling of its name; or the one that a `definition()` gives.
     * @param {string} name
     * @param {string} [definition]
     */
    constructor(name, definition = "") {
        text(name, "A variant's name");
        text(definition, "A variant's definition");
        /** @type {VariantSource} */
        this._source = {name, definition};
        this._handle = new Handle(() => call("variant_new", name, definition));
        /** @type {Map<number, Move>} */
        this._moves = new Map();
        const facts = call("variant_facts", this._handle);
        /** @type {string} */
        this.name = facts.name;
        /** @type {string} */
        this.title = facts.title;
        /** @type {string} */
        this.family = facts.family;
        /** @type {string} */
        this.description = facts.description;
        /** @type {number} */
        this.files = facts.files;
        /** @type {number} */
        this.ranks = facts.ranks;
        /** @type {string} */
        this.startingFen = facts.startingFen;
        /** @type {"chess" | "shogi" | "xiangqi" | "janggi"} */
        this.tradition = facts.tradition;
        /** @type {boolean} Whether it castles from any files. */
        this.isChess960 = facts.isChess960;
        /** @type {boolean} */
        this.hasHands = facts.hasHands;
        /** @type {boolean} */
        this.hasLongTurns = facts.hasLongTurns;
        /** @type {boolean} */
        this.hasTwoBoards = facts.hasTwoBoards;
        Object.freeze(this);
        if (definition) return;
        if (!builtIn.has(this.name)) builtIn.set(this.name, this);
        return /** @type {this} */ (builtIn.get(this.name));
    }

    /**
     * A section of a variant file that defines it and needs no parent: what to store beside a game.
     * @returns {string}
     */
    definition() {
        return call("variant_definition", this._handle);
    }

    /** A hash of the rules without the names. It stays the same between releases. */
    fingerprint() {
        return BigInt.asUintN(64, call("variant_fingerprint", this._handle));
    }

    /**
     * The rules in English. How the pieces move is in `pieceKinds()`.
     * @param {{unlikeChess?: boolean}} [given] `unlikeChess` leaves out what is true of chess too
     */
    rules(given) {
        const {unlikeChess} = options(given, {unlikeChess: false});
        return linesOf(call("variant_rules", this._handle, unlikeChess));
    }

    /** @returns {Map<string, PieceKind>} by type */
    pieceKinds() {
        return new Map(call("variant_pieces", this._handle).map((/** @type {any} */ {type, ...kind}) =>
            [pieceFrom(type).type, {...kind, movement: linesOf(kind.movement)}]));
    }

    /**
     * Examples of a piece's moves: one for each part of the board where it has others. None if the variant lacks it.
     * @param {import("./values.js").PieceLike} piece
     * @returns {MoveDiagram[]}
     */
    moveDiagrams(piece) {
        const {type, color} = pieceOf(piece);
        return call("variant_move_diagrams", this._handle, colorNumber(color), typeNumber(type));
    }

    /**
     * The squares in rows, as in a printed diagram.
     * @returns {string[][]}
     */
    rows() {
        return call("variant_squares", this._handle);
    }

    /**
     * What its players call a side, such as "Sente".
     * @param {Color} color
     * @returns {string}
     */
    sideName(color) {
        return call("variant_side_name", this._handle, colorNumber(color));
    }

    /**
     * One piece as a square picture, for a board of your own. Empty if the variant lacks it.
     * @param {{type: string, color: Color}} piece
     * @param {{flipped?: boolean, latin?: boolean}} [given]
     * @returns {string}
     */
    pieceSvg({type, color}, given) {
        const {flipped, latin} = options(given, {flipped: false, latin: false});
        return call("variant_piece_svg", this._handle, colorNumber(color), typeNumber(type), flipped, latin);
    }

    /** @param {Variant} other */
    equals(other) {
        return this === other || other instanceof Variant && this.definition() === other.definition();
    }

    toString() {
        return this.name;
    }

    /**
     * @param {string} name
     * @returns {number}
     */
    _square(name) {
        return call("square_named", this._handle, text(name, "A square"));
    }

    /** @param {number} code */
    _move(code) {
        let move = this._moves.get(code);
        if (!move) this._moves.set(code, move = new Move(code, call("variant_uci", this._handle, code)));
        return move;
    }

    /** @param {number[]} codes */
    _moveList(codes) {
        return codes.map(code => this._move(code));
    }
}

/** @param {Variant | string} variant */
export function variantOf(variant) {
    if (variant instanceof Variant) return variant;
    if (typeof variant !== "string") throw wrongType("A variant", "a name or a Variant", variant);
    return builtIn.get(variant) ?? new Variant(variant);
}

/**
 * The variant that C has described, as one of those known if it can be.
 * @param {VariantSource} source
 * @param {Map<string, Variant>} [known] by their definitions; it gains the answer
 */
export function variantFrom({name, definition}, known = new Map()) {
    if (!definition) return variantOf(name);
    let variant = known.get(definition);
    if (!variant) {
        const usual = variantNames().includes(name) ? variantOf(name) : null;
        known.set(definition, variant = usual?.definition() === definition ? usual : new Variant(name, definition));
    }
    return variant;
}

/**
 * What a menu shows of each built-in variant. It is quick, since it makes none of them.
 * @returns {VariantSummary[]}
 */
export function listVariants() {
    return call("list_variants");
}

export function variantNames() {
    return listVariants().map(({name}) => name);
}

/**
 * The variants that a file in the variants.ini format adds, by name. The first fault is thrown. With `skipFaulty` only
 * its section is left out, and `onWarning` hears of it as it does of any warning.
 * @param {import("./values.js").FileContents} contents
 * @param {{skipFaulty?: boolean, onWarning?: (warning: FairplyError) => void}} [given]
 * @returns {Map<string, Variant>}
 */
export function parseVariants(contents, given) {
    const {skipFaulty, onWarning} = options(given, {skipFaulty: false, onWarning: () => {}});
    /** @type {{faults: import("./errors.js").Fault[], variants: VariantSource[]}} */
    const {faults, variants} = withInput(bytesOf(contents), () => call("read_variants"));
    const error = faults.find(({kind}) => kind !== "warning");
    if (error && !skipFaulty) throw new FairplyError(error);
    for (const fault of faults) onWarning(new FairplyError(fault));
    return new Map(variants.map(({name, definition}) => [name, new Variant(name, definition)]));
}
