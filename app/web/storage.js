// JSON in localStorage. A browser may refuse it or be full; the page then forgets, but works.

const PREFIX = "fairply:";

/**
 * @param {string} key
 * @returns {any} null if there is none
 */
export function load(key) {
    try {
        return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    } catch {
        return null;
    }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
    try {
        localStorage.setItem(PREFIX + key, JSON.stringify(value));
    } catch {
        // Forgotten.
    }
}

/** @param {string} start */
export function keysStartingWith(start) {
    try {
        return Object.keys(localStorage).filter(key => key.startsWith(PREFIX + start))
            .map(key => key.slice(PREFIX.length));
    } catch {
        return [];
    }
}

/** A switch that the browser remembers. */
export class Preference {
    /**
     * @param {string} key
     * @param {boolean} byDefault
     */
    constructor(key, byDefault) {
        this.key = key;
        /** @type {boolean} */
        this.isOn = load(key) ?? byDefault;
    }

    toggle() {
        this.isOn = !this.isOn;
        save(this.key, this.isOn);
    }
}
