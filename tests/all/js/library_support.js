// What the tests of the entry `fairply` share. Import it before the first use of the library.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {FairplyError, Position, Variant} from "fairply";

export const ROOT = process.env.FAIRPLY_SOURCE;

export function cases(name) {
    return readFileSync(`${ROOT}/tests/cases/${name}.jsonl`, "utf8").split("\n").filter(Boolean).map(JSON.parse);
}

export function seeded(seed) {
    return list => list[Math.floor((seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32 * list.length)];
}

export function after(moves, options) {
    const position = new Position(options);
    for (const move of moves.split(" ")) position.push(move);
    return position;
}

export function refusal(action) {
    try {
        action();
    } catch (error) {
        if (error instanceof FairplyError) return error;
        throw error;
    }
    return assert.fail("Nothing was refused");
}

/** The library's exports, once it has started. */
export const wasm = {};

WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...values) {
        super(...values);
        if (!wasm.heap_end) Object.assign(wasm, this.exports);
    }
};

/** Makes the library drop every native object, by filling its heap with one argument. */
export function emptyHeap() {
    new Position();
    for (let size = 12 << 20, full = 0; wasm.heap_end() >= full; size *= 2) {
        refusal(() => new Variant("x".repeat(size)));
        full = wasm.heap_end();
        new Position();
    }
}
