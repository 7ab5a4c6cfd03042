// The board as SVG: squares, marks, pieces and arrows, with coordinates beside it.

import {html, svg} from "../dom.js";
import {Layout, SQUARE, coordinatesOf} from "./layout.js";
import {PieceLayer} from "./piece_layer.js";
import {LATIN, PieceSet, imageOf} from "./pieces.js";

/**
 * @typedef {"last" | "selected" | "check" | "target" | "capture" | "refused" | "hint" | "premove"} MarkKind
 * @typedef {{square: string, kind: MarkKind}} Mark
 * @typedef {{from: string, to: string, ink: "green" | "red" | "blue" | "yellow"}} Shape an arrow, or a circle
 */

/** @type {Partial<Record<MarkKind, number>>} The rest fill their square. */
const RADII = {check: 50, target: 15, capture: 45};

/** @param {Layout} layout */
export function drawChequers(layout) {
    const size = {width: layout.files * SQUARE, height: layout.ranks * SQUARE};
    const dark = layout.rows().flat().filter(square => {
        const [file, rank] = coordinatesOf(square);
        return (file + rank) % 2 === 0;
    });
    const outlines = dark.map(square => layout.cornerOf(square))
        .map(({x, y}) => `M${x} ${y}h${SQUARE}v${SQUARE}h-${SQUARE}z`);
    return [
        svg("rect", {class: "light-squares", ...size}),
        svg("path", {class: "dark-squares", d: outlines.join("")}),
    ];
}

/**
 * Chequered squares follow the page's colours. Any other board is the server's picture.
 * @param {Variant} variant
 * @param {Layout} layout
 * @param {boolean} isLatin
 */
export function drawEmptyBoard(variant, layout, isLatin) {
    const size = {width: layout.files * SQUARE, height: layout.ranks * SQUARE};
    const view = variant.board[layout.below];
    if (!view.chequered)
        return [svg("image", {class: "empty-board", href: imageOf(isLatin ? view.latin_svg : view.svg), ...size})];
    return drawChequers(layout);
}

/**
 * A hole is a little larger than its square, so that no seam shows between two.
 * @param {Variant} variant
 * @param {Layout} layout
 * @param {Obstacle[]} obstacles
 */
export const drawObstacles = (variant, layout, obstacles) => obstacles.map(({square, kind}) => {
    const {x, y} = layout.cornerOf(square);
    const attributes = {class: `obstacle ${kind}`, "data-at": square};
    return kind === "hole" ? svg("rect", {...attributes, x: x - 1, y: y - 1, width: SQUARE + 2, height: SQUARE + 2})
        : svg("image", {...attributes, href: imageOf(variant.obstacle_svg[kind]), x, y, width: SQUARE, height: SQUARE});
});

/** A star of twelve points about the origin. */
const BURST = Array.from({length: 24}, (_, index) => {
    const [radius, angle] = [index % 2 ? 24 : index % 4 ? 38 : 47, index * Math.PI / 12];
    return `${radius * Math.cos(angle)},${radius * Math.sin(angle)}`;
}).join(" ");

/**
 * A dashed line down each side of a cylinder, where its edges meet.
 * @param {Layout} layout
 */
const drawSeam = ({files, ranks}) =>
    svg("path", {class: "seam", d: `M4 0v${ranks * SQUARE}M${files * SQUARE - 4} 0v${ranks * SQUARE}`});

export class BoardPicture {
    /**
     * @param {Variant} variant
     * @param {Side} below
     */
    constructor(variant, below = "white") {
        this.variant = variant;
        this.pieceSet = new PieceSet(variant);
        this.goals = new Set([...variant.goals.white, ...variant.goals.black]);
        this.layout = new Layout(variant.files, variant.ranks, below);
        this.ground = svg("g");
        this.marks = svg("g");
        this.scenery = svg("g");
        this.shownScenery = "";
        this.pieces = new PieceLayer(this.layout, this.pieceSet);
        this.shapes = svg("g");
        const viewBox = `0 0 ${variant.files * SQUARE} ${variant.ranks * SQUARE}`;
        this.surface = html("div", {class: "surface"},
            svg("svg", {viewBox, "aria-hidden": "true"},
                this.ground, this.marks, this.scenery, this.pieces.element, this.shapes));
        this.element = html("div", {class: "board", "data-tradition": variant.tradition}, this.surface);
        this.element.style.setProperty("--shape", String(variant.files / variant.ranks));
        this.element.classList.toggle("crowded", Math.max(variant.files, variant.ranks) > 16);
        this.turnTo(below);
    }

    /**
     * Marks, scenery and shapes must be shown again afterwards.
     * @param {Side} below
     */
    turnTo(below) {
        const {variant, layout} = this;
        layout.below = this.pieceSet.below = below;
        const goals = [...this.goals].map(square => layout.cornerOf(square)).map(({x, y}) =>
            svg("rect", {class: "goal", x: x + 7, y: y + 7, width: SQUARE - 14, height: SQUARE - 14, rx: 12}));
        this.ground.replaceChildren(...drawEmptyBoard(variant, layout, LATIN.isOn), ...goals,
            ...variant.cylinder ? [drawSeam(layout)] : []);
        this.showLabels();
        this.pieces.rearrange();
    }

    /**
     * The list of moves has the coordinates of chess, so those stay beside a tradition's own.
     * @private
     */
    showLabels() {
        const rows = this.layout.rows();
        const {top, right, bottom} = this.variant.board[this.layout.below];
        const edges = {
            "ranks": rows.map(row => row[0].slice(1)),
            "files": rows[0].map(square => square[0]),
            ...LATIN.isOn ? {} : {"files own top": top, "ranks own": right, "files own bottom": bottom},
        };
        for (const old of this.element.querySelectorAll(".ranks, .files")) old.remove();
        for (const [edge, labels] of Object.entries(edges).filter(([, labels]) => labels.length))
            this.element.append(html("div", {class: edge, "aria-hidden": "true"},
                ...labels.map(label => html("span", {}, label))));
    }

    /**
     * Obstacles, and the bursts of an explosion, which flare once and then stay until the next move.
     * @param {{obstacles: Obstacle[], blast?: string[]}} position
     */
    showScenery({obstacles, blast = []}) {
        const shown = JSON.stringify([obstacles, blast, this.layout.below]);
        if (shown === this.shownScenery) return;
        this.shownScenery = shown;
        const bursts = blast.map(square => svg("g", {transform: this.centring(square)},
            svg("polygon", {class: "burst", "data-at": square, points: BURST})));
        this.scenery.replaceChildren(...drawObstacles(this.variant, this.layout, obstacles), ...bursts);
    }

    /** @param {Mark[]} marks */
    showMarks(marks) {
        this.marks.replaceChildren(...marks.map(({square, kind}) => {
            const {x, y} = this.layout.cornerOf(square);
            const [attributes, r] = [{class: `mark ${kind}`, "data-at": square}, RADII[kind]];
            return r ? svg("circle", {...attributes, cx: x + SQUARE / 2, cy: y + SQUARE / 2, r})
                : svg("rect", {...attributes, x, y, width: SQUARE, height: SQUARE});
        }));
    }

    /** @param {Shape[]} shapes */
    showShapes(shapes) {
        this.shapes.replaceChildren(...shapes.map(({from, to, ink}) => {
            const attributes = {class: `shape ${ink}`, "data-at": from + to, transform: this.centring(from)};
            if (from === to) return svg("circle", {...attributes, r: 45});
            const [tail, head] = [this.layout.cornerOf(from), this.layout.cornerOf(to)];
            const neck = Math.hypot(head.x - tail.x, head.y - tail.y) - 42;
            attributes.transform += ` rotate(${Math.atan2(head.y - tail.y, head.x - tail.x) * 180 / Math.PI})`;
            return svg("path", {...attributes, d: `M28 8a8 8 0 0 1 0-16H${neck}v-16l38 24l-38 24v-16z`});
        }));
    }

    /**
     * @private
     * @param {string} square
     */
    centring(square) {
        const {x, y} = this.layout.cornerOf(square);
        return `translate(${x + SQUARE / 2} ${y + SQUARE / 2})`;
    }
}
