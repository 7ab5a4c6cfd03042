// Sides, variants and moves in words.

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @type {(side: Side) => Side} */
export const opposite = side => side === "white" ? "black" : "white";

/** @param {string} text */
export const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Only the stop is added: a refusal may begin with a move, whose case matters.
 * @param {string} text
 */
export const sentence = text => /[.!?]$/.test(text) ? text : `${text}.`;

/**
 * "Must capture" for mustCapture.
 * @param {string} key of a variant file
 */
export const keyInWords = key => capitalised(key.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ")
    .replace(/ (?!White|Black)[A-Z][a-z]/g, start => start.toLowerCase()));

/** @param {{name: string, title?: string}} variant */
export const variantTitle = ({name, title}) => title || capitalised(name);

/**
 * A player without a name comes from the server as White or Black.
 * @param {Game} game
 * @param {Side} side
 * @param {Variant["sides"]} sides
 */
export const playerName = (game, side, sides) =>
    ["", capitalised(side)].includes(game[side].name) ? sides[side] : game[side].name;

/** @type {(game: Game, sides: Variant["sides"]) => string} */
export const pairing = (game, sides) => SIDES.map(side => playerName(game, side, sides)).join(" – ");

/** @param {string} result */
export const resultText = result => result.replace(/1\/2/g, "½").replace("-", "–");

/**
 * As players say it: 5+3 for PGN's 300+3.
 * @param {Clock} clock
 */
export function controlText({pgn_control}) {
    const text = pgn_control.replace(/(^|[:/*])([\d.]+)(?![\d.]*\/)/g,
        (_, before, seconds) => before + (seconds % 60 ? `${seconds}s` : seconds / 60));
    return /^\d+$/.test(text) ? `${text}+0` : text;
}

/**
 * @param {Move} move
 * @param {Position} position after it
 * @param {import("./board/pieces.js").PieceSet} pieces
 */
function describeMove(move, position, pieces) {
    const landed = position.pieces.find(({square}) => square === move.to)?.piece;
    const name = landed ? pieces.nameOf(landed) : "piece";
    const path = `${move.from} ${move.capture ? "takes" : "to"} ${move.to}`;
    const gating = move.gate ? `, brings in ${pieces.nameOf(move.gate.piece)} on ${move.gate.square}` : "";
    const isDuck = position.obstacles.some(({square, kind}) => square === move.to && kind === "duck");
    switch (move.kind) {
    case "pass": return position.last_turn.length > 1 ? "stops" : "passes";
    case "wall": return `puts ${isDuck ? "the duck" : "a wall"} on ${move.to}`;
    case "drop": return `drops ${name} on ${move.to}`;
    case "castling": return `castles, ${name} to ${move.to}${gating}`;
    case "promotion": return `${path}, promotes to ${pieces.nameOf(move.piece ?? "")}`;
    default: return `${name} ${path}${gating}`;
    }
}

/**
 * The turn that led to a position, or the last part of an unfinished one, for a screen reader.
 * @param {Position} position
 * @param {import("./board/pieces.js").PieceSet} pieces
 */
export function describeLastMove(position, pieces) {
    const {last_turn, parts_played, turn, check, blast} = position;
    if (!last_turn.length) return "The starting position.";
    const deeds = last_turn.slice(parts_played ? -1 : 0).map(move => describeMove(move, position, pieces));
    const mover = pieces.variant.sides[parts_played ? turn : opposite(turn)];
    const explosion = blast.length ? `, and an explosion clears ${blast.join(", ")}` : "";
    return `${mover} ${deeds.join(", then ")}${explosion}${check ? ", check" : ""}.`;
}
