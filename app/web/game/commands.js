// Sends the player's commands, and keeps what there is to say about them.

import {asRequestError, sendCommand} from "../api.js";
import {hintAt} from "../hints.js";
import {load, save} from "../storage.js";
import {opposite, sentence} from "../words.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {"info" | "refusal"} tone
 * @property {string[]} [squares]
 * @property {Pick<Move, "from" | "to">} [hint]
 * @property {boolean} [isOutage] if so, the server's next answer ends it
 *
 * @typedef {object} Action
 * @property {string} route
 * @property {string} [action]
 * @property {string} noun for a message about it
 * @property {(game: Game, before: Game) => boolean} isDone tells, if no answer came, whether it was stored
 */

/** @type {(game: Game) => boolean} */
const hasEnded = game => game.termination !== null;

/** @type {(game: Game, before: Game) => boolean} */
const haveMovesChanged = (game, before) => game.moves.join(" ") !== before.moves.join(" ");

/** @type {(field: "draw_offer" | "takeback_request") => Action["isDone"]} */
const isNew = field => (game, before) => game[field] !== before[field];

/** @type {Action["isDone"]} */
const hasRematchChanged = (game, before) => JSON.stringify(game.rematch) !== JSON.stringify(before.rematch);

/** @type {(route: string, action: string | undefined, noun: string, isDone: Action["isDone"]) => Action} */
const define = (route, action, noun, isDone) => ({route, action, noun, isDone});

const ACTIONS = {
    move: define("moves", undefined, "move", haveMovesChanged),
    cancel: define("cancel", undefined, "cancellation", haveMovesChanged),
    resign: define("resign", undefined, "resignation", hasEnded),
    abort: define("abort", undefined, "request to abort", hasEnded),
    // The computer declines at once, which leaves only a new revision.
    offerDraw: define("draw", "offer", "offer of a draw", (game, before) =>
        game.draw_offer !== null || (game.revision > before.revision && !haveMovesChanged(game, before))),
    acceptDraw: define("draw", "accept", "acceptance of the draw", hasEnded),
    declineDraw: define("draw", "decline", "answer", isNew("draw_offer")),
    claimDraw: define("draw", "claim", "claim", hasEnded),
    requestTakeback: define("takeback", "request", "request for a takeback", (game, before) =>
        game.takeback_request !== null || game.moves.length < before.moves.length),
    acceptTakeback: define("takeback", "accept", "answer", isNew("takeback_request")),
    declineTakeback: define("takeback", "decline", "answer", isNew("takeback_request")),
    reopen: define("takeback", "reopen", "takeback", haveMovesChanged),
    offerRematch: define("rematch", "offer", "offer to play again", hasRematchChanged),
    declineRematch: define("rematch", "decline", "answer", hasRematchChanged),
};

/** @typedef {keyof typeof ACTIONS} ActionName */

export class Commands {
    /**
     * @param {import("./live_game.js").LiveGame} live
     * @param {() => void} onChange
     * @param {() => void} onDoubt asks the server for the game, until it answers
     */
    constructor(live, onChange, onDoubt) {
        this.live = live;
        this.seats = live.seats;
        this.onChange = onChange;
        this.onDoubt = onDoubt;
        /** @type {Notice | null} */
        this.notice = null;
        /** @type {{move: Move | null} | null} the move on its way, if it is a listed one */
        this.pending = null;
        /** @type {Set<ActionName>} the other commands on their way, which are not sent twice */
        this.sending = new Set();
        /** @type {{action: Action, before: Game} | null} a command to which no answer came */
        this.doubted = null;
        /** What this player would be called on taking a seat. */
        this.ownName = String(load("choices")?.name ?? "");
        /** @type {Promise<unknown> | null} */
        this.takingSeat = null;
        /** @type {{fen: string, steps: number, hint: Promise<Hint>} | null} */
        this.hinted = null;
    }

    /** The side that this tab acts for: on a shared screen, the one to move. */
    get side() {
        const {turn} = this.live.game;
        return this.seats.has(turn) ? turn : opposite(turn);
    }

    get mayMove() {
        return !this.live.isOver && !this.pending && this.seats.has(this.live.game.turn);
    }

    /** Whether this tab has played part of a turn, and may take that back. */
    get mayCancel() {
        const {parts_played, moves} = this.live.game;
        return this.mayMove && parts_played > 0 && moves.length > 0;
    }

    /** Whether this tab sits by an invitation, whose sender could play the seat too. */
    get mayTakeSeat() {
        const side = this.seats.ownSide;
        return side !== null && this.live.game[side].invitation === "open";
    }

    /** @param {Notice | null} notice */
    tell(notice) {
        this.notice = notice;
        this.onChange();
    }

    /**
     * Called with each answer about the game.
     * @param {Game} before
     */
    followChange(before) {
        const {live: {game}, doubted} = this;
        if (game.fen !== before.fen || game.termination !== before.termination) this.notice = this.pending = null;
        if (this.notice?.isOutage) this.notice = null;
        if (!doubted) return;
        const isMoot = hasEnded(game) !== hasEnded(doubted.before);
        const isLost = !isMoot && !doubted.action.isDone(game, doubted.before);
        const text = `Your ${doubted.action.noun} was not stored. Please try again.`;
        this.notice = isLost ? {text, tone: "refusal"} : null;
        this.doubted = null;
    }

    /**
     * A first move takes the seat, if that has not been done.
     * @param {Move | string} move a listed move, or any text for the server to judge
     * @returns {Promise<boolean>} whether it was played
     */
    move(move) {
        const {turn, fen} = this.live.game;
        const [listed, text] = typeof move === "string" ? [null, move] : [move, move.uci];
        const send = () => this.send(turn, "moves", {move: text, revision: this.live.game.revision});
        return this.whilePending(listed, () => this.attempt(ACTIONS.move, async () => {
            if (this.mayTakeSeat) await this.requestSeat();
            return send().catch(async error => {
                if (asRequestError(error).status !== 409) throw error;
                // An offer that crossed the move changes the revision, but not the board.
                await this.live.refresh();
                if (this.live.game.fen !== fen) throw error;
                return send();
            });
        }));
    }

    /**
     * @param {ActionName} name
     * @param {Side} side
     * @param {{move?: string, revision?: number}} body
     * @returns {Promise<boolean>} whether it was done
     */
    async act(name, side = this.side, body = {}) {
        if (this.sending.has(name)) return false;
        const {route, action} = ACTIONS[name];
        this.sending.add(name);
        try {
            return await this.attempt(ACTIONS[name], () => this.send(side, route, {action, ...body}));
        } finally {
            this.sending.delete(name);
        }
    }

    cancelTurn() {
        return this.whilePending(null, () => this.act("cancel"));
    }

    /** On a shared screen there is nobody to ask. */
    async takeBack() {
        const {side} = this;
        if (this.live.isOver) await this.act("reopen").then(this.onDoubt);
        else if (this.seats.ownSide) await this.act("requestTakeback");
        else if (await this.act("requestTakeback", opposite(side))) await this.act("acceptTakeback", side);
    }

    async playAgain() {
        for (const side of this.seats.sides) if (!await this.act("offerRematch", side)) return;
    }

    async takeSeat() {
        try {
            await this.requestSeat();
        } catch (error) {
            this.report(asRequestError(error));
        }
    }

    /**
     * Each call in one position gives more away.
     * @param {import("../board/pieces.js").PieceSet} pieces
     */
    async askForHint(pieces) {
        const {game: {turn, fen}, position} = this.live;
        if (this.hinted?.fen !== fen) {
            this.hinted = {fen, steps: 0, hint: this.send(turn, "hint", {})};
            this.tell({text: "Looking for a good move…", tone: "info"});
        }
        const {hinted} = this;
        const shown = hinted.steps;
        try {
            const hint = await hinted.hint;
            hinted.steps = shown + 1;
            if (this.live.game.fen === fen) this.tell({...hintAt(hinted.steps, hint, position, pieces), tone: "info"});
        } catch (error) {
            if (this.hinted === hinted) this.hinted = null;
            if (this.live.game.fen === fen) this.report(asRequestError(error));
        }
    }

    /** @param {import("../api.js").RequestError} error */
    report(error) {
        const doubt = this.doubted ? ` Finding out whether your ${this.doubted.action.noun} was stored…` : "";
        const isOutage = error.status === 0 || error.status === 401;
        this.tell({text: sentence(error.message) + doubt, tone: "refusal", squares: error.squares, isOutage});
        if (error.isInconclusive || error.status === 409 || error.status === 401) this.onDoubt();
    }

    /**
     * Calls made meanwhile share the request.
     * @private
     */
    requestSeat() {
        save("choices", {...load("choices"), name: this.ownName});
        this.takingSeat = this.takingSeat ?? this.seats.take(this.side, this.ownName)
            .then(game => this.live.follow(game)).finally(() => this.takingSeat = null);
        return this.takingSeat;
    }

    /**
     * @private
     * @param {Move | null} move
     * @param {() => Promise<boolean>} work
     */
    async whilePending(move, work) {
        const pending = this.pending = {move};
        try {
            return await work();
        } finally {
            if (this.pending === pending) this.pending = null;
            this.onChange();
        }
    }

    /**
     * @private
     * @param {Action} action
     * @param {() => Promise<Game>} request
     */
    async attempt(action, request) {
        const before = this.live.game;
        this.tell(null);
        try {
            await this.live.follow(await request()).catch(this.onDoubt);
            return true;
        } catch (thrown) {
            const error = asRequestError(thrown);
            if (error.isInconclusive) this.doubted = {action, before};
            this.report(error);
            return false;
        }
    }

    /**
     * @private
     * @param {Side} side
     * @param {string} route
     * @param {object} body
     */
    send(side, route, body) {
        return sendCommand(this.seats.id, route, this.seats.tokenOf(side), body);
    }
}
