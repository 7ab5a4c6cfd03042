// Turns presses, drags and clicks on squares and pieces in hand into taps and drops.

import {html} from "../dom.js";

/**
 * A place is a square, or a piece in hand such as "n@". Elements name theirs in data-square or data-held.
 * @typedef {object} PointerListener
 * @property {(place: string) => string | null} pictureToDrag null if nothing there may be moved
 * @property {(place: string, byKey: boolean) => void} onTap
 * @property {(place: string) => void} onLift
 * @property {(place: string) => void} [onFutileTouch] a drag from where nothing may be moved
 * @property {(place: string, square: string | null) => void} onDrop null beside the board; `place` if it was given up
 */

const DRAG_THRESHOLD_PX = 5;

/** @param {string | null} place */
export const isInHand = place => Boolean(place?.endsWith("@"));

/** @param {EventTarget | null} target */
function placeOf(target) {
    const element = target instanceof Element ? target.closest("[data-square], [data-held]") : null;
    return element?.getAttribute("data-square") ?? element?.getAttribute("data-held") ?? null;
}

/**
 * Follows one press until it ends.
 * @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} onMove
 * @param {(event: PointerEvent | null) => void} onEnd null if it was given up, as by a click of another button
 */
export function followPress(start, onMove, onEnd) {
    const listening = new AbortController();
    const {signal} = listening;
    /** @param {PointerEvent | null} event */
    function end(event) {
        listening.abort();
        onEnd(event);
    }
    addEventListener("pointermove", event => {
        if (event.pointerId !== start.pointerId) return;
        if (event.buttons & ~start.buttons) end(null);
        else onMove(event);
    }, {signal});
    addEventListener("pointerup", event => event.pointerId === start.pointerId && end(event), {signal});
    addEventListener("pointercancel", () => end(null), {signal});
    addEventListener("pointerdown", () => end(null), {signal, capture: true});
}

/**
 * @param {import("./grid.js").BoardGrid} grid
 * @param {HTMLElement[]} trays the hands, or other elements with pieces to pick up
 * @param {PointerListener} listener
 */
export function listenToPointer(grid, trays, listener) {
    let hasDragged = false;

    /**
     * @param {PointerEvent} start
     * @param {string} place
     */
    function drag(start, place) {
        /** @type {HTMLElement | null} */
        let ghost = null;
        let isFutile = false;
        followPress(start, event => {
            const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
            if (isFutile || (!ghost && distance < DRAG_THRESHOLD_PX)) return;
            if (!ghost) {
                const src = listener.pictureToDrag(place);
                // A finger on anything else is scrolling the page.
                isFutile = !src && event.pointerType !== "touch" && grid.squareUnder(event) !== place;
                if (isFutile) listener.onFutileTouch?.(place);
                if (!src) return;
                // A finger would hide a piece of the usual size.
                const scale = event.pointerType === "touch" ? 1.7 : 1.08;
                const size = scale * grid.element.clientWidth / grid.layout.files;
                ghost = html("img", {class: "ghost", src, alt: "", width: Math.round(size)});
                (grid.element.closest("dialog") ?? document.body).append(ghost);
                hasDragged = true;
                listener.onLift(place);
            }
            ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
            grid.hover(grid.squareUnder(event));
        }, event => {
            if (!ghost) return;
            ghost.remove();
            grid.hover(null);
            listener.onDrop(place, event ? grid.squareUnder(event) : place);
        });
    }

    for (const area of [grid.element, ...trays]) {
        area.addEventListener("pointerdown", event => {
            hasDragged = false;
            const place = placeOf(event.target);
            if (place && event.isPrimary && event.button === 0) drag(event, place);
        });
        // Taps are clicks, which the keyboard and screen readers make too. Theirs have no count in `detail`.
        area.addEventListener("click", event => {
            const place = placeOf(event.target);
            if (place && !(hasDragged && event.detail > 0)) listener.onTap(place, event.detail === 0);
            hasDragged = false;
        });
        area.addEventListener("contextmenu", event => event.preventDefault());
    }

    // The mouse takes the focus off the board, so that the arrow keys step through the moves.
    grid.element.addEventListener("mousedown", event => {
        event.preventDefault();
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
}
