// A tree, the place in it that the board shows, and the moves that are tried there.

import {asRequestError, getLinePosition} from "../api.js";
import {sentence} from "../words.js";
import {lineAfter, looseNode, pathTo} from "./tree.js";

/**
 * @typedef {import("./tree.js").TreeNode} TreeNode
 * @typedef {import("../game/commands.js").Notice & {undo?: () => unknown}} Notice
 */

/**
 * How a request names the variant.
 * @param {Variant} variant
 */
export const termsOf = ({name, definition}) => definition ? {definition} : {variant: name};

export class Study {
    /**
     * @param {Variant} variant
     * @param {import("./tree.js").Tree} tree
     * @param {LinePosition} start
     * @param {Server["analysis"]} limits
     */
    constructor(variant, tree, start, limits) {
        this.variant = variant;
        this.tree = tree;
        this.limits = limits;
        this.onChange = () => {};
        /** The node on the board, the one last asked for, and the one before which no step leads. */
        this.node = this.wanted = this.first = tree.root;
        /** @type {string[]} of an unfinished turn after the node */
        this.parts = [];
        /** After those parts. */
        this.position = tree.root.position = start;
        /** @type {{move: Move | null} | null} the move on its way, if it is a listed one */
        this.pending = null;
        /** @type {Notice | null} */
        this.notice = null;
        this.isFetching = false;
    }

    /**
     * A request's body for the line that ends at a node.
     * @param {TreeNode} node
     * @param {string[]} more moves
     */
    lineTo(node, ...more) {
        const moves = [...pathTo(node).map(({uci}) => uci), ...more];
        return {...termsOf(this.variant), fen: this.tree.header.fen, moves};
    }

    /** @param {TreeNode} node */
    async positionOf(node) {
        return node.position = node.position ?? await getLinePosition(this.lineTo(node));
    }

    /** @param {Notice | null} notice */
    tell(notice) {
        this.notice = notice;
        this.onChange();
    }

    /** @param {unknown} thrown */
    report(thrown) {
        const {message, squares} = asRequestError(thrown);
        this.tell({text: sentence(message), tone: "refusal", squares});
    }

    /** @param {number} ply on the present line */
    goTo(ply) {
        const line = [this.tree.root, ...pathTo(this.wanted), ...lineAfter(this.wanted)];
        return this.visit(ply <= this.first.ply ? this.first : line[Math.min(ply, line.length - 1)]);
    }

    /** @param {number} plies */
    step(plies) {
        return this.goTo(this.wanted.ply + plies + (this.parts.length && plies < 0 ? 1 : 0));
    }

    /**
     * One request at a time: a key that is held down skips positions rather than queueing them.
     * @param {TreeNode} node
     */
    async visit(node) {
        this.wanted = node;
        this.pending = null;
        while (!this.wanted.position) {
            if (this.isFetching) return;
            this.isFetching = true;
            try {
                await this.positionOf(this.wanted);
            } catch (error) {
                this.wanted = this.node;
                return this.report(error);
            } finally {
                this.isFetching = false;
            }
        }
        this.node = this.wanted;
        this.position = this.wanted.position;
        this.parts = [];
        this.tell(null);
    }

    /**
     * Adds the way to a loose node to the tree, and goes there.
     * @param {TreeNode} loose
     */
    async keep(loose) {
        const {tree, limits: {max_line, max_turns}} = this;
        const room = max_turns + 1 - tree.nodes.length;
        let known = tree.root;
        for (const {uci} of pathTo(loose)) {
            const child = known.children.find(each => each.uci === uci);
            if (!child) break;
            known = child;
        }
        if (loose.ply <= max_line && loose.ply - known.ply <= room) return this.visit(tree.keep(loose));
        this.tell({text: `A game may have ${max_turns} turns, and ${max_line} in one line.`, tone: "refusal"});
    }

    /**
     * @param {Move | string} move a listed move, or any text for the server to judge
     * @param {(loose: TreeNode) => unknown} onTurn called if that ends the turn
     * @returns {Promise<boolean>} whether it was played
     */
    async play(move, onTurn) {
        const {node} = this;
        const parts = [...this.parts, typeof move === "string" ? move : move.uci];
        const pending = this.pending = {move: typeof move === "string" ? null : move};
        this.wanted = node;
        this.tell(null);
        const position = await getLinePosition(this.lineTo(node, ...parts)).catch(asRequestError);
        if (this.pending !== pending) return false;
        this.pending = null;
        if (position instanceof Error) {
            this.report(position);
            return false;
        }
        if (!position.played || (position.parts_played && !position.termination)) {
            this.parts = parts;
            this.position = position;
            this.onChange();
        } else {
            // A game may have stopped in the middle of the turn that this finishes.
            const parent = position.ply === node.ply && node.parent || node;
            onTurn({...looseNode(parent, position.played), position});
        }
        return true;
    }
}
