// One game on the analysis board: the board, the players, the moves, and the tabs that work on them.

import {Board} from "../board/board.js";
import {latinButton} from "../board/pieces.js";
import {passOf} from "../board/targets.js";
import {announce, button, copyText, html, setText, toolButton} from "../dom.js";
import {duePart} from "../game/status.js";
import {PlayerBar} from "../panel/player_bar.js";
import {Tabs} from "../panel/tabs.js";
import {typingForm} from "../panel/typing.js";
import {SIDES, capitalised, describeLastMove, opposite, resultText, variantTitle} from "../words.js";
import {AnalysisTab} from "./analysis_tab.js";
import {download, knownTag} from "./pgn.js";
import {PracticeTab} from "./practice_tab.js";
import {Review} from "./review.js";
import {ReviewTab} from "./review_tab.js";
import {pathTo} from "./tree.js";
import {TreeList} from "./tree_list.js";

/**
 * @typedef {object} ViewListener
 * @property {() => void} onShow
 * @property {() => void} onOpen
 * @property {() => void} onNew
 * @property {(change: () => Promise<unknown>, news: string) => unknown} withUndo
 */

export const [REVIEW, ANALYSIS] = [0, 1];

export class View {
    /**
     * @param {import("./study.js").Study} study
     * @param {Side | null} ownSide
     * @param {ViewListener} listener
     */
    constructor(study, ownSide, listener) {
        const {variant} = this.study = study;
        this.listener = listener;
        this.ownSide = ownSide;
        /** @type {Board} */
        this.board = new Board(variant, ownSide ?? "white", {onMove: move => this.play(move)});
        this.bars = SIDES.map(side => new PlayerBar(side, this.board));
        this.moveList = new TreeList(study);
        this.moveList.steps.append(toolButton("flip", "Flip the board", () => this.turnTo(opposite(this.board.below))));
        this.review = new Review(study);
        this.reviewTab = new ReviewTab(this.review);
        this.moveList.steps.append(this.reviewTab.steps);
        this.practiceTab = new PracticeTab(this.review, this.board, ownSide, side => this.turnTo(side));
        this.parts = [this.reviewTab, new AnalysisTab(study, listener.withUndo), this.practiceTab];
        this.part = this.parts[REVIEW];
        /** @type {Tabs} */
        this.tabs = new Tabs(["Review", "Analysis", "Practice"], this.parts, index => this.switchTo(index));
        // After a click on a tab, the arrow keys still step through the moves.
        for (const tab of this.tabs.tabs) tab.addEventListener("click", ({detail}) => detail && tab.blur());

        this.notice = html("span");
        this.undo = button({id: "undo"}, () => study.notice?.undo?.(), "Undo");
        this.pass = button({id: "pass"}, () => this.play(passOf(study.position) ?? ""));
        this.cancel = button({id: "cancel"}, () => study.visit(study.node), "Cancel");
        this.message = html("div", {id: "message", role: "status"}, this.notice, this.undo, this.pass, this.cancel);
        this.reviewFailure = html("div", {id: "review-failure"}, this.review.enquiry.failure);
        this.far = html("div", {id: "far"});
        this.near = html("div", {id: "near"});
        this.element = html("main", {id: "game", class: `analysis ${variant.hands ? "with-hands" : ""}`},
            this.far, this.board.element, this.near,
            html("div", {id: "study", class: "card"}, this.tabs.list, this.message, this.reviewFailure,
                ...this.tabs.panels, this.moveList.element,
                typingForm(text => this.play(text)), this.moveList.steps));
        this.tools = this.headerTools();
        this.spoken = study.position;
        this.placeBars();
    }

    /** @param {number} tab */
    start(tab) {
        this.study.onChange = () => this.show();
        this.switchTo(tab);
    }

    close() {
        this.study.onChange = () => {};
        this.part.leave();
        this.review.enquiry.stop();
        this.element.remove();
        this.tools.remove();
    }

    /**
     * @param {string} key
     * @returns {boolean} whether it did anything
     */
    takeKey(key) {
        if (key === "Escape") {
            if (this.board.letGo()) return true;
            if (this.study.parts.length) this.study.visit(this.study.node);
            else if (this.board.grid.hasFocus) this.moveList.element.focus();
        } else if (key === "m" && this.part === this.practiceTab) {
            this.practiceTab.goOn();
        } else if (key === "m" || key === "M") {
            if (this.part !== this.reviewTab) this.switchTo(REVIEW);
            this.reviewTab.seek(key === "m" ? 1 : -1);
        } else {
            return this.moveList.takeKey(key);
        }
        return true;
    }

    /** @private */
    headerTools() {
        const {study, study: {variant, tree: {header: {result}}}, listener} = this;
        return html("div", {id: "game-tools"},
            html("h1", {}, html("span", {}, variantTitle(variant)), " ",
                html("span", {id: "control", class: "quiet"}, result === "*" ? "" : resultText(result))),
            latinButton(variant, "Aa", () => this.turnTo(this.board.below)),
            toolButton("all", "New", listener.onNew), toolButton("open", "Open", listener.onOpen),
            toolButton("copy", "Copy FEN", async () => study.tell(
                {text: await copyText(study.position.fen) ? "The FEN is copied." : study.position.fen, tone: "info"})),
            toolButton("save", "Download", () => download(study).catch(error => study.report(error))));
    }

    /**
     * A line that was only being shown is kept once it is analysed.
     * @private
     * @param {number} index
     */
    switchTo(index) {
        const {study, part: left} = this;
        this.part = this.parts[index];
        this.tabs.show(index);
        this.moveList.element.hidden = this.part === this.practiceTab;
        this.reviewTab.steps.hidden = index !== REVIEW;
        this.reviewFailure.hidden = index === ANALYSIS;
        if (left !== this.part) left.leave();
        if (index === ANALYSIS) study.keep(study.wanted);
        this.show();
    }

    /**
     * @private
     * @param {Side} below
     */
    turnTo(below) {
        this.board.turnTo(below);
        this.placeBars();
        this.show();
    }

    /** @private */
    placeBars() {
        for (const {side, element} of this.bars) (side === this.board.below ? this.near : this.far).append(element);
    }

    /**
     * @private
     * @param {Move | string} move
     */
    async play(move) {
        return this.mayMove && this.study.play(move, loose => this.part.onTurn(loose));
    }

    /** @private */
    get mayMove() {
        const {study} = this;
        return !study.pending && !study.position.termination && (this.part.scene.mayMove ?? true);
    }

    /** @private */
    show() {
        const {study, board} = this;
        this.review.dropIfStale();
        this.part.show();
        const {position, pending, notice} = study;
        const {mayMove, part: {scene}} = this;
        board.show({...scene, position, mayMove, pending: pending?.move, refused: notice?.squares});
        this.showPlayers();
        this.showMessage();
        this.moveList.showTree();
        if (position !== this.spoken) announce(describeLastMove(position, board.pieces));
        this.spoken = position;
        this.listener.onShow();
    }

    /** @private */
    showPlayers() {
        const {tree, node, position, variant} = this.study;
        const path = pathTo(node).reverse();
        for (const bar of this.bars) {
            const {side} = bar;
            const [tag, card] = [capitalised(side), this.review.sides[side]];
            const timed = (/** @type {import("./tree.js").TreeNode} */ each) =>
                each.clock !== undefined && tree.moverAt(each.ply) === side;
            const left = (path.find(timed) ?? tree.mainLine.find(timed))?.clock;
            bar.show({
                name: knownTag(tree.header.tags, tag) || variant.sides[side],
                detail: card ? `${card.accuracy}% accuracy` : knownTag(tree.header.tags, `${tag}Elo`),
                isToMove: !position.termination && position.turn === side,
                clock: left === undefined ? null : {left},
            });
        }
    }

    /** @private */
    showMessage() {
        const {notice, position, parts} = this.study;
        const mayPass = this.mayMove && Boolean(passOf(position));
        const due = parts.length ? `${capitalised(duePart(position))}.` : "";
        setText(this.notice, notice?.text ?? (due || (mayPass ? "A pass is legal here." : "")));
        setText(this.pass, position.due === "leg" ? "Stop here" : "Pass");
        this.message.className = notice?.tone ?? "";
        this.message.hidden = !this.notice.textContent;
        this.undo.hidden = !notice?.undo;
        this.pass.hidden = !mayPass;
        this.cancel.hidden = !parts.length;
    }
}
