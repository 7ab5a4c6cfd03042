// The part of Betza's notation that a grid of squares can show: leaps and rides of up to three squares a step, which
// move, capture or both. The rest of a text is kept as it was typed.

/**
 * @typedef {"m" | "c"} Mode
 * @typedef {{mode: Mode, x: number, y: number, range: number}} Step to the right and forward
 */

export const LONGEST_STEP = 3;

/** @type {Record<string, [number, number]>} */
const LEAPS = {
    W: [1, 0], F: [1, 1], D: [2, 0], N: [2, 1], A: [2, 2], H: [3, 0], C: [3, 1], Z: [3, 2], G: [3, 3],
};
/** @type {Record<string, string | undefined>} */
const SYNONYMS = {L: "C", J: "Z", K: "WF", R: "W", B: "F", Q: "WF"};

const GROUP = /[a-z]*(?:\[.*?\]|\(.*?\)\d*|([A-Z])\1?\d*)|\S+/g;
const PLAIN_GROUP = /^([mcfblrvsh]*)([WFDNAHCZGLJKRBQ])(\2?)(\d*)$/;
const DIRECTION = /h[rl]|[fbv][rlsh]|[lrs][fbvh]|([fblrvs])\1?/g;

/** The widest come first. */
const DIRECTIONS = ["", ..."v s f b l r fh bh lh rh fs bs fl fr bl br lf rf lb rb".split(" ")];

/**
 * The steps of an atom that a direction chooses, as the variant reference defines them.
 * @param {string} atom
 * @param {string} direction
 */
function stepsOf(atom, direction) {
    const [long, short] = LEAPS[atom];
    const [first, second = first] = direction;
    return [true, false].flatMap(isUpright => [1, -1].flatMap(right => [1, -1].flatMap(forward => {
        const leans = (/** @type {string} */ letter) =>
            ({f: forward, b: -forward, r: right, l: -right}[letter] ?? 1) > 0;
        const heads = (/** @type {string} */ letter) =>
            letter !== "h" && leans(letter) && isUpright === "fbv".includes(letter);
        const fits = !first || (short === 0 ? heads(first) || heads(second)
            : first === "h" ? (right === forward) === isUpright === (second === "r")
                : leans(first) && (second === "h" || heads(second)));
        return fits ? [{x: right * (isUpright ? short : long), y: forward * (isUpright ? long : short)}] : [];
    })));
}

/**
 * Null if a grid cannot show it.
 * @param {string} group an atom and its modifiers
 * @returns {Step[] | null}
 */
function readGroup(group) {
    const [, modifiers, letter, doubling, count] = group.match(PLAIN_GROUP) ?? [];
    if (!letter) return null;
    const directions = modifiers.match(DIRECTION) ?? [""];
    const atoms = [...SYNONYMS[letter] ?? letter];
    if (modifiers.replace(DIRECTION, "").includes("h") || (atoms.length > 1 && directions[0])) return null;
    const range = count ? Number(count) || Infinity : doubling || "RBQ".includes(letter) ? Infinity : 1;
    const modes = /** @type {Mode[]} */ (modifiers.match(/[mc]/g) ?? ["m", "c"]);
    return atoms.flatMap(atom => directions.flatMap(direction => stepsOf(atom, direction)))
        .flatMap(({x, y}) => modes.map(mode => ({mode, x, y, range})));
}

/**
 * @param {string} atom
 * @param {number} range
 */
function writeAtom(atom, range) {
    const rider = {W: "R", F: "B"}[atom];
    if (range === 1) return atom;
    return range === Infinity ? rider ?? atom + atom : (rider ?? atom) + range;
}

export class Moves {
    /** @param {string} betza */
    constructor(betza) {
        const groups = betza.match(GROUP) ?? [];
        this.steps = groups.flatMap(group => readGroup(group) ?? []);
        this.rest = groups.filter(group => !readGroup(group));
    }

    /** @type {(x: number, y: number) => Step[]} those that lead to a square */
    stepsTo(x, y) {
        return this.steps.filter(step => {
            const times = step.x ? x / step.x : y / step.y;
            return Number.isInteger(times) && times >= 1 && times <= step.range
                && times * step.x === x && times * step.y === y;
        });
    }

    get betza() {
        /** @type {(mode: Mode, to: {x: number, y: number}) => number} */
        const rangeOf = (mode, {x, y}) => Math.max(0, ...this.steps
            .filter(step => step.mode === mode && step.x === x && step.y === y).map(({range}) => range));
        /** @type {(modes: string, to: {x: number, y: number}) => number} */
        const sharedRange = (modes, to) => {
            const [moving, capturing] = [rangeOf("m", to), rangeOf("c", to)];
            return (moving === capturing) === Boolean(modes) ? 0 : modes === "c" ? capturing : moving;
        };
        const groups = ["", "m", "c"].flatMap(modes => Object.keys(LEAPS).flatMap(atom => {
            const written = new Set();
            return DIRECTIONS.flatMap(direction => {
                const steps = stepsOf(atom, direction);
                const range = sharedRange(modes, steps[0]);
                const names = steps.map(({x, y}) => `${x} ${y}`);
                if (!range || steps.some(to => sharedRange(modes, to) !== range)) return [];
                if (names.every(name => written.has(name))) return [];
                for (const name of names) written.add(name);
                return [{modifiers: modes + direction, atom: writeAtom(atom, range)}];
            });
        }));
        // Bare atoms come first, since fN and then NN would read as fNN and N.
        const bare = groups.filter(({modifiers}) => !modifiers).map(({atom}) => atom).join("");
        const modified = groups.filter(({modifiers}) => modifiers).map(({modifiers, atom}) => modifiers + atom);
        return [bare.replace(/^WF/, "K").replace(/^RB(?!\d)/, "Q"), ...modified, ...this.rest].join("");
    }
}
