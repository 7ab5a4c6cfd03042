// The page's sounds, which the browser makes from a few tones each.

import {Preference} from "./storage.js";

/** @typedef {[from: number, to: number, seconds: number, volume: number, delay?: number]} Tone pitches in hertz */

/** @type {Record<"move" | "capture" | "check" | "blast" | "news" | "low time" | "end", Tone[]>} */
const SOUNDS = {
    "move": [[420, 160, 0.07, 0.5], [1500, 700, 0.02, 0.12]],
    "capture": [[760, 240, 0.05, 0.45], [2400, 900, 0.025, 0.15], [340, 130, 0.09, 0.5, 0.045]],
    "check": [[990, 990, 0.2, 0.12, 0.06]],
    "blast": [[150, 35, 0.5, 0.5], [233, 47, 0.4, 0.25], [610, 70, 0.25, 0.15]],
    "news": [[660, 660, 0.18, 0.18], [880, 880, 0.3, 0.18, 0.11]],
    "low time": [[1180, 1180, 0.1, 0.22], [1180, 1180, 0.1, 0.22, 0.15], [1180, 1180, 0.1, 0.22, 0.3]],
    "end": [[523, 523, 0.3, 0.16, 0.1], [392, 392, 0.3, 0.16, 0.24], [262, 262, 0.6, 0.2, 0.38]],
};

export const SOUND = new Preference("sound", true);

/** @type {AudioContext | null} */
let context = null;

function allowSound() {
    if (!SOUND.isOn) return;
    if (!context) context = new AudioContext();
    context.resume();
}

/** A browser allows sound only once the page has been used. */
export function prepareSounds() {
    for (const type of ["mousedown", "touchend", "click"]) addEventListener(type, allowSound);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
    if (!context || !SOUND.isOn) return;
    for (const [from, to, seconds, volume, delay = 0] of SOUNDS[name]) {
        const [start, tone, gain] = [context.currentTime + delay, context.createOscillator(), context.createGain()];
        tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
        gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.003)
            .exponentialRampToValueAtTime(0.001, start + seconds);
        tone.connect(gain).connect(context.destination);
        tone.start(start);
        tone.stop(start + seconds);
    }
}
