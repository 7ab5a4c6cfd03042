// The draft's text with the numbers of its lines, and its faults.

import {isError} from "../api.js";
import {button, html} from "../dom.js";
import {sentence} from "../words.js";

export class Source {
    /** @param {import("./draft.js").Draft} draft */
    constructor(draft) {
        this.draft = draft;
        this.area = html("textarea", {id: "ini", "aria-label": "The variant's file", "aria-describedby": "faults",
            wrap: "off", autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false"});
        this.area.oninput = () => draft.replace(this.area.value, "ini");
        this.numbers = html("div", {class: "line-numbers", "aria-hidden": "true"});
        this.element = html("section", {id: "source"}, html("h2", {}, "The file"),
            html("div", {class: "listing"}, this.numbers, this.area));
        this.faults = html("div", {id: "faults", role: "status"});
        this.shownFaults = "";
    }

    showText() {
        const {text, faults} = this.draft;
        if (this.area.value !== text) this.area.value = text;
        const lines = text.split("\n");
        this.area.rows = lines.length + 1;
        this.numbers.replaceChildren(...lines.map((_, index) => {
            const here = faults.filter(({line}) => line === index + 1);
            const kind = here.some(isError) ? "faulty" : here.length ? "doubtful" : "";
            return html("div", {class: kind}, String(index + 1));
        }));
    }

    showFaults() {
        const {faults} = this.draft;
        this.showText();
        if (JSON.stringify(faults) === this.shownFaults) return;
        this.shownFaults = JSON.stringify(faults);
        const ordered = [...faults]
            .sort((a, b) => Number(isError(b)) - Number(isError(a)) || (a.line ?? 0) - (b.line ?? 0));
        this.faults.replaceChildren(...ordered.map(({line, column, message, severity}) =>
            html("p", {class: severity === "warning" ? "warning" : "refusal"},
                ...line ? [button({class: "place"}, () => this.goTo(line, column ?? 1), `Line ${line}`), " "] : [],
                sentence(message))));
    }

    /**
     * @private
     * @param {number} line
     * @param {number} column in characters
     */
    goTo(line, column) {
        const lines = this.area.value.split("\n");
        const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
        const text = lines[line - 1] ?? "";
        this.area.focus({preventScroll: true});
        this.area.setSelectionRange(start + [...text].slice(0, column - 1).join("").length, start + text.length);
        this.numbers.children[line - 1]?.scrollIntoView({block: "center"});
    }
}
