// The choices for a new game, which the browser remembers.

import {asRequestError} from "../api.js";
import {field, html, segments, setText} from "../dom.js";
import {load, save} from "../storage.js";
import {sentence} from "../words.js";
import {startGame} from "./new_game.js";

const REMEMBERED = ["opponent", "side", "level", "clock", "own-clock", "name"];
/** @type {[string, string][]} */
const CLOCKS = ["1+0", "3+2", "5+3", "10+0", "15+10"].map(clock => [clock, clock]);

/**
 * What a game is to start from.
 * @typedef {object} Start
 * @property {Variant | null} variant
 * @property {string} fen empty for the variant's own
 * @property {import("./new_game.js").Choices["terms"]} terms
 * @property {() => Promise<string>} takeWarning
 */

/** @type {(name: string, label: (Node | string)[], attributes: import("../dom.js").Attributes) => HTMLElement} */
const namedField = (name, label, attributes) => field(label, html("input", {id: name, name, ...attributes}));

/** @param {string} text */
const aside = text => html("span", {class: "quiet"}, text);

/** @param {string} kind */
const disc = kind => html("span", {class: `disc ${kind}`});

export class NewGameForm {
    /**
     * @param {Server} server
     * @param {Start} start
     */
    constructor(server, start) {
        this.start = start;
        this.ratings = server.level_ratings;
        this.ratingShown = html("span", {id: "rating", class: "quiet", "aria-hidden": "true"});
        this.sideLabels = {white: html("span"), black: html("span")};
        this.levelShown = html("span", {"aria-hidden": "true"});
        this.nameLabels = [html("span"), html("span")];
        const nameBox = {maxlength: 100, placeholder: "Optional"};
        this.parts = {
            opponent: segments("opponent", ["Play against"],
                [["friend", "A friend"], ["computer", "Computer"], ["screen", "One screen"]]),
            level: namedField("level", ["Level ", this.levelShown, " ", this.ratingShown],
                {type: "range", min: 1, max: server.max_level, value: 3}),
            side: segments("side", ["Your side"], [["white", disc("white"), this.sideLabels.white],
                ["random", disc("random"), "Random"], ["black", disc("black"), this.sideLabels.black]]),
            clock: segments("clock", ["Clock ", aside("minutes + seconds a move")],
                [["", "None"], ...CLOCKS, ["own", "Other"]]),
            ownClock: namedField("own-clock", ["Time control ", aside("20, 90s, 25d5, 40/90+30:30+30")],
                {value: "10+5", autocapitalize: "off"}),
            name: namedField("name", [this.nameLabels[0]], nameBox),
            otherName: namedField("other-name", [this.nameLabels[1]], nameBox),
            hints: html("label", {class: "tick"}, html("input", {type: "checkbox", name: "hints"}),
                "Both may ask for hints"),
        };
        const {name, otherName, hints, ...rest} = this.parts;
        this.error = html("p", {id: "setup-error", class: "refusal", role: "alert"});
        this.submit = html("button", {id: "start-game", class: "primary"});
        this.element = html("form", {id: "setup", class: "card", "aria-label": "New game", autocomplete: "off"},
            ...Object.values(rest), html("div", {class: "pair"}, name, otherName, hints), this.error, this.submit);

        const remembered = load("choices") ?? {};
        for (const each of REMEMBERED) if (each in remembered) this.input(each).value = remembered[each];
        this.element.oninput = () => this.show();
        this.element.onsubmit = event => {
            event.preventDefault();
            this.begin();
        };
    }

    /** Follows the choices, the variant and the position. */
    show() {
        const {parts, start: {variant, fen}} = this;
        const opponent = this.input("opponent").value;
        this.error.textContent = "";
        const sides = variant?.sides ?? {white: "White", black: "Black"};
        this.element.dataset.tradition = variant?.tradition ?? "chess";
        parts.level.hidden = opponent !== "computer";
        parts.side.hidden = opponent === "screen";
        parts.ownClock.hidden = this.input("clock").value !== "own";
        parts.otherName.hidden = opponent !== "screen";
        parts.hints.hidden = opponent !== "friend";
        const level = this.input("level");
        const rating = `rated about ${this.ratings[Number(level.value) - 1]} in chess`;
        setText(this.levelShown, level.value);
        setText(this.ratingShown, rating);
        level.setAttribute("aria-valuetext", `${level.value}, ${rating}`);
        setText(this.sideLabels.white, sides.white);
        setText(this.sideLabels.black, sides.black);
        setText(this.nameLabels[0], opponent === "screen" ? `${sides.white}'s name` : "Your name");
        setText(this.nameLabels[1], `${sides.black}'s name`);
        setText(this.submit, fen ? "Start from your position" : "Start the game");
    }

    /**
     * @private
     * @param {string} name
     */
    input(name) {
        return /** @type {HTMLInputElement} */ (this.element.elements.namedItem(name));
    }

    /**
     * @private
     * @returns {import("./new_game.js").Choices}
     */
    choices() {
        const value = (/** @type {string} */ name) => this.input(name).value.trim();
        const opponent = /** @type {"friend" | "computer" | "screen"} */ (value("opponent"));
        return {
            terms: this.start.terms,
            opponent,
            side: opponent === "screen" ? "white" : /** @type {Side | "random"} */ (value("side")),
            level: Number(value("level")),
            clock: value(value("clock") === "own" ? "own-clock" : "clock"),
            name: value("name"),
            otherName: value("other-name"),
            fen: this.start.fen,
            hints: this.input("hints").checked,
        };
    }

    /** @private */
    async begin() {
        save("choices", Object.fromEntries(REMEMBERED.map(name => [name, this.input(name).value])));
        this.error.textContent = "";
        this.submit.disabled = true;
        try {
            const warning = await this.start.takeWarning();
            if (!warning) return await startGame(this.choices());
            this.error.textContent = `${warning} Press Start again to play all the same.`;
        } catch (error) {
            this.error.textContent = sentence(asRequestError(error).message);
        }
        this.submit.disabled = false;
    }
}
