// How the game stands, in words: in the panel, in the header, and in the tab's title.

import {announce, html, setText} from "../dom.js";
import {opposite, pairing, playerName, resultText, sentence} from "../words.js";

/** @type {Record<import("./watcher.js").Connection, string>} */
const CONNECTIONS = {
    connecting: "Connecting…", live: "Live", polling: "Updating every few seconds", lost: "Reconnecting…",
};

/**
 * What the player to move must do, unless it is simply to move.
 * @param {Position} position
 */
export function duePart({due, parts_played, placing, moves}) {
    if (due === "duck") return "place the duck";
    if (due === "wall") return "place a wall";
    if (due === "drop") return "place a piece";
    if (due === "leg") return "second leg, or stop";
    if (parts_played) return `move ${parts_played + 1} of the turn`;
    if (!placing) return "";
    return moves.some(({kind}) => kind === "wall") ? "move, or place a wall" : "move or place a piece";
}

export class Status {
    /**
     * @param {import("./live_game.js").LiveGame} live
     * @param {Variant["sides"]} sides
     */
    constructor(live, sides) {
        this.live = live;
        this.sides = sides;
        this.heading = html("h2");
        this.aside = html("p", {class: "quiet"});
        this.turn = html("div", {id: "turn"}, this.heading, this.aside);
        this.verdict = html("span");
        this.result = html("span", {class: "result"});
        this.outcome = html("p");
        this.ending = html("section", {id: "ending", tabindex: -1, hidden: ""},
            html("h2", {}, this.verdict, " ", this.result), this.outcome);
        this.notice = html("p", {id: "notice", role: "status"});
        this.connection = html("span", {id: "connection"});
    }

    /** @param {boolean} showsEarlierPosition */
    show(showsEarlierPosition) {
        const {game, position, isOver, isSettled, seats} = this.live;
        const standing = isOver ? this.verdictText() : this.whoseTurn();
        document.title = `${standing} · ${pairing(game, this.sides)} · fairply`;
        this.connection.hidden = isSettled;
        this.turn.hidden = isOver;
        this.turn.classList.toggle("yours", seats.has(game.turn));
        const due = seats.has(game.turn) ? duePart(position) : "";
        setText(this.heading, `${position.check ? "Check. " : ""}${standing}${due && `: ${due}`}`);
        setText(this.aside, showsEarlierPosition ? "The board shows an earlier position." : this.asideText());

        const hasJustEnded = isOver && this.ending.hidden;
        this.ending.hidden = !isOver;
        if (!isOver) return;
        setText(this.result, game.result === "*" ? "" : resultText(game.result));
        setText(this.verdict, standing);
        setText(this.outcome, sentence(game.outcome ?? "The game is over"));
        if (hasJustEnded) announce(`${standing}. ${game.outcome ?? ""}`);
    }

    /** @param {import("./commands.js").Notice | null} notice */
    showNotice(notice) {
        setText(this.notice, notice?.text ?? "");
        this.notice.className = notice?.tone ?? "";
    }

    /** @param {import("./watcher.js").Connection} connection */
    showConnection(connection) {
        const badge = this.connection;
        if ((badge.className === "lost") !== (connection === "lost"))
            announce(connection === "lost" ? "The connection is lost. Reconnecting." : "Connected again.");
        badge.className = connection;
        setText(badge, CONNECTIONS[connection]);
    }

    /** @private */
    verdictText() {
        const {game: {result}, seats} = this.live;
        if (result === "*") return "Aborted";
        if (result === "1/2-1/2") return "Draw";
        const winner = result === "1-0" ? "white" : "black";
        return seats.has(winner) && !seats.has(opposite(winner)) ? "You win" : `${this.sides[winner]} wins`;
    }

    /** @private */
    whoseTurn() {
        const {game, seats} = this.live;
        if (game[game.turn].level) return "The computer is thinking…";
        if (!seats.ownSide) return `${this.sides[game.turn]} to move`;
        return seats.has(game.turn) ? "Your move" : `Waiting for ${playerName(game, game.turn, this.sides)}`;
    }

    /** @private */
    asideText() {
        const {game, seats} = this.live;
        if (!seats.sides.length) return "You are watching.";
        if (!game.clock || game.clock.running) return "";
        return `The clocks start ${game.abortable ? "once both have moved" : "with the first move"}.`;
    }
}
