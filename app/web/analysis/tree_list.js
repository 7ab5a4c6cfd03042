// The move list with a tree in it: the main line as a score sheet, and comments and variations between its rows.

import {LATIN} from "../board/pieces.js";
import {button, html, setText} from "../dom.js";
import {MoveList} from "../panel/move_list.js";
import {durationText, gradeOf, nameOf, numbered, signOf} from "./notation.js";
import {lineAfter, proseOf} from "./tree.js";

/** @typedef {import("./tree.js").TreeNode} TreeNode */

/** @param {string | undefined} text */
const remark = text => proseOf(text) ? [html("bdi", {class: "comment"}, proseOf(text))] : [];

/**
 * What might have been played in a node's place.
 * @param {TreeNode} node
 */
const alternativesTo = node => node.parent?.children[0] === node ? node.parent.children.slice(1) : [];

export class TreeList extends MoveList {
    /** @param {import("./study.js").Study} study */
    constructor(study) {
        super(study);
        this.study = study;
        /** @type {Map<TreeNode, {move: HTMLButtonElement, sign: HTMLElement}>} */
        this.entries = new Map();
        this.shown = "";
    }

    /** A review's marks change in place, so that no click is lost while they come. */
    showTree() {
        const {tree, node, first, parts} = this.study;
        const hadFocus = this.element.contains(document.activeElement);
        const version = `${tree.revision} ${LATIN.isOn}`;
        if (version !== this.shown) this.rebuild();
        this.shown = version;
        if (hadFocus && !this.element.contains(document.activeElement)) this.element.focus({preventScroll: true});
        for (const [each, {move, sign}] of this.entries) {
            setText(sign, signOf(each));
            move.dataset.grade = gradeOf(each);
        }
        this.showSteps(node === first && !parts.length, !node.children.length);
        const current = this.entries.get(node)?.move;
        if (current !== this.current && (current || !node.parent)) this.mark(current);
    }

    /** @private */
    rebuild() {
        const {tree} = this.study;
        /** @type {HTMLElement[]} */
        const rows = [];
        /** @type {HTMLElement | null} the row that Black's move may join */
        let row = null;
        const interrupt = (/** @type {HTMLElement[]} */ notes) => {
            if (!notes.length) return;
            rows.push(html("li", {class: "notes"}, ...notes));
            row = null;
        };
        this.entries.clear();
        interrupt(remark(tree.root.comment));
        for (const node of tree.mainLine) {
            const mover = tree.moverAt(node.ply);
            interrupt(remark(node.before));
            if (!row || mover === "white")
                rows.push(row = html("li", {}, html("span", {class: "number"}, tree.numberAt(node.ply))));
            const move = this.buttonFor(node, nameOf(node));
            move.className = `by-${mover}`;
            if (node.spent !== undefined) move.append(html("small", {}, durationText(node.spent)));
            row.append(move);
            interrupt(this.notesAfter(node));
        }
        this.element.replaceChildren(...rows);
    }

    /**
     * @private
     * @param {TreeNode} node
     * @returns {HTMLElement[]}
     */
    notesAfter(node) {
        return [...remark(node.comment), ...alternativesTo(node).map(other => this.variation(other))];
    }

    /**
     * @private
     * @param {TreeNode} first
     */
    variation(first) {
        const {tree} = this.study;
        const element = html("div", {class: "variation line"});
        let needsNumber = true;
        for (const node of [first, ...lineAfter(first)]) {
            const name = needsNumber || tree.moverAt(node.ply) === "white" ? numbered(tree, node) : nameOf(node);
            const notes = this.notesAfter(node);
            element.append(...remark(node.before), this.buttonFor(node, name), ...notes);
            needsNumber = notes.length > 0;
        }
        return element;
    }

    /**
     * @private
     * @param {TreeNode} node
     * @param {string} name
     */
    buttonFor(node, name) {
        const sign = html("b");
        const move = button({tabindex: -1}, () => this.study.visit(node), name, sign);
        this.entries.set(node, {move, sign});
        return move;
    }
}
