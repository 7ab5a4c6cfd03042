// A variant's rules, and each piece's moves in words and diagrams.

import {SQUARE, Layout} from "./board/layout.js";
import {drawEmptyBoard, drawObstacles} from "./board/picture.js";
import {PieceSet, sideOf} from "./board/pieces.js";
import {html, svg} from "./dom.js";
import {capitalised} from "./words.js";

/** @typedef {Exclude<keyof MoveDiagram, "piece" | "square">} Sign */

/** @type {{sign: Sign, words: string, draw: () => SVGElement}[]} each is drawn about the centre of its square */
const SIGNS = [
    {sign: "moves", words: "moves", draw: () => svg("circle", {r: 16})},
    {sign: "captures", words: "captures", draw: () => svg("circle", {r: 38})},
    {sign: "first_moves", words: "first move", draw: () => svg("path", {d: "M0-27L27 0L0 27L-27 0Z"})},
    {sign: "enemies", words: "an enemy", draw: () => svg("circle", {r: 27})},
    {sign: "blocked", words: "blocked", draw: () => svg("path", {d: "M-15-15L15 15M15-15L-15 15"})},
];

/**
 * @param {Sign} sign
 * @param {{x: number, y: number}} corner
 */
export const drawSign = (sign, {x, y}) =>
    svg("g", {class: `sign ${sign}`, transform: `translate(${x + SQUARE / 2} ${y + SQUARE / 2})`},
        ...SIGNS.filter(kind => kind.sign === sign).map(({draw}) => draw()));

/**
 * The part of the board that has signs, and two squares round the piece.
 * @param {MoveDiagram} diagram
 * @param {Layout} layout
 */
function frame(diagram, layout) {
    const origin = layout.placeOf(diagram.square);
    const places = SIGNS.flatMap(({sign}) => diagram[sign]).map(square => layout.placeOf(square));
    const [[left, files], [top, ranks]] = [layout.files, layout.ranks].map((limit, axis) => {
        const lines = [origin[axis] - 2, origin[axis] + 2, ...places.map(place => place[axis])];
        const first = Math.max(0, Math.min(...lines));
        return [first, Math.min(limit - 1, Math.max(...lines)) + 1 - first];
    });
    return {files, viewBox: [left, top, files, ranks].map(squares => squares * SQUARE).join(" ")};
}

/**
 * @param {MoveDiagram} diagram
 * @param {Variant} variant
 * @param {PieceSet} pieces
 */
function drawDiagram(diagram, variant, pieces) {
    const layout = new Layout(variant.files, variant.ranks);
    const told = SIGNS.filter(({sign}) => diagram[sign].length)
        .map(({sign, words}) => `${words}: ${diagram[sign].join(" ")}`).join("; ");
    const {files, viewBox} = frame(diagram, layout);
    const corner = layout.cornerOf(diagram.square);
    const picture = svg("svg", {viewBox, role: "img", "aria-label": `From ${diagram.square}, ${told || "no move"}`},
        ...drawEmptyBoard(variant, layout, true),
        ...SIGNS.flatMap(({sign}) => diagram[sign].map(square => drawSign(sign, layout.cornerOf(square)))),
        ...drawObstacles(variant, layout, variant.start.obstacles.filter(({kind}) => kind === "hole")),
        svg("image", {href: pieces.pictureOf(diagram.piece), width: SQUARE, height: SQUARE, ...corner}));
    picture.style.setProperty("--files", String(files));
    return picture;
}

/**
 * @param {PieceType} type
 * @param {Variant} variant
 * @param {PieceSet} pieces
 */
export function pieceCard(type, variant, pieces) {
    const owner = sideOf(type.diagrams[0]?.piece ?? type.piece) === "black" && `${variant.sides.black}'s`;
    const caption = html("figcaption", {}, html("strong", {}, capitalised(type.name)), " ",
        html("span", {class: "quiet"}, [type.piece, type.royal && "royal", owner].filter(Boolean).join(", ")));
    return html("figure", {title: `Betza notation: ${type.betza}`}, caption, html("p", {}, type.movement.join(" ")),
        html("div", {class: "diagrams"}, ...type.diagrams.map(diagram => drawDiagram(diagram, variant, pieces))));
}

/** @param {Variant} variant */
export function listRules(variant) {
    const rules = variant.rules.length ? [...variant.rules, "The rest is as in chess."] : variant.all_rules;
    return html("ul", {class: "rule-list"}, ...rules.map(rule => html("li", {}, rule)));
}

/** @param {Variant} variant */
export function describeRules(variant) {
    const pieces = new PieceSet(variant);
    const types = variant.pieces.filter(({diagrams}) => diagrams.length);
    const used = SIGNS.filter(({sign}) => types.some(({diagrams}) => diagrams.some(diagram => diagram[sign].length)));
    const legend = used.map(kind => html("span", {},
        svg("svg", {viewBox: `0 0 ${SQUARE} ${SQUARE}`}, drawSign(kind.sign, {x: 0, y: 0})), kind.words));
    return [
        html("h3", {}, "Rules"),
        listRules(variant),
        html("h3", {}, "How the pieces move"),
        html("p", {class: "legend quiet", "aria-hidden": "true"}, ...legend),
        html("div", {class: "piece-cards"}, ...types.map(type => pieceCard(type, variant, pieces))),
    ];
}
