// A player's name, material, checks to give, hand and clock.

import {LATIN} from "../board/pieces.js";
import {html, setText} from "../dom.js";
import {ClockFace} from "./clock.js";
import {describeMaterial} from "./material.js";

/**
 * @typedef {object} PlayerView
 * @property {string} name
 * @property {string} [detail] such as "You" or "Level 3"
 * @property {boolean} [isPresent] left out if it is not known
 * @property {boolean} [isToMove]
 * @property {import("./clock.js").Reading | null} [clock]
 */

export class PlayerBar {
    /**
     * @param {Side} side
     * @param {import("../board/board.js").Board} board whose position and hand it shows
     * @param {() => void} [onLowTime]
     */
    constructor(side, board, onLowTime) {
        const {sides, tradition} = board.pieces.variant;
        this.side = side;
        this.board = board;
        this.name = html("bdi", {class: "name"});
        this.detail = html("span", {class: "detail quiet"});
        this.checks = html("span", {class: "checks"});
        this.material = html("span", {class: "material"});
        this.shownMaterial = "";
        this.clock = new ClockFace(`${sides[side]}'s clock`, onLowTime);
        const gains = html("div", {class: "gains quiet"}, this.checks, this.material);
        this.element = html("section",
            {class: `player ${side}`, "aria-label": sides[side], "data-tradition": tradition},
            html("span", {class: `disc ${side}`}),
            html("div", {class: "who"}, this.name, this.detail, gains),
            board.hands[side].element, this.clock.element);
    }

    /** @param {PlayerView} player */
    show({name, detail = "", isPresent, isToMove = false, clock = null}) {
        const {side, board: {scene: {position}, pieces}} = this;
        setText(this.name, name);
        this.name.title = name;
        setText(this.detail, detail);
        this.detail.classList.toggle("present", isPresent === true);
        this.detail.classList.toggle("absent", isPresent === false);
        const checks = position.checks_left?.[side];
        setText(this.checks, checks === undefined ? "" : `${checks} ${checks === 1 ? "check" : "checks"} to win`);
        this.element.classList.toggle("to-move", isToMove);
        this.clock.show(clock);

        const shown = `${position.fen} ${LATIN.isOn}`;
        if (shown !== this.shownMaterial) this.material.replaceChildren(...describeMaterial(position, side, pieces));
        this.shownMaterial = shown;
    }
}
