// The box for typed moves.

import {html} from "../dom.js";

/** @param {(move: string) => Promise<boolean>} onTypedMove tells whether it was played */
export function typingForm(onTypedMove) {
    const box = html("input", {
        "id": "typed-move", "aria-label": "Type a move", "placeholder": "Type a move: Nf3", "maxlength": 1000,
        "autocapitalize": "off", "spellcheck": "false", "enterkeyhint": "send",
    });
    const form = html("form", {id: "typing", autocomplete: "off"}, box, html("button", {}, "Play"));
    form.onsubmit = async event => {
        event.preventDefault();
        const text = box.value.trim();
        if (!text) return;
        box.select();
        if (await onTypedMove(text) && box.value.trim() === text) box.value = "";
    };
    return form;
}
