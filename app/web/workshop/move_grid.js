// Squares round a piece, on which clicks say where it may go.

import {Layout, coordinatesOf} from "../board/layout.js";
import {BoardGrid} from "../board/grid.js";
import {drawChequers} from "../board/picture.js";
import {html, segments, svg} from "../dom.js";
import {drawSign} from "../rules.js";
import {LONGEST_STEP, Moves} from "./betza.js";

const SIDE = 2 * LONGEST_STEP + 1;

/** @type {(a: number, b: number) => number} */
const commonDivisor = (a, b) => b ? commonDivisor(b, a % b) : Math.abs(a);

/** @param {string} square */
const offsetOf = square => coordinatesOf(square).map(line => line - LONGEST_STEP);

/** @type {(x: number, y: number) => string} */
const offsetInWords = (x, y) =>
    [y && `${Math.abs(y)} ${y > 0 ? "forward" : "back"}`, x && `${Math.abs(x)} ${x > 0 ? "right" : "left"}`]
        .filter(Boolean).join(" and ") || "The piece";

export class MoveGrid {
    /**
     * @param {(betza: string) => void} onChange
     * @param {HTMLElement} extra it stands under the tools
     */
    constructor(onChange, extra) {
        this.onChange = onChange;
        this.moves = new Moves("");
        this.layout = new Layout(SIDE, SIDE);
        this.signs = svg("g");
        this.piece = svg("image", {width: 100, height: 100, x: 100 * LONGEST_STEP, y: 100 * LONGEST_STEP});
        this.surface = html("div", {class: "surface"}, svg("svg", {viewBox: `0 0 ${100 * SIDE} ${100 * SIDE}`,
            "aria-hidden": "true"}, ...drawChequers(this.layout), this.signs, this.piece));
        this.grid = new BoardGrid(this, "Where it may go", "Enter adds a move or takes it away.");
        for (const [square, cell] of this.grid.cells) cell.onclick = () => this.toggle(square);
        this.tools = html("form", {class: "move-tools"},
            segments("way", ["A click adds"], [["leap", "A leap"], ["ride", "A slide"]]),
            segments("modes", ["With which it"], [["mc", "Does both"], ["m", "Moves"], ["c", "Captures"]]),
            segments("symmetry", ["Repeated"], [["round", "All round"], ["mirror", "Mirrored"], ["none", "Once"]]));
        this.rest = html("p", {class: "quiet"});
        this.element = html("div", {id: "move-grid"}, html("div", {}, this.surface),
            html("div", {}, this.tools, extra, this.rest));
    }

    /** @param {string} betza */
    show(betza) {
        const {layout} = this;
        const moves = this.moves = new Moves(betza);
        const modesOn = (/** @type {string} */ square) => {
            const [x, y] = offsetOf(square);
            const modes = moves.stepsTo(x, y).map(({mode}) => mode);
            return /** @type {("moves" | "captures")[]} */ (["moves", "captures"])
                .filter(it => modes.some(mode => mode === it[0]));
        };
        const centre = 100 * SIDE / 2;
        const rides = moves.steps.filter(({range}) => range > 1).map(({x, y, range}) =>
            `M${centre} ${centre}l${100 * x * Math.min(range, SIDE)} ${-100 * y * Math.min(range, SIDE)}`);
        this.signs.replaceChildren(svg("path", {class: "ride", d: rides.join("")}), ...layout.rows().flat()
            .flatMap(square => modesOn(square).map(sign => drawSign(sign, layout.cornerOf(square)))));
        this.grid.describe(square => {
            const [x, y] = offsetOf(square);
            const modes = modesOn(square);
            return {label: [offsetInWords(x, y), ...modes].join(", "), isSelected: modes.length > 0, isMovable: false,
                isTarget: Boolean(x || y)};
        });
        this.rest.textContent = moves.rest.length
            ? `It also has ${moves.rest.join(" ")}, which only the diagrams below can show.` : "";
    }

    /**
     * @private
     * @param {string} square
     */
    toggle(square) {
        const {moves} = this;
        const chosen = new FormData(this.tools);
        const [x, y] = offsetOf(square);
        if (!x && !y) return;
        const modes = /** @type {import("./betza.js").Mode[]} */ ([...String(chosen.get("modes"))]);
        const mirrored = [[x, y], [-x, y]];
        const images = chosen.get("symmetry") === "none" ? [[x, y]] : chosen.get("symmetry") === "mirror" ? mirrored
            : mirrored.flatMap(([a, b]) => [[a, b], [a, -b], [b, a], [-b, a]]);
        const rides = chosen.get("way") === "ride";
        const isThere = modes.every(mode =>
            moves.stepsTo(x, y).some(step => step.mode === mode && (!rides || step.range > 1)));
        if (isThere) {
            const dropped = images.flatMap(([a, b]) => moves.stepsTo(a, b)).filter(({mode}) => modes.includes(mode));
            moves.steps = moves.steps.filter(step => !dropped.includes(step));
        } else {
            const [divisor, range] = rides ? [commonDivisor(x, y), Infinity] : [1, 1];
            moves.steps.push(...images.flatMap(([a, b]) =>
                modes.map(mode => ({mode, x: a / divisor, y: b / divisor, range}))));
        }
        this.show(moves.betza);
        this.onChange(moves.betza);
    }
}
