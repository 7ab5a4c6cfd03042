import {FairplyError} from "./errors.js";
import {Line} from "./line.js";
import {Listeners} from "./listeners.js";
import {textOf} from "./move.js";
import {call, Handle, optional} from "./native.js";
import {lineOf, Position, positionFrom} from "./position.js";
import {callback, colorNumber, milliseconds, NO_COLOR, options, pieceOf, text, wrongType} from "./values.js";
import {Variant, variantOf} from "./variant.js";

/**
 * @typedef {import("./move.js").Move} Move
 * @typedef {import("./move.js").MoveLike} MoveLike
 * @typedef {import("./values.js").Color} Color
 * @typedef {import("./values.js").Outcome} Outcome
 * @typedef {"waiting" | "running" | "paused" | "stopped"} ClockState
 * @typedef {{turn: Color, outcome: Outcome | null, drawOffer: Color | null, clockState: ClockState | null,
 *     revision: number, changedAt: number, deadline: number | null}} GameState
 */

/**
 * @typedef {object} GameOptions
 * @property {Position | null} [position] is copied, with its history
 * @property {Variant | string | null} [variant] starts from that variant's start instead
 * @property {string} [white]
 * @property {string} [black]
 * @property {string | null} [clock] a time control such as "5+3"
 * @property {string | null} [blackClock] Black's, at odds
 * @property {boolean} [automaticClaims] fifty moves and a threefold repetition draw by themselves
 * @property {boolean} [hasPartner] it is one board of two, as in bughouse
 * @property {() => number} [timer] tells milliseconds
 */

/**
 * @typedef {object} GameEvent
 * @property {"move" | "check" | "checkmate" | "stalemate" | "variant_end" | "resignation" | "timeout" | "draw" |
 *     "offer" | "offer_declined" | "offer_lapsed" | "wrong_claim" | "undo" | "redo" | "pause" | "resume" |
 *     "clock_set" | "receive" | "other_board"} type
 * @property {Color | null} color who acted, or whose flag fell
 * @property {Move | null} move what was played, undone or redone
 * @property {string | null} san
 */

const realTime = () => performance.now();

/**
 * What makes the native game as it was before any command.
 * @param {Required<GameOptions>} chosen
 */
function makerOf({position, variant, white, black, clock, blackClock, automaticClaims, hasPartner}) {
    if (position && variant) throw new TypeError("Give a position or a variant, not both");
    const start = lineOf(position ?? new Position({variant: variant ?? "standard"})).copy();
    const names = [text(white, "white"), text(black, "black")];
    const clocks = [clock, blackClock ?? clock].flatMap(each => optional(each === null ? null : text(each, "A clock")));
    return () => call("game_new", start, ...names, ...clocks, automaticClaims, hasPartner);
}

/** A game as an arbiter keeps it. Times are in milliseconds. What the Laws forbid throws FairplyError. */
export class Game {
    /** @param {GameOptions} [given] */
    constructor(given) {
        const loaded = given instanceof Snapshot ? given : null;
        const chosen = options(loaded ? loaded.options : given, {
            position: null, variant: null, white: "White", black: "Black", clock: null, blackClock: null,
            automaticClaims: false, hasPartner: false, timer: realTime,
        });
        const make = loaded ? () => call("game_load", loaded.text) : makerOf(chosen);
        /** @private The commands since then, a line for each. */
        this._log = "";
        this._handle = new Handle(() => {
            const address = make();
            call("game_replay", address, this._log);
            return address;
        });
        const {white, black, variant, fen, state} = call("game_setting", this._handle);
        /** @type {string} */
        this.white = white;
        /** @type {string} */
        this.black = black;
        /** @type {Variant} */
        this.variant = loaded ? new Variant(variant.name, variant.definition && loaded.text)
            : chosen.position?.variant ?? variantOf(chosen.variant ?? "standard");
        /** @private @type {string} */
        this._startFen = fen;
        /** @private @type {GameState} */
        this._state = state;
        /** @private @type {Game | null} */
        this._partner = null;
        /** @private */
        this._listeners = new Listeners();
        /** @private */
        this._time = timeFrom(chosen.timer, this._state.changedAt);
    }

    /**
     * The same game, with time going on from its last change.
     * @param {string} snapshot
     * @param {{timer?: () => number}} [given]
     */
    static fromSnapshot(snapshot, given) {
        const loaded = new Snapshot(text(snapshot, "A snapshot"), options(given, {timer: realTime}));
        return new Game(/** @type {any} */ (loaded));
    }

    /**
     * The whole game as text, which every later release can load.
     * @returns {string}
     */
    snapshot() {
        this._noticeFlag();
        return call("game_snapshot", this._handle);
    }

    /**
     * Joins two games that have `hasPartner`: each passes its captures to the other, and both end together. From now on
     * both follow this game's timer.
     * @param {Game} partner
     */
    link(partner) {
        if (!(partner instanceof Game)) throw wrongType("The partner", "a Game", partner);
        if (this._partner || partner._partner) {
            throw new FairplyError({message: "One of the games is already linked", kind: "argument"});
        }
        const now = Math.max(this._noticeFlag(), partner._state.changedAt);
        call("game_link", this._handle, partner._handle);
        this._partner = partner;
        partner._partner = this;
        this._time = partner._time = timeFrom(this._time, now);
    }

    /**
     * Tells the listener of each change, once it is complete. The command throws what a listener threw.
     * @param {(event: GameEvent) => void} listener
     * @returns {() => void} what removes it again
     */
    subscribe(listener) {
        this._listeners.members.add(callback(listener, "A listener"));
        return () => void this._listeners.members.delete(listener);
    }

    // Questions. Each first ends the game if a flag has fallen.

    get partner() {
        return this._partner;
    }

    get turn() {
        return this._state.turn;
    }

    /** Starts at 0 and rises with each change, undo included. */
    get revision() {
        return this._present().revision;
    }

    /** The side whose offer stands. */
    get drawOffer() {
        return this._present().drawOffer;
    }

    /** Null without clocks. */
    get clockState() {
        return this._present().clockState;
    }

    /** A copy of the present position, with the moves as its history. */
    position() {
        return positionFrom(new Line(this.variant, this._startFen, call("game_moves", this._handle)));
    }

    /** Null while play goes on. */
    outcome() {
        const {outcome} = this._present();
        return outcome && {...outcome};
    }

    /**
     * Such as "White wins by checkmate", with the player's name. Empty while play goes on.
     * @returns {string}
     */
    describeOutcome() {
        this._noticeFlag();
        return call("game_describe_outcome", this._handle);
    }

    isGameOver() {
        return this.outcome() !== null;
    }

    result() {
        return this.outcome()?.result ?? "*";
    }

    /**
     * @param {Color} color
     * @returns {number | null} null without clocks
     */
    timeLeft(color) {
        return call("game_time_left", this._handle, colorNumber(color), this._noticeFlag());
    }

    // Commands

    /**
     * Plays a move. A text may have several parts of a turn, as in "e4,d5": all are played or none.
     * @param {MoveLike} move
     * @param {Color} [color] who sends it, if a move out of turn is to be refused
     * @returns {Move} the last part
     */
    push(move, color = this.turn) {
        const events = this._command("move", color, textOf(move));
        return /** @type {Move} */ (events.filter(({type}) => type === "move").pop()?.move);
    }

    /** Takes back the last move, part or ending. The clocks go back to the start of that turn, unless it runs. */
    undo() {
        this._command("undo", this.turn);
    }

    redo() {
        this._command("redo", this.turn);
    }

    /** @param {Color} color */
    resign(color) {
        this._command("resign", color);
    }

    /** @param {Color} color */
    offerDraw(color) {
        this._command("offer_draw", color);
    }

    /** @param {Color} color */
    acceptDraw(color) {
        this._command("accept_draw", color);
    }

    /** @param {Color} color */
    declineDraw(color) {
        this._command("decline_draw", color);
    }

    /**
     * The side to move claims a draw, now or after a declared move. A wrong claim stands as an offer, gives the
     * opponent time, and plays the move.
     * @param {MoveLike} [move]
     * @returns {boolean} whether the game is then drawn
     */
    claimDraw(move) {
        this._command("claim_draw", this.turn, move === undefined ? null : textOf(move));
        return this.result() === "1/2-1/2";
    }

    pause() {
        this._command("pause", this.turn);
    }

    /** Also starts the clocks before the first move. */
    resume() {
        this._command("resume", this.turn);
    }

    /**
     * @param {Color} color
     * @param {number} time
     */
    setClock(color, time) {
        this._command("set_clock", color, null, milliseconds(time, "A clock's time"));
    }

    /**
     * Gives a piece to its owner's hand. It is for a board with `hasPartner` whose partner is kept elsewhere.
     * @param {import("./values.js").PieceLike} piece
     */
    receive(piece) {
        const {color, symbol} = pieceOf(piece);
        this._command("receive", color, `@${symbol}`);
    }

    /**
     * Ends such a board as the other board has ended.
     * @param {Color | null} winner the color that wins here, or null in a draw
     */
    endMatch(winner) {
        this._apply("end_match", winner === null ? NO_COLOR : colorNumber(winner), this._noticeFlag(), null, 0);
    }

    /** @private */
    _boards() {
        return this._partner ? [this, this._partner] : [this];
    }

    /** @private */
    _present() {
        this._noticeFlag();
        return this._state;
    }

    /**
     * Ends the game if a flag has fallen, and returns the game's time, which never runs backwards.
     * @private
     */
    _noticeFlag() {
        const time = this._time();
        const states = () => this._boards().map(game => game._state);
        const now = () => Math.max(time, ...states().map(state => state.changedAt));
        if (states().some(({deadline}) => deadline !== null && now() >= deadline)) {
            this._apply("tick", 0, now(), null, 0);
        }
        return now();
    }

    /**
     * @private
     * @param {string} name
     * @param {Color} color
     * @param {string | null} [move]
     */
    _command(name, color, move = null, amount = 0) {
        return this._apply(name, colorNumber(color), this._noticeFlag(), move, amount);
    }

    /**
     * @private
     * @param {string} name
     * @param {number} side
     * @param {number} time
     * @param {string | null} move
     * @param {number} amount
     * @returns {GameEvent[]} this board's
     */
    _apply(name, side, time, move, amount) {
        const boards = this._boards();
        const partner = this._partner?._handle ?? null;
        /** @type {{events: any[], changes: {log: string[], state: GameState}[]}} */
        const {events, changes} =
            call("game_apply", this._handle, partner, name, side, time, amount, ...optional(move));
        changes.forEach(({log, state}, i) => {
            for (const line of log) boards[i]._log += `${line}\n`;
            boards[i]._state = state;
        });
        const own = [];
        for (const {board, type, color, move, san} of events) {
            const event = {type, color, move: move ? boards[board].variant._move(move) : null, san: san || null};
            if (board === 0) own.push(event);
            boards[board]._listeners.waiting.push(event);
        }
        const errors = boards.flatMap(game => game._listeners.tell());
        if (errors.length > 0) throw errors[0];
        return own;
    }
}

/** What fromSnapshot gives the constructor. */
class Snapshot {
    /**
     * @param {string} text
     * @param {GameOptions} options
     */
    constructor(text, options) {
        this.text = text;
        this.options = options;
    }
}

/**
 * A timer of whole milliseconds that now shows `start`.
 * @param {() => number} timer
 * @param {number} start
 */
function timeFrom(timer, start) {
    const origin = timer() - start;
    return () => milliseconds(Math.max(0, timer() - origin), "The time since the game began");
}
