// What this browser remembers of the games that were played in it.

import {keysStartingWith, load, save} from "./storage.js";
import {controlText, pairing} from "./words.js";

/**
 * Release 0.1 kept only the first four, and `seen`.
 * @typedef {object} Visit
 * @property {string} id
 * @property {string} variant
 * @property {string} pairing
 * @property {string} result
 * @property {number} [seen] when it was last opened
 * @property {number} [created]
 * @property {string | null} [termination]
 * @property {string} [clock]
 * @property {Side[]} [plays]
 * @property {Variant["sides"]} [sides]
 */

/**
 * @param {Game} game
 * @param {Side[]} plays
 * @param {Variant["sides"]} sides
 * @returns {Visit}
 */
export function recordVisit(game, plays, sides) {
    const {id, variant, result, termination} = game;
    const visit = {
        id, variant, result, termination, plays, sides,
        pairing: pairing(game, sides),
        created: Date.parse(game.created),
        clock: game.clock ? controlText(game.clock) : "",
    };
    save(`visit:${id}`, visit);
    return visit;
}

/** @param {Visit} visit */
export const dateOf = visit => visit.created ?? visit.seen ?? 0;

/** @returns {Visit[]} the latest first */
export const listVisits = () =>
    keysStartingWith("visit:").map(load).filter(Boolean).sort((a, b) => dateOf(b) - dateOf(a));
