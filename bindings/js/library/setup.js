import {FairplyError} from "./errors.js";
import {call, Handle, optional} from "./native.js";
import {lineOf, Position} from "./position.js";
import {colorNumber, integer, options, pieceFrom, pieceOf, text, typeNumber} from "./values.js";
import {variantOf} from "./variant.js";

/**
 * @typedef {import("./values.js").Color} Color
 * @typedef {import("./values.js").Piece} Piece
 * @typedef {import("./values.js").PieceLike} PieceLike
 * @typedef {import("./values.js").PieceType} PieceType
 * @typedef {import("./values.js").Square} Square
 * @typedef {import("./variant.js").Variant} Variant
 * @typedef {{fen?: string | null, variant?: Variant | string}} SetupOptions with no `fen` the board is empty
 */

// The limits of <fairply/setup.h>.
const MAX_COUNTER = 999999999, MAX_IN_HAND = 999, MAX_CHECKS = 9999;

/** @typedef {Map<string, [string, ...(number | boolean | string)[]]>} Edits calls in order, by what each sets */

/**
 * A native setup: a FEN, and the last edit of each square and field. Castling letters are read by the board of their
 * time, so the edits up to the last such reading are kept apart from those since.
 */
class Draft extends Handle {
    /**
     * @param {Variant} variant
     * @param {string | null} fen
     * @param {Edits} earlier
     * @param {Edits} recent
     */
    constructor(variant, fen, earlier = new Map(), recent = new Map()) {
        super(() => {
            const setup = call("setup_new", variant._handle, ...optional(fen));
            for (const [name, ...values] of [...earlier.values(), ...recent.values()]) call(name, setup, ...values);
            return setup;
        });
        /** @type {() => Draft} */
        this.copy = () => new Draft(variant, fen, new Map(earlier), new Map(recent));
        this.earlier = earlier;
        this.recent = recent;
        this.verify();
    }

    /**
     * @param {string} field what the edit replaces
     * @param {string} name
     * @param {...(number | boolean | string)} values
     */
    edit(field, name, ...values) {
        call(name, this, ...values);
        this.recent.delete(field);
        this.recent.set(field, [name, ...values]);
    }

    /** @param {string} rights */
    readCastling(rights) {
        this.edit("castling", "setup_read_castling", rights);
        for (const [field, edit] of this.recent) {
            this.earlier.delete(field);
            this.earlier.set(field, edit);
        }
        this.recent.clear();
    }
}

/** Any arrangement of a variant's pieces, as a board editor holds it. `position()` makes it a Position. */
export class Setup {
    /**
     * @param {string | SetupOptions} [start] a FEN, or the options
     * @param {SetupOptions} [more]
     */
    constructor(start, more) {
        const usual = options(more, {fen: null, variant: "standard"});
        const {fen, variant} = typeof start === "string" ? {...usual, fen: start} : options(start, usual);
        /** @readonly */
        this.variant = variantOf(variant);
        /** @private */
        this._draft = new Draft(this.variant, fen === null ? null : text(fen, "A FEN"));
    }

    /**
     * The position as it stands, without its history.
     * @param {Position} position
     */
    static fromPosition(position) {
        const {variant} = lineOf(position);
        return new Setup(position.fen(), {variant});
    }

    copy() {
        const twin = new Setup({variant: this.variant});
        twin._draft = this._draft.copy();
        return twin;
    }

    /**
     * Throws the first of its faults. A castling right or en passant square that cannot be used is left out.
     * @param {{lenient?: boolean}} [given]
     */
    position(given) {
        const {lenient} = options(given, {lenient: false});
        const {faults, fen} = this._validate(lenient);
        if (!fen) throw faults.find(({kind}) => kind !== "warning");
        return new Position(fen, {variant: this.variant, lenient});
    }

    /** Each reason why it is no position, with the squares to blame. */
    faults() {
        return this._validate(false).faults.filter(({kind}) => kind !== "warning");
    }

    /** What `position()` would leave out. */
    warnings() {
        return this._validate(true).faults.filter(({kind}) => kind === "warning");
    }

    /**
     * @param {{shredder?: boolean}} [given]
     * @returns {string}
     */
    fen(given) {
        return call("setup_fen", this._draft, options(given, {shredder: false}).shredder);
    }

    /** @param {Square} square */
    pieceAt(square) {
        const piece = call("setup_piece_at", this._draft, this.variant._square(square));
        return piece ? pieceFrom(piece) : null;
    }

    /** Every piece, by its square. */
    pieceMap() {
        const entries = this.variant.rows().flat().map(square => [square, this.pieceAt(square)]);
        return new Map(/** @type {[Square, Piece][]} */ (entries.filter(([, piece]) => piece)));
    }

    /**
     * @param {Square} square
     * @param {PieceLike | null} piece null empties the square
     * @param {{promoted?: boolean}} [given] a `promoted` piece is a pawn again in the hand
     */
    setPieceAt(square, piece, given) {
        const {promoted} = options(given, {promoted: false});
        const at = this.variant._square(square);
        if (piece === null) return this._draft.edit(`${at}`, "setup_remove", at);
        const {type, color} = pieceOf(piece);
        return this._draft.edit(`${at}`, "setup_put", at, colorNumber(color), typeNumber(type), promoted);
    }

    /**
     * Empties a square, and returns what stood there.
     * @param {Square} square
     */
    removePieceAt(square) {
        const piece = this.pieceAt(square);
        this.setPieceAt(square, null);
        return piece;
    }

    /**
     * Replaces all the pieces on the board, or after an error none.
     * @param {Iterable<[Square, PieceLike]>} pieces
     */
    setPieceMap(pieces) {
        const twin = this.copy();
        for (const square of this.pieceMap().keys()) twin.setPieceAt(square, null);
        for (const [square, piece] of pieces) twin.setPieceAt(square, piece);
        this._draft = twin._draft;
    }

    /** An empty board with White to move. */
    clear() {
        this._draft = new Draft(this.variant, null);
    }

    /** @type {Color} */
    get turn() {
        return this._fields().turn;
    }

    set turn(color) {
        // Both colors are kept, since a change of side also ends an unfinished turn.
        this._draft.edit(color, "setup_set_turn", colorNumber(color));
    }

    /** The rights as in FEN, such as "KQk" or "-". Set them once the kings and rooks stand. */
    get castling() {
        return this._fields().castling;
    }

    set castling(rights) {
        this._draft.readCastling(text(rights, "The castling rights"));
    }

    /** @type {Square | null} The square that a double step has just passed. */
    get epSquare() {
        return this._fields().epSquare;
    }

    set epSquare(square) {
        this._draft.edit("epSquare", "setup_set_en_passant", square === null ? -1 : this.variant._square(square));
    }

    get halfmoveClock() {
        return this._fields().halfmoveClock;
    }

    set halfmoveClock(plies) {
        integer(plies, "halfmoveClock", 0, MAX_COUNTER);
        this._draft.edit("counters", "setup_set_counters", plies, this.fullmoveNumber);
    }

    get fullmoveNumber() {
        return this._fields().fullmoveNumber;
    }

    set fullmoveNumber(number) {
        integer(number, "fullmoveNumber", 1, MAX_COUNTER);
        this._draft.edit("counters", "setup_set_counters", this.halfmoveClock, number);
    }

    /** @type {(type: PieceType, color: Color) => number} */
    inHand(type, color) {
        return call("setup_in_hand", this._draft, colorNumber(color), typeNumber(type));
    }

    /** @type {(type: PieceType, color: Color, count: number) => void} */
    setInHand(type, color, count) {
        const piece = [colorNumber(color), typeNumber(type)];
        this._draft.edit(`hand ${piece}`, "setup_set_hand", ...piece, integer(count, "count", 0, MAX_IN_HAND));
    }

    /**
     * 0 if the variant counts none.
     * @param {Color} color
     * @returns {number}
     */
    checksLeft(color) {
        return call("setup_checks_left", this._draft, colorNumber(color));
    }

    /** @type {(color: Color, count: number) => void} */
    setChecksLeft(color, count) {
        const side = colorNumber(color);
        this._draft.edit(`checks ${side}`, "setup_set_checks_left", side, integer(count, "count", 0, MAX_CHECKS));
    }

    /**
     * @private
     * @returns {{turn: Color, castling: string, epSquare: Square | null, halfmoveClock: number,
     *     fullmoveNumber: number}}
     */
    _fields() {
        return call("setup_fields", this._draft);
    }

    /**
     * @private
     * @param {boolean} isLenient
     * @returns {{faults: FairplyError[], fen?: string}}
     */
    _validate(isLenient) {
        const {faults, fen} = call("setup_validate", this._draft, isLenient);
        return {faults: faults.map((/** @type {any} */ each) => new FairplyError(each)), fen};
    }
}
