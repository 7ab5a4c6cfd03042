// One question to the server at a time, whose results come bit by bit. Asking another ends the server's work on it.

import {RequestError, asRequestError, getGame, readResults} from "../api.js";
import {button, html} from "../dom.js";
import {listVisits} from "../visits.js";
import {sentence} from "../words.js";

const MOST_GAMES_ASKED = 5;

/** The player's games against a friend that may still be in play. */
let games = listVisits().filter(({result, termination, plays}) => result === "*" && !termination && plays?.length === 1)
    .slice(0, MOST_GAMES_ASKED).map(({id}) => id);

/** @param {string} fen */
const boardOf = fen => fen.split(" ", 2).join(" ");

/**
 * Refuses the engine's help with a position of a game that this browser is playing without hints.
 * @param {(Position | undefined)[]} positions
 */
export async function checkFairPlay(...positions) {
    for (const id of games) {
        const game = await getGame(id).catch(asRequestError);
        if (game instanceof Error ? game.status === 404 : game.hints || game.termination)
            games = games.filter(each => each !== id);
        if (game instanceof Error || !games.includes(id) || game.moves.length < 2) continue;
        if (positions.some(position => position && boardOf(position.fen) === boardOf(game.fen)))
            throw new RequestError(403, "You are playing this position without hints, so the engine waits for the end");
    }
}

export class Enquiry {
    /** @param {() => void} onChange */
    constructor(onChange) {
        this.onChange = onChange;
        /** @type {unknown} what was last asked about */
        this.subject = null;
        /** @type {AbortController | null} while it runs */
        this.running = null;
        this.retry = () => {};
        this.reason = html("span");
        /** Shown while the last question has failed. */
        this.failure = html("p", {class: "refusal failure", role: "status", hidden: ""},
            this.reason, button({}, () => this.retry(), "Try again"));
    }

    stop() {
        this.running?.abort();
        this.running = this.subject = null;
        this.failure.hidden = true;
    }

    /**
     * @param {unknown} subject
     * @param {string} route
     * @param {object} body
     * @param {(result: any) => void} onResult
     * @param {() => Promise<unknown>} prepare may throw a refusal
     */
    async ask(subject, route, body, onResult, prepare = async () => {}) {
        this.stop();
        this.subject = subject;
        this.retry = () => this.ask(subject, route, body, onResult, prepare);
        const {signal} = this.running = new AbortController();
        const failure = await prepare().then(() => readResults(route, body, signal, result => {
            onResult(result);
            this.onChange();
        })).catch(asRequestError);
        if (signal.aborted) return;
        this.running = null;
        this.failure.hidden = !failure;
        this.reason.textContent = failure ? sentence(failure.message) : "";
        this.onChange();
    }
}
