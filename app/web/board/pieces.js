// A variant's pieces: their names and pictures, by letter.

import {switchButton} from "../dom.js";
import {Preference} from "../storage.js";

export const LATIN = new Preference("latin", false);

/** @type {(piece: string) => Side} */
export const sideOf = piece => piece === piece.toUpperCase() ? "white" : "black";

/** @type {(piece: string, side: Side) => string} */
export const pieceFor = (piece, side) => side === "white" ? piece.toUpperCase() : piece.toLowerCase();

/**
 * As an image, whose scripts never run.
 * @param {string} picture
 */
export const imageOf = picture => `data:image/svg+xml,${encodeURIComponent(picture)}`;

/** @param {string} picture */
const turnedRound = picture => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <g transform="rotate(180 50 50)">${picture}</g></svg>`;

/** @param {string} picture */
const withPawnBadge = picture => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${picture}
    <circle cx="81" cy="19" r="16" fill="#f0c844" stroke="#20282a" stroke-width="2.5"/>
    <path d="M73 28l5.5-9a5.5 5.5 0 1 1 5 0l5.5 9z" fill="#20282a"/></svg>`;

/**
 * Switches between characters and letters. It is hidden if the variant has no characters.
 * @param {Variant} variant
 * @param {string} text
 * @param {() => void} onChange must redraw the boards
 */
export function latinButton(variant, text, onChange) {
    const label = "Latin letters";
    const element = switchButton(LATIN, {class: "flat latin", "aria-label": label, title: label}, onChange, text);
    element.hidden = !variant.pieces.some(type => type.latin_svg);
    return element;
}

export class PieceSet {
    /** @param {Variant} variant */
    constructor(variant) {
        this.variant = variant;
        this.types = new Map(variant.pieces.map(type => [type.piece, type]));
        /** @type {Side} Wedges point away from their owner. */
        this.below = "white";
    }

    /** @param {string} piece */
    nameOf(piece) {
        return this.types.get(piece.toUpperCase())?.name ?? piece;
    }

    /**
     * How many squares it reaches on an empty board.
     * @param {string} piece
     */
    reachOf(piece) {
        return this.types.get(piece.toUpperCase())?.example.reach.length ?? 0;
    }

    /** @param {string} piece */
    fullNameOf(piece) {
        return `${this.variant.sides[sideOf(piece)].toLowerCase()} ${this.nameOf(piece)}`;
    }

    /**
     * @param {string} piece
     * @param {boolean} wasPawn if so it has a badge, since it would go to a hand as a pawn
     */
    pictureOf(piece, wasPawn = false) {
        const type = this.types.get(piece.toUpperCase());
        if (!type) return "data:,";
        let picture = (LATIN.isOn && type.latin_svg || type.svg)[sideOf(piece)];
        if (this.variant.tradition === "shogi" && this.below === "black") picture = turnedRound(picture);
        return imageOf(wasPawn ? withPawnBadge(picture) : picture);
    }
}
