// A player's clock, counted down from the server's last word. Only the server lets a flag fall.

import {html, setText} from "../dom.js";

/**
 * Moments are by performance.now().
 * @typedef {object} Reading
 * @property {number} left milliseconds
 * @property {number | null} [flagAt] when its flag falls, if it runs
 * @property {number | null} [frozenAt] when the server was lost; it may have stopped the clock
 * @property {number} [low] the time below which it is in alarm
 */

const TENTHS_BELOW_MS = 10000;

/** @param {number} ms */
function format(ms) {
    const seconds = Math.floor(ms / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
    const whole = `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
    return ms < TENTHS_BELOW_MS ? `${whole}.${Math.floor(ms / 100) % 10}` : whole;
}

export class ClockFace {
    /**
     * @param {string} label
     * @param {() => void} [onLow] called when it runs low, and again only once it has well recovered
     */
    constructor(label, onLow) {
        this.element = html("div", {class: "clock", role: "timer", "aria-label": label});
        this.onLow = onLow;
        this.timer = 0;
        this.hasWarned = false;
    }

    /** @param {Reading | null} reading */
    show(reading) {
        clearTimeout(this.timer);
        this.element.hidden = !reading;
        if (!reading) return;
        const {flagAt = null, frozenAt = null, low = 0} = reading;
        const untilFlag = (flagAt ?? Infinity) - (frozenAt ?? performance.now());
        const left = Math.max(0, Math.min(reading.left, untilFlag));
        const isRunning = flagAt !== null && frozenAt === null;
        setText(this.element, format(left));
        this.element.classList.toggle("running", isRunning);
        this.element.classList.toggle("frozen", frozenAt !== null);
        this.element.classList.toggle("low", left < low);
        if (left > 2 * low) this.hasWarned = false;
        if (isRunning && left < low && !this.hasWarned) {
            this.hasWarned = true;
            this.onLow?.();
        }
        if (isRunning && left > 0) this.timer = setTimeout(() => this.show(reading), untilFlag % 100 || 100);
    }
}
