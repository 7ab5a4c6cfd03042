// An unseen table over the picture, which takes the pointer and the keyboard and is what a screen reader reads.

import {html} from "../dom.js";

/** @typedef {{label: string, isSelected: boolean, isMovable: boolean, isTarget: boolean}} CellState */

/** @type {Record<string, [number, number] | undefined>} in columns and rows */
const STEPS = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
    Home: [-Infinity, 0], End: [Infinity, 0], PageUp: [0, -Infinity], PageDown: [0, Infinity],
};

const HELP = "Enter picks a piece up and puts it down. Escape lets go of it, cancels an unfinished turn, or leaves the "
    + "board.";

/** @type {(value: number, count: number) => number} */
const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));

export class BoardGrid {
    /**
     * @param {{layout: import("./layout.js").Layout, surface: HTMLElement}} picture
     * @param {string} label
     * @param {string} help with the keys other than the arrows
     */
    constructor({layout, surface}, label = "Board", help = HELP) {
        this.layout = layout;
        this.element = html("div", {class: "grid", role: "grid", "aria-label": label,
            "aria-description": `Arrow keys go from square to square. ${help}`});
        this.cells = new Map(layout.rows().flat().map(square =>
            [square, html("div", {role: "gridcell", tabindex: -1, "data-square": square})]));
        /** The one cell that Tab reaches. */
        this.cursor = layout.squareAt(Math.floor(layout.files / 2), Math.max(0, layout.ranks - 2));
        this.cellAt(this.cursor).tabIndex = 0;
        this.element.addEventListener("keydown", event => this.onKey(event));
        this.element.addEventListener("focusin", ({target}) => {
            if (!(target instanceof HTMLElement) || !target.dataset.square) return;
            this.cellAt(this.cursor).tabIndex = -1;
            this.cursor = target.dataset.square;
            target.tabIndex = 0;
        });
        surface.append(this.element);
        this.rearrange();
    }

    /** @param {string} square */
    cellAt(square) {
        return /** @type {HTMLElement} */ (this.cells.get(square));
    }

    /**
     * Null beside this board.
     * @param {PointerEvent} event
     */
    squareUnder({clientX, clientY}) {
        const cell = document.elementFromPoint(clientX, clientY);
        return cell && this.element.contains(cell) ? cell.getAttribute("data-square") : null;
    }

    /** @param {string | null} hovered the square under a piece that is being dragged */
    hover(hovered) {
        this.element.querySelector(".hovered")?.classList.remove("hovered");
        if (hovered) this.cellAt(hovered).classList.add("hovered");
    }

    get hasFocus() {
        return this.element.contains(document.activeElement);
    }

    focus() {
        this.cellAt(this.cursor).focus({preventScroll: true});
    }

    /** Follows a turn of the board. */
    rearrange() {
        const hadFocus = this.hasFocus;
        this.element.replaceChildren(...this.layout.rows().map(row =>
            html("div", {role: "row"}, ...row.map(square => this.cellAt(square)))));
        if (hadFocus) this.focus();
    }

    /** @param {(square: string) => CellState} about */
    describe(about) {
        for (const [square, cell] of this.cells) {
            const {label, isSelected, isMovable, isTarget} = about(square);
            if (cell.getAttribute("aria-label") !== label) cell.setAttribute("aria-label", label);
            if (isSelected) cell.setAttribute("aria-selected", "true");
            else cell.removeAttribute("aria-selected");
            cell.classList.toggle("movable", isMovable);
            cell.classList.toggle("reachable", isTarget);
        }
    }

    /**
     * @private
     * @param {KeyboardEvent} event
     */
    onKey(event) {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        const step = STEPS[event.key];
        if (step) {
            const [column, row] = this.layout.placeOf(this.cursor);
            const {files, ranks} = this.layout;
            this.cellAt(this.layout.squareAt(clamp(column + step[0], files), clamp(row + step[1], ranks))).focus();
        } else if (event.key === "Enter" || event.key === " ") {
            this.cellAt(this.cursor).click();
        } else {
            return;
        }
        event.preventDefault();
    }
}
