// A board on which any position of a variant can be set up. It only writes FEN: the server judges that.

import {button, connectArrows, html, icon} from "../dom.js";
import {SIDES, opposite} from "../words.js";
import {BoardGrid} from "./grid.js";
import {Hand} from "./hand.js";
import {BoardPicture} from "./picture.js";
import {imageOf, pieceFor, sideOf} from "./pieces.js";
import {isInHand, listenToPointer} from "./pointer.js";
import {Setup} from "./setup.js";

/** The tool that empties a square. The others are pieces to place, such as "n@", or a square whose piece is to move. */
const ERASER = "erase@";

/** An obstacle is handled as a piece with FEN's sign for it. */
const OBSTACLE = "*";
const OBSTACLE_NAMES = {hole: "hole", wall: "wall", duck: "the duck"};
const HOLE_PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <path d="M18 18h64v64h-64z" fill="#2a3435"/></svg>`;

export class BoardEditor {
    /**
     * @param {Variant} variant
     * @param {import("./setup.js").Arrangement} position
     * @param {(fen: string) => void} onChange
     * @param {{rights: string}} [design] for the variant's own start, which may have any holes and these rights
     */
    constructor(variant, position, onChange, design) {
        this.variant = variant;
        this.onChange = onChange;
        this.setup = new Setup(variant, position, Boolean(design));
        /** @type {Obstacle["kind"] | null} what may be placed besides pieces */
        this.obstacle = variant.walls ?? (design ? "hole" : null);
        /** @type {string | null} */
        this.tool = null;
        this.picture = new BoardPicture(variant);
        this.pieces = this.picture.pieceSet;
        this.grid = new BoardGrid(this.picture);
        this.palettes = SIDES.map(side => this.palette(side));
        this.hands = SIDES.map(side => new Hand(side, this.pieces));
        this.adder = button({class: "add-to-hand"}, () => this.edit(() => this.setup.hold(this.toolPiece ?? "", 1)),
            "Add to the hand");
        this.adder.hidden = !this.setup.held;
        for (const {element} of this.hands) element.hidden = !this.setup.held;
        this.turn = html("select", {"aria-label": "Side to move"},
            ...SIDES.map(side => html("option", {value: side}, `${variant.sides[side]} to move`)));
        this.turn.onchange = () => this.edit(() => this.setup.turn = SIDES[this.turn.selectedIndex]);
        this.rights = [..."KQkq"].filter(right => (design?.rights ?? variant.start.fen.split(" ")[2]).includes(right))
            .map(right => this.castlingBox(right));

        const reset = () => this.setup = new Setup(variant, variant.start);
        /** Its owner may add to them. */
        this.tools = html("div", {class: "editor-tools"},
            ...this.palettes, ...this.hands.map(hand => hand.element), this.adder, this.turn,
            html("div", {class: "rights"}, ...this.rights.map(({label}) => label)),
            html("div", {class: "buttons"},
                button({class: "clear"}, () => this.edit(() => this.setup.clear()), "Clear"),
                ...design ? [] : [button({class: "reset"}, () => this.edit(reset), "Reset")],
                button({"aria-label": "Flip the board"}, () => this.flip(), icon("flip"))));
        this.element = html("div", {class: "editor"}, this.picture.element, this.tools);
        listenToPointer(this.grid, this.palettes, this);
        for (const {element} of this.hands) element.addEventListener("click", ({target}) => {
            const held = target instanceof Element && target.closest("button")?.dataset.held;
            if (held) this.edit(() => this.setup.hold(held.slice(0, -1), -1));
        });
        this.draw();
    }

    /**
     * Strikes out the rights to castle that the server has found unusable.
     * @param {Position} position as it read the FEN
     */
    showRights({fen}) {
        for (const {right, box, label} of this.rights)
            label.classList.toggle("unusable", box.checked && !fen.split(" ")[2].includes(right));
    }

    /** @param {string} place */
    pictureToDrag(place) {
        const piece = this.pieceAt(place);
        if (piece !== OBSTACLE) return piece ? this.pieces.pictureOf(piece) : null;
        return imageOf(this.obstacle && this.obstacle !== "hole" ? this.variant.obstacle_svg[this.obstacle]
            : HOLE_PICTURE);
    }

    /** @param {string} place */
    onTap(place) {
        const {tool} = this;
        if (place === tool) this.tool = null;
        else if (isInHand(place) || (!tool && this.pieceAt(place))) this.tool = place;
        else if (tool === ERASER || this.toolPiece === this.pieceAt(place)) return this.onDrop(place, null);
        else if (tool) return this.onDrop(tool, place);
        this.draw();
    }

    /** @param {string} place */
    onLift(place) {
        this.picture.pieces.lift(place);
    }

    /**
     * @param {string} place
     * @param {string | null} square
     */
    onDrop(place, square) {
        const {setup} = this;
        this.picture.pieces.lift(null);
        if (square === place || (square && setup.isHole(square) && !setup.mayFillHoles)) return;
        if (!isInHand(this.tool)) this.tool = null;
        this.edit(() => {
            const piece = this.pieceAt(place);
            if (square && piece === OBSTACLE) setup.block({square, kind: this.obstacle ?? "wall"});
            else if (square && piece) setup.put({...setup.pieces.get(place), square, piece});
            setup.empty(place);
        });
    }

    /** The piece that a tap on a square would place, if any. */
    get toolPiece() {
        return this.tool && isInHand(this.tool) && this.pieceAt(this.tool) || null;
    }

    /**
     * @private
     * @param {string} place
     */
    pieceAt(place) {
        if (place === ERASER) return undefined;
        if (this.setup.obstacles.some(({square, kind}) => square === place && kind === this.obstacle)) return OBSTACLE;
        return isInHand(place) ? place.slice(0, -1) : this.setup.pieces.get(place)?.piece;
    }

    /**
     * @private
     * @param {Side} side
     */
    palette(side) {
        /** @type {(place: string, label: string, picture: Element) => HTMLElement} */
        const tool = (place, label, picture) =>
            html("button", {type: "button", class: "movable", "data-held": place, "aria-label": label, title: label},
                picture);
        const types = this.variant.pieces.filter(({diagrams}) => diagrams.length)
            .sort((a, b) => Number(b.royal) - Number(a.royal) || b.example.reach.length - a.example.reach.length);
        const tools = types.map(type => {
            const piece = pieceFor(type.piece, side);
            const picture = html("img", {src: this.pieces.pictureOf(piece), alt: "", draggable: "false"});
            return tool(`${piece}@`, this.pieces.fullNameOf(piece), picture);
        });
        if (this.obstacle) {
            const picture = html("img", {src: this.pictureToDrag(`${OBSTACLE}@`) ?? "", alt: "", draggable: "false"});
            tools.push(tool(`${OBSTACLE}@`, OBSTACLE_NAMES[this.obstacle], picture));
        }
        const element = html("div", {class: "hand palette", role: "group", "aria-label": this.variant.sides[side]},
            ...tools, tool(ERASER, "Remove", icon("erase")));
        connectArrows(element);
        return element;
    }

    /**
     * @private
     * @param {string} right as FEN writes it
     */
    castlingBox(right) {
        const box = html("input", {type: "checkbox", value: right});
        box.onchange = () => this.edit(() => this.setup.setRight(right, box.checked));
        const text = `${this.variant.sides[sideOf(right)]} ${right.toUpperCase() === "K" ? "O-O" : "O-O-O"}`;
        return {right, box, label: html("label", {class: "tick"}, box, text)};
    }

    /** @private */
    flip() {
        this.picture.turnTo(opposite(this.picture.layout.below));
        this.grid.rearrange();
        this.draw();
    }

    /**
     * @private
     * @param {() => unknown} change
     */
    edit(change) {
        change();
        this.draw();
        this.onChange(this.setup.fen);
    }

    /** @private */
    draw() {
        const {setup, tool, picture} = this;
        picture.pieces.show([...setup.pieces.values()], {atOnce: true});
        picture.showScenery(setup);
        picture.showMarks(tool && !isInHand(tool) ? [{square: tool, kind: "selected"}] : []);
        this.grid.describe(square => {
            const piece = this.pieceAt(square);
            const obstacle = setup.obstacles.find(each => each.square === square);
            const content = obstacle ? OBSTACLE_NAMES[obstacle.kind] : piece && this.pieces.fullNameOf(piece);
            const label = content ? `${square}, ${content}` : square;
            return {label, isSelected: square === tool, isMovable: Boolean(piece), isTarget: Boolean(tool)};
        });
        for (const each of this.palettes.flatMap(palette => [...palette.querySelectorAll("button")]))
            each.setAttribute("aria-pressed", String(each.dataset.held === tool));
        for (const hand of this.hands) hand.show(setup.handOf(hand.side), true, null);
        this.adder.disabled = !this.toolPiece || this.toolPiece === OBSTACLE;
        this.turn.value = setup.turn;
        for (const {right, box} of this.rights) box.checked = setup.rights.includes(right);
    }
}
