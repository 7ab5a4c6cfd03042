// One side's pieces in hand.

import {connectArrows, html} from "../dom.js";
import {LATIN, pieceFor} from "./pieces.js";

export class Hand {
    /**
     * @param {Side} side
     * @param {import("./pieces.js").PieceSet} pieces
     */
    constructor(side, pieces) {
        const {sides, hands} = pieces.variant;
        this.side = side;
        this.pieces = pieces;
        this.element = html("div", {class: "hand", role: "group", "aria-label": `${sides[side]}'s hand`});
        this.element.hidden = !hands;
        this.shown = "";
        connectArrows(this.element);
    }

    /**
     * @param {Held[]} hand
     * @param {boolean} isMovable
     * @param {string | null} selected a place, such as "n@"
     */
    show(hand, isMovable, selected) {
        this.fill(hand);
        for (const held of this.element.querySelectorAll("button")) {
            held.classList.toggle("movable", isMovable);
            held.setAttribute("aria-disabled", String(!isMovable));
            held.setAttribute("aria-pressed", String(held.dataset.held === selected));
        }
    }

    /**
     * An unchanged hand keeps its buttons, and so the focus or a drag.
     * @private
     * @param {Held[]} hand
     */
    fill(hand) {
        const shown = JSON.stringify([hand, this.pieces.below, LATIN.isOn]);
        if (shown === this.shown) return;
        this.shown = shown;
        this.element.replaceChildren(...hand.filter(({count}) => count).map(({piece, count}) => {
            const own = pieceFor(piece, this.side);
            const label = `${this.pieces.nameOf(own)}, ${count} in hand`;
            return html("button", {type: "button", "data-held": `${own}@`, "aria-label": label, title: label},
                html("img", {src: this.pieces.pictureOf(own), alt: "", draggable: "false"}),
                html("span", {class: "count"}, count > 1 ? String(count) : ""));
        }));
    }
}
