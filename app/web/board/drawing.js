// The player's own arrows and circles, drawn with the right button.

import {followPress} from "./pointer.js";

/** @typedef {import("./picture.js").Shape} Shape */

/** @param {PointerEvent} event */
function inkOf({shiftKey, ctrlKey, altKey, metaKey}) {
    const isShifted = shiftKey || ctrlKey;
    if (altKey || metaKey) return isShifted ? "yellow" : "blue";
    return isShifted ? "red" : "green";
}

export class Drawing {
    /**
     * @param {import("./grid.js").BoardGrid} grid
     * @param {() => void} onChange
     * @param {() => boolean} takesClick whether the right button had something else to do, and has done it
     */
    constructor(grid, onChange, takesClick) {
        /** @type {Shape[]} */
        this.finished = [];
        /** @type {Shape | null} */
        this.draft = null;
        grid.element.addEventListener("pointerdown", start => {
            if (start.button === 0 && this.clear()) onChange();
            const from = grid.squareUnder(start);
            if (start.button !== 2 || !from || takesClick()) return;
            const aim = (/** @type {PointerEvent | null} */ event) => {
                const to = event && grid.squareUnder(event);
                this.draft = to ? {from, to, ink: inkOf(start)} : null;
                onChange();
            };
            followPress(start, aim, event => {
                aim(event);
                this.finish();
                onChange();
            });
        });
    }

    get shapes() {
        return this.draft ? [...this.finished, this.draft] : this.finished;
    }

    /** @returns {boolean} whether there was anything to clear */
    clear() {
        return this.finished.splice(0).length > 0;
    }

    /**
     * The same shape again rubs it out.
     * @private
     */
    finish() {
        const {draft} = this;
        if (!draft) return;
        const old = this.finished.find(({from, to}) => from === draft.from && to === draft.to);
        this.finished = this.finished.filter(shape => shape !== old);
        if (old?.ink !== draft.ink) this.finished.push(draft);
        this.draft = null;
    }
}
