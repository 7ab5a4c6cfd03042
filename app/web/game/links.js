// Links for other people: the invitation and its other end, and the dialog with every link that this browser holds.

import {gameUrl} from "../api.js";
import {announce, button, copyText, html, icon, openDialog} from "../dom.js";
import {gameAddress} from "../seats.js";
import {SIDES, opposite} from "../words.js";

const COPIED_MS = 2000;

/**
 * @param {string} id
 * @param {string} label
 * @param {string} value
 */
function copyField(id, label, value) {
    const field = html("input", {id, value, readonly: ""});
    field.onfocus = () => field.select();
    const copier = button({class: "primary", "aria-describedby": `${id}-label`}, async () => {
        field.select();
        const outcome = await copyText(value) ? "Copied" : "Press Ctrl+C";
        copier.textContent = outcome;
        announce(outcome);
        setTimeout(() => copier.textContent = "Copy", COPIED_MS);
    }, "Copy");
    return html("div", {class: "copy-field"}, html("label", {id: `${id}-label`, for: id}, label), field, copier);
}

/**
 * Where an invited player gives a name, and makes the seat their own.
 * @param {import("./commands.js").Commands} commands
 * @param {string} sideName
 */
function joiningForm(commands, sideName) {
    const {name} = commands.live.game[commands.side];
    if (!SIDES.some(side => side === name.toLowerCase())) commands.ownName = name;
    const field = html("input", {id: "own-name", value: commands.ownName, maxlength: 100, placeholder: "Your name"});
    field.oninput = () => commands.ownName = field.value.trim();
    const form = html("form", {id: "joining", class: "prompt copy-field", autocomplete: "off"},
        html("label", {for: "own-name"}, `You are invited to play ${sideName}`), field,
        html("button", {class: "primary"}, "Take the seat"));
    form.onsubmit = event => {
        event.preventDefault();
        commands.takeSeat();
    };
    return form;
}

export class Links {
    /**
     * @param {Server} server
     * @param {import("./commands.js").Commands} commands
     * @param {Variant["sides"]} sides
     */
    constructor(server, commands, sides) {
        this.server = server;
        this.commands = commands;
        this.seats = commands.seats;
        this.sides = sides;
        this.joining = joiningForm(commands, sides[commands.side]);
        this.invitation = html("div", {id: "invitation", class: "prompt"});
        const {invited} = this;
        if (invited) {
            const label = `Send this to your friend, who plays ${sides[invited]}`;
            this.invitation.append(copyField("invitation-link", label, this.linkTo([invited])), ...this.warning());
        }
    }

    /** The friend's side, until the seat is taken. */
    get invited() {
        const side = this.seats.ownSide && opposite(this.seats.ownSide);
        return side && this.commands.live.game[side].invitation === "open" && this.seats.tokenOf(side) ? side : null;
    }

    show() {
        const {live: {isOver, finishedTurns}, mayTakeSeat} = this.commands;
        this.invitation.hidden = !this.invited || isOver || finishedTurns > 1;
        this.joining.hidden = !mayTakeSeat || isOver;
    }

    /**
     * @param {string} fen of the position on the board
     * @param {string} href for a game from there; may be empty
     * @param {string} analysis the analysis board's address; may be empty
     */
    openDialog(fen, href, analysis) {
        const {seats, commands: {live: {game}}} = this;
        const known = SIDES.filter(side => seats.tokenOf(side))
            .filter(side => seats.has(side) || game[side].invitation !== "taken");
        const seatFields = known.map(side => {
            const whose = seats.has(side) ? "your own seat, for another device" : "your opponent's seat";
            return copyField(`${side}-link`, `To play ${this.sides[side]}: ${whose}`, this.linkTo([side]));
        });
        const both = seats.sides.length > 1 ? [copyField("both-link", "To play both sides", this.linkTo(SIDES))] : [];
        const pgn = {href: `${gameUrl(game.id)}/pgn`, download: `fairply-${game.id}.pgn`};
        openDialog("sharing", "Share this game", html("div", {class: "links"},
            copyField("watch-link", "To watch", this.linkTo([])), ...seatFields, ...both, ...this.warning(),
            copyField("fen", "The position on the board, as FEN", fen),
            html("div", {class: "buttons file-tools"},
                html("a", {id: "pgn", class: "button", ...pgn}, icon("save"), "PGN"),
                analysis && html("a", {id: "analyse", class: "button", href: analysis}, icon("graph"), "Analyse"),
                href && html("a", {id: "play-from-here", class: "button", href}, icon("edit"), "Play from here"))));
    }

    /**
     * @private
     * @param {Side[]} sides
     */
    linkTo(sides) {
        const fragment = sides.map(side => `${side}=${this.seats.tokenOf(side)}`).join("&");
        return this.server.url + gameAddress(this.seats.id) + (fragment && `#${fragment}`);
    }

    /** @private */
    warning() {
        if (!this.server.local_only) return [];
        return [html("p", {class: "local-only quiet"},
            "Links work only on this computer. For others, start the server with ",
            html("code", {}, "--listen"), " or ", html("code", {}, "--public-url"), ".")];
    }
}
