// The position that a new game will start from: the variant's own, a pasted FEN, or one from the board editor.

import {asRequestError, checkPosition} from "../api.js";
import {BoardEditor} from "../board/editor.js";
import {BoardPicture} from "../board/picture.js";
import {latinButton} from "../board/pieces.js";
import {button, html, icon, openDialog} from "../dom.js";
import {sentence, variantTitle} from "../words.js";

/** @param {CheckedPosition} position */
const warningOf = ({warnings}) => warnings.map(sentence).join(" ");

/**
 * @param {Variant} variant
 * @param {Position} position
 * @param {(fen: string) => void} onDone
 */
function openEditor(variant, position, onDone) {
    let [written, accepted] = [position.fen, position.fen];
    const fault = html("p", {class: "refusal", role: "status"});
    const done = button({class: "primary done"}, () => {
        dialog.close();
        onDone(accepted);
    }, "Use this position");
    const editor = new BoardEditor(variant, position, async fen => {
        written = fen;
        done.disabled = true;
        const answer = await checkPosition(variant.name, fen).catch(asRequestError);
        if (written !== fen) return;
        fault.textContent = answer instanceof Error ? sentence(answer.message) : "";
        if (answer instanceof Error) return;
        accepted = answer.fen;
        done.disabled = false;
        editor.showRights(answer);
    });
    editor.tools.append(html("footer", {}, fault, done));
    const dialog = openDialog("editing", "Set up the board", editor.element);
}

export class StartPosition {
    /**
     * @param {() => void} onChange
     * @param {(name: string, fen: string) => void} onOtherVariant the player takes the FEN to a variant that it fits
     */
    constructor(onChange, onOtherVariant) {
        this.onChange = onChange;
        this.onOtherVariant = onOtherVariant;
        this.name = "";
        /** @type {Variant | null} null until the named one has come */
        this.variant = null;
        /** @type {Position | null} the one in the preview */
        this.position = null;
        /** The FEN whose warnings the player has had on pressing Start. */
        this.warnedOf = "";
        this.preview = html("div", {id: "preview", role: "img"});
        this.latin = html("span");
        this.field = html("input", {
            "id": "start", "aria-label": "Position, as FEN", "placeholder": "Paste a FEN", "autocapitalize": "off",
            "autocomplete": "off", "spellcheck": "false",
        });
        this.field.oninput = () => this.read();
        this.remark = html("div", {id: "position-remark", role: "status"});
        const edit = button({id: "edit"}, () => {
            if (this.variant && this.position) openEditor(this.variant, this.position, fen => this.setFen(fen));
        }, icon("edit"), "Edit");
        this.element = html("div", {}, this.preview,
            html("div", {id: "position-tools"}, this.field, edit, this.latin), this.remark);
    }

    get terms() {
        return {variant: this.name};
    }

    get fen() {
        return this.field.value.trim();
    }

    /**
     * A FEN belongs to its variant, so none is carried over.
     * @param {string} name
     * @param {string} fen
     */
    expect(name, fen) {
        this.name = name;
        this.variant = this.position = null;
        this.warnedOf = "";
        this.setFen(fen);
    }

    /** @param {Variant} variant */
    setVariant(variant) {
        this.variant = variant;
        this.latin.replaceChildren(latinButton(variant, "Aa", () => this.draw()));
        this.position = variant.start;
        this.draw();
        this.read();
    }

    /** What a game would lose of the FEN, unless this has given it before. */
    async takeWarning() {
        const {fen} = this;
        if (!fen || fen === this.warnedOf) return "";
        const warning = warningOf(await checkPosition(this.name, fen));
        this.warnedOf = fen;
        return warning;
    }

    /**
     * @private
     * @param {string} fen
     */
    setFen(fen) {
        this.field.value = fen;
        this.read();
    }

    /** @private */
    async read() {
        const {variant, fen} = this;
        this.onChange();
        if (!fen) this.remark.replaceChildren();
        if (!variant) return;
        const answer = fen ? await checkPosition(variant.name, fen).catch(asRequestError)
            : {...variant.start, warnings: []};
        const remark = answer instanceof Error ? [html("p", {class: "refusal"}, sentence(answer.message))]
            : await this.describeWarnings(answer, fen);
        if (variant !== this.variant || fen !== this.fen) return;
        this.remark.replaceChildren(...remark);
        if (remark.length) this.remark.scrollIntoView({block: "nearest"});
        if (answer instanceof Error) return;
        this.position = answer;
        this.draw();
    }

    /**
     * @private
     * @param {CheckedPosition} position
     * @param {string} fen
     */
    async describeWarnings(position, fen) {
        if (!position.warnings.length) return [];
        const warning = html("p", {class: "warning"}, warningOf(position));
        const shuffled = this.name === "standard" && await checkPosition("chess960", fen).catch(asRequestError);
        if (!shuffled || shuffled instanceof Error || shuffled.warnings.length) return [warning];
        return [warning, button({id: "as-chess960"}, () => this.onOtherVariant("chess960", fen),
            "Play it as Chess960")];
    }

    /** @private */
    draw() {
        const {variant, position} = this;
        if (!variant || !position) return;
        const picture = new BoardPicture(variant);
        picture.pieces.show(position.pieces, {atOnce: true});
        picture.showScenery(position);
        this.preview.replaceChildren(picture.element);
        this.preview.setAttribute("aria-label", `The start of ${variantTitle(variant)}: ${position.fen}`);
    }
}
