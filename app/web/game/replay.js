// Stepping through the game's earlier positions.

import {asRequestError, getEarlierPosition} from "../api.js";

export class Replay {
    /**
     * @param {import("./live_game.js").LiveGame} live
     * @param {() => void} onStep
     * @param {(error: import("../api.js").RequestError) => void} onFailure
     */
    constructor(live, onStep, onFailure) {
        this.live = live;
        this.onStep = onStep;
        this.onFailure = onFailure;
        /** @type {Position | null} the earlier position that is shown */
        this.earlier = null;
        /** @type {number | null} the earlier ply that was last asked for */
        this.wanted = null;
        /** @type {Map<number, Position>} */
        this.known = new Map();
        this.isFetching = false;
    }

    get position() {
        return this.earlier ?? this.live.position;
    }

    /** @param {number} plies */
    step(plies) {
        return this.goTo((this.wanted ?? this.live.position.ply) + plies);
    }

    /**
     * One request at a time: a key that is held down skips positions rather than queueing them.
     * @param {number} ply
     */
    async goTo(ply) {
        ply = Math.max(0, ply);
        this.wanted = ply < this.live.position.ply ? ply : null;
        while (this.wanted !== null && !this.known.has(this.wanted)) {
            if (this.isFetching) return;
            await this.fetch(this.wanted);
        }
        const earlier = this.known.get(this.wanted ?? -1) ?? null;
        if (earlier === this.earlier) return;
        this.earlier = earlier;
        this.onStep();
    }

    /**
     * A takeback makes the known positions doubtful, and returns to the game.
     * @param {Game} before
     */
    followChange(before) {
        const {moves} = this.live.game;
        const finished = before.parts_played ? before.moves.slice(0, -1) : before.moves;
        if (finished.every((move, ply) => move === moves[ply]) && (this.wanted ?? -1) < moves.length) return;
        this.known = new Map();
        this.earlier = this.wanted = null;
    }

    /**
     * @private
     * @param {number} ply
     */
    async fetch(ply) {
        const {known} = this;
        this.isFetching = true;
        try {
            known.set(ply, {...await getEarlierPosition(this.live.game.id, ply), moves: []});
        } catch (error) {
            this.wanted = this.earlier?.ply ?? null;
            this.onFailure(asRequestError(error));
        } finally {
            this.isFetching = false;
        }
    }
}
