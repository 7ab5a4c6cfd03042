// Turns, their marks and lines of them, as the analysis board writes them.

import {LATIN} from "../board/pieces.js";
import {button, html} from "../dom.js";

/**
 * @typedef {import("./tree.js").TreeNode} TreeNode
 * @typedef {import("./tree.js").Tree} Tree
 * @typedef {import("../board/picture.js").Shape} Shape
 */

/** @type {Record<number, string | undefined>} */
const SIGNS = {
    1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓",
    18: "+−", 19: "−+",
};
/** @type {Record<string, number>} */
const NAGS = {inaccuracy: 6, mistake: 2, blunder: 4};
const LAST_MOVE_NAG = 6;

/** @param {TurnNames} turn */
export const nameOf = ({san, traditional}) => !LATIN.isOn && traditional || san;

/**
 * The grade of a turn that the review marks, or else "".
 * @param {TreeNode} node
 */
export const gradeOf = ({verdict}) => verdict?.noteworthy ? verdict.grade : "";

/**
 * The review's mark comes only where the game has none of its own.
 * @param {TreeNode} node
 */
export function nagsOf(node) {
    const [grade, nags] = [gradeOf(node), node.nags ?? []];
    return grade && nags.every(nag => nag > LAST_MOVE_NAG) ? [NAGS[grade], ...nags] : nags;
}

/** @param {TreeNode} node */
export const signOf = node => nagsOf(node).map(nag => SIGNS[nag] ?? "").join("");

/** @type {(tree: Tree, node: TreeNode) => string} */
export const numbered = (tree, node) => `${tree.numberAt(node.ply)} ${nameOf(node)}`;

/** @param {number} ms */
export function durationText(ms) {
    const seconds = Math.round(ms / 1000);
    if (seconds < 60) return `${ms < 10000 ? Math.round(ms / 100) / 10 : seconds}s`;
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A drop has a circle.
 * @param {LineTurn | undefined} turn
 * @param {Shape["ink"]} ink
 * @returns {Shape[]}
 */
export const arrowFor = (turn, ink) =>
    turn?.move.to ? [{from: turn.move.from ?? turn.move.to, to: turn.move.to, ink}] : [];

/**
 * A button for each turn of a line.
 * @param {Tree} tree
 * @param {TreeNode[]} line
 * @param {(node: TreeNode) => unknown} onClick
 */
export const lineButtons = (tree, line, onClick) => html("span", {class: "line"}, ...line.map((node, index) =>
    button({}, () => onClick(node),
        !index || tree.moverAt(node.ply) === "white" ? numbered(tree, node) : nameOf(node))));
