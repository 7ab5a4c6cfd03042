// The workshop's rules: the favourites, and a control for every key that the server declares.

import {BoardGrid} from "../board/grid.js";
import {BoardPicture} from "../board/picture.js";
import {PieceSet} from "../board/pieces.js";
import {button, connectArrows, html, openDialog, setText, setValue} from "../dom.js";
import {capitalised, keyInWords} from "../words.js";
import {readRegion, writeRegion} from "./board_edits.js";
import {hasEffect} from "./draft.js";
import {FAVOURITES} from "./favourites.js";

/**
 * @typedef {import("./draft.js").Model} Model
 * @typedef {{element: HTMLElement, show: (value: string, variant: Variant) => void}} Control
 * @typedef {(key: VariantKey, set: (value: string) => void) => Control} ControlMaker
 */

/** These have controls elsewhere in the workshop. */
const ELSEWHERE = ["maxFile", "maxRank", "startFen", "title", "description", "pieceNames", "pieceFigures"];

/**
 * @param {string} title
 * @param {Variant} variant
 * @param {Set<string>} squares
 * @param {() => void} onDone
 */
function chooseSquares(title, variant, squares, onDone) {
    const picture = new BoardPicture(variant);
    const grid = new BoardGrid(picture, "Squares", "Enter chooses a square or lets it go.");
    function draw() {
        picture.showMarks([...squares].map(square => ({square, kind: "selected"})));
        grid.describe(square => ({label: square, isSelected: squares.has(square), isMovable: false, isTarget: true}));
    }
    for (const [square, cell] of grid.cells) cell.onclick = () => {
        if (!squares.delete(square)) squares.add(square);
        draw();
    };
    picture.pieces.show(variant.start.pieces, {atOnce: true});
    picture.showScenery(variant.start);
    draw();
    const dialog = openDialog("choosing-squares", title, picture.element, html("div", {class: "buttons"},
        button({}, () => {
            squares.clear();
            draw();
        }, "Clear"),
        button({class: "primary done"}, () => {
            dialog.close();
            onDone();
        }, "Use these squares")));
}

/** @type {ControlMaker} */
function textControl({kind}, set) {
    const element = html("input", {autocapitalize: "off", spellcheck: "false",
        ...kind === "number" && {inputmode: "numeric"}});
    element.onchange = () => set(element.value.trim() || (kind === "number" ? "0" : kind === "pairs" ? "-" : ""));
    return {element, show: value => setValue(element, value)};
}

/** @type {Partial<Record<VariantKey["kind"], ControlMaker>>} */
const CONTROLS = {
    switch(_, set) {
        const element = html("input", {type: "checkbox"});
        element.onchange = () => set(String(element.checked));
        return {element, show: value => element.checked = value === "true"};
    },
    word({choices}, set) {
        const element = html("select", {}, ...choices.map(choice => html("option", {}, choice)));
        element.onchange = () => set(element.value);
        return {element, show: value => element.value = value};
    },
    squares({name}, set) {
        const element = button({class: "region"}, () => {});
        return {element, show(value, variant) {
            const squares = readRegion(value, variant);
            const words = value.replace(/\*(\d+)/g, "rank\u00a0$1").replace(/ /g, ", ");
            setText(element, !squares.size ? "None" : squares.size === variant.files * variant.ranks ? "All" : words);
            element.setAttribute("aria-description", element.textContent ?? "");
            element.onclick = () => {
                const chosen = new Set(squares);
                chooseSquares(keyInWords(name), variant, chosen, () => set(writeRegion(chosen, variant)));
            };
        }};
    },
    pieces({name}, set) {
        const element = html("div", {class: "hand palette", role: "group"});
        const buttons = () => [...element.querySelectorAll("button")];
        /** @param {HTMLElement} clicked */
        function toggle(clicked) {
            clicked.setAttribute("aria-pressed", String(clicked.getAttribute("aria-pressed") !== "true"));
            const isAll = clicked.dataset.letter === "*";
            const chosen = buttons().filter(each =>
                each.getAttribute("aria-pressed") === "true" && (each.dataset.letter === "*") === isAll);
            set(chosen.map(({dataset}) => dataset.letter).join("") || "-");
        }
        connectArrows(element);
        return {element, show(value, variant) {
            const pieces = new PieceSet(variant);
            const focused = buttons().findIndex(each => each === document.activeElement);
            const options = variant.pieces.filter(({piece}) => piece.length === 1).map(({piece, name: label}) =>
                ({letter: piece.toLowerCase(), label, face: html("img", {src: pieces.pictureOf(piece), alt: ""})}));
            const all = {letter: "*", label: "all together", face: "All"};
            const takesAll = value.includes("*")
                || /^(extinctionPieceTypes|flagPiece|mustDropType|connectPiece)/.test(name);
            element.replaceChildren(...[...options, ...takesAll ? [all] : []].map(({letter, label, face}) => {
                const made = button({"data-letter": letter, "aria-label": label, title: capitalised(label),
                    "aria-pressed": String(value.includes(letter))}, () => toggle(made), face);
                return made;
            }));
            buttons()[focused]?.focus({preventScroll: true});
        }};
    },
};

export class RulesTab {
    /** @param {import("./draft.js").Draft} draft */
    constructor(draft) {
        this.draft = draft;
        this.favourites = FAVOURITES.map(({id, label, isOn, set}) => {
            const box = html("input", {type: "checkbox", "data-favourite": id});
            box.onchange = () => {
                const {checked} = box;
                draft.change((ini, model) => set(ini, model, checked));
            };
            return {box, isOn, element: html("label", {class: "tick"}, box, label)};
        });
        /** @type {Map<string, {row: HTMLElement, control: Control}>} */
        this.rows = new Map();
        this.search = html("input", {id: "rule-search", type: "search", "aria-label": "Search the rules",
            placeholder: "Search: promotion, drop, connect…", autocapitalize: "off"});
        this.search.oninput = () => draft.settle();
        this.list = html("div", {id: "rule-controls"});
        this.none = html("p", {class: "quiet", role: "status"});
        this.element = html("div", {}, html("div", {id: "favourites"}, ...this.favourites.map(({element}) => element)),
            html("h2", {}, "Every rule"), this.search, this.list, this.none);
    }

    /** @param {Model} model */
    show(model) {
        const {variant, keys} = model;
        for (const {box, isOn} of this.favourites) box.checked = isOn(model);
        const words = this.search.value.toLowerCase().split(/\s+/);
        // What must be typed is for experts, and comes last.
        const isTyped = (/** @type {VariantKey} */ {kind}) => Number(kind === "pairs" || kind === "text");
        const ordered = [...keys.values()].sort((a, b) => isTyped(a) - isTyped(b));
        const shown = ordered.filter(key => key.kind !== "piece" && !ELSEWHERE.includes(key.name)
            && hasEffect(key, keys) && words.every(word => key.name.toLowerCase().includes(word))).map(key => {
            const {row, control} = this.rows.get(key.name) ?? this.makeRow(key);
            control.show(key.value, variant);
            return row;
        });
        // Rows that stay are not moved, or they would lose the focus.
        for (const {row} of this.rows.values()) if (!shown.includes(row)) row.remove();
        shown.forEach((row, index) =>
            row.isConnected || this.list.insertBefore(row, this.list.children[index] ?? null));
        setText(this.none, shown.length ? "" : "No rule matches.");
    }

    /**
     * @private
     * @param {VariantKey} key
     */
    makeRow(key) {
        const {name, kind} = key;
        const control = (CONTROLS[kind] ?? textControl)(key, value => this.draft.change(ini => ini.set(name, value)));
        control.element.id = `key-${name}`;
        control.element.setAttribute("aria-labelledby", `label-${name}`);
        const label = html("label", {id: `label-${name}`, for: control.element.id, title: name}, keyInWords(name));
        const made = {row: html("div", {"data-kind": kind}, label, control.element), control};
        this.rows.set(name, made);
        return made;
    }
}
