// Text files on the player's own device.

import {html} from "./dom.js";

/**
 * Reads UTF-8, UTF-16 or Windows-1252, and gives every line a line feed.
 * @param {Blob} file
 */
export async function readTextFile(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isBigEndian = bytes[0] === 0 || (bytes[0] === 0xFE && bytes[1] === 0xFF);
    const isLittleEndian = bytes[1] === 0 || (bytes[0] === 0xFF && bytes[1] === 0xFE);
    let text;
    try {
        text = new TextDecoder(isBigEndian ? "utf-16be" : isLittleEndian ? "utf-16le" : "utf-8", {fatal: true})
            .decode(bytes);
    } catch {
        text = new TextDecoder("windows-1252").decode(bytes);
    }
    return text.replace(/\r\n?/g, "\n");
}

/**
 * @param {string} name
 * @param {string} text
 */
export function downloadText(name, text) {
    html("a", {download: name, href: `data:application/octet-stream,${encodeURIComponent(text)}`}).click();
}
