// A row of tabs and their panels. Its owner puts `list` and `panels` on the page.

import {button, html} from "../dom.js";

export class Tabs {
    /**
     * @param {string[]} names
     * @param {{element: HTMLElement}[]} parts
     * @param {(index: number) => unknown} onChoice must call `show`
     */
    constructor(names, parts, onChoice) {
        const ids = names.map(name => name.toLowerCase());
        this.current = 0;
        this.tabs = ids.map((id, index) =>
            button({id: `tab-${id}`, role: "tab", "aria-controls": `panel-${id}`}, () => onChoice(index),
                names[index]));
        this.panels = ids.map((id, index) =>
            html("div", {id: `panel-${id}`, role: "tabpanel", "aria-labelledby": `tab-${id}`}, parts[index].element));
        this.list = html("div", {role: "tablist"}, ...this.tabs);
        this.list.onkeydown = event => {
            const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
            if (!step) return;
            event.preventDefault();
            onChoice((this.current + step + names.length) % names.length);
            this.tabs[this.current].focus();
        };
    }

    /** @param {number} index */
    show(index) {
        this.current = index;
        this.tabs.forEach((tab, each) => {
            tab.setAttribute("aria-selected", String(each === index));
            tab.tabIndex = each === index ? 0 : -1;
            this.panels[each].hidden = each !== index;
        });
    }
}
