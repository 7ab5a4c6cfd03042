// Games that come in as PGN or FEN, and go out as PGN.

import {RequestError, asRequestError, readPgn, writePgn} from "../api.js";
import {button, html, icon, openDialog} from "../dom.js";
import {downloadText, readTextFile} from "../files.js";
import {counted, resultText, sentence} from "../words.js";
import {gradeOf, nagsOf} from "./notation.js";
import {termsOf} from "./study.js";
import {Tree, looseLine} from "./tree.js";

/**
 * A tag's value, unless that says only that it is unknown.
 * @param {Tags} tags
 * @param {string} name
 */
export const knownTag = (tags, name) => /^[?.\-\s]*$/.test(tags[name] ?? "") ? "" : tags[name] ?? "";

/** @param {{line?: number | null, message: string}} fault */
export const faultText = ({line, message}) => `${line ? `Line ${line}: ` : ""}${sentence(message)}`;

export class OpenDialog {
    /**
     * @param {import("./study.js").Study} study whose variant is that of a text that names none
     * @param {(record: TreeRecord, faults: Fault[]) => Promise<unknown>} onGame
     */
    constructor(study, onGame) {
        this.study = study;
        this.onGame = onGame;
        this.area = html("textarea", {id: "pasted", class: "text-box", rows: 8, "aria-label": "PGN or FEN",
            placeholder: "Paste PGN or a FEN", autocapitalize: "off", autocomplete: "off", spellcheck: "false"});
        this.error = html("p", {class: "refusal", role: "alert"});
        this.games = html("div", {id: "listed-games"});
        const picker = html("input", {id: "file", type: "file", hidden: ""});
        picker.onchange = async () => {
            if (picker.files?.length) await this.openFile(picker.files[0]);
            picker.value = "";
        };
        this.dialog = openDialog("opening", "Open a game or a position", html("div", {class: "links"},
            this.area, this.error,
            html("div", {class: "buttons"}, button({}, () => picker.click(), icon("open"), "Choose a file"),
                button({id: "open-text", class: "primary"}, () => this.openText(this.area.value), "Open")),
            this.games, picker));
        if (matchMedia("(hover: hover)").matches) this.area.focus();
    }

    /** @param {string} text */
    openText(text) {
        return this.attempt(async () => {
            this.games.replaceChildren();
            this.checkSize(new Blob([JSON.stringify(this.request(text, 0))]).size);
            if (!text.trim() || text.includes("\0")) throw new RequestError(422, "That holds no text");
            this.area.value = text;
            const {games} = await readPgn(this.request(text));
            if (games.length < 2) return this.choose(text, 0);
            this.games.append(html("h3", {}, `Choose one of ${counted(games.length, "game")}`),
                ...games.map(({tags}, index) => this.entry(text, tags, index)));
        });
    }

    /** @param {File} file */
    openFile(file) {
        return this.attempt(async () => {
            // In UTF-16 a file is twice as long as its text.
            this.checkSize(file.size / 2);
            const text = await readTextFile(file).catch(() => null);
            if (text === null) throw new RequestError(422, `${file.name} cannot be read`);
            await this.openText(text);
        });
    }

    /**
     * @private
     * @param {string} text
     * @param {number} [game]
     */
    request(text, game) {
        return {...termsOf(this.study.variant), text, game};
    }

    /**
     * @private
     * @param {number} bytes
     */
    checkSize(bytes) {
        const most = this.study.limits.max_bytes;
        if (bytes > most) throw new RequestError(413, `That is too long: this server reads ${most} bytes at most`);
    }

    /**
     * @private
     * @param {string} text
     * @param {Tags} tags
     * @param {number} index
     */
    entry(text, tags, index) {
        const about = ["Event", "Date"].map(name => knownTag(tags, name)).filter(Boolean).join(" · ");
        return button({class: "flat"}, () => this.attempt(() => this.choose(text, index)),
            html("bdi", {}, `${index + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"}`),
            html("strong", {}, resultText(tags.Result ?? "")), html("small", {class: "quiet"}, about));
    }

    /**
     * @private
     * @param {string} text
     * @param {number} index
     */
    async choose(text, index) {
        const {tree, faults} = await readPgn(this.request(text, index));
        if (tree && this.dialog.open) await this.onGame(tree, faults);
        this.dialog.close();
    }

    /**
     * @private
     * @param {() => Promise<unknown>} work
     */
    async attempt(work) {
        this.error.textContent = "";
        await work().catch(thrown => this.error.textContent = faultText(asRequestError(thrown)));
    }
}

/**
 * The tree, with the review's marks, sentences and better lines.
 * @param {Tree} tree
 */
function annotated(tree) {
    const copy = new Tree(tree.record);
    const copies = copy.mainLine;
    for (const node of tree.mainLine.filter(gradeOf)) {
        const own = copies[node.ply - 1];
        const {sentence: said, best_line: best} = /** @type {Verdict} */ (node.verdict);
        own.nags = nagsOf(node);
        if (said && !own.comment?.includes(said)) own.comment = `${own.comment ?? ""} ${said}`.trim();
        for (const better of looseLine(own.parent ?? own, best.turns)) copy.keep(better);
    }
    return copy.record;
}

/** @param {import("./study.js").Study} study */
export async function download({tree, variant}) {
    const {fen, tags, result, nodes} = annotated(tree);
    const {pgn} = await writePgn({
        ...termsOf(variant), fen, tags: {Result: result, ...tags},
        nodes: nodes.map(({parent, uci, before, comment, nags}, index) =>
            ({parent: parent === index - 1 ? undefined : parent, uci, before, comment, nags})),
    });
    const names = ["White", "Black"].map(name => knownTag(tags, name).match(/[\p{L}\p{N}]+/u)?.[0]);
    downloadText(`${names.filter(Boolean).join("-") || "analysis"}.pgn`, pgn);
}
