// The game and its position, always of one revision, as the server last gave them.

import {getGame, getPosition} from "../api.js";
import {SIDES} from "../words.js";

/**
 * @typedef {{game: Game, position: GamePosition, receivedAt: number}} State
 * @typedef {import("../seats.js").Seats} Seats
 */

/**
 * With it the server counts the player as present, and lists premoves.
 * @param {Seats} seats
 */
const ownToken = seats => seats.ownSide ? seats.tokenOf(seats.ownSide) : undefined;

/**
 * @param {Seats} seats
 * @returns {Promise<State>}
 */
export async function fetchState(seats) {
    for (;;) {
        const token = ownToken(seats);
        const [game, position] = await Promise.all([getGame(seats.id, token), getPosition(seats.id, token)]);
        if (game.revision === position.revision) return {game, position, receivedAt: performance.now()};
    }
}

export class LiveGame {
    /**
     * @param {State} state
     * @param {Seats} seats
     * @param {(before: Game) => void} onUpdate called for each answer, changed or not
     */
    constructor({game, position, receivedAt}, seats, onUpdate) {
        this.game = game;
        this.position = position;
        this.receivedAt = receivedAt;
        this.isOpponentPresent = game.opponent_present;
        this.seats = seats;
        this.onUpdate = onUpdate;
    }

    get isOver() {
        return this.game.termination !== null;
    }

    get hasComputer() {
        return SIDES.some(side => this.game[side].level);
    }

    /** Whether this tab has no more news to expect, not even an offer to play again. */
    get isSettled() {
        return this.isOver && (!this.seats.ownSide || this.hasComputer || Boolean(this.game.rematch?.game));
    }

    get finishedTurns() {
        return this.game.moves.length - (this.game.parts_played ? 1 : 0);
    }

    async refresh() {
        this.adopt(await fetchState(this.seats));
    }

    /** As `refresh`, and cheaper if nothing has changed. It also finds out if the seat has been lost. */
    async poll() {
        const game = await getGame(this.seats.id, ownToken(this.seats));
        if (game.seat === null) await this.seats.verify();
        await this.follow(game);
    }

    /**
     * Takes a game that came without its position.
     * @param {Game} game
     */
    async follow(game) {
        const receivedAt = performance.now();
        const isNew = game.revision > this.game.revision || game.termination !== this.game.termination;
        const position = isNew ? await getPosition(game.id, ownToken(this.seats)) : this.position;
        if (position.revision === game.revision) this.adopt({game, position, receivedAt});
        else if (isNew) await this.refresh();
    }

    /**
     * @private
     * @param {State} state
     */
    adopt({game, position, receivedAt}) {
        const before = this.game;
        if (game.last_event < before.last_event) return;
        Object.assign(this, {game, position, receivedAt});
        if (game.seat) this.isOpponentPresent = game.opponent_present;
        this.onUpdate(before);
    }
}
