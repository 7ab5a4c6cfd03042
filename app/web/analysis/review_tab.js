// Review: the graph, and what the coach says of the move on the board.

import {LATIN} from "../board/pieces.js";
import {announce, button, html, icon} from "../dom.js";
import {SIDES} from "../words.js";
import {Graph} from "./graph.js";
import {arrowFor, durationText, gradeOf, lineButtons, nameOf, numbered, signOf} from "./notation.js";
import {isOnMainLine, looseLine} from "./tree.js";

/** @typedef {import("./tree.js").TreeNode} TreeNode */

/** @type {[keyof ReportCard, string, string][]} */
const COLUMNS = [["accuracy", "Accuracy", ""], ["inaccuracies", "Inaccuracies", "inaccuracy"],
    ["mistakes", "Mistakes", "mistake"], ["blunders", "Blunders", "blunder"]];

export class ReviewTab {
    /** @param {import("./review.js").Review} review */
    constructor(review) {
        const study = this.study = review.study;
        this.review = review;
        this.graph = new Graph(study);
        this.progress = html("progress", {"aria-label": "Moves reviewed"});
        this.card = html("div", {id: "verdict"});
        this.previous = button({id: "previous-mistake", title: "Previous mistake (Shift+M)",
            "aria-label": "Previous mistake"}, () => this.seek(-1), icon("previous"), "?");
        this.next = button({id: "next-mistake", class: "primary", title: "Next mistake (M)"}, () => this.seek(1),
            "Next mistake");
        /** They stand beside the move list's steps. */
        this.steps = html("div", {id: "mistake-steps"}, this.previous, this.next);
        this.back = button({id: "back-to-game"}, () => study.visit(this.explained), "Back to the game");
        this.element = html("div", {}, this.graph.element, this.progress, this.card, this.back);
        /** The last move of the game that was on the board. Its verdict stays while its lines are played through. */
        this.explained = study.tree.root;
        /** @type {unknown[]} what the card was made from */
        this.shown = [];
        /** @type {Map<TreeNode, Element>} */
        this.offered = new Map();
    }

    /** @returns {Partial<import("../board/board.js").Scene>} */
    get scene() {
        const {node, parts} = this.study;
        if (!node.verdict?.sentence || parts.length) return {};
        const {played_line, best_line} = node.verdict;
        return {shapes: [...arrowFor(played_line.turns[1], "red"), ...arrowFor(best_line.turns[0], "green")]};
    }

    /** @param {TreeNode} loose */
    onTurn(loose) {
        this.study.keep(loose);
    }

    leave() {}

    /** @param {number} direction */
    async seek(direction) {
        const found = this.mistakeTowards(direction);
        if (!found) return;
        await this.study.visit(found);
        announce(found.verdict?.sentence ?? "");
    }

    show() {
        const {review, study: {node, tree}} = this;
        review.start();
        const isInGame = isOnMainLine(node);
        if (isInGame) this.explained = node;
        while (this.explained.parent && !isOnMainLine(this.explained)) this.explained = this.explained.parent;
        const {explained} = this;
        this.graph.show(explained.ply);
        this.progress.max = tree.mainLine.length || 1;
        this.progress.value = review.done;
        this.progress.classList.toggle("done", !review.enquiry.running);
        this.back.hidden = isInGame;
        this.previous.setAttribute("aria-disabled", String(!this.mistakeTowards(-1)));
        this.next.setAttribute("aria-disabled", String(!this.mistakeTowards(1)));

        const sources = [explained, explained.parent ? explained.verdict : review.sides, LATIN.isOn];
        if (sources.some((source, index) => source !== this.shown[index])) {
            this.offered.clear();
            this.card.dataset.grade = gradeOf(explained);
            const {parent} = explained;
            this.card.replaceChildren(...parent ? this.describe(explained, parent) : this.summary());
        }
        this.shown = sources;
        for (const [each, element] of this.offered) element.classList.toggle("current", each === node);
    }

    /**
     * @private
     * @param {number} direction
     */
    mistakeTowards(direction) {
        const {tree, wanted} = this.study;
        const from = isOnMainLine(wanted) ? wanted : this.explained;
        const found = tree.mainLine.filter(node => gradeOf(node) && (node.ply - from.ply) * direction > 0);
        return direction > 0 ? found.shift() : found.pop();
    }

    /** @private */
    summary() {
        const {review: {sides}, study: {tree, variant}} = this;
        if (!tree.root.children.length)
            return [html("p", {class: "quiet"}, "Open a game or play some moves to review.")];
        const row = (/** @type {Side} */ side) => html("tr", {}, html("th", {scope: "row"}, variant.sides[side]),
            ...COLUMNS.map(([key, , grade]) => html("td", {"data-grade": sides[side]?.[key] ? grade : ""},
                sides[side] ? `${sides[side]?.[key]}${grade ? "" : "%"}` : "–")));
        return [html("table", {id: "report"},
            html("tr", {}, html("td"), ...COLUMNS.map(([, title]) => html("th", {scope: "col"}, title))),
            ...SIDES.map(row))];
    }

    /**
     * @private
     * @param {TreeNode} node
     * @param {TreeNode} parent
     */
    describe(node, parent) {
        const {verdict, spent} = node;
        const facts = [verdict?.played_line.score, spent !== undefined && `took ${durationText(spent)}`];
        const heading = html("h2", {}, numbered(this.study.tree, node) + signOf(node), " ",
            html("small", {}, facts.filter(Boolean).join(" · ")));
        if (!verdict) {
            return [heading,
                html("p", {class: "quiet"}, verdict === null ? "This move cannot be judged." : "Not reviewed yet.")];
        }
        const {sentence, reason, played_line, best_line: {turns: best}} = verdict;
        if (sentence) {
            return [heading, html("p", {}, sentence), ...this.offer("better", "Better", parent, best),
                ...this.offer("reply", "Reply", node, played_line.turns.slice(1))];
        }
        const praise = best[0].uci === node.uci ? "The engine's own choice."
            : `A sound move. The engine would play ${nameOf(best[0])}.`;
        return [heading, html("p", {}, praise, reason ? ` ${nameOf(node)} ${reason}.` : "")];
    }

    /**
     * @private
     * @param {string} kind
     * @param {string} label
     * @param {TreeNode} start
     * @param {TurnNames[]} turns
     */
    offer(kind, label, start, turns) {
        const line = looseLine(start, turns);
        const buttons = lineButtons(this.study.tree, line, node => this.study.visit(node));
        line.forEach((node, index) => this.offered.set(node, buttons.children[index]));
        return line.length ? [html("div", {class: `labelled ${kind}`}, html("strong", {}, label), buttons)] : [];
    }
}
