// A board to play on: what is selected, where it may go, and which listed move a gesture means. It knows no rules and
// no game. Its owner puts `element` and each of `hands` on the page, and shows it scenes.

import {announce} from "../dom.js";
import {SIDES, opposite} from "../words.js";
import {Drawing} from "./drawing.js";
import {BoardGrid} from "./grid.js";
import {Hand} from "./hand.js";
import {chooseMove} from "./move_choice.js";
import {BoardPicture} from "./picture.js";
import {pieceFor, sideOf} from "./pieces.js";
import {isInHand, listenToPointer} from "./pointer.js";
import {looksLikeCastling, passOf, pieceUnderWay, placements, targetsFrom} from "./targets.js";

/**
 * @typedef {import("./picture.js").Mark} Mark
 *
 * @typedef {object} Scene
 * @property {Position} position if it lists premoves, the side that waits may make one
 * @property {boolean} [mayMove] for the side whose turn it is
 * @property {Move | null} [pending] shown as played until the server answers
 * @property {string[]} [refused] the squares that a refusal is about
 * @property {Pick<Move, "from" | "to">} [hint] an arrow, or with no `from` only a mark
 * @property {import("./picture.js").Shape[]} [shapes] besides those that the player draws
 *
 * @typedef {object} BoardListener
 * @property {(move: Move | string) => void} [onMove] text if the move is not listed
 * @property {() => void} [onSelection]
 * @property {() => void} [onFutileTouch] of a piece that may not be moved now
 */

/** @type {Partial<Record<Mark["kind"], string>>} */
const SPOKEN = {
    last: "last move", check: "in check", target: "legal move", capture: "legal move", hint: "hint", premove: "premove",
};

/**
 * Only what the move itself tells. The server's answer brings the rest, such as the rook's step in castling.
 * @param {Position} position
 * @param {Move} move
 */
function sketch({pieces, turn}, {from, to, rook, piece}) {
    const landing = piece ? {piece: pieceFor(piece, turn)} : pieces.find(({square}) => square === from);
    if (!to || !landing || to === rook) return pieces;
    return [...pieces.filter(({square}) => square !== from && square !== to), {...landing, square: to}];
}

export class Board {
    /**
     * @param {Variant} variant
     * @param {Side} below
     * @param {BoardListener} listener
     */
    constructor(variant, below = "white", listener = {}) {
        this.listener = listener;
        this.picture = new BoardPicture(variant, below);
        this.element = this.picture.element;
        this.pieces = this.picture.pieceSet;
        this.grid = new BoardGrid(this.picture);
        this.hands = {white: new Hand("white", this.pieces), black: new Hand("black", this.pieces)};
        this.drawing = new Drawing(this.grid, () => this.showShapes(), () => this.letGo());
        /** @type {Scene} */
        this.scene = {position: variant.start};
        /** @type {string | null} a square, or a piece in hand such as "n@" */
        this.selected = null;
        /** @type {{from: string, to: string} | null} */
        this.premove = null;
        /** @type {HTMLDialogElement | null} */
        this.choice = null;
        this.skipsAnimation = true;
        listenToPointer(this.grid, SIDES.map(side => this.hands[side].element), this);
    }

    get below() {
        return this.picture.layout.below;
    }

    /**
     * Also follows a change between characters and letters.
     * @param {Side} below
     */
    turnTo(below) {
        this.picture.turnTo(below);
        this.grid.rearrange();
        this.draw();
    }

    /**
     * A piece stays picked up while the opponent moves.
     * @param {Scene} scene
     */
    show(scene) {
        const {position, pending, mayMove} = scene;
        const hasChanged = position.fen !== this.scene.position.fen;
        const steppedBack = position.ply < this.scene.position.ply;
        const picked = this.pieceAt(this.selected);
        this.scene = scene;
        if (!this.selected || this.pieceAt(this.selected) !== picked || !this.isMovable(this.selected))
            this.selected = null;
        if (mayMove) this.selected = pieceUnderWay(position) ?? this.selected;
        if (steppedBack || !this.activeSide) this.premove = null;
        if (hasChanged || !mayMove) this.choice?.close();
        if (hasChanged) this.drawing.clear();

        const move = steppedBack ? null : pending ?? position.last_move;
        this.picture.pieces.show(this.placed, {move, atOnce: this.skipsAnimation});
        this.skipsAnimation = false;
        this.draw();
    }

    /** Once the turn has come, plays the premove if it is legal, and otherwise forgets it. */
    playPremove() {
        const {premove, scene: {position, mayMove}} = this;
        if (!premove || !mayMove) return;
        this.premove = null;
        this.draw();
        const moves = targetsFrom(position, premove.from).get(premove.to) ?? [];
        const queening = moves.find(({kind, piece}) => kind === "promotion" && piece === "Q");
        if (moves.length) this.playOneOf(queening ? [queening] : moves, false);
    }

    /** @returns {boolean} whether there was a premove to cancel, or a piece to let go of */
    letGo() {
        const hasPickedUp = this.selected !== null && this.selected !== pieceUnderWay(this.scene.position);
        if (!hasPickedUp && !this.premove) return false;
        this.select(null);
        return true;
    }

    /** @param {string} place */
    pictureToDrag(place) {
        const piece = this.pieceAt(place);
        return piece && this.isMovable(place) ? this.pieces.pictureOf(piece, this.placedAt(place)?.was_pawn) : null;
    }

    /**
     * @param {string} place
     * @param {boolean} byKey
     */
    onTap(place, byKey) {
        const {position, mayMove} = this.scene;
        const stop = mayMove && place === pieceUnderWay(position) && passOf(position);
        if (stop) this.play(stop);
        else if (this.targets().has(place) || this.asksToCastle(place)) this.moveTo(place, false);
        else if (place === this.selected) this.select(null);
        else if (this.isMovable(place)) this.select(place);
        else if (mayMove && !isInHand(place) && this.textFor(place)) this.moveTo(place, false);
        else if (!this.letGo()) this.onFutileTouch(place);
        if (byKey && isInHand(place) && this.selected === place) this.grid.focus();
    }

    /** @param {string} place */
    onFutileTouch(place) {
        if (this.pieceAt(place)) this.listener.onFutileTouch?.();
    }

    /** @param {string} place */
    onLift(place) {
        this.select(place);
        this.picture.pieces.lift(place);
    }

    /**
     * @param {string} place
     * @param {string | null} square
     */
    onDrop(place, square) {
        this.picture.pieces.lift(null);
        if (!square) this.select(null);
        else if (place === this.selected && square !== place) this.moveTo(square, true);
    }

    /**
     * The side whose pieces may be picked up, for a move or a premove.
     * @private
     */
    get activeSide() {
        const {position: {turn, premoves}, mayMove} = this.scene;
        return mayMove ? turn : premoves ? opposite(turn) : null;
    }

    /** @private */
    get placed() {
        const {position, pending} = this.scene;
        return pending ? sketch(position, pending) : position.pieces;
    }

    /** @private */
    draw() {
        const {position} = this.scene;
        const marks = this.marks();
        this.picture.showMarks(marks);
        this.picture.showScenery(position);
        this.showShapes();
        const picked = this.selected ?? this.premove?.from ?? null;
        for (const side of SIDES) this.hands[side].show(position.hands[side], side === this.activeSide, picked);

        const occupants = new Map(this.placed.map(each => [each.square, each]));
        const obstacles = new Map(position.obstacles.map(({square, kind}) => [square, kind]));
        this.grid.describe(square => {
            const occupant = occupants.get(square);
            const kinds = marks.filter(mark => mark.square === square).map(mark => mark.kind);
            const words = [square, occupant && this.pieces.fullNameOf(occupant.piece), occupant?.was_pawn && "promoted",
                obstacles.get(square), this.picture.goals.has(square) && "goal", ...kinds.map(kind => SPOKEN[kind])];
            return {
                label: words.filter(Boolean).join(", "),
                isSelected: square === this.selected,
                isMovable: this.isMovable(square),
                isTarget: kinds.includes("target") || kinds.includes("capture"),
            };
        });
    }

    /** @private */
    showShapes() {
        const {hint, shapes = []} = this.scene;
        /** @type {import("./picture.js").Shape[]} */
        const hinted = hint?.from && hint.to ? [{from: hint.from, to: hint.to, ink: "blue"}] : [];
        this.picture.showShapes([...shapes, ...hinted, ...this.drawing.shapes]);
    }

    /**
     * @private
     * @param {string | null} place
     */
    select(place) {
        this.selected = place ?? (this.scene.mayMove ? pieceUnderWay(this.scene.position) : null);
        this.premove = null;
        this.draw();
        this.listener.onSelection?.();
        if (!place) return;
        const targets = [...this.targets().keys()].sort();
        const name = this.pieces.nameOf(this.pieceAt(place) ?? "");
        announce(`Selected ${name}. ${targets.length ? `It can go to ${targets.join(", ")}` : "It has no move"}.`);
    }

    /**
     * @private
     * @param {Move | string} move
     */
    play(move) {
        this.selected = null;
        this.draw();
        this.listener.onMove?.(move);
    }

    /**
     * @private
     * @param {Move[]} moves
     * @param {boolean} alwaysAsks
     */
    playOneOf(moves, alwaysAsks) {
        if (moves.length === 1 && !alwaysAsks) return this.play(moves[0]);
        const mover = this.pieceAt(moves[0].from) ?? "";
        this.choice = chooseMove(moves, mover, this.scene.position.turn, this.picture, move => this.play(move));
    }

    /**
     * @private
     * @param {string} square
     * @param {boolean} wasDragged
     */
    moveTo(square, wasDragged) {
        if (!this.scene.mayMove) return this.setPremove(square);
        const moves = this.targets().get(square) ?? this.clonings(square);
        const text = this.textFor(square);
        this.skipsAnimation = wasDragged;
        // A second tap on a piece may only be meant to let go of it, so a promotion in place is always asked about.
        if (moves.length) this.playOneOf(moves, square === this.selected);
        else if (text) this.play(text);
    }

    /**
     * @private
     * @param {string} to
     */
    setPremove(to) {
        const from = this.targets().has(to) ? this.selected : null;
        this.select(null);
        if (!from) return;
        this.premove = {from, to};
        this.draw();
        announce(`Premove to ${to}.`);
    }

    /**
     * @private
     * @param {string} square
     */
    asksToCastle(square) {
        const [king, rook] = [this.placedAt(this.selected), this.placedAt(square)];
        if (!this.scene.mayMove || !king || !rook || !this.isMovable(square)) return false;
        return looksLikeCastling(this.pieces.variant, king, rook);
    }

    /**
     * In ataxx, a stone that is taken to the next square is copied, which is a drop.
     * @private
     * @param {string} square
     */
    clonings(square) {
        const {position} = this.scene;
        if (position.due !== "move" || isInHand(this.selected)) return [];
        const held = this.pieceAt(this.selected)?.toUpperCase();
        return placements(position).get(square)?.filter(({piece}) => piece === held) ?? [];
    }

    /**
     * What a square asks for where no move is listed, so that the server can say why not. Null if it asks for nothing.
     * @private
     * @param {string} square
     */
    textFor(square) {
        const from = this.selected;
        const {due, placing, hands, turn, moves} = this.scene.position;
        if (from) return (isInHand(from) ? from.toUpperCase() : from) + square;
        if (due === "wall" || due === "duck") return this.scene.position.parts_played ? square : `*@${square}`;
        const piece = moves.find(({kind}) => kind === "drop")?.piece ?? hands[turn][0]?.piece.toUpperCase();
        return placing && piece && !this.pieceAt(square) ? `${piece}@${square}` : null;
    }

    /**
     * The selected piece's moves, or else what may be placed, by the square that asks for them. A premove has its
     * squares, but no moves yet.
     * @private
     * @returns {import("./targets.js").Targets}
     */
    targets() {
        const {selected, scene: {position, mayMove}} = this;
        if (mayMove) return selected ? targetsFrom(position, selected) : placements(position);
        if (!selected) return new Map();
        const squares = isInHand(selected) ? [...this.grid.cells.keys()].filter(square => !this.isMovable(square))
            : position.premoves?.[selected] ?? [];
        return new Map(squares.map(square => [square, []]));
    }

    /** @private */
    marks() {
        const {position, pending, refused = [], hint} = this.scene;
        const last = pending ? [...position.parts_played ? position.last_turn : [], pending] : position.last_turn;
        /** @type {(kind: Mark["kind"], ...squares: (string | null | undefined)[]) => Mark[]} */
        const mark = (kind, ...squares) =>
            [...new Set(squares)].flatMap(square => square && this.grid.cells.has(square) ? [{square, kind}] : []);
        return [
            ...mark("last", ...last.flatMap(({from, to}) => [from, to])),
            ...mark("selected", this.selected),
            ...mark("premove", this.premove?.from, this.premove?.to),
            ...mark("refused", ...refused),
            ...mark("hint", hint?.to),
            ...mark("check", pending ? null : position.check),
            ...[...this.targets().keys()].flatMap(square => mark(this.pieceAt(square) ? "capture" : "target", square)),
        ];
    }

    /**
     * @private
     * @param {string | null} place
     */
    placedAt(place) {
        return this.scene.position.pieces.find(({square}) => square === place);
    }

    /**
     * @private
     * @param {string | null} place
     */
    pieceAt(place) {
        return place && isInHand(place) ? place.slice(0, -1) : this.placedAt(place)?.piece;
    }

    /**
     * @private
     * @param {string} place
     */
    isMovable(place) {
        const piece = this.pieceAt(place);
        const {position, mayMove} = this.scene;
        if (piece === undefined || (mayMove && (position.due === "wall" || position.due === "duck"))) return false;
        if (mayMove && position.due === "leg") return place === pieceUnderWay(position);
        return sideOf(piece) === this.activeSide;
    }
}
