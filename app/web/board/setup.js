// Pieces on a board and in hand that may be edited freely, and their FEN.

import {Layout} from "./layout.js";
import {sideOf} from "./pieces.js";

/** @typedef {Pick<Position, "pieces" | "obstacles" | "hands" | "turn" | "fen">} Arrangement */

export class Setup {
    /**
     * @param {Variant} variant
     * @param {Arrangement} position
     * @param {boolean} mayFillHoles
     */
    constructor(variant, {pieces, obstacles, hands, turn, fen}, mayFillHoles = false) {
        const [placement, , rights, , ...counters] = fen.split(" ");
        this.layout = new Layout(variant.files, variant.ranks);
        this.pieces = new Map(pieces.map(each => [each.square, each]));
        this.obstacles = obstacles;
        this.mayFillHoles = mayFillHoles;
        /** Null where the FEN has no hands, as when they never run out. */
        this.held = placement.endsWith("]")
            ? new Map([...hands.white, ...hands.black].map(({piece, count}) => [piece, count])) : null;
        this.turn = turn;
        /** To castle, and any gates. */
        this.rights = rights.replace("-", "");
        this.counters = counters;
    }

    get fen() {
        const obstacles = new Set(this.obstacles.map(({square}) => square));
        const ranks = this.layout.rows().map(row => row.map(square => {
            const {piece = obstacles.has(square) ? "*" : " ", was_pawn = false} = this.pieces.get(square) ?? {};
            return was_pawn ? `${piece}~` : piece;
        }).join("").replace(/ +/g, gap => String(gap.length)));
        const hands = this.held ? `[${[...this.held].map(([piece, count]) => piece.repeat(count)).join("")}]` : "";
        return [ranks.join("/") + hands, this.turn[0], this.rights || "-", "-", ...this.counters].join(" ");
    }

    /** @param {string} square */
    isHole(square) {
        return this.obstacles.some(each => each.square === square && each.kind === "hole");
    }

    /** @param {Placed} placed */
    put(placed) {
        this.empty(placed.square);
        this.pieces.set(placed.square, placed);
    }

    /**
     * There is only one duck.
     * @param {Obstacle} obstacle
     */
    block(obstacle) {
        this.empty(obstacle.square);
        this.obstacles = [...this.obstacles.filter(({kind}) => kind !== "duck"), obstacle];
    }

    /** @param {string} square */
    empty(square) {
        this.pieces.delete(square);
        if (this.mayFillHoles || !this.isHole(square))
            this.obstacles = this.obstacles.filter(each => each.square !== square);
    }

    clear() {
        for (const square of this.layout.rows().flat()) this.empty(square);
        this.held?.clear();
        this.rights = "";
    }

    /** @param {Side} side */
    handOf(side) {
        return [...this.held ?? []].filter(([piece]) => sideOf(piece) === side)
            .map(([piece, count]) => ({piece, count}));
    }

    /**
     * @param {string} piece
     * @param {number} more
     */
    hold(piece, more) {
        this.held?.set(piece, (this.held.get(piece) ?? 0) + more);
    }

    /**
     * @param {string} right
     * @param {boolean} isGiven
     */
    setRight(right, isGiven) {
        this.rights = this.rights.replace(right, "") + (isGiven ? right : "");
    }
}
