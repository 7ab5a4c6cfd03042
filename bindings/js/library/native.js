// Calls into the library's WebAssembly; exchange.h is the other side.
//
// Nothing there is the only copy of anything: each native object belongs to a Handle, which can make it again. So no
// object is ever freed. When the heap has grown too large, or a call has trapped, the whole memory is put back as it
// was at the start, and the objects that are still used come back one by one.
import {Instance} from "../wasm.js";
import {FairplyError} from "./errors.js";
import {readText, writeText} from "./utf8.js";

/** @typedef {number | boolean | null | string | Uint8Array | Uint32Array | Handle} Argument */

const USUAL_HEAP_BYTES = 32 << 20;

/** @type {() => WebAssembly.Module} */
let compileModule;
/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {Instance} */
let instance;
/** @type {WebAssembly.Global} */
let stackPointer;
let stackTop = 0;
/** @type {Uint8Array} */
let initialData;

/** Counts the times that the heap was emptied. */
let epoch = 0;
let heapLimit = 0;
let isDamaged = false;
let depth = 0;
let room = {address: 0, size: 0};

/** @param {() => WebAssembly.Module} source is called when the module is first needed */
export function provideModule(source) {
    compileModule = source;
}

export function wasmModule() {
    return compiled ??= compileModule();
}

// The value that C is building

/** @type {any} */
let answer;
/** @type {any[]} */
const unclosed = [];
/** @type {any} */
let lastClosed;
/** @type {Map<number, string>} */
const names = new Map();

/** @param {number} address */
function nameAt(address) {
    let name = names.get(address);
    if (name === undefined) names.set(address, name = readText(instance.bytes, address));
    return name;
}

/**
 * @template T
 * @param {number} key
 * @param {T} value
 */
function put(key, value) {
    if (unclosed.length === 0) return answer = value;
    const open = unclosed[unclosed.length - 1];
    if (Array.isArray(open)) open.push(value);
    else open[nameAt(key)] = value;
    return value;
}

/**
 * What C may use during a call. Neither runs a user's code, which might call again.
 * @type {{input: Uint8Array, onProgress: (result: unknown) => void}}
 */
export const lent = {input: new Uint8Array(), onProgress() {}};

/** @type {Record<string, (...values: number[]) => unknown>} */
const host = {
    put_null: key => put(key, null),
    put_flag: (key, flag) => put(key, flag !== 0),
    put_number: put,
    put_slice: (key, address, length) => put(key, readText(instance.bytes, address, length)),
    put_name: (key, address) => put(key, nameAt(address)),
    open_list: key => unclosed.push(put(key, [])),
    open_record: key => unclosed.push(put(key, {})),
    close_value: () => lastClosed = unclosed.pop(),
    throw_fault() {
        throw new FairplyError(lastClosed);
    },
    read_input(offset, address, capacity) {
        const bytes = lent.input.subarray(offset, offset + capacity);
        instance.bytes.set(bytes, address);
        return bytes.length;
    },
    now: () => performance.now(),
    report_progress: () => lent.onProgress(lastClosed),
};

/**
 * Lets the calls of `work` read those bytes.
 * @template T
 * @param {Uint8Array} input
 * @param {() => T} work
 */
export function withInput(input, work) {
    const outer = lent.input;
    lent.input = input;
    try {
        return work();
    } finally {
        lent.input = outer;
    }
}

// The heap

function start() {
    instance = new Instance(wasmModule(), host);
    stackPointer = /** @type {any} */ (instance.exports.__stack_pointer);
    stackTop = stackPointer.value;
    initialData = instance.bytes.slice(stackTop, instance.exports.heap_end());
    emptyHeap();
}

/** Forgets the C frames that a throw has passed through. */
function unwind() {
    stackPointer.value = stackTop;
    unclosed.length = 0;
}

function emptyHeap() {
    unwind();
    instance.bytes.set(initialData, stackTop);
    epoch++;
    heapLimit = USUAL_HEAP_BYTES;
    isDamaged = false;
    room = {address: 0, size: 0};
}

/** Stands for a native object. */
export class Handle {
    /** @param {() => number} make makes the object as it now should be, and returns its address */
    constructor(make) {
        this.make = make;
        this.address = 0;
        this.epoch = 0;
    }

    /** Only `call` may ask, since the address does not outlast it. */
    currentAddress() {
        if (this.epoch !== epoch) {
            const before = instance.exports.heap_end();
            this.address = this.make();
            this.epoch = epoch;
            // A huge object must not be made again at every call.
            heapLimit = Math.max(heapLimit, USUAL_HEAP_BYTES + 4 * (instance.exports.heap_end() - before));
        }
        return this.address;
    }

    /** Makes the object now, so that any refusal comes now. */
    verify() {
        call("heap_end", this);
        return this;
    }
}

// Calls

/**
 * A handle becomes its address. A text or an array becomes an address and a length.
 * @param {Argument[]} values
 */
function lower(values) {
    let size = 0;
    for (let i = 0; i < values.length; i++) {
        const value = values[i];
        if (value instanceof Handle) values[i] = value.currentAddress();
        else if (typeof value === "string") size += 3 * value.length + 4;
        else if (ArrayBuffer.isView(value)) size += value.byteLength + 4;
    }
    if (size === 0) return values;
    if (size > room.size) {
        if (size >= 2 ** 31) throw new FairplyError({message: "The text is too long", kind: "limit"});
        room = {address: instance.exports.argument_room(size), size};
    }
    // This loop does not size each text again: Node 20's optimiser would read `length` before the test of the type, and
    // crash.
    const lowered = [];
    let {address} = room;
    for (const value of values) {
        if (typeof value === "string") {
            const length = writeText(instance.bytes, value, address, room.address + size - address);
            instance.bytes[address + length] = 0;
            lowered.push(address, length);
            address += length + 4 - length % 4;
        } else if (ArrayBuffer.isView(value)) {
            instance.bytes.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), address);
            lowered.push(address, value.length);
            address += value.byteLength + 4 - value.byteLength % 4;
        } else {
            lowered.push(value);
        }
    }
    return lowered;
}

/**
 * Calls a function that C exports. Callers check the type of every value that comes from a user.
 * @param {string} name
 * @param {...Argument} values
 * @returns {any} the number that it returns, or else the value that it builds
 */
export function call(name, ...values) {
    if (!instance) start();
    else if (depth === 0 && (isDamaged || instance.exports.heap_end() > heapLimit)) emptyHeap();
    depth++;
    try {
        const returned = instance.exports[name](...lower(values));
        return returned ?? answer;
    } catch (error) {
        // If JavaScript's stack has run out, even these lines may throw.
        const wasDamaged = isDamaged;
        isDamaged = true;
        unwind();
        isDamaged = wasDamaged || !(error instanceof FairplyError) || error.kind === "memory";
        throw error;
    } finally {
        answer = lastClosed = undefined;
        depth--;
    }
}

/**
 * The two arguments for a text or bytes that may be absent.
 * @param {string | Uint8Array | null} text
 * @returns {Argument[]}
 */
export function optional(text) {
    return text === null ? [null, 0] : [text];
}
