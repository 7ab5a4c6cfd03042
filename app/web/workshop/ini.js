// Edits the last section of a variant file in place. Other lines, comments and spacing stay as they were written.

const HEADING = /^(\s*\[\s*)([^:\]]*?)(\s*(?::([^\]]*))?(?:\].*)?)$/;
const SETTING = /^(\s*([^\s#;=]+)\s*=[ \t]*)(.*)$/;
const QUOTED = /^(["'])(.*?)\1(?=\s*($|[#;]))/;

/**
 * In a sentence, #1 is no comment.
 * @param {string} key
 */
const commentAfter = key =>
    /^(title|description|family)$/i.test(key) ? /(^|\s+)(#(?!\d)|;)|\s*$/ : /\s+[#;]|(?<=\])[#;]|\s*$/;

/** @param {string} line */
function readSetting(line) {
    const [, start, key, rest] = line.match(SETTING) ?? [];
    if (!key) return null;
    const quoted = rest.match(QUOTED);
    const length = quoted ? quoted[0].length : rest.search(commentAfter(key));
    return {start, key, value: quoted ? quoted[2] : rest.slice(0, length), comment: rest.slice(length)};
}

export class Ini {
    /** @param {string} text with line feeds */
    constructor(text) {
        this.lines = text.split("\n");
    }

    get text() {
        return this.lines.join("\n");
    }

    /** Its index, or -1. */
    get heading() {
        return this.lines.map(line => HEADING.test(line)).lastIndexOf(true);
    }

    get name() {
        return this.lines[this.heading]?.match(HEADING)?.[2] ?? "";
    }

    set name(name) {
        const {heading, lines} = this;
        if (heading >= 0) lines[heading] = lines[heading].replace(HEADING, (_, start, old, end) => start + name + end);
    }

    /**
     * The index of the line that counts, or -1.
     * @param {string} key
     */
    lineOf(key) {
        const index = this.lines.map(line => readSetting(line)?.key.toLowerCase()).lastIndexOf(key.toLowerCase());
        return index > this.heading ? index : -1;
    }

    /** @param {string} key */
    get(key) {
        return readSetting(this.lines[this.lineOf(key)] ?? "")?.value;
    }

    /**
     * @param {string} key
     * @param {string} value
     */
    set(key, value) {
        const {lines} = this;
        const quote = value.includes("\"") ? "'" : "\"";
        const index = this.lineOf(key);
        const {start, comment} = readSetting(lines[index] ?? "") ?? {start: `${key} = `, comment: ""};
        const gap = /^[#;]/.test(comment) ? " " : "";
        const bare = start + value + gap + comment;
        const line = readSetting(bare)?.value === value ? bare : start + quote + value + quote + gap + comment;
        if (index >= 0) lines[index] = line;
        else lines.splice(lines.map(each => Boolean(each.trim())).lastIndexOf(true) + 1, 0, line);
        // A key for one side would overrule it.
        for (const sided of [`${key}White`, `${key}Black`]) if (this.lineOf(sided) >= 0) this.set(sided, value);
    }
}
