// The questions that wait for an answer, and the chances that the player should know of.

import {passOf} from "../board/targets.js";
import {announce, button, html} from "../dom.js";
import {capitalised, opposite, playerName} from "../words.js";
import {duePart} from "./status.js";

/**
 * A quiet one may be shown at many turns, and so does not urge an answer.
 * @typedef {{id: string, text: string, answers: [string, () => unknown][], isQuiet?: boolean}} Prompt
 * @typedef {import("./commands.js").ActionName} ActionName
 */

export class Prompts {
    /**
     * @param {import("./commands.js").Commands} commands
     * @param {Variant["sides"]} sides
     */
    constructor(commands, sides) {
        this.commands = commands;
        this.sides = sides;
        this.element = html("div", {id: "prompts"});
        /** @type {{side: Side, onPlayOn: () => void} | null} who pressed Resign, and has yet to confirm */
        this.resigning = null;
        this.shown = "";
    }

    /** Unchanged prompts keep their buttons, and so the focus. */
    show() {
        const {isOver} = this.commands.live;
        if (isOver) this.resigning = null;
        const prompts = [...this.lostSeat(), ...this.resignation(), ...this.offers(),
            ...this.commands.mayMove ? [...this.turnChoices(), ...this.claims()] : []];
        const before = this.shown;
        this.shown = prompts.map(({text, answers}) => [text, ...answers.map(([label]) => label)]).join("\n");
        if (this.shown === before) return;
        this.element.replaceChildren(...prompts.map(({id, text, answers, isQuiet}) => {
            if (!before.includes(text)) announce(text);
            const buttons = answers.map(([label, act], index) =>
                button({class: index || isQuiet || label === "Cancel" ? "" : "primary"}, act, label));
            const look = answers.length && !isQuiet ? "prompt asking" : "prompt";
            return html("div", {id, class: look, role: "group", "aria-label": text},
                html("p", {}, text), html("div", {class: "buttons"}, ...buttons));
        }));
    }

    /**
     * The focus goes to Play on, or a key that repeats would resign.
     * @param {() => void} onPlayOn
     */
    askToResign(onPlayOn) {
        this.resigning = {side: this.commands.side, onPlayOn};
        this.commands.tell(null);
        [...this.element.querySelectorAll("button")][1]?.focus();
    }

    /**
     * @private
     * @returns {Prompt[]}
     */
    lostSeat() {
        const {seats: {refused, sides}, live: {game}} = this.commands;
        if (!refused || sides.length) return [];
        const text = refused !== "unknown" && game[refused].invitation === "taken"
            ? "That seat has been taken, so you are watching. If you took it elsewhere, get its link there from Share."
            : "That link holds no seat, so you are watching. It may have been cut short: ask for it again.";
        return [{id: "no-seat", text, answers: []}];
    }

    /**
     * @private
     * @returns {Prompt[]}
     */
    resignation() {
        const {commands, resigning} = this;
        if (!resigning) return [];
        const answer = (/** @type {() => unknown} */ then) => () => {
            this.resigning = null;
            commands.onChange();
            then();
        };
        const name = playerName(commands.live.game, resigning.side, this.sides);
        return [{
            id: "resigning",
            text: commands.seats.ownSide ? "Resign this game?" : `Resign for ${name}?`,
            answers: [["Resign", answer(() => commands.act("resign", resigning.side))],
                ["Play on", answer(resigning.onPlayOn)]],
        }];
    }

    /**
     * @private
     * @returns {Prompt[]}
     */
    offers() {
        const {commands} = this;
        const {live: {game, isOver}, seats} = commands;
        /**
         * @type {(id: string, asker: Side | null, asks: string, youAsked: string, yes: ActionName, no: ActionName)
         *     => Prompt[]}
         */
        const offer = (id, asker, asks, youAsked, yes, no) => {
            if (!asker) return [];
            const text = `${playerName(game, asker, this.sides)} ${asks}.`;
            if (!seats.has(opposite(asker))) return [{id, text: seats.has(asker) ? youAsked : text, answers: []}];
            const answer = (/** @type {ActionName} */ name) => () => commands.act(name, opposite(asker));
            return [{id, text, answers: [["Accept", answer(yes)], ["Decline", answer(no)]]}];
        };
        if (isOver) {
            return offer("rematch-offer", seats.ownSide && (game.rematch?.offer ?? null), "offers to play again",
                "You have offered to play again.", "offerRematch", "declineRematch");
        }
        return [
            ...offer("draw-offer", game.draw_offer, "offers a draw", "You have offered a draw.",
                "acceptDraw", "declineDraw"),
            ...offer("takeback-offer", game.takeback_request, "asks to take a move back",
                "You have asked for a takeback.", "acceptTakeback", "declineTakeback"),
        ];
    }

    /**
     * Passing, and ending or cancelling a turn that has begun.
     * @private
     * @returns {Prompt[]}
     */
    turnChoices() {
        const {commands} = this;
        const {position} = commands.live;
        const pass = passOf(position);
        if (!pass && !commands.mayCancel) return [];
        /** @type {Prompt["answers"]} */
        const answers = [];
        if (pass) answers.push([position.due === "leg" ? "Stop here" : "Pass", () => commands.move(pass)]);
        if (commands.mayCancel) answers.push(["Cancel", () => commands.cancelTurn()]);
        if (position.parts_played) return [{id: "unfinished", text: `${capitalised(duePart(position))}.`, answers}];
        const isQuiet = position.moves.length > 1;
        return [{id: "pass", text: isQuiet ? "You may move or pass." : "You must pass.", answers, isQuiet}];
    }

    /**
     * On the position as it stands, or on the one after a move that is declared with the claim.
     * @private
     * @returns {Prompt[]}
     */
    claims() {
        const {commands} = this;
        const {game, position} = commands.live;
        const declared = game.claimable.length && !game.parts_played ? null : position.claim_by_move;
        const grounds = declared?.claimable ?? (game.parts_played ? [] : game.claimable);
        if (!grounds.length) return [];
        const ground = grounds.includes("threefold_repetition") ? "repetition" : "moves without progress";
        const claim = () =>
            commands.act("claimDraw", commands.side, {move: declared?.move.san, revision: commands.live.game.revision});
        const text = `You may claim a draw by ${ground}${declared ? `, with ${declared.move.san}` : ""}.`;
        return [{id: "claim", text, answers: [["Claim", claim]]}];
    }
}
