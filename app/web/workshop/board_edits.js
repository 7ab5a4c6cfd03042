// Changes to the board of a draft: its start, its size, and the regions that must follow.

import {Layout, coordinatesOf, squareOf} from "../board/layout.js";
import {sideOf} from "../board/pieces.js";
import {Setup} from "../board/setup.js";
import {hasEffect} from "./draft.js";

/**
 * @typedef {import("./ini.js").Ini} Ini
 * @typedef {import("./draft.js").Model} Model
 * @typedef {{files: number, ranks: number}} Size
 */

/** @type {(size: Size) => string[][]} from the last rank */
const rowsOf = ({files, ranks}) => new Layout(files, ranks).rows();

/**
 * @param {string} value as the server writes it, such as "e4 *8"
 * @param {Size} size
 */
export function readRegion(value, size) {
    const words = value.split(" ");
    return new Set(rowsOf(size).flat()
        .filter(square => words.includes(square) || words.includes(`*${square.slice(1)}`)));
}

/** @type {(squares: Set<string>, size: Size) => string} */
export const writeRegion = (squares, size) => rowsOf(size).reverse().flatMap((row, rank) =>
    row.every(square => squares.has(square)) ? `*${rank + 1}` : row.filter(square => squares.has(square)))
    .join(" ") || "-";

/**
 * The start as the text has it, which the server does not describe while it is faulty.
 * @param {Ini} ini
 * @param {Model} model
 * @returns {import("../board/setup.js").Arrangement}
 */
export function startOf(ini, {variant}) {
    const [placement, turn = "w", ...fields] = (ini.get("startFen") || variant.start.fen).trim().split(/\s+/);
    const [, board, held] = placement.match(/^([^[]*)(?:\[(.*?)\])?/) ?? [];
    const ranks = board.split("/");
    const rows = rowsOf(variant);
    const cells = ranks.slice(0, rows.length).flatMap((rank, row) =>
        (rank.replace(/\d{1,2}/g, gap => " ".repeat(Number(gap))).match(/\+?[a-z]~?|[* ]/gi) ?? [])
            .slice(0, variant.files).map((text, column) => ({square: rows[row][column], text})));
    const holes = variant.start.obstacles.filter(each => each.kind === "hole");
    const marked = cells.filter(({square, text}) => text === "*" && !holes.some(hole => hole.square === square));
    /** @type {Obstacle["kind"]} */
    const kind = variant.walls ?? "hole";
    const inHand = (held ?? ranks[rows.length] ?? "").match(/\+?[a-z]/gi) ?? [];
    const handOf = (/** @type {Side} */ side) => [...new Set(inHand)].filter(piece => sideOf(piece) === side)
        .map(piece => ({piece, count: inHand.filter(each => each === piece).length}));
    const hasHands = inHand.length > 0 || variant.start.fen.includes("]");
    // The fields for castling and en passant may be left out.
    const rest = /^\d/.test(fields[0] ?? "0") ? ["-", "-", ...fields] : fields;
    return {
        pieces: cells.filter(({text}) => /[a-z]/i.test(text))
            .map(({square, text}) =>
                ({square, piece: text.replace("~", ""), ...text.endsWith("~") && {was_pawn: true}})),
        obstacles: [...holes, ...marked.map(({square}) => ({square, kind}))],
        hands: {white: handOf("white"), black: handOf("black")},
        turn: turn === "b" ? "black" : "white",
        fen: [board + (hasHands ? "[]" : ""), turn, ...rest].join(" "),
    };
}

/**
 * @param {Ini} ini
 * @param {Model} model
 * @param {(setup: Setup) => void} change
 */
export function editStart(ini, model, change) {
    const setup = new Setup(model.variant, startOf(ini, model));
    const before = setup.fen;
    change(setup);
    if (setup.fen !== before) ini.set("startFen", setup.fen);
}

/**
 * Adds or takes away the last file, or a rank in the middle, so that each army stays at its own end.
 * @param {Ini} ini
 * @param {Model} model
 * @param {Size} size at most one off in each
 */
export function resize(ini, model, size) {
    const old = model.variant;
    const middle = Math.floor(Math.min(old.ranks, size.ranks) / 2);
    const growth = size.ranks - old.ranks;
    /** @type {(rank: number) => number[]} a new rank lies between two old ones */
    const sourcesOf = rank => rank < middle ? [rank]
        : rank === middle && growth > 0 ? [Math.max(0, rank - 1), rank] : [rank - growth];

    for (const key of model.keys.values()) {
        const {name, kind, value, default: isDefault} = key;
        if (kind !== "squares" || (isDefault && !hasEffect(key, model.keys))) continue;
        const before = readRegion(value, old);
        if (isDefault && before.size === old.files * old.ranks) continue;
        const after = writeRegion(new Set(rowsOf(size).flat().filter(square => {
            const [file, rank] = coordinatesOf(square);
            const files = file < old.files ? [file] : [...Array(old.files).keys()];
            return sourcesOf(rank).every(source => files.every(each => before.has(squareOf(each, source))));
        })), size);
        if (after !== value) ini.set(name, after);
    }

    editStart(ini, model, setup => {
        /** @type {<T extends {square: string}>(thing: T) => T[]} */
        const moved = thing => {
            const [file, rank] = coordinatesOf(thing.square);
            if (file >= size.files || (growth < 0 && rank === middle)) return [];
            return [{...thing, square: squareOf(file, rank < middle ? rank : rank + growth)}];
        };
        const losesWing = [...setup.pieces.keys()].some(square => coordinatesOf(square)[0] >= size.files);
        if (losesWing) setup.rights = setup.rights.replace(/k/gi, "");
        setup.layout = new Layout(size.files, size.ranks);
        setup.pieces = new Map([...setup.pieces.values()].flatMap(moved).map(each => [each.square, each]));
        setup.obstacles = setup.obstacles.flatMap(moved);
    });
    if (size.files !== old.files) ini.set("maxFile", String(size.files));
    if (growth) ini.set("maxRank", String(size.ranks));
}
