// The course of a game: White's winning chances with the mistakes marked, and below them the time of each move.

import {followPress} from "../board/pointer.js";
import {html, svg} from "../dom.js";
import {gradeOf} from "./notation.js";

export class Graph {
    /** @param {import("./study.js").Study} study */
    constructor(study) {
        this.study = study;
        const frame = {viewBox: "0 0 100 100", preserveAspectRatio: "none"};
        this.chances = svg("svg", {class: "chances", ...frame});
        this.times = svg("svg", {class: "times", ...frame});
        this.cursor = html("div", {class: "cursor"});
        this.element = html("div", {id: "graph", role: "img", "data-tradition": study.variant.tradition,
            "aria-label": `A graph of ${study.variant.sides.white}'s winning chances`},
        this.chances, this.times, this.cursor);
        this.element.onpointerdown = start => {
            if (start.button !== 0) return;
            this.pointAt(start);
            followPress(start, event => this.pointAt(event), () => {});
        };
    }

    /** @param {number} ply */
    show(ply) {
        const {tree} = this.study;
        const line = tree.mainLine;
        const xOf = (/** @type {number} */ at) => 100 * at / Math.max(1, line.length);
        const judged = line.flatMap(node => node.verdict
            ? [{x: xOf(node.ply), y: 100 - node.verdict.played_line.chances, grade: gradeOf(node)}] : []);
        const start = 100 - (line[0]?.verdict?.best_line.chances ?? 50);
        const curve = `M0 ${start}${judged.map(({x, y}) => `L${x} ${y}`).join("")}`;
        this.chances.replaceChildren(
            svg("path", {class: "black", d: `${curve}V0H0z`}), svg("path", {class: "white", d: `${curve}V100H0z`}),
            svg("path", {class: "level", d: "M0 50H100"}),
            ...judged.filter(({grade}) => grade).flatMap(({x, y, grade}) => ["rim", "dot"].map(kind =>
                svg("path", {class: kind, "data-grade": grade, d: `M${x} ${Math.min(92, Math.max(8, y))}h0`}))));

        const longest = Math.max(...line.map(({spent = 0}) => spent));
        this.times.toggleAttribute("hidden", !(longest > 0));
        // By the square root, so that one long think does not flatten the rest.
        this.times.replaceChildren(...line.filter(({spent}) => spent).map(({ply: at, spent = 0}) => {
            const height = 50 * Math.sqrt(spent / longest);
            const y = tree.moverAt(at) === "white" ? 50 - height : 50;
            return svg("rect", {x: xOf(at - 0.9), y, width: xOf(0.8), height});
        }));
        this.cursor.style.left = `${xOf(ply)}%`;
    }

    /**
     * @private
     * @param {PointerEvent} event
     */
    pointAt({clientX}) {
        const {study} = this;
        const {left, width} = this.element.getBoundingClientRect();
        const line = [study.tree.root, ...study.tree.mainLine];
        const node = line[Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * (line.length - 1))];
        if (node !== study.wanted) study.visit(node);
    }
}
