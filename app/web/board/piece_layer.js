// The pieces on the board. Any change is animated from the difference alone, so castling, explosions and steps back
// need no rules.

import {svg} from "../dom.js";
import {SQUARE} from "./layout.js";

/** @typedef {Placed & {image: SVGImageElement}} Drawn */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 */
function animate(element, frames) {
    return element.animate(frames, {duration: reducedMotion.matches ? 0 : 200, easing: "cubic-bezier(.3, 0, .2, 1)"});
}

export class PieceLayer {
    /**
     * @param {import("./layout.js").Layout} layout
     * @param {import("./pieces.js").PieceSet} pieces
     */
    constructor(layout, pieces) {
        this.layout = layout;
        this.pieces = pieces;
        this.element = svg("g");
        /** @type {Map<string, Drawn>} */
        this.drawn = new Map();
    }

    /**
     * @param {Placed[]} placed
     * @param {{move?: Move | null, atOnce?: boolean}} how `move` is the one that probably made the change
     */
    show(placed, {move = null, atOnce = false} = {}) {
        const gone = new Map(this.drawn);
        /** @type {Placed[]} */
        const arrivals = [];
        for (const each of placed) {
            const old = gone.get(each.square);
            if (old?.piece === each.piece && old.was_pawn === each.was_pawn) gone.delete(each.square);
            else arrivals.push(each);
        }
        for (const square of gone.keys()) this.drawn.delete(square);
        arrivals.sort((a, b) => Number(b.square === move?.to) - Number(a.square === move?.to));

        for (const arrival of arrivals) {
            const origin = arrival.square === move?.to ? gone.get(move.from ?? "") : this.nearest(arrival, gone);
            if (origin) gone.delete(origin.square);
            const image = this.put(arrival, origin?.image);
            if (atOnce) continue;
            if (origin) animate(image, [{transform: this.shift(origin.square)}, {transform: image.style.transform}]);
            else animate(image, [{opacity: 0}, {opacity: 1}]);
        }
        for (const {image} of gone.values()) {
            delete image.dataset.at;
            if (atOnce) image.remove();
            else animate(image, [{opacity: 1}, {opacity: 0}]).onfinish = () => image.remove();
        }
    }

    /**
     * Fades the piece that is being dragged.
     * @param {string | null} lifted
     */
    lift(lifted) {
        for (const {square, image} of this.drawn.values()) image.classList.toggle("lifted", square === lifted);
    }

    /** Follows a turn of the board, or a change of pictures. */
    rearrange() {
        for (const {square, piece, was_pawn, image} of this.drawn.values()) {
            image.style.transform = this.shift(square);
            image.setAttribute("href", this.pieces.pictureOf(piece, was_pawn));
        }
    }

    /**
     * @private
     * @param {Placed} placed
     * @param {SVGImageElement} image
     */
    put({square, piece, was_pawn}, image = svg("image", {class: "piece", width: SQUARE, height: SQUARE})) {
        const picture = this.pieces.pictureOf(piece, was_pawn);
        if (image.getAttribute("href") !== picture) image.setAttribute("href", picture);
        Object.assign(image.dataset, {at: square, piece});
        image.style.transform = this.shift(square);
        this.element.append(image);
        this.drawn.set(square, {square, piece, was_pawn, image});
        return image;
    }

    /**
     * @private
     * @param {Placed} arrival
     * @param {Map<string, Drawn>} gone
     */
    nearest(arrival, gone) {
        const to = this.layout.cornerOf(arrival.square);
        const distance = (/** @type {Drawn} */ {square}) => {
            const {x, y} = this.layout.cornerOf(square);
            return Math.hypot(x - to.x, y - to.y);
        };
        return [...gone.values()].filter(({piece}) => piece === arrival.piece)
            .sort((a, b) => distance(a) - distance(b)).shift();
    }

    /**
     * @private
     * @param {string} square
     */
    shift(square) {
        const {x, y} = this.layout.cornerOf(square);
        return `translate(${x}px, ${y}px)`;
    }
}
