// Which sides this tab plays. A token comes in a link's fragment and leaves the address bar at once, so that copying
// the address gives no seat away. The tab keeps its seats in its history entry, which outlives a reload; the browser
// keeps them in localStorage, for a later visit.

import {getGame, sendCommand} from "./api.js";
import {load, save} from "./storage.js";
import {SIDES} from "./words.js";

/**
 * @typedef {object} Seating
 * @property {Tokens} tokens all that are known, a friend's too
 * @property {Side[]} plays
 * @property {string} [proposed] the token that was sent to take a seat, which the server may or may not have stored
 */

/** @param {string} id */
export const gameAddress = id => `?game=${encodeURIComponent(id)}`;

/**
 * Goes to a game that was just made.
 * @param {string} id
 * @param {Seating} seating
 */
export function enterGame(id, seating) {
    save(`seats:${id}`, seating);
    history.pushState(seating, "", gameAddress(id));
    location.reload();
}

/** @returns {Seating | null} */
function seatingInLink() {
    const fields = new URLSearchParams(location.hash.slice(1));
    // A mail program may take the sentence's punctuation for a part of the link.
    const tokenOf = (/** @type {Side} */ side) => fields.get(side)?.match(/^[\w-]+/)?.[0];
    const plays = SIDES.filter(tokenOf);
    return plays.length ? {plays, tokens: Object.fromEntries(plays.map(side => [side, tokenOf(side)]))} : null;
}

/** @type {(id: string) => Seating} */
export const storedSeating = id => load(`seats:${id}`) ?? {tokens: {}, plays: []};

const newToken = () =>
    [...crypto.getRandomValues(new Uint8Array(32))].map(byte => "0123456789abcdefghjkmnpqrstvwxyz"[byte % 32]).join("");

export class Seats {
    /** @param {string} id */
    constructor(id) {
        this.id = id;
        const [stored, linked] = [storedSeating(this.id), seatingInLink()];
        /** @type {Seating} */
        const own = linked ?? history.state ?? stored;
        /** @type {Seating} */
        this.seating = {...own, tokens: {...stored.tokens, ...own.tokens}};
        /** @type {Side | "unknown" | null} the seat that a link or a stored token was for, and did not hold */
        this.refused = location.hash && !linked && !own.plays.length ? "unknown" : null;
        history.replaceState(this.seating, "", gameAddress(id));
    }

    get sides() {
        return this.seating.plays;
    }

    /** The side that this tab plays, unless it plays both or none. */
    get ownSide() {
        return this.sides.length === 1 ? this.sides[0] : null;
    }

    /** @param {Side} side */
    has(side) {
        return this.sides.includes(side);
    }

    /** @param {Side} side */
    tokenOf(side) {
        return this.seating.tokens[side] ?? "";
    }

    /** Asks the server about each seat. One for which this browser has no good token is given up. */
    async verify() {
        for (const side of this.sides) {
            const token = await this.findToken(side);
            if (token) {
                this.keep(side, token);
            } else {
                this.refused = side;
                delete this.seating.tokens[side];
                this.seating.plays = this.sides.filter(other => other !== side);
                history.replaceState(this.seating, "");
            }
        }
    }

    /**
     * Replaces an invitation's token by one that only this browser knows.
     * @param {Side} side
     * @param {string} name
     * @returns {Promise<Game>}
     */
    async take(side, name) {
        const token = this.seating.proposed = this.seating.proposed ?? newToken();
        history.replaceState(this.seating, "");
        save(`seats:${this.id}`, {...storedSeating(this.id), proposed: token});
        const game = await sendCommand(this.id, "seat", this.tokenOf(side), {token, name});
        this.keep(side, token);
        return game;
    }

    /**
     * @private
     * @param {Side} side
     */
    async findToken(side) {
        const stored = storedSeating(this.id);
        for (const token of new Set([this.tokenOf(side), stored.tokens[side], this.seating.proposed, stored.proposed]))
            if (token && (await getGame(this.id, token)).seat === side) return token;
        return null;
    }

    /**
     * A link to the other seat, opened in another tab, does not change which side the browser plays by default.
     * @private
     * @param {Side} side
     * @param {string} token
     */
    keep(side, token) {
        this.seating.tokens[side] = token;
        history.replaceState(this.seating, "");
        const stored = storedSeating(this.id);
        const plays = stored.plays.length ? stored.plays : this.sides;
        save(`seats:${this.id}`, {...stored, plays, tokens: {...stored.tokens, [side]: token}});
    }
}
