// Reading games from text and from streams.
import {FairplyError} from "./errors.js";
import {call, Handle, optional, withInput} from "./native.js";
import {Contents} from "./pgn_tree.js";
import {lineOf} from "./position.js";
import {bytesOf, options, text} from "./values.js";
import {variantFrom, variantOf} from "./variant.js";

/**
 * @typedef {import("./errors.js").Fault} Fault
 * @typedef {import("./pgn_tree.js").Game} Game
 * @typedef {import("./values.js").FileContents} FileContents
 * @typedef {import("./variant.js").Variant} Variant
 * @typedef {"player" | "white" | "black" | "side" | "rating" | "date" | "result" | "eco" | "opening" | "moves" |
 *     "ending" | "tag" | "material" | "opponent" | "names" | "plies" | "whiteMaterial" | "lasting" | "pattern" |
 *     "eitherPattern"} TestName
 * @typedef {{[name in TestName]?: string | string[]} & {position?: import("./position.js").Position}} Filter
 */

/**
 * @typedef {object} ReadOptions
 * @property {boolean} [keepFaulty] a fault goes into the game's `errors`, and the game holds what came before it
 * @property {boolean} [strict] all that the PGN standard does not allow is a fault
 * @property {Variant | string} [variant] that of games with no Variant tag
 * @property {Iterable<Variant> | Map<string, Variant>} [variants] what that tag may name besides the built-in ones
 * @property {Filter | null} [where] leaves out the games that fail these tests of `fairply pgn filter`
 * @property {string | null} [pieceLetters] of king, queen, rook, bishop and knight, if not English: "K D T L S"
 * @property {boolean} [iccs] xiangqi's ranks count from 0
 * @property {(warning: FairplyError) => void} [onWarning] hears of every warning, in a game or not
 */

const BATCH_BYTES = 256 << 10;

/** @param {string} name */
const hyphenated = name => name.replace(/\B[A-Z]/g, capital => `-${capital.toLowerCase()}`);

/**
 * @param {Filter} filter
 * @param {Variant} variant
 */
function queryOf({position, ...tests}, variant) {
    if (!tests.player && (tests.side || /win|loss/i.test(String(tests.result)))) {
        throw new RangeError("A side, and the results \"win\" and \"loss\", need a player");
    }
    const line = position && lineOf(position).copy();
    const pairs = Object.entries(tests).flatMap(([name, values = []]) =>
        [values].flat().map(value => [hyphenated(name), text(value, `The test ${name}`)]));
    return new Handle(() => {
        const query = call("query_new", variant._handle);
        for (const pair of pairs) call("query_add", query, ...pair);
        if (line) call("query_add_position", query, line);
        return query;
    }).verify();
}

/** @param {Variant[]} variants */
function catalogOf(variants) {
    return new Handle(() => {
        const catalog = call("catalog_new");
        for (const variant of variants) call("catalog_add", catalog, variant._handle);
        return catalog;
    });
}

/**
 * Reads a text in batches, so that nothing native has to last from one game to the next. A batch starts with the last
 * game of the one before, which is read again only to put the library's reader into the same state.
 */
class Reader {
    /** @param {ReadOptions | undefined} given */
    constructor(given) {
        const chosen = options(given, {
            keepFaulty: false, strict: false, variant: "standard", variants: [], where: null, pieceLetters: null,
            iccs: false, onWarning: () => {},
        });
        const {strict, iccs, where, pieceLetters} = this.options = chosen;
        const usual = variantOf(chosen.variant);
        const variants = chosen.variants instanceof Map ? chosen.variants.values() : chosen.variants;
        const own = [usual, ...variants].map(variantOf).filter(variant => variant._source.definition);
        this.variants = new Map(own.map(variant => [variant.definition(), variant]));
        this.arguments = [
            own.length > 0 ? catalogOf(own) : null, usual._handle, where && queryOf(where, usual), strict, iccs,
            ...optional(pieceLetters === null ? null : text(pieceLetters, "pieceLetters")),
        ];
        /** @type {Uint8Array[]} */
        this.chunks = [];
        this.size = 0;
        this.wantedSize = BATCH_BYTES;
        /** Where the batch starts in the whole text. */
        this.origin = {line: 1, column: 1};
        this.repeatsGame = false;
        this.hasAssumedEncoding = false;
    }

    /** @param {FileContents} contents */
    * add(contents) {
        const bytes = bytesOf(contents);
        for (let at = 0; at < bytes.length; at += BATCH_BYTES) {
            if (this.size >= this.wantedSize) yield* this.readBatch(false);
            // A copy, as a stream may fill its buffer again.
            this.chunks.push(bytes.slice(at, at + BATCH_BYTES));
            this.size += this.chunks[this.chunks.length - 1].length;
        }
    }

    /**
     * @param {boolean} isLast
     * @returns {Generator<Game, void, undefined>}
     */
    * readBatch(isLast) {
        const bytes = new Uint8Array(this.size);
        this.chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
        /** @type {any[]} */
        const records = withInput(bytes, () => call("read_games", isLast, ...this.arguments));
        const end = records.pop();
        for (const record of records.slice(this.repeatsGame ? 1 : 0)) {
            const game = this.gameFrom(record);
            if (game) yield game;
        }
        if (isLast) {
            const [error] = this.sort(end.faults).errors;
            if (error) throw error;
            if (records.length === 0 && bytes.length > 0) {
                this.sort([{message: "It holds no game: no line starts with a tag or a move", kind: "warning"}]);
            }
            return;
        }
        const last = records.pop();
        // The byte order mark of UTF-16 stays in front.
        const hasMark = last?.offset > 0 && bytes[0] + bytes[1] === 0xFE + 0xFF;
        this.chunks = [bytes.subarray(0, hasMark ? 2 : 0), bytes.subarray(last?.offset ?? 0)];
        this.size = this.chunks[0].length + this.chunks[1].length;
        this.wantedSize = 2 * this.size + BATCH_BYTES;
        if (last) this.origin = this.placeOf(last);
        this.repeatsGame ||= Boolean(last);
    }

    /** @param {{line?: number, column?: number}} place in the batch */
    placeOf({line = 0, column = 0}) {
        const {origin} = this;
        return {line: line && line + origin.line - 1, column: line === 1 ? column + origin.column - 1 : column};
    }

    /**
     * Parts errors from warnings, and reports the warnings.
     * @param {Fault[]} faults
     */
    sort(faults) {
        const all = faults.map(fault => new FairplyError({...fault, ...this.placeOf(fault)}));
        const warnings = all.filter(({kind}) => kind === "warning");
        for (const warning of warnings) this.options.onWarning(warning);
        return {errors: all.filter(({kind}) => kind !== "warning"), warnings};
    }

    /** @param {any} record */
    gameFrom({faults, game, line, column, isWindows1252}) {
        if (isWindows1252 && !this.hasAssumedEncoding) {
            this.hasAssumedEncoding = true;
            const message = "Text that is not UTF-8 is read as Windows-1252: for any other encoding, use TextDecoder";
            faults.unshift({message, kind: "warning", line, column});
        }
        const found = this.sort(faults);
        if (found.errors.length > 0 && !this.options.keepFaulty) throw found.errors[0];
        return game && Object.assign(new Contents(game, variantFrom(game.variant, this.variants)).toGame(), found);
    }
}

/**
 * The games in a text, with every move checked. KIF and CSA records are read too. The first fault is thrown.
 * @param {FileContents} contents
 * @param {ReadOptions} [given]
 * @returns {Generator<Game, void, undefined>}
 */
export function* parseGames(contents, given) {
    const reader = new Reader(given);
    yield* reader.add(contents);
    yield* reader.readBatch(true);
}

/**
 * The first game in a text. It throws if there is none.
 * @param {FileContents} contents
 * @param {ReadOptions} [given]
 */
export function parseGame(contents, given) {
    for (const game of parseGames(contents, given)) return game;
    throw new FairplyError({message: "The text holds no game", kind: "syntax"});
}

/**
 * As parseGames, from a stream of any size.
 * @param {AsyncIterable<FileContents> | ReadableStream<FileContents>} stream
 * @param {ReadOptions} [given]
 * @returns {AsyncGenerator<Game, void, undefined>}
 */
export async function* readGames(stream, given) {
    const isStream = ["getReader", Symbol.asyncIterator, Symbol.iterator].some(key => key in Object(stream));
    if (!isStream || typeof stream === "string" || ArrayBuffer.isView(stream)) {
        throw new TypeError("readGames takes a stream, such as a response's body: parseGames takes text or bytes");
    }
    const reader = new Reader(given);
    for await (const chunk of "getReader" in stream ? chunksOf(stream) : stream) yield* reader.add(chunk);
    yield* reader.readBatch(true);
}

/**
 * Not every browser can iterate over its own streams.
 * @param {ReadableStream<FileContents>} stream
 */
async function* chunksOf(stream) {
    const source = stream.getReader();
    try {
        for (let read = await source.read(); !read.done; read = await source.read()) yield read.value;
    } finally {
        await source.cancel();
    }
}
