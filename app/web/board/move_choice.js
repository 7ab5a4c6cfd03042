// Asks which of several moves to one square is meant: what to promote to, to drop, or to bring in at a gate.

import {button, connectArrows, html, openDialog} from "../dom.js";
import {capitalised} from "../words.js";
import {pieceFor} from "./pieces.js";

/**
 * The question, and the answer that names no piece.
 * @param {Move[]} moves
 * @param {string} mover
 */
function wording(moves, mover) {
    if (moves.some(({gate}) => gate)) return {title: "Bring a piece in", plain: "No piece"};
    if (moves.every(({kind}) => kind === "drop")) return {title: `Drop on ${moves[0].to}`};
    if (!moves.some(({piece}) => piece)) return {title: "Which move?"};
    if (mover.startsWith("+")) return {title: "Demote to", plain: "Do not demote"};
    return {title: "Promote to", plain: "Do not promote"};
}

/**
 * @param {Move[]} moves
 * @param {string} mover empty for drops
 * @param {Side} side
 * @param {import("./picture.js").BoardPicture} picture
 * @param {(move: Move) => void} onChoice not called if the player thinks better of it
 */
export function chooseMove(moves, mover, side, picture, onChoice) {
    const pieces = picture.pieceSet;
    const {title, plain} = wording(moves, mover);
    const newPiece = (/** @type {Move} */ move) => move.gate?.piece ?? move.piece;
    /** The server's order is arbitrary. Those that reach most squares go first, and staying as it is last. */
    const rank = (/** @type {Move} */ move) => newPiece(move) ? pieces.reachOf(newPiece(move) ?? "") : -1;
    const choices = html("div", {class: "choices"}, ...[...moves].sort((a, b) => rank(b) - rank(a)).map(move => {
        const piece = newPiece(move);
        const place = move.gate && move.rook ? ` on ${move.gate.square}` : "";
        const name = piece && capitalised(pieces.nameOf(piece)) + place;
        const choose = () => {
            dialog.close();
            onChoice(move);
        };
        return button({"data-move": move.uci}, choose,
            html("img", {src: pieces.pictureOf(pieceFor(piece ?? mover, side)), alt: ""}), name ?? plain ?? move.san);
    }));
    connectArrows(choices);
    const dialog = openDialog("choice", title, choices);
    const board = picture.element.getBoundingClientRect();
    dialog.style.setProperty("--x", `${board.left + board.width / 2}px`);
    dialog.style.setProperty("--y", `${Math.max(innerHeight / 3, board.top + board.height / 2)}px`);
    choices.querySelector("button")?.focus();
    return dialog;
}
