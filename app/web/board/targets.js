// Which of a position's listed moves each square asks for.

import {coordinatesOf} from "./layout.js";
import {pieceFor} from "./pieces.js";

/** @typedef {Map<string, Move[]>} Targets */

/**
 * @param {Move[]} moves
 * @param {(move: Move) => string | null} squareOf
 * @returns {Targets}
 */
function bySquare(moves, squareOf) {
    const targets = new Map();
    for (const move of moves) {
        const square = squareOf(move);
        if (square) targets.set(square, [...targets.get(square) ?? [], move]);
    }
    return targets;
}

/**
 * A square, or a piece in hand such as "n@". A piece that is dropped promoted may be held unpromoted.
 * @param {Position} position
 * @param {Move} move
 */
function originOf({hands, turn}, {kind, from, piece}) {
    if (kind !== "drop" || !piece) return from;
    const isHeld = hands[turn].some(held => held.piece.toUpperCase() === piece);
    return `${pieceFor(isHeld ? piece : piece.replace("+", ""), turn)}@`;
}

/**
 * The rook's square always means castling; the king's landing square does unless a plain move ends there too.
 * @param {Position} position
 * @param {string} origin
 * @returns {Targets}
 */
export function targetsFrom(position, origin) {
    const own = position.moves.filter(move => originOf(position, move) === origin);
    const landings = bySquare(own, ({from, to, rook}) => rook && to !== from ? to : null);
    return new Map([...landings, ...bySquare(own, ({rook, to}) => rook ?? to)]);
}

/**
 * The drops and walls that need no piece to be picked up.
 * @param {Position} position
 */
export const placements = ({moves, placing}) => bySquare(placing ? moves : [], ({from, to}) => from ? null : to);

/**
 * The square of the piece that has a second leg to make.
 * @param {Position} position
 */
export const pieceUnderWay = ({due, moves, last_move}) =>
    due === "leg" ? moves.find(({from}) => from)?.from ?? last_move?.to ?? null : null;

/** @param {Position} position */
export const passOf = ({moves}) => moves.find(({kind}) => kind === "pass");

/**
 * Whether a king and a rook stand on the rank where they would castle, so that a tap on each asks for that.
 * @param {Variant} variant
 * @param {Placed} king
 * @param {Placed} rook
 */
export function looksLikeCastling({pieces, start, castling_rooks}, king, rook) {
    const rankOf = (/** @type {Placed} */ {square}) => coordinatesOf(square)[1];
    const partner = start.pieces.find(({square, piece}) => piece === rook.piece && castling_rooks.includes(square));
    const isRoyal = pieces.some(({piece, royal}) => royal && piece === king.piece.toUpperCase());
    return isRoyal && partner !== undefined && rankOf(king) === rankOf(partner) && rankOf(rook) === rankOf(partner);
}
