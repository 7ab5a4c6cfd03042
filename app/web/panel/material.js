// What a side has won: the pieces that it is ahead by, compared with the variant's start.

import {pieceFor, sideOf} from "../board/pieces.js";
import {html} from "../dom.js";
import {opposite} from "../words.js";

/** @type {Record<string, number | undefined>} in pawns, by the names of the pieces of chess */
const VALUES = {pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0};

const MOST_PICTURES = 3;

/** @param {Position} position */
const piecesOf = ({pieces, hands}) => [...pieces.map(({piece}) => piece),
    ...[...hands.white, ...hands.black].flatMap(({piece, count}) => Array(count).fill(piece))];

/**
 * By White's letter. It is empty until a piece has left the game, which in shogi and crazyhouse none does.
 * @param {Position} position
 * @param {Position} start
 * @param {Side} side
 */
function leadOf(position, start, side) {
    const [now, before] = [piecesOf(position), piecesOf(start)];
    /** @type {Map<string, number>} */
    const lead = new Map();
    /** @type {(piece: string, sign: number) => unknown} */
    const count = (piece, sign) =>
        lead.set(piece.toUpperCase(), (lead.get(piece.toUpperCase()) ?? 0) + (sideOf(piece) === side ? sign : -sign));
    if (now.length >= before.length) return lead;
    for (const piece of now) count(piece, 1);
    for (const piece of before) count(piece, -1);
    return lead;
}

/**
 * Points are given only where all that differs is pieces of chess.
 * @param {Position} position
 * @param {Side} side
 * @param {import("../board/pieces.js").PieceSet} pieces
 */
export function describeMaterial(position, side, pieces) {
    const lead = [...leadOf(position, pieces.variant.start, side)].filter(([, count]) => count);
    const points = lead.reduce((sum, [piece, count]) => sum + count * (VALUES[pieces.nameOf(piece)] ?? NaN), 0);
    const won = lead.filter(([, count]) => count > 0).sort(([a], [b]) => pieces.reachOf(b) - pieces.reachOf(a));
    return [
        ...won.map(([piece, count]) => {
            const src = pieces.pictureOf(pieceFor(piece, opposite(side)));
            const pictures = Array.from({length: count > MOST_PICTURES ? 1 : count}, () => html("img", {src, alt: ""}));
            return html("span", {class: "won", role: "img", "aria-label": `${count} ${pieces.nameOf(piece)} ahead`},
                ...pictures, count > MOST_PICTURES ? `×${count}` : "");
        }),
        points > 0 && pieces.variant.tradition === "chess" ? `+${points}` : "",
    ];
}
