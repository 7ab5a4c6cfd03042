// A game with its variations and notes. It knows no rules: the server names each turn.

/**
 * A node may also be loose: it has a parent, but is not among its children. So a line can be shown without being kept.
 * @typedef {object} Links
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children the first continues the line
 * @property {number} ply
 * @property {LinePosition} [position] once it has been asked for
 * @property {Verdict | null} [verdict]
 *
 * @typedef {TurnNames & Notes & Links} TreeNode
 */

const COMMAND = /\[%[^\]]*\]/g;

/** @type {(parent: TreeNode, turn: TurnNames) => TreeNode} */
export const looseNode = (parent, {uci, san, traditional}) =>
    ({uci, san, traditional, parent, children: [], ply: parent.ply + 1});

/**
 * @param {TreeNode} parent
 * @param {TurnNames[]} turns
 */
export function looseLine(parent, turns) {
    /** @type {TreeNode[]} */
    const line = [];
    for (const turn of turns) {
        const last = line[line.length - 1];
        line.push(looseNode(last ?? parent, turn));
        last?.children.push(line[line.length - 1]);
    }
    return line;
}

/**
 * The turns that lead to a node.
 * @param {TreeNode} node
 */
export function pathTo(node) {
    const path = [];
    for (; node.parent; node = node.parent) path.push(node);
    return path.reverse();
}

/**
 * The turns that follow a node.
 * @param {TreeNode} node
 */
export function lineAfter(node) {
    const line = [];
    while (node.children.length) line.push(node = node.children[0]);
    return line;
}

/** @param {TreeNode} node */
export const isOnMainLine = node => pathTo(node).every(each => each.parent?.children[0] === each);

/** A comment without its commands, such as [%clk]. */
export const proseOf = (comment = "") => comment.replace(COMMAND, "").trim();

export class Tree {
    /** @param {TreeRecord} record */
    constructor({nodes, ...header}) {
        this.header = header;
        /** @type {TreeNode[]} */
        const made = [];
        for (const {parent: index, uci = "", san = "", ...rest} of nodes) {
            const parent = index === undefined ? null : made[index];
            made.push({uci, san, ...rest, parent, children: [], ply: parent ? parent.ply + 1 : 0});
            parent?.children.push(made[made.length - 1]);
        }
        this.root = made[0];
        /** Rises with each change. */
        this.revision = 0;
    }

    get mainLine() {
        return lineAfter(this.root);
    }

    /** Each node comes before its children. */
    get nodes() {
        const nodes = [];
        for (const waiting = [this.root]; waiting.length;) {
            const [node] = waiting.splice(-1);
            nodes.push(node);
            waiting.push(...[...node.children].reverse());
        }
        return nodes;
    }

    /** @returns {TreeRecord} */
    get record() {
        const {nodes} = this;
        const places = new Map(nodes.map((node, index) => [node, index]));
        return {
            ...this.header,
            nodes: nodes.map(({parent, uci, san, traditional, before, comment, nags, clock, spent}) => parent
                ? {parent: places.get(parent), uci, san, traditional, before, comment, nags, clock, spent} : {comment}),
        };
    }

    /**
     * @param {number} ply of a turn, from 1
     * @returns {Side}
     */
    moverAt(ply) {
        return (ply % 2 === 1) === (this.header.turn === "white") ? "white" : "black";
    }

    /**
     * "12." or "12…"
     * @param {number} ply
     */
    numberAt(ply) {
        const {turn, move_number} = this.header;
        const number = move_number + Math.floor((ply - (turn === "white" ? 1 : 0)) / 2);
        return number + (this.moverAt(ply) === "white" ? "." : "…");
    }

    /**
     * Adds whatever the tree lacks of the way to a loose node.
     * @param {TreeNode} loose
     * @returns {TreeNode} the tree's own node for it
     */
    keep(loose) {
        let node = this.root;
        for (const turn of pathTo(loose)) {
            let child = node.children.find(({uci}) => uci === turn.uci);
            if (!child) {
                node.children.push(child = {...looseNode(node, turn), position: turn.position});
                this.revision++;
            }
            node = child;
        }
        return node;
    }

    /** @param {TreeNode} node with all that follows it */
    remove(node) {
        node.parent?.children.splice(node.parent.children.indexOf(node), 1);
        this.revision++;
    }

    /** @param {TreeNode} node which becomes part of the main line */
    promote(node) {
        for (const each of pathTo(node)) {
            this.remove(each);
            each.parent?.children.unshift(each);
        }
    }

    /**
     * @param {TreeNode} node
     * @param {string} prose the comment's commands stay
     */
    setProse(node, prose) {
        node.comment = [...node.comment?.match(COMMAND) ?? [], prose.trim()].join(" ").trim() || undefined;
        this.revision++;
    }
}
