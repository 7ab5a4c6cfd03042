// Plays any variant against the engine, with no server. `make js` builds it as build/js/example/index.html.
import {FairplyError, Game, listVariants, parseVariants, searchInWorker} from "fairply";

/** @typedef {import("fairply").Move} Move */

/** @param {string} id */
const element = id => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Map<string, import("fairply").Variant>} */
const ownVariants = new Map();
/** @type {Game} */
let game;
let thinking = new AbortController();

/** The square of the piece that was tapped, or the type of one in hand. */
let selected = "";

/** @param {Move} move */
const originOf = move => move.from ?? move.drop ?? "";
const style = () => ({flipped: element("side").value === "black", latin: element("latin").checked});
const isOurTurn = () => game.turn === element("side").value && !game.isGameOver();

/** @param {string} markup from the library */
function picture(markup) {
    return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
}

/**
 * @param {string | Node} content
 * @param {() => void} onclick
 */
function button(content, onclick) {
    const made = Object.assign(document.createElement("button"), {onclick});
    made.append(content);
    return made;
}

/** @param {import("fairply").Arrow[]} arrows */
function drawBoard(arrows) {
    const board = picture(game.position().svg({...style(), arrows}));
    const rows = game.variant.rows();
    if (style().flipped) rows.reverse().forEach(row => row.reverse());
    rows.forEach((row, y) => row.forEach((square, x) => {
        const target = document.createElementNS("http://www.w3.org/2000/svg", "rect");
        const attributes = {x: 100 * x, y: 100 * y, width: 100, height: 100, fill: "transparent"};
        for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
        target.dataset.square = square;
        target.onclick = () => tap(square);
        board.append(target);
    }));
    element("board").replaceChildren(board);
}

/** @param {Move[]} moves the buttons are for those that do not start on the board */
function drawChoices(moves) {
    const drops = [...new Set(moves.flatMap(move => move.drop ?? []))].map(type => {
        const face = type === "*" ? "Wall" : picture(game.variant.pieceSvg({type, color: game.turn}, style()));
        const made = button(face, () => select(type));
        made.ariaLabel = `Drop ${game.variant.pieceKinds().get(type)?.name ?? "wall"}`;
        made.ariaPressed = String(type === selected);
        return made;
    });
    const passes = moves.filter(move => !move.to).map(move => button("Pass", () => play(move)));
    element("choices").replaceChildren(...drops, ...passes);
}

/** @param {FairplyError} [refusal] */
function draw(refusal) {
    const position = game.position();
    const moves = isOurTurn() ? position.legalMoves() : [];
    // The duck, or a stone, is all that can move, and needs no first tap.
    if (new Set(moves.map(originOf)).size === 1 && (position.partsPlayed > 0 || moves[0].drop)) {
        selected = originOf(moves[0]);
    }
    /** @type {(squares: Iterable<string>, color: "green" | "red" | "blue") => import("fairply").Arrow[]} */
    const rings = (squares, color) => [...new Set(squares)].map(square => ({from: square, to: square, color}));
    drawBoard([
        ...rings(moves.flatMap(move => originOf(move) === selected && move.to || []), "green"),
        ...rings(/\d/.test(selected) && position.partsPlayed === 0 ? [selected] : [], "blue"),
        ...rings(refusal?.squares ?? [], "red"),
    ]);
    drawChoices(moves);
    const hint = !selected && moves.some(move => move.drop) ? ". To drop a piece, tap its button" : "";
    const prompt = !isOurTurn() ? "The engine is thinking"
        : (position.partsPlayed ? "Your turn goes on" : "Your move") + hint;
    element("status").textContent = refusal?.message ?? (game.describeOutcome() || prompt);
    element("status").classList.toggle("refused", Boolean(refusal));
    element("moves").textContent = position.root().variationSan(position.moveStack);
}

/** @param {string} origin */
function select(origin) {
    selected = origin === selected ? "" : origin;
    draw();
}

/** @param {string} square */
function tap(square) {
    if (!isOurTurn()) return;
    const position = game.position();
    const fitting = position.legalMoves().filter(move => originOf(move) === selected && move.to === square);
    if (fitting.length > 1) {
        element("choices").replaceChildren(...fitting.map(move => button(position.san(move), () => play(move))));
        element("status").textContent = "Which of these moves?";
    } else if (fitting.length === 1) {
        play(fitting[0]);
    } else if (position.pieceAt(square)?.color === game.turn) {
        select(square);
    } else if (selected) {
        play(/\d/.test(selected) ? {from: selected, to: square} : `${selected.toUpperCase()}@${square}`);
    }
}

/** @param {() => void} action what the library refuses of it is shown */
function attempt(action) {
    selected = "";
    try {
        action();
        goOn();
    } catch (error) {
        if (!(error instanceof FairplyError)) throw error;
        draw(error);
    }
}

/** @param {import("fairply").MoveLike} move */
function play(move) {
    attempt(() => game.push(move, /** @type {import("fairply").Color} */ (element("side").value)));
}

/** Draws the game, and lets the engine move if it is its turn. */
async function goOn() {
    thinking.abort();
    const {signal} = thinking = new AbortController();
    draw();
    if (isOurTurn() || game.isGameOver()) return;
    try {
        const limits = {time: 700, level: Number(element("level").value), seed: Date.now()};
        const {turn} = await searchInWorker(game.position(), {...limits, signal});
        attempt(() => game.push(turn.join(",")));
    } catch (error) {
        if (!signal.aborted) element("status").textContent = `The engine failed: ${error}`;
    }
}

function newGame() {
    const name = element("variant").value;
    game = new Game({variant: ownVariants.get(name) ?? name, automaticClaims: true});
    const {variant} = game;
    for (const option of element("side").querySelectorAll("option")) {
        option.text = `Play ${variant.sideName(option.value === "white" ? "white" : "black")}`;
    }
    element("letters").hidden = variant.tradition === "chess";
    const pieces = [...variant.pieceKinds().values()].map(({name, movement}) => `The ${name}: ${movement.join(" ")}`);
    element("rules").replaceChildren(...[variant.description, ...variant.rules(), ...pieces].filter(Boolean).map(
        textContent => Object.assign(document.createElement("li"), {textContent})));
}

/** @param {import("fairply").VariantSummary[]} variants */
function addToMenu(variants) {
    for (const family of new Set(variants.map(variant => variant.family))) {
        const group = Object.assign(document.createElement("optgroup"), {label: family});
        const members = variants.filter(variant => variant.family === family);
        group.append(...members.map(({name, title}) => new Option(title || name, name)));
        element("variant").append(group);
    }
}

element("variant").onchange = element("new").onclick = () => attempt(newGame);
element("latin").onchange = () => draw();
element("side").onchange = () => attempt(() => {});

element("undo").onclick = () => attempt(() => {
    do game.undo();
    while (!isOurTurn() && game.position().moveStack.length > 0);
});

element("form").onsubmit = event => {
    event.preventDefault();
    const {revision} = game;
    play(element("typed").value);
    if (game.revision !== revision) element("typed").value = "";
};

element("file").onchange = async () => {
    const contents = await element("file").files?.[0]?.arrayBuffer();
    element("file").value = "";
    if (!contents) return;
    attempt(() => {
        const added = [...parseVariants(contents).values()];
        if (added.length === 0) throw new FairplyError({message: "That file adds no variant", kind: "variant"});
        addToMenu(added.filter(({name}) => !ownVariants.has(name)).map(each => ({...each, family: "Your own"})));
        for (const variant of added) ownVariants.set(variant.name, variant);
        element("variant").value = added[0].name;
        newGame();
    });
};

addToMenu(listVariants());
attempt(newGame);
