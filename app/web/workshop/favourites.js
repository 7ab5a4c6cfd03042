// Well-known rules in plain words. Some take several keys, or a field of the start.

import {Layout, coordinatesOf} from "../board/layout.js";
import {editStart, writeRegion} from "./board_edits.js";

/**
 * @typedef {import("./draft.js").Model} Model
 * @typedef {object} Favourite
 * @property {string} id
 * @property {string} label
 * @property {(model: Model) => boolean} isOn
 * @property {(ini: import("./ini.js").Ini, model: Model, isOn: boolean) => void} set
 */

/**
 * @param {string} label
 * @param {string} key
 * @param {string} on
 * @param {string} off
 * @returns {Favourite}
 */
const oneKey = (label, key, on = "true", off = "false") => ({
    id: key, label,
    isOn: ({keys}) => keys.get(key)?.value === on,
    set: (ini, _, isOn) => ini.set(key, isOn ? on : off),
});

/** @param {Variant} variant */
function centreOf(variant) {
    const {files, ranks} = variant;
    return writeRegion(new Set(new Layout(files, ranks).rows().flat().filter(square => {
        const [file, rank] = coordinatesOf(square);
        return Math.abs(2 * file + 1 - files) <= 1 && Math.abs(2 * rank + 1 - ranks) <= 1;
    })), variant);
}

/** @type {Favourite[]} */
export const FAVOURITES = [
    {
        ...oneKey("Castling", "castling"),
        set(ini, model, isOn) {
            ini.set("castling", String(isOn));
            if (!isOn && ini.get("startFen"))
                editStart(ini, model, setup => setup.rights = setup.rights.replace(/[kq]/gi, ""));
        },
    },
    oneKey("A pawn's first move may be two squares", "doubleStep"),
    {
        ...oneKey("You may drop the pieces you capture", "capturesToHand"),
        set(ini, model, isOn) {
            for (const key of ["pieceDrops", "capturesToHand"]) ini.set(key, String(isOn));
            if (!isOn && ini.get("startFen")) editStart(ini, model, setup => setup.held = null);
        },
    },
    oneKey("A player who can capture must", "mustCapture"),
    oneKey("Captures explode", "blastOnCapture"),
    oneKey("Captured pieces return to their squares", "circe"),
    oneKey("Two moves in a turn", "movesPerTurn", "2", "1"),
    oneKey("A duck blocks a square after each move", "wallingRule", "duck", "none"),
    oneKey("A player may pass", "pass"),
    oneKey("The board's left and right edges meet", "cylinder"),
    {
        ...oneKey("Three checks win", "checkCounting"),
        isOn: ({variant}) => variant.start.checks_left?.white === 3,
        set(ini, model, isOn) {
            ini.set("checkCounting", String(isOn));
            editStart(ini, model, setup =>
                setup.counters = [...isOn ? ["3+3"] : [], ...setup.counters.filter(field => !field.includes("+"))]);
        },
    },
    {
        id: "flagRegion",
        label: "A king in the centre wins",
        isOn: ({variant, keys}) => keys.get("flagRegion")?.value === centreOf(variant),
        set(ini, {variant}, isOn) {
            const king = variant.pieces.find(({royal, name}) => royal || name === "king");
            if (isOn && king) ini.set("flagPiece", king.piece.toLowerCase());
            if (!isOn) ini.set("flagPiece", "*");
            ini.set("flagRegion", isOn ? centreOf(variant) : "-");
        },
    },
    oneKey("A stalemated player loses", "stalemateValue", "loss", "draw"),
];
