import {Board} from "./board.js";
import {FairplyError} from "./errors.js";
import {Line} from "./line.js";
import {codeOf} from "./move.js";
import {call, optional} from "./native.js";
import {readLimits, readWeights, resultFrom, runSearch} from "./search.js";
import {choice, colorNumber, integer, NOTATIONS, options, pieceFrom, text, wrongType} from "./values.js";
import {variantOf} from "./variant.js";

/**
 * @typedef {import("./move.js").Move} Move
 * @typedef {import("./move.js").MoveLike} MoveLike
 * @typedef {import("./values.js").Color} Color
 * @typedef {{claimDraw?: boolean}} ClaimOptions `claimDraw` lets a draw that can be claimed end the game
 */

/**
 * @typedef {object} PositionOptions
 * @property {string | null} [fen] the variant's start by default
 * @property {import("./variant.js").Variant | string} [variant]
 * @property {boolean} [lenient] lets wrong king counts, pawns on a back rank and a check against the waiting side pass
 */

/**
 * @param {string | PositionOptions | undefined} start
 * @param {PositionOptions | undefined} more
 */
function firstLine(start, more) {
    const usual = options(more, {fen: null, variant: "standard", lenient: false});
    const {fen, variant, lenient} = typeof start === "string" ? {...usual, fen: start} : options(start, usual);
    return new Line(variantOf(variant), fen === null ? null : text(fen, "A FEN"), [], lenient).verify();
}

/** A legal arrangement of pieces, and the moves played on it since. What the rules forbid throws FairplyError. */
export class Position extends Board {
    /**
     * @param {string | PositionOptions} [start] a FEN, or the options
     * @param {PositionOptions} [more]
     */
    constructor(start, more) {
        super(start instanceof Line ? start : firstLine(start, more));
    }

    /** @param {number} number from 0 to 959; 518 is the usual start */
    static fromChess960Pos(number) {
        return new Position(call("chess960_fen", integer(number, "A start's number", 0, 959)), {variant: "chess960"});
    }

    /**
     * A line of EPD as its position and its operations. `bm Nf3 e4; id "a";` gives "Nf3 e4" for bm, and "a" for id.
     * @param {string} epd
     * @param {Omit<PositionOptions, "fen">} [given]
     * @returns {{position: Position, operations: Map<string, string>}}
     */
    static fromEpd(epd, given) {
        const position = new Position(text(epd, "A line of EPD"), given);
        /** @type {{opcode: string, operands: string}[]} */
        const found = call("epd_operations", position.variant._handle, epd);
        const operations = new Map(found.map(({opcode, operands}) => [opcode, operands.replace(/^"([^"]*)"$/, "$1")]));
        return {position, operations};
    }

    /** An independent position with the same history. */
    copy() {
        return positionFrom(this._line.copy());
    }

    /** A copy with every move taken back. */
    root() {
        return positionFrom(this._line.copy(0));
    }

    /**
     * Whether both have the same variant and FEN.
     * @param {Position} other
     */
    equals(other) {
        return other instanceof Position && this.fen() === other.fen() && this.variant.equals(other.variant);
    }

    // Listing moves

    /**
     * In no promised order. Where a turn has several parts, these are the ways to play the next.
     * @param {string} [from] only those from this square
     */
    legalMoves(from) {
        return this.variant._moveList(from === undefined ? call("position_moves", this._line)
            : call("position_moves_from", this._line, text(from, "A square")));
    }

    captures() {
        return this.variant._moveList(call("position_captures", this._line));
    }

    quietMoves() {
        return this.variant._moveList(call("position_quiet_moves", this._line));
    }

    /** Each way to finish the turn, as its parts. They come as they are asked for, since there may be billions. */
    legalTurns() {
        return turnsAfter(this.copy(), []);
    }

    /** The moves played, from the first. */
    get moveStack() {
        return this.variant._moveList(this._line.moves);
    }

    // Playing

    /**
     * Plays a move. A text may have several parts of a turn, as in "e4,d5": all are played or none.
     * @param {MoveLike} move
     * @returns {Move} the last part
     */
    push(move) {
        const line = this._line;
        const code = codeOf(move);
        if (code && call("position_play_if_legal", line, code)) line.moves.push(code);
        else for (const part of line.readTurn(move)) line.play(part);
        return line.variant._move(line.moves[line.moves.length - 1]);
    }

    /** Takes back the last move or part. Null if there is none. */
    pop() {
        const code = this._line.undo();
        return code === undefined ? null : this.variant._move(code);
    }

    /** Takes back the parts of the unfinished turn, or else the whole last turn, and returns them in order. */
    popTurn() {
        const parts = [];
        for (let part = this.pop(); part; part = this.partsPlayed > 0 ? this.pop() : null) parts.unshift(part);
        return parts;
    }

    // Reading and writing moves

    /**
     * @param {MoveLike} move
     * @param {{iccs?: boolean}} [given] `iccs` counts xiangqi's ranks from 0
     */
    parseMove(move, given) {
        return this.variant._move(this._line.read(move, options(given, {iccs: false}).iccs));
    }

    /** @param {string} turn such as "e4,d5" */
    parseTurn(turn) {
        return this.variant._moveList(this._line.readTurn(turn));
    }

    /**
     * What `push` would throw, or null.
     * @param {MoveLike} move
     */
    whyIllegal(move) {
        try {
            this._line.readTurn(move);
            return null;
        } catch (error) {
            if (error instanceof FairplyError && error.kind !== "memory") return error;
            throw error;
        }
    }

    /** @param {MoveLike} move */
    isLegal(move) {
        return this.whyIllegal(move) === null;
    }

    /**
     * It is SAN if the variant lacks the notation.
     * @param {MoveLike} move
     * @param {import("./values.js").Notation} notation
     * @returns {string}
     */
    writeMove(move, notation) {
        const line = this._line;
        return call("position_write_move", line, line.read(move), choice(notation, NOTATIONS, "A notation"));
    }

    /** @param {MoveLike} move */
    san(move) {
        return this.writeMove(move, "san");
    }

    /**
     * The parts of one turn, as "e4,d5".
     * @param {Iterable<MoveLike>} parts
     */
    turnSan(parts) {
        /** @type {string[]} */
        const words = [];
        this._line.walk(parts, code => words.push(this.san(this.variant._move(code))));
        return words.join(",");
    }

    /**
     * A line from here, as "1. e4 e5 2. Nf3".
     * @param {Iterable<MoveLike>} moves
     */
    variationSan(moves) {
        let written = "";
        let mover = "";
        this._line.walk(moves, code => {
            if (this.turn === mover) written += ",";
            else if (this.turn === "white") written += `${written && " "}${this.fullmoveNumber}. `;
            else written += written ? " " : `${this.fullmoveNumber}...`;
            written += this.san(this.variant._move(code));
            mover = this.turn;
        });
        return written;
    }

    // What a legal move does

    /**
     * The piece that it takes, or null.
     * @param {MoveLike} move
     */
    victim(move) {
        const piece = call("position_victim", this._line, this._line.read(move));
        return piece ? pieceFrom(piece) : null;
    }

    /** @param {MoveLike} move */
    isCapture(move) {
        return this.victim(move) !== null;
    }

    /** @param {MoveLike} move */
    isCastling(move) {
        return Boolean(call("move_is_castling", this._line.read(move)));
    }

    /** @param {MoveLike} move */
    isEnPassant(move) {
        return Boolean(call("move_is_en_passant", this._line.read(move)));
    }

    /** @param {MoveLike} move */
    givesCheck(move) {
        return Boolean(call("position_gives_check", this._line, this._line.read(move)));
    }

    // Endings

    /**
     * Null while play goes on.
     * @param {ClaimOptions} [given]
     * @returns {import("./values.js").Outcome | null}
     */
    outcome(given) {
        return call("position_outcome", this._line, options(given, {claimDraw: false}).claimDraw);
    }

    /** @param {ClaimOptions} [given] */
    isGameOver(given) {
        return this.outcome(given) !== null;
    }

    /** @param {ClaimOptions} [given] */
    result(given) {
        return this.outcome(given)?.result ?? "*";
    }

    /**
     * Why a variant's own rule has ended the game, such as "White has reached the goal". Otherwise it is empty.
     * @returns {string}
     */
    describeEnding() {
        return call("position_describe_ending", this._line);
    }

    isCheckmate() {
        return Boolean(call("position_is_checkmate", this._line));
    }

    isStalemate() {
        return Boolean(call("position_is_stalemate", this._line));
    }

    /**
     * Whether the material alone proves that this side can never win.
     * @param {Color} color
     */
    hasInsufficientMaterial(color) {
        return !call("position_has_mating_material", this._line, colorNumber(color));
    }

    /** Whether this position has stood on the board at least that often. */
    isRepetition(count = 3) {
        return call("position_repetitions", this._line) >= integer(count, "count");
    }

    /** Either claim holds now, or by declaring a move. */
    canClaimFiftyMoves() {
        return Boolean(call("position_can_claim", this._line, true));
    }

    canClaimThreefoldRepetition() {
        return Boolean(call("position_can_claim", this._line, false));
    }

    canClaimDraw() {
        return this.canClaimFiftyMoves() || this.canClaimThreefoldRepetition();
    }

    // Looking ahead. These block the thread until they end.

    /**
     * Whether that side can still win by some series of legal moves. Past `nodes`, it is undetermined.
     * @param {Color} color
     * @param {{nodes?: number}} [given]
     * @returns {{verdict: "winnable" | "unwinnable" | "undetermined", moves: Move[]}}
     */
    winnable(color, given) {
        const nodes = integer(options(given, {nodes: 0}).nodes, "nodes");
        const {verdict, moves} = call("position_winnable", this._line, colorNumber(color), nodes);
        return {verdict, moves: this.variant._moveList(moves)};
    }

    /**
     * Counts the sequences of exactly that many legal turns.
     * @param {number} depth
     * @returns {number}
     */
    perft(depth) {
        return call("position_perft", this._line, integer(depth, "depth"));
    }

    /**
     * Looks for the best moves until the first limit is reached, or for a second if none is given.
     * @param {import("./search.js").SearchLimits} [limits]
     */
    search(limits) {
        const chosen = readLimits(this._line, limits);
        if (chosen.isEndless) throw new RangeError("Only searchInWorker can search with no limit");
        return resultFrom(this.variant, runSearch(this._line, chosen, false));
    }

    /**
     * The terms of what the engine thinks without looking ahead, in centipawns for White.
     * @param {{weights?: Uint8Array | ArrayBuffer}} [given]
     * @returns {Record<string, number>}
     */
    evaluate(given) {
        return call("evaluate", this._line, ...optional(readWeights(options(given, {weights: undefined}).weights)));
    }
}

/**
 * @param {Position} position
 * @param {Move[]} parts
 * @returns {Generator<Move[], void, undefined>}
 */
function* turnsAfter(position, parts) {
    const moves = parts.length === 0 || position.partsPlayed > 0 ? position.legalMoves() : [];
    if (parts.length > 0 && moves.length === 0) yield parts;
    for (const move of moves) {
        position.push(move);
        yield* turnsAfter(position, [...parts, move]);
        position.pop();
    }
}

/** @param {Line} line */
export function positionFrom(line) {
    return new Position(/** @type {any} */ (line));
}

/** @param {Position} position */
export function lineOf(position) {
    if (!(position instanceof Position)) throw wrongType("The position", "a Position", position);
    return position._line;
}
