// The workshop's board: its size, and the editor for its start.

import {BoardEditor} from "../board/editor.js";
import {button, html, setText} from "../dom.js";
import {readRegion, resize, startOf, writeRegion} from "./board_edits.js";
import {Ini} from "./ini.js";

const LONGEST_SIDE = 26;

/**
 * What an editor is built from.
 * @param {Variant} variant
 */
const looksOf = ({files, ranks, pieces, goals, walls, cylinder, tradition, hands}) =>
    JSON.stringify([files, ranks, pieces.map(({piece, name, svg}) => [piece, name, svg]), goals, walls, cylinder,
        tradition, hands]);

export class BoardTab {
    /**
     * @param {import("./draft.js").Draft} draft
     * @param {number} mostSquares
     */
    constructor(draft, mostSquares) {
        this.mostSquares = mostSquares;
        this.limit = html("p", {id: "size-limit", class: "warning", role: "status"});
        this.draft = draft;
        this.counts = {files: html("output"), ranks: html("output")};
        this.holder = html("div");
        /** What the editor shows. It is left alone while that holds, so that it keeps its tool and the focus. */
        this.shown = {looks: "", fen: /** @type {string | undefined} */ ("")};
        this.element = html("div", {},
            html("div", {class: "size"}, this.stepper("files", "Files"), this.stepper("ranks", "Ranks")),
            this.limit, this.holder);
    }

    /** @param {import("./draft.js").Model} model */
    show(model) {
        const {variant, keys} = model;
        const ini = new Ini(this.draft.text);
        setText(this.counts.files, String(variant.files));
        setText(this.counts.ranks, String(variant.ranks));
        const mayCastle = keys.get("castling")?.value === "true";
        const wanted = {looks: looksOf(variant) + mayCastle, fen: ini.get("startFen")};
        if (wanted.looks === this.shown.looks && wanted.fen && wanted.fen === this.shown.fen) return;
        this.shown = wanted;
        /** @type {BoardEditor} */
        const editor = new BoardEditor(variant, this.draft.isSound ? variant.start : startOf(ini, model),
            fen => this.setStart(fen, editor.setup), {rights: mayCastle ? "KQkq" : ""});
        this.holder.replaceChildren(editor.element);
    }

    /**
     * @private
     * @param {string} fen
     * @param {import("../board/setup.js").Setup} setup
     */
    setStart(fen, setup) {
        this.shown.fen = fen;
        this.draft.change((ini, {variant, keys}) => {
            ini.set("startFen", fen);
            const listed = readRegion(keys.get("holes")?.value ?? "", variant);
            const kept = new Set([...listed].filter(square => setup.isHole(square)));
            if (kept.size < listed.size) ini.set("holes", writeRegion(kept, variant));
        });
    }

    /**
     * @private
     * @param {"files" | "ranks"} side
     * @param {string} label
     */
    stepper(side, label) {
        /** @type {(more: number, word: string, sign: string) => HTMLElement} */
        const step = (more, word, sign) => button({id: `${word}-${side}`, "aria-label": `${word} ${side}`},
            () => this.draft.change((ini, model) => {
                const {files, ranks} = model.variant;
                const size = {files, ranks, [side]: model.variant[side] + more};
                const fits = size[side] >= 1 && size[side] <= LONGEST_SIDE
                    && size.files * size.ranks <= this.mostSquares;
                setText(this.limit, fits ? ""
                    : `A board may have ${this.mostSquares} squares, and from 1 to ${LONGEST_SIDE} along a side.`);
                if (fits) resize(ini, model, size);
            }), sign);
        return html("div", {class: "stepper", role: "group", "aria-label": label},
            html("span", {}, label), step(-1, "fewer", "−"), this.counts[side], step(1, "more", "+"));
    }
}
