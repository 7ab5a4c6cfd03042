// The game's page: joins its parts, and shows them all again whenever anything changes.

import {getGameVariant, getServer} from "../api.js";
import {Board} from "../board/board.js";
import {LATIN, latinButton} from "../board/pieces.js";
import {
    announce, button, copyText, html, icon, ignoreDoubleClicks, openDialog, switchButton, toolButton,
} from "../dom.js";
import {downloadText} from "../files.js";
import {MoveList} from "../panel/move_list.js";
import {describeRules} from "../rules.js";
import {enterGame} from "../seats.js";
import {SOUND, playSound, prepareSounds} from "../sounds.js";
import {recordVisit} from "../visits.js";
import {SIDES, controlText, describeLastMove, opposite, variantTitle} from "../words.js";
import {Commands} from "./commands.js";
import {Controls} from "./controls.js";
import {Links} from "./links.js";
import {LiveGame, fetchState} from "./live_game.js";
import {Players} from "./players.js";
import {Prompts} from "./prompts.js";
import {Replay} from "./replay.js";
import {Status} from "./status.js";
import {Watcher} from "./watcher.js";

/** @typedef {import("../seats.js").Seats} Seats */

/** What leaves no trace in the game's state. */
const PASSING_NEWS = new Map([
    ["offer_declined", "The draw was declined."],
    ["takeback_declined", "The takeback was declined."],
    ["rematch_declined", "The offer to play again is off."],
    ["wrong_claim", "The claim of a draw was wrong."],
]);

/** What the other player should look up for. */
const CALLS = ["offer", "takeback_requested", "rematch_offered", "seat_taken"];

/** @param {Move} move */
const soundOf = move => move.capture ? "capture" : "move";

class GamePage {
    /**
     * @param {Server} server
     * @param {Variant} variant
     * @param {import("./live_game.js").State} state
     * @param {Seats} seats
     */
    constructor(server, variant, state, seats) {
        const show = () => this.show();
        this.variant = variant;
        /** Empty unless the variant is one that the first page lacks. */
        this.workshopLink = variant.definition && server.workshop
            ? `./?${new URLSearchParams({workshop: "", "from-game": seats.id})}` : "";
        /** Empty if the server would refuse the variant. */
        this.analysisLink = variant.definition && !server.workshop
            ? "" : `./?analysis&from-game=${encodeURIComponent(seats.id)}`;
        this.seats = seats;
        /** @type {LiveGame} */
        this.live = new LiveGame(state, seats, before => this.onUpdate(before));
        /** @type {Commands} */
        this.commands = new Commands(this.live, show, () => this.watcher.check());
        /** @type {Replay} */
        this.replay = new Replay(this.live, () => this.onStep(), error => this.commands.report(error));
        /** @type {Board} */
        this.board = new Board(variant, seats.sides[0], {
            onMove: move => this.play(move),
            onSelection: () => this.commands.notice?.hint || this.commands.tell(null),
            onFutileTouch: () => this.explainWait(),
        });
        this.players = new Players(this.live, this.board);
        this.moveList = new MoveList(this.replay);
        this.status = new Status(this.live, variant.sides);
        this.prompts = new Prompts(this.commands, variant.sides);
        /** @type {Controls} */
        this.controls = new Controls(this.commands, variant.sides, {
            onTypedMove: text => this.playTyped(text),
            onHint: () => this.replay.goTo(Infinity).then(() => this.commands.askForHint(this.board.pieces)),
            onResign: () => this.prompts.askToResign(() => this.controls.resign.focus()),
            onNextGame: () => this.enterRematch(),
        });
        if (this.workshopLink) this.controls.newGame.href = this.workshopLink;
        if (this.analysisLink) this.controls.review.href = this.analysisLink;
        this.links = new Links(server, this.commands, variant.sides);
        /** @type {Watcher} */
        this.watcher = new Watcher(this.live, event => this.onEvent(event), show);

        this.element = this.layOut();
        document.querySelector("header")?.append(this.headerTools());
        document.body.append(this.element);
        addEventListener("keydown", event => this.onKey(event));
        prepareSounds();
        this.show();
        this.remember();
    }

    layOut() {
        const {variant, board, players, status, links, controls, moveList} = this;
        const messages = html("div", {id: "messages"}, status.notice, this.prompts.element, links.joining,
            links.invitation, status.ending, status.turn,
            html("p", {id: "game-warning", class: "warning"}, variant.warning ?? ""));
        for (const area of [messages, controls.element]) ignoreDoubleClicks(area);
        moveList.steps.append(toolButton("flip", "Flip the board", () => this.turnTo(opposite(board.below))));
        const panel = html("div", {id: "panel", class: "card"},
            messages, moveList.element, moveList.steps, controls.element, controls.typing);
        return html("main", {id: "game", class: variant.hands ? "with-hands" : ""},
            players.far, board.element, players.near, panel);
    }

    headerTools() {
        const {variant, board, live: {game: {clock}}} = this;
        const title = variantTitle(variant);
        return html("div", {id: "game-tools"},
            html("h1", {}, html("span", {}, title), " ",
                html("span", {id: "control", class: "quiet"}, clock ? controlText(clock) : "")),
            this.status.connection,
            latinButton(variant, "Aa", () => this.turnTo(board.below)),
            switchButton(SOUND, {id: "sound", class: "flat", "aria-label": "Sound", title: "Sound"},
                () => playSound("move"), icon("sound"), icon("silent")),
            toolButton("copy", "Copy FEN", () => this.copyFen()),
            toolButton("rules", "Rules", () => openDialog("rulebook", title,
                html("div", {class: "rules"}, html("p", {}, variant.description), ...this.fileTools(),
                    ...describeRules(variant)))),
            toolButton("share", "Share", () => this.share()));
    }

    share() {
        const {game: {hints}, isOver} = this.live;
        this.links.openDialog(this.replay.position.fen, this.playFromHere(), isOver || hints ? this.analysisLink : "");
    }

    /** The address for a new game from the position on the board; empty if the server would make none. */
    playFromHere() {
        const {variant: {name, definition}, replay: {position: {fen}}} = this;
        if (!definition) return `./?${new URLSearchParams({variant: name, fen})}`;
        return this.workshopLink && `${this.workshopLink}&${new URLSearchParams({fen})}`;
    }

    /** For a variant that only this game defines. */
    fileTools() {
        const {name, definition} = this.variant;
        if (!definition) return [];
        const link = this.workshopLink && html("a", {id: "to-draft", class: "button", href: this.workshopLink},
            icon("edit"), "Open in the workshop");
        return [html("div", {class: "buttons file-tools"}, link,
            button({id: "variant-file"}, () => downloadText(`${name}.ini`, definition), icon("save"), "Download"))];
    }

    show() {
        const {live: {game, isOver}, commands, replay, watcher, status, moveList} = this;
        const isLatest = replay.earlier === null;
        const notice = isLatest || !commands.notice?.hint ? commands.notice : null;
        const focused = this.element.querySelector("#panel :focus-visible");
        const {position} = replay;
        const {mayMove, pending} = commands;
        this.board.show(isLatest
            ? {position, mayMove, pending: pending?.move, refused: notice?.squares, hint: notice?.hint} : {position});
        this.players.show(watcher.lostAt);
        status.show(!isLatest);
        status.showNotice(notice);
        status.showConnection(watcher.connection);
        this.links.show();
        this.prompts.show();
        this.controls.show();
        moveList.show(!LATIN.isOn && game.traditional || game.san, game.start, position.ply);
        moveList.steps.classList.toggle("behind", !isLatest && !isOver);
        if (focused && (!focused.isConnected || focused.matches(":disabled") || focused.closest("[hidden]")))
            (isOver ? status.ending : this.board.grid).focus();
    }

    /** @param {Side} below */
    turnTo(below) {
        this.board.turnTo(below);
        this.players.rearrange();
        this.show();
    }

    /** @param {Move | string} move */
    play(move) {
        if (typeof move !== "string") playSound(soundOf(move));
        this.commands.move(move);
    }

    /** @param {Game} before */
    onUpdate(before) {
        const {game, position, isOver} = this.live;
        const hasSounded = Boolean(this.commands.pending?.move);
        this.commands.followChange(before);
        this.replay.followChange(before);
        const undone = before.moves.length - game.moves.length;
        if (undone === 1 && before.parts_played) {
            announce("The turn was cancelled.");
        } else if (undone > 0) {
            this.commands.notice = {text: "The move was taken back.", tone: "info"};
        } else if (game.fen !== before.fen) {
            announce(describeLastMove(position, this.board.pieces));
            if (position.last_move && !hasSounded) playSound(soundOf(position.last_move));
            if (position.blast.length) playSound("blast");
            if (position.check && !isOver) playSound("check");
        }
        if (isOver && !before.termination) playSound("end");
        if (game.last_event !== before.last_event) this.remember();
        this.show();
        this.board.playPremove();
        if (game.rematch?.game && !before.rematch?.game && this.seats.sides.length) this.enterRematch();
    }

    /** @param {GameEvent} event */
    onEvent({event, side}) {
        const text = PASSING_NEWS.get(event);
        if (text) this.commands.tell({text, tone: "info"});
        if (!CALLS.includes(event) || !side || this.seats.has(side)) return;
        this.commands.tell(null);
        playSound("news");
    }

    onStep() {
        announce(describeLastMove(this.replay.position, this.board.pieces));
        if (this.commands.notice?.hint) this.show();
        else this.commands.tell(null);
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
        const ownsKey = event.key === "Escape" ? "dialog" : "input, dialog";
        if (event.target instanceof Element && event.target.closest(ownsKey)) return;
        if (event.key === "Escape") this.backOut();
        else if (!this.moveList.takeKey(event.key)) return;
        event.preventDefault();
    }

    /** Lets go of a piece or a premove, or else cancels the turn, or else leaves the board for the moves. */
    backOut() {
        if (this.board.letGo()) return;
        if (this.commands.mayCancel) this.commands.cancelTurn();
        else if (this.board.grid.hasFocus) this.moveList.element.focus();
    }

    /** @param {string} text */
    async playTyped(text) {
        await this.replay.goTo(Infinity);
        if (this.commands.mayMove) return this.commands.move(text);
        this.explainWait();
        return false;
    }

    explainWait() {
        const {live: {game, isOver}, seats, variant: {sides}} = this;
        if (isOver || this.commands.pending) return;
        let text = `It is ${sides[game.turn]}'s turn.`;
        if (this.commands.mayMove && seats.ownSide) text = `You play ${sides[game.turn]}.`;
        if (this.replay.earlier) text = "Go to the latest move to play on.";
        if (!seats.sides.length) text = "To play, you need the link to a seat.";
        this.commands.tell({text, tone: "info"});
    }

    async copyFen() {
        const {fen} = this.replay.position;
        if (await copyText(fen)) this.commands.tell({text: "The FEN is copied.", tone: "info"});
        else this.share();
    }

    remember() {
        if (this.seats.sides.length) recordVisit(this.live.game, this.seats.sides, this.variant.sides);
    }

    /** Each token holds a seat in the next game too. */
    enterRematch() {
        const {rematch} = this.live.game;
        if (!rematch?.game) return;
        const earlier = (/** @type {Side} */ side) => rematch.swaps_sides ? opposite(side) : side;
        enterGame(rematch.game, {
            plays: SIDES.filter(side => this.seats.has(earlier(side))),
            tokens: Object.fromEntries(SIDES.map(side => [side, this.seats.tokenOf(earlier(side))])),
        });
    }
}

/**
 * @param {string} id
 * @param {Seats} seats
 */
export async function openGame(id, seats) {
    const verifiedState = seats.verify().then(() => fetchState(seats));
    const [server, variant, state] = await Promise.all([getServer(), getGameVariant(id), verifiedState]);
    new GamePage(server, variant, state, seats);
}
