// The player's buttons during the game and after it, and the box for typed moves.

import {button, html, icon, setText} from "../dom.js";
import {typingForm} from "../panel/typing.js";
import {opposite} from "../words.js";

/** Other endings than these come with a move, which the computer lets the player take back. */
const FINAL_ENDINGS = ["resignation", "timeout", "agreement", "threefold_repetition", "fifty_moves", "aborted"];

/**
 * @typedef {object} ControlsListener
 * @property {(move: string) => Promise<boolean>} onTypedMove
 * @property {() => void} onHint
 * @property {() => void} onResign
 * @property {() => void} onNextGame
 */

/** @type {(id: string, symbol: string, label: string, onClick: () => unknown) => HTMLButtonElement} */
const actionButton = (id, symbol, label, onClick) => button({id, class: "flat"}, onClick, icon(symbol), label);

export class Controls {
    /**
     * @param {import("./commands.js").Commands} commands
     * @param {Variant["sides"]} sides
     * @param {ControlsListener} listener
     */
    constructor(commands, sides, listener) {
        const {live} = commands;
        this.commands = commands;
        this.sides = sides;
        this.hint = actionButton("hint", "hint", "Hint", listener.onHint);
        this.takeback = actionButton("takeback", "takeback", "Take back", () => commands.takeBack());
        this.draw = actionButton("draw", "draw", "Offer draw", () => commands.act("offerDraw"));
        this.abort = actionButton("abort", "close", "Abort", () => commands.act("abort"));
        this.resign = actionButton("resign", "resign", "Resign", listener.onResign);
        this.again = button({id: "again"}, () => {
            if (live.game.rematch?.game) listener.onNextGame();
            else if (this.hasOfferedRematch) commands.act("declineRematch");
            else commands.playAgain();
        });
        const href = `./?variant=${encodeURIComponent(live.game.variant)}`;
        this.newGame = html("a", {id: "new-game", class: "button", href}, "New game");
        /** It is shown once its owner has given it an address. */
        this.review = html("a", {id: "review", class: "button primary"}, "Review");
        this.typing = typingForm(listener.onTypedMove);
        this.element = html("div", {id: "actions"},
            this.hint, this.takeback, this.draw, this.abort, this.resign, this.review, this.again, this.newGame);
    }

    get hasOfferedRematch() {
        const {live: {game}, seats: {ownSide}} = this.commands;
        return ownSide !== null && game.rematch?.offer === ownSide;
    }

    show() {
        const {live: {game, isOver, finishedTurns, hasComputer}, seats, side, mayMove} = this.commands;
        const isSeated = seats.sides.length > 0;
        const isPlaying = isSeated && !isOver;
        const hasMoved = finishedTurns > (game.turn === side && seats.ownSide ? 1 : 0);
        const mayReopen = isSeated && hasComputer && !FINAL_ENDINGS.includes(game.termination ?? "")
            && !game.rematch?.game;
        // As article 5.2.3 has it, no draw is agreed during the first move.
        const isFirstMove = game.start.move_number < 2 && finishedTurns < (game.start.turn === "white" ? 2 : 1);
        this.hint.hidden = !isPlaying || !game.hints;
        this.hint.disabled = !mayMove;
        this.takeback.hidden = !isPlaying && !mayReopen;
        this.takeback.disabled = !hasMoved || game.takeback_request !== null;
        this.draw.hidden = this.typing.hidden = !isPlaying;
        this.draw.disabled = isFirstMove || game.draw_offer !== null;
        this.abort.hidden = !isPlaying || !game.abortable;
        this.resign.hidden = !isPlaying || game.abortable;
        this.again.hidden = !isOver || !(isSeated || game.rematch?.game);
        this.review.hidden = !isOver || !game.moves.length || !this.review.href;
        this.again.classList.toggle("primary", this.review.hidden);
        this.newGame.hidden = isPlaying;
        setText(this.again, this.againLabel());
    }

    /** @private */
    againLabel() {
        const {live: {game: {rematch}}, seats: {ownSide}} = this.commands;
        if (rematch?.game) return "Go to the next game";
        if (this.hasOfferedRematch) return "Withdraw the offer";
        if (!ownSide) return rematch?.swaps_sides ? "Swap sides and play again" : "Play again";
        return `Play again as ${this.sides[rematch?.swaps_sides ? opposite(ownSide) : ownSide]}`;
    }
}
