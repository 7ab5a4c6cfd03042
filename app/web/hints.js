// A hint in three steps: the idea, then the piece, then the move.

/**
 * Where a move has no piece to choose, its file narrows the choice instead.
 * @param {Move} move
 * @param {Position} position
 * @param {import("./board/pieces.js").PieceSet} pieces
 */
function describePiece({kind, from, to, piece}, position, pieces) {
    const mover = position.pieces.find(({square}) => square === from);
    if (!to) return "No piece needs to move.";
    if (kind === "drop" && piece && !position.placing) return `Drop the ${pieces.nameOf(piece)}.`;
    return mover ? `Move the ${pieces.nameOf(mover.piece)} on ${from}.` : `Choose a square on the ${to[0]}-file.`;
}

/**
 * What to say, and what to mark on the board.
 * @param {number} step from 1
 * @param {Omit<Hint, "revision">} hint
 * @param {Position} position
 * @param {import("./board/pieces.js").PieceSet} pieces
 * @returns {{text: string, hint: Pick<Move, "from" | "to">}}
 */
export function hintAt(step, {idea, move, turn, purpose}, position, pieces) {
    if (step === 1) return {text: `${idea} Another hint names the piece.`, hint: {from: null, to: null}};
    if (step > 2) return {text: `Hint: ${turn.san}${purpose ? ` ${purpose}` : ""}.`, hint: move};
    const text = `${describePiece(move, position, pieces)} Another hint names the move.`;
    return {text, hint: {from: null, to: move.kind === "wall" ? null : move.from}};
}
