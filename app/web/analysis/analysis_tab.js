// Analysis: the engine's lines, what a collection's games played, and the tools that edit the tree.

import {LATIN} from "../board/pieces.js";
import {button, html, icon, setText, switchButton} from "../dom.js";
import {Preference} from "../storage.js";
import {counted, resultText} from "../words.js";
import {Enquiry, checkFairPlay} from "./enquiry.js";
import {arrowFor, lineButtons, nameOf, numbered} from "./notation.js";
import {isOnMainLine, looseLine, looseNode, proseOf} from "./tree.js";

/** @typedef {import("./tree.js").TreeNode} TreeNode */

const ENGINE = new Preference("engine", true);

/** A position that is only stepped through is not asked about. */
const settle = () => new Promise(resolve => setTimeout(resolve, 120));

/**
 * @param {Results} results
 * @param {Variant} variant
 */
function resultsBar({white_wins: white, draws, black_wins: black}, {sides, tradition}) {
    const results = {white, draws, black};
    const decided = white + draws + black;
    const label = `${sides.white} won ${white}, ${draws} drawn, ${sides.black} won ${black}`;
    return html("div", {class: "results", role: "img", "aria-label": label, title: label, "data-tradition": tradition},
        .../** @type {const} */ (["white", "draws", "black"]).filter(kind => results[kind]).map(kind => {
            const share = Math.round(100 * results[kind] / decided);
            const part = html("span", {class: kind}, share >= 18 ? `${share}%` : "");
            part.style.flexGrow = String(results[kind]);
            return part;
        }));
}

export class AnalysisTab {
    /**
     * @param {import("./study.js").Study} study
     * @param {(change: () => Promise<unknown>, news: string) => unknown} withUndo
     */
    constructor(study, withUndo) {
        const {tree, variant, limits} = study;
        this.study = study;
        this.engine = new Enquiry(() => study.onChange());
        this.collection = new Enquiry(() => study.onChange());
        /** @type {Line[]} */
        this.found = [];
        this.wasLatin = LATIN.isOn;
        this.depth = html("span", {id: "depth", class: "quiet"});
        this.lines = html("div", {id: "lines"});
        this.total = html("h2");
        this.played = html("table");
        this.games = html("section", {id: "collection"}, this.total, this.collection.failure, this.played);
        this.games.hidden = !limits.collection || Boolean(variant.definition);
        this.comment = html("textarea",
            {id: "comment", class: "text-box", rows: 1, maxlength: 10000, "aria-label": "Comment"});
        this.comment.oninput = () => {
            tree.setProse(study.node, this.comment.value);
            study.onChange();
        };
        /** @type {TreeNode | null} whose comment is in the box */
        this.commented = null;
        /** @type {(id: string, label: string, symbol: string, onClick: () => unknown) => HTMLButtonElement} */
        const tool = (id, label, symbol, onClick) =>
            button({id, class: "flat", title: label, "aria-label": label}, onClick, icon(symbol));
        this.promote = tool("promote", "Make this the main line", "up", () => {
            tree.promote(study.node);
            study.onChange();
        });
        this.remove = tool("remove", "Delete from this move on", "erase", () => withUndo(() => {
            const {node} = study;
            tree.remove(node);
            return study.visit(node.parent ?? node);
        }, `Deleted from ${numbered(tree, study.node)}.`));
        this.element = html("div", {},
            html("div", {class: "engine-bar"},
                switchButton(ENGINE, {id: "engine", class: "flat switch"}, () => study.onChange(), "Engine"),
                this.depth),
            this.engine.failure, this.lines, this.games,
            html("div", {class: "tree-tools"}, this.comment, this.promote, this.remove));
    }

    /** @returns {Partial<import("../board/board.js").Scene>} */
    get scene() {
        return {shapes: arrowFor(this.found[0]?.turns[0], "blue")};
    }

    /** @param {TreeNode} loose */
    onTurn(loose) {
        this.study.keep(loose);
    }

    leave() {
        this.engine.stop();
        this.collection.stop();
    }

    show() {
        const {study: {node, tree, position, parts}} = this;
        if (this.wasLatin !== LATIN.isOn) this.leave();
        this.wasLatin = LATIN.isOn;
        const isSearchable = ENGINE.isOn && !position.termination && !parts.length;
        if (!isSearchable || this.engine.subject !== node) {
            this.engine.stop();
            this.showLines(node, 0, []);
            if (isSearchable) this.search(node);
        }
        this.lines.hidden = !ENGINE.isOn || !this.engine.failure.hidden;
        if (position.termination)
            setText(this.depth, `${resultText(position.result)} by ${position.termination.replace(/_/g, " ")}`);
        if (!this.games.hidden && this.collection.subject !== node) this.explore(node);
        if (this.commented !== node) this.comment.value = proseOf(node.comment);
        this.commented = node;
        this.comment.placeholder = `Comment on ${node.parent ? numbered(tree, node) : "the game"}`;
        this.promote.disabled = isOnMainLine(node);
        this.remove.disabled = !node.parent;
    }

    /**
     * @private
     * @param {TreeNode} node
     */
    search(node) {
        this.engine.ask(node, "lines", this.study.lineTo(node), ({depth, lines}) => this.showLines(node, depth, lines),
            () => settle().then(() => checkFairPlay(node.position, node.parent?.position)));
    }

    /**
     * @private
     * @param {TreeNode} node
     * @param {number} depth
     * @param {Line[]} lines
     */
    showLines(node, depth, lines) {
        const {study} = this;
        const [best] = this.found = lines;
        const purpose = best?.purpose ? `${nameOf(best.turns[0])} ${best.purpose} · ` : "";
        setText(this.depth, best ? `${purpose}depth ${depth}` : "");
        this.depth.title = this.depth.textContent ?? "";
        this.lines.replaceChildren(...lines.map(({score, turns}) => html("div", {class: "labelled"},
            html("strong", {}, score), lineButtons(study.tree, looseLine(node, turns), loose => study.keep(loose)))));
    }

    /**
     * @private
     * @param {TreeNode} node
     */
    explore(node) {
        const {study} = this;
        setText(this.total, "Counting the games…");
        this.played.replaceChildren();
        this.collection.ask(node, "collection", study.lineTo(node), (/** @type {Explored} */ {results, moves}) => {
            setText(this.total, `${counted(results.games, "game")} reached this position`);
            this.played.replaceChildren(...moves.map(({turn, results: own, rating}) => html("tr", {},
                html("th", {class: "line"}, button({}, () => study.keep(looseNode(node, turn)), nameOf(turn))),
                html("td", {title: "Games"}, own.games.toLocaleString("en")),
                html("td", {}, resultsBar(own, study.variant)),
                html("td", {class: "quiet", title: "The mean rating of those who played it"}, String(rating ?? "")))));
        }, settle);
    }
}
