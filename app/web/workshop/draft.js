// The variant file in the workshop, which the browser remembers, and what the server makes of it.

import {asRequestError, checkDefinition, isError} from "../api.js";
import {load, save} from "../storage.js";
import {sentence} from "../words.js";
import {Ini} from "./ini.js";

const TYPING_PAUSE_MS = 200;
const RETRY_MS = 2000;
const MOST_UNDONE = 30;
const MOST_REPAIRS = 3;

/**
 * What the controls show and edit. While the text has faults, it is the variant without its faulty lines.
 * @typedef {{variant: Variant, keys: Map<string, VariantKey>}} Model
 * @typedef {(ini: Ini, model: Model) => void} Edit
 */

/** @type {(key: VariantKey, keys: Model["keys"]) => boolean} */
export const hasEffect = ({needs}, keys) => !needs || ["", "White", "Black"]
    .some(side => !["false", "none", "0", "-", "", undefined].includes(keys.get(needs + side)?.value));

/** @type {(message: string) => CheckedDefinition} */
const refusal = message =>
    ({faults: [{line: null, column: null, message, severity: "error"}], variant: null, keys: []});

/**
 * Takes out the faulty lines. A start that does not fit gives way to an empty board.
 * @param {string} text
 * @param {Fault[]} faults
 * @param {{files: number, ranks: number}} size where the text gives none
 */
function repaired(text, faults, size) {
    const ini = new Ini(text);
    const faulty = faults.filter(isError).map(({line}) => (line ?? 0) - 1).filter(index => index >= 0);
    const hasBadStart = faulty.includes(ini.heading) || faulty.includes(ini.lineOf("startFen"));
    for (const index of faulty) if (!ini.lines[index].includes("[") || index > ini.heading) ini.lines[index] = "";
    if (!hasBadStart) return ini.text;
    const lastFile = ini.get("maxFile")?.toLowerCase() ?? "";
    const files = Number(lastFile) || parseInt(lastFile, 36) - 9 || size.files;
    const ranks = Number(ini.get("maxRank")) || size.ranks;
    ini.name = "unfinished-draft";
    ini.set("startFen", `${Array.from({length: ranks}, () => files).join("/")} w - -`);
    return ini.text;
}

export class Draft {
    /**
     * @param {number} mostBytes
     * @param {{onText: () => void, onVerdict: () => void}} listener
     */
    constructor(mostBytes, listener) {
        const kept = load("draft");
        this.mostBytes = mostBytes;
        this.listener = listener;
        /** @type {string} */
        this.text = kept?.text ?? "";
        /** @type {string[]} */
        this.earlier = load("draft-undo") ?? [];
        /** @type {{files: number, ranks: number}} of the last model */
        this.size = kept?.size ?? {files: 8, ranks: 8};
        /** @type {Model | null} */
        this.model = null;
        /** @type {Fault[]} */
        this.faults = [];
        this.isSound = false;
        /** @private @type {string | null} the text that those three are about */
        this.checkedText = null;
        /** @private @type {(() => void)[]} */
        this.waiting = [];
        /** @private @type {Promise<void> | null} */
        this.settling = null;
        /** @private A run of changes by one field is undone as one. */
        this.lastField = "";
        /** @private */
        this.timer = 0;
    }

    /**
     * @param {string} text
     * @param {string} field the one that it is being typed in, if any
     */
    replace(text, field = "") {
        this.setText(text, field);
        this.settleAfter(field ? TYPING_PAUSE_MS : 0);
    }

    /**
     * An edit waits until the model has caught up with those before it.
     * @param {Edit} edit
     * @param {string} field as in `replace`
     */
    change(edit, field = "") {
        this.waiting.push(() => {
            const ini = new Ini(this.text);
            if (this.model) edit(ini, this.model);
            this.setText(ini.text, field);
        });
        return this.settle();
    }

    undo() {
        this.waiting.push(() => {
            this.text = this.earlier.pop() ?? this.text;
            this.lastField = "";
            this.store();
        });
        this.settle();
    }

    /** Resolves once no edit waits, and the verdict is on the present text. */
    settle() {
        clearTimeout(this.timer);
        this.settling = this.settling ?? Promise.resolve().then(() => this.catchUp());
        return this.settling;
    }

    /** @private */
    async catchUp() {
        let isReachable = true;
        try {
            while (this.waiting.length || (isReachable && this.checkedText !== this.text)) {
                if (isReachable && this.checkedText !== this.text) isReachable = await this.check(this.text);
                else this.waiting.shift()?.();
            }
        } finally {
            this.settling = null;
        }
        if (!isReachable) this.settleAfter(RETRY_MS);
        this.listener.onVerdict();
    }

    /**
     * @private
     * @param {number} delay
     */
    settleAfter(delay) {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.settle(), delay);
    }

    /**
     * @private
     * @param {string} text
     * @returns {Promise<boolean>} false if it is worth asking again
     */
    async check(text) {
        try {
            let answer = await this.ask(text);
            this.faults = answer.faults;
            this.isSound = Boolean(answer.variant);
            for (let count = 0, tried = text; !answer.variant && count < MOST_REPAIRS; count++) {
                const simpler = repaired(tried, answer.faults, this.size);
                if (simpler === tried) break;
                answer = await this.ask(tried = simpler);
            }
            const {variant, keys} = answer;
            if (variant) {
                this.model = {variant, keys: new Map(keys.map(key => [key.name, key]))};
                this.size = {files: variant.files, ranks: variant.ranks};
                this.store();
            }
        } catch (thrown) {
            const error = asRequestError(thrown);
            this.faults = refusal(sentence(error.message)).faults;
            this.isSound = false;
            this.checkedText = null;
            if (error.isInconclusive || error.status === 429) return false;
        }
        this.checkedText = text;
        return true;
    }

    /**
     * @private
     * @param {string} text
     */
    async ask(text) {
        const {size} = new Blob([text]);
        return size <= this.mostBytes ? checkDefinition(text)
            : refusal(`A file in the workshop may have ${this.mostBytes} bytes, and this has ${size}`);
    }

    /**
     * @private
     * @param {string} text
     * @param {string} field
     */
    setText(text, field) {
        if (text === this.text) return;
        if (this.text && (!field || field !== this.lastField))
            this.earlier = [...this.earlier, this.text].slice(-MOST_UNDONE);
        this.lastField = field;
        this.text = text;
        this.store();
    }

    /** @private */
    store() {
        save("draft", {text: this.text, size: this.size});
        save("draft-undo", this.earlier);
        this.listener.onText();
    }
}
