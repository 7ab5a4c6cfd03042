// Adding, changing and removing a draft's pieces. A piece is known here by its small letter.

import {editStart} from "./board_edits.js";

/**
 * @typedef {import("./ini.js").Ini} Ini
 * @typedef {import("./draft.js").Model} Model
 */

/** @type {(model: Model, kind: VariantKey["kind"]) => VariantKey[]} */
const keysOfKind = ({keys}, kind) => [...keys.values()].filter(key => key.kind === kind);

/** @type {(model: Model, letter: string) => string | undefined} */
const keyOf = (model, letter) => keysOfKind(model, "piece").find(({value}) => value[0] === letter)?.name;

/** @type {(model: Model) => string[]} */
const unusedKeys = model => keysOfKind(model, "piece").filter(({value}) => value === "-").map(({name}) => name);

/** @param {string} key */
const isCustom = key => key.startsWith("customPiece");

/** @type {(model: Model) => string[]} the keys of the library's own pieces that the draft lacks */
export const readyMadePieces = model => unusedKeys(model).filter(key => !isCustom(key));

/**
 * @param {Model} model
 * @param {string} name whose letters are tried first
 */
export const freeLetter = (model, name) =>
    [...`${name.toLowerCase()}abcdefghijklmnopqrstuvwxyz`]
        .find(letter => /[a-z]/.test(letter) && !keyOf(model, letter));

/** @type {(pair: string, letter: string) => boolean} */
const isAbout = (pair, letter) => pair.replace("+", "")[0] === letter;

/** @type {(ini: Ini, key: string) => string[]} */
const pairsIn = (ini, key) => ini.get(key)?.match(/\S+:\S+/g) ?? [];

/**
 * @param {Ini} ini
 * @param {string} key
 * @param {string} letter
 * @param {string} value empty for none
 */
export function setProperty(ini, key, letter, value) {
    const others = pairsIn(ini, key).filter(pair => !pair.toLowerCase().startsWith(`${letter}:`));
    const pairs = value ? [...others, `${letter}:${value.replace(/\s+/g, "_")}`] : others;
    ini.set(key, pairs.join(" ") || "-");
}

/**
 * @param {Ini} ini
 * @param {Model} model
 * @param {string} letter
 * @param {string} key of a ready-made piece; empty for one with no moves yet
 */
export function addPiece(ini, model, letter, key) {
    const custom = unusedKeys(model).find(isCustom);
    if (key) ini.set(key, letter);
    else if (custom) ini.set(custom, `${letter}:`);
}

/**
 * The moves of a ready-made piece are fixed, so a custom one takes over its letter and all that is said of it.
 * @param {Ini} ini
 * @param {Model} model
 * @param {string} letter
 * @param {string} betza
 */
export function setMoves(ini, model, letter, betza) {
    // The model lacks a piece whose line is faulty.
    const written = keysOfKind(model, "piece").map(({name}) => name).reverse()
        .find(name => ini.get(name)?.toLowerCase().startsWith(`${letter}:`));
    const old = written ?? keyOf(model, letter);
    const key = old && (old === "king" || isCustom(old)) ? old : unusedKeys(model).find(isCustom);
    if (!key) return;
    ini.set(key, `${letter}:${betza}`);
    if (!old || key === old) return;
    const capital = (/** @type {string} */ word) => word[0].toUpperCase() + word.slice(1);
    for (const {name, kind, value} of model.keys.values()) {
        if (kind === "pieces" && value.includes(letter) && ini.get(name) === undefined) ini.set(name, value);
        if (kind === "pairs" && value.split(" ").some(pair => isAbout(pair, letter) || pair.endsWith(`:${letter}`)))
            ini.set(name, value);
        const [, start, piece] = name.match(/^(mobilityRegion(?:White|Black))(.*)/) ?? [];
        if (piece === capital(old)) ini.set(start + capital(key), value);
    }
    const type = model.variant.pieces.find(({piece}) => piece === letter.toUpperCase());
    if (type) setProperty(ini, "pieceNames", letter, type.name);
}

/**
 * @param {Ini} ini
 * @param {Model} model
 * @param {string} letter
 */
export function removePiece(ini, model, letter) {
    const removed = keysOfKind(model, "piece").map(({name}) => name)
        .filter(name => name === keyOf(model, letter) || ini.get(name)?.[0]?.toLowerCase() === letter);
    for (const name of removed) ini.set(name, "-");
    for (const name of ["pawnTypes", ...keysOfKind(model, "pieces").map(key => key.name)]) {
        const value = ini.get(name)?.toLowerCase();
        if (value?.includes(letter)) ini.set(name, value.replace(letter, "").trim() || "-");
    }
    for (const {name} of keysOfKind(model, "pairs")) {
        const pairs = pairsIn(ini, name);
        const kept = pairs.filter(pair =>
            !isAbout(pair.toLowerCase(), letter) && !(name === "promotedPieceType" && pair.endsWith(letter)));
        if (kept.length < pairs.length) ini.set(name, kept.join(" ") || "-");
    }
    const castlers = keysOfKind(model, "pieces").filter(({name}) => name.startsWith("castling"));
    editStart(ini, model, setup => {
        for (const {square, piece} of setup.pieces.values())
            if (isAbout(piece.toLowerCase(), letter)) setup.empty(square);
        for (const piece of setup.held?.keys() ?? [])
            if (isAbout(piece.toLowerCase(), letter)) setup.held?.delete(piece);
        if (castlers.some(({value}) => value === letter)) setup.rights = setup.rights.replace(/[kq]/gi, "");
    });
}
