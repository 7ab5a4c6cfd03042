// A line of moves, and the buttons that step through it. Its owner puts `element` and `steps` on the page.

import {button, html, toolButton} from "../dom.js";

/**
 * @typedef {object} Stepper
 * @property {(ply: number) => unknown} goTo Infinity for the end
 * @property {(plies: number) => unknown} step
 */

export class MoveList {
    /** @param {Stepper} stepper */
    constructor(stepper) {
        this.stepper = stepper;
        this.element = html("ol", {class: "moves", "aria-label": "Moves", tabindex: -1});
        /** @type {HTMLButtonElement[]} one for each turn */
        this.buttons = [];
        /** @type {HTMLButtonElement | undefined} */
        this.current = undefined;
        this.backwards = [
            toolButton("first", "Start (Home)", () => stepper.goTo(0)),
            toolButton("previous", "Previous move (←)", () => stepper.step(-1)),
        ];
        this.forwards = [
            toolButton("next", "Next move (→)", () => stepper.step(1)),
            toolButton("last", "Latest move (End)", () => stepper.goTo(Infinity)),
        ];
        this.steps = html("div", {class: "steps", role: "group", "aria-label": "Step through the moves"},
            ...this.backwards, ...this.forwards);
        new ResizeObserver(() => this.reveal()).observe(this.element);
    }

    /**
     * @param {string[]} names of the turns
     * @param {{turn: Side, move_number: number}} start
     * @param {number} ply of the position on the board
     */
    show(names, start, ply) {
        const count = this.buttons.length;
        if (this.buttons.some((move, index) => move.textContent !== names[index])) {
            this.element.replaceChildren();
            this.buttons = [];
        }
        for (const name of names.slice(this.buttons.length)) this.append(name, start);
        this.showSteps(ply === 0, ply >= names.length);
        if (this.current !== this.buttons[ply - 1] || count !== this.buttons.length) this.mark(this.buttons[ply - 1]);
    }

    /**
     * @param {string} key
     * @returns {boolean} whether it is one that steps
     */
    takeKey(key) {
        const index = ["Home", "ArrowLeft", "ArrowRight", "End"].indexOf(key);
        [...this.backwards, ...this.forwards][index]?.click();
        return index >= 0;
    }

    /**
     * @protected
     * @param {boolean} isAtStart
     * @param {boolean} isAtEnd
     */
    showSteps(isAtStart, isAtEnd) {
        for (const each of this.backwards) each.setAttribute("aria-disabled", String(isAtStart));
        for (const each of this.forwards) each.setAttribute("aria-disabled", String(isAtEnd));
    }

    /**
     * @private
     * @param {string} name
     * @param {{turn: Side, move_number: number}} start
     */
    append(name, start) {
        const ply = this.buttons.length + 1;
        const half = ply - (start.turn === "white" ? 1 : 0);
        if (ply === 1 || half % 2 === 0) {
            const number = start.move_number + Math.floor(half / 2);
            this.element.append(html("li", {}, html("span", {class: "number"}, `${number}.`)));
        }
        const column = half % 2 ? "by-black" : "by-white";
        const parts = name.split(/(?<=,)/).map(part => html("span", {}, part));
        const move = button({class: column, tabindex: -1}, () => this.stepper.goTo(ply), ...parts);
        this.element.lastElementChild?.append(move);
        this.buttons.push(move);
    }

    /**
     * @protected
     * @param {HTMLButtonElement | undefined} move
     */
    mark(move) {
        const hadFocus = this.element.contains(document.activeElement);
        this.current?.removeAttribute("aria-current");
        this.current?.setAttribute("tabindex", "-1");
        this.current = move;
        move?.setAttribute("aria-current", "step");
        move?.setAttribute("tabindex", "0");
        if (hadFocus) (move ?? this.element).focus({preventScroll: true});
        this.reveal();
    }

    /**
     * Not by scrollIntoView, which on a phone would scroll the board away.
     * @private
     */
    reveal() {
        const {element: list, current} = this;
        list.scrollLeft = current ? current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2 : 0;
        list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
    }
}
