// Turns presses, drags and clicks on squares and pieces in hand into taps and drops.

import {html} from "../dom.js";

/**
 * A place is a square, or a piece in hand such as "n@". Elements name theirs in data-square or data-held.
 * @typedef {object} PointerListener
 * @property {(place: string) => string | null} pictureToDrag null if nothing there may be moved
 * @property {(place: string) => void} onTap
 * @property {(place: string) => void} onLift
 * @property {(place: string) => void} onFutileTouch a drag from where nothing may be moved
 * @property {(square: string | null) => void} onDrop null if the drag came to nothing
 */

const DRAG_THRESHOLD_PX = 5;

/** @param {EventTarget | null} target */
function placeOf(target) {
    const element = target instanceof Element ? target.closest("[data-square], [data-held]") : null;
    return element?.getAttribute("data-square") ?? element?.getAttribute("data-held") ?? null;
}

/**
 * @param {HTMLElement} area holds the board and the hands
 * @param {import("./grid.js").BoardGrid} grid
 * @param {PointerListener} listener
 */
export function listenToPointer(area, grid, listener) {
    /** @type {{place: string, start: PointerEvent, ghost: HTMLElement | null} | null} */
    let press = null;
    /** @type {Element | null} */
    let hovered = null;
    let hasDragged = false;

    /** @param {Element | null} cell */
    function hover(cell) {
        hovered?.classList.remove("hovered");
        hovered = cell;
        hovered?.classList.add("hovered");
    }

    /** @param {PointerEvent} event */
    function cellUnder(event) {
        return document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-square]") ?? null;
    }

    /** @param {string | null} square */
    function release(square) {
        const ghost = press?.ghost;
        press = null;
        if (!ghost) return;
        ghost.remove();
        hover(null);
        listener.onDrop(square);
    }

    area.addEventListener("pointerdown", event => {
        release(null);
        hasDragged = false;
        const place = placeOf(event.target);
        if (place && event.isPrimary && event.button === 0) press = {place, start: event, ghost: null};
    });

    // The mouse takes the focus off the board, so that the arrow keys step through the moves.
    grid.element.addEventListener("mousedown", event => {
        event.preventDefault();
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });

    addEventListener("pointermove", event => {
        if (press?.start.pointerId !== event.pointerId) return;
        if (!press.ghost) {
            const {clientX, clientY} = press.start;
            if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < DRAG_THRESHOLD_PX) return;
            const src = listener.pictureToDrag(press.place);
            if (!src) {
                // A finger is scrolling the page.
                if (event.pointerType !== "touch" && placeOf(cellUnder(event)) !== press.place) {
                    listener.onFutileTouch(press.place);
                    press = null;
                }
                return;
            }
            // A finger would hide a piece of the usual size.
            const size = grid.element.clientWidth / grid.layout.files * (event.pointerType === "touch" ? 1.7 : 1.08);
            press.ghost = html("img", {class: "ghost", src, alt: "", width: Math.round(size)});
            document.body.append(press.ghost);
            hasDragged = true;
            listener.onLift(press.place);
        }
        press.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
        hover(cellUnder(event));
    });

    addEventListener("pointerup", event => {
        if (press?.start.pointerId === event.pointerId) release(placeOf(cellUnder(event)));
    });
    addEventListener("pointercancel", () => release(null));
    addEventListener("contextmenu", event => {
        if (press?.ghost) event.preventDefault();
        release(null);
    });

    // Taps are clicks, which the keyboard and screen readers make too. Theirs have no count in `detail`.
    area.addEventListener("click", event => {
        const place = placeOf(event.target);
        if (place && !(hasDragged && event.detail > 0)) listener.onTap(place);
        hasDragged = false;
    });
}
