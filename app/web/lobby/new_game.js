// Makes a game from the first page's choices, and goes to it.

import {createGame} from "../api.js";
import {enterGame} from "../seats.js";
import {SIDES, opposite} from "../words.js";

/**
 * @typedef {object} Choices
 * @property {{variant: string} | {definition: string}} terms the variant by its name, or as the text of a file
 * @property {"friend" | "computer" | "screen"} opponent
 * @property {Side | "random"} side of the player called `name`
 * @property {number} level
 * @property {string} clock empty for none, as are the names and `fen`
 * @property {string} name
 * @property {string} otherName on one screen
 * @property {string} fen
 * @property {boolean} hints between friends
 */

/** @param {Choices} choices */
export async function startGame(choices) {
    const {opponent} = choices;
    const side = choices.side === "random" ? SIDES[Math.random() < 0.5 ? 0 : 1] : choices.side;
    const game = await createGame({
        ...choices.terms,
        fen: choices.fen || undefined,
        clock: choices.clock || undefined,
        hints: opponent !== "friend" || choices.hints,
        wait_for_both: true,
        [side]: {name: choices.name || undefined},
        [opposite(side)]: opponent === "computer" ? {level: choices.level}
            : opponent === "friend" ? {invited: true} : {name: choices.otherName || undefined},
    });
    enterGame(game.id, {
        tokens: {white: game.tokens.white ?? undefined, black: game.tokens.black ?? undefined},
        plays: opponent === "screen" ? SIDES : [side],
    });
}
