// The workshop's pieces: a row of them, and a designer for the chosen one.

import {PieceSet} from "../board/pieces.js";
import {button, connectArrows, field, html, icon, setValue} from "../dom.js";
import {pieceCard} from "../rules.js";
import {capitalised, keyInWords} from "../words.js";
import {MoveGrid} from "./move_grid.js";
import {addPiece, freeLetter, readyMadePieces, removePiece, setMoves, setProperty} from "./piece_edits.js";

const PLAIN_TEXT = {autocapitalize: "off", autocomplete: "off", spellcheck: "false"};

export class PiecesTab {
    /** @param {import("./draft.js").Draft} draft */
    constructor(draft) {
        this.draft = draft;
        this.letter = "";
        this.row = html("div", {id: "piece-row", class: "hand palette", role: "group", "aria-label": "Pieces"});
        connectArrows(this.row);
        this.readyMade = html("select", {id: "ready-made", "aria-label": "A ready-made piece"});
        this.name = html("input", {id: "piece-name", maxlength: 31, ...PLAIN_TEXT});
        this.name.oninput = () => this.setProperty("pieceNames", this.name);
        this.figure = html("input", {id: "piece-figure", placeholder: "Such as camel", ...PLAIN_TEXT});
        this.figure.onchange = () => this.setProperty("pieceFigures", this.figure);
        this.betza = html("input", {id: "betza", placeholder: "No moves yet", ...PLAIN_TEXT});
        this.betza.oninput = () => {
            this.grid.show(this.betza.value);
            this.setMoves(this.betza.value.trim(), "betza");
        };
        this.grid = new MoveGrid(betza => this.setMoves(this.betza.value = betza, ""),
            field(["Or type its moves ", html("span", {class: "quiet"}, "in Betza's notation")], this.betza));
        this.card = html("div", {id: "piece-card", class: "piece-cards"});
        this.designer = html("div", {id: "designer"},
            html("div", {class: "pair"}, field(["Name"], this.name), field(["Figure"], this.figure)), this.grid.element,
            this.card,
            button({id: "remove-piece"}, () => this.remove(), icon("erase"), "Remove this piece"));
        this.element = html("div", {}, this.row, html("div", {class: "adding"},
            button({id: "new-piece"}, () => this.add(""), icon("edit"), "New piece"), this.readyMade,
            button({id: "add-piece"}, () => this.add(this.readyMade.value), "Add")), this.designer);
    }

    /** @param {import("./draft.js").Model} model */
    show(model) {
        const {variant} = model;
        const pieces = new PieceSet(variant);
        const types = variant.pieces.filter(({piece}) => piece.length === 1);
        const find = () => types.find(({piece}) => piece.toLowerCase() === this.letter);
        // A piece drops out of the model while its moves are mistyped, and must stay in the designer.
        if (!find() && (this.draft.isSound || !this.letter)) this.letter = types[0]?.piece.toLowerCase() ?? "";
        this.showRow(types, pieces);
        const chosen = this.readyMade.value;
        this.readyMade.replaceChildren(...readyMadePieces(model).sort().map(key =>
            html("option", {value: key, ...key === chosen && {selected: ""}}, keyInWords(key))));
        this.designer.hidden = !this.letter;
        const type = find();
        this.card.replaceChildren(...type ? [pieceCard(type, variant, pieces)] : []);
        if (!type) return;
        setValue(this.name, type.name);
        setValue(this.figure, model.keys.get("pieceFigures")?.value.split(" ")
            .find(pair => pair.startsWith(`${this.letter}:`))?.slice(2) ?? "");
        setValue(this.betza, type.betza);
        this.grid.piece.setAttribute("href", pieces.pictureOf(type.piece));
        this.grid.show(this.betza.value);
    }

    /**
     * @private
     * @param {PieceType[]} types
     * @param {PieceSet} pieces
     */
    showRow(types, pieces) {
        const hadFocus = this.row.contains(document.activeElement);
        const buttons = types.map(({piece, name}) => {
            const [letter, label] = [piece.toLowerCase(), capitalised(name)];
            const state = {"data-letter": letter, "aria-pressed": String(letter === this.letter)};
            return button({...state, "aria-label": label, title: label}, () => {
                this.letter = letter;
                this.leaveFields();
                this.draft.settle();
            }, html("img", {src: pieces.pictureOf(piece), alt: ""}));
        });
        this.row.replaceChildren(...buttons);
        if (hadFocus) buttons.find(({dataset}) => dataset.letter === this.letter)?.focus({preventScroll: true});
    }

    /**
     * @private
     * @param {string} key
     */
    add(key) {
        this.leaveFields();
        this.draft.change((ini, model) => {
            const letter = freeLetter(model, key);
            if (letter) addPiece(ini, model, this.letter = letter, key);
        });
    }

    /**
     * A field with the focus would keep the last piece's text, and not every browser gives a button the focus.
     * @private
     */
    leaveFields() {
        for (const input of [this.name, this.figure, this.betza]) input.blur();
    }

    /** @private */
    remove() {
        this.leaveFields();
        const {letter} = this;
        this.letter = "";
        this.draft.change((ini, model) => removePiece(ini, model, letter));
    }

    /**
     * @private
     * @param {string} betza
     * @param {string} typedIn
     */
    setMoves(betza, typedIn) {
        const {letter} = this;
        this.draft.change((ini, model) => setMoves(ini, model, letter, betza), typedIn);
    }

    /**
     * @private
     * @param {string} key
     * @param {HTMLInputElement} input
     */
    setProperty(key, input) {
        const [letter, value] = [this.letter, input.value.trim()];
        this.draft.change(ini => setProperty(ini, key, letter, value), input.id);
    }
}
