// The games that were played in this browser. Those that were left unfinished are asked about again.

import {asRequestError, getGame} from "../api.js";
import {button, html} from "../dom.js";
import {gameAddress, storedSeating} from "../seats.js";
import {dateOf, listVisits, recordVisit} from "../visits.js";
import {resultText, variantTitle} from "../words.js";

/** @typedef {import("../visits.js").Visit} Visit */

const FIRST_SHOWN = 6;
const MORE_SHOWN = 50;
const USUAL_SIDES = {white: "White", black: "Black"};

/** @param {Visit} visit */
function standingOf({result, termination, plays = []}) {
    if (result === "*") return termination ? "Aborted" : "In play";
    if (result === "1/2-1/2") return "Drawn";
    if (plays.length !== 1) return resultText(result);
    return (result === "1-0") === (plays[0] === "white") ? "Won" : "Lost";
}

/**
 * @param {Visit} visit
 * @param {VariantSummary[]} variants
 * @param {string} standing
 */
function describe(visit, variants, standing = standingOf(visit)) {
    const {id, variant, pairing, clock, plays = [], sides = USUAL_SIDES} = visit;
    const date = new Date(dateOf(visit));
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const day = date.toLocaleDateString(undefined, {day: "numeric", month: "short", year});
    const about = [variantTitle(variants.find(({name}) => name === variant) ?? {name: variant}), clock,
        plays.length === 1 && `as ${sides[plays[0]]}`, day];
    return html("a", {href: gameAddress(id)}, html("bdi", {}, pairing),
        html("strong", {"data-standing": standing}, standing), html("small", {}, about.filter(Boolean).join(" · ")));
}

/**
 * Asks without a token, so that the opponent is not told that this player is there.
 * @param {Visit} visit
 * @param {VariantSummary[]} variants
 */
async function describeAnew(visit, variants) {
    try {
        const {id, plays = storedSeating(id).plays, sides = USUAL_SIDES} = visit;
        return describe(recordVisit(await getGame(id), plays, sides), variants);
    } catch (error) {
        return describe(visit, variants, asRequestError(error).status === 404 ? "Removed" : undefined);
    }
}

/** @param {VariantSummary[]} variants */
export function yourGames(variants) {
    const unshown = listVisits();
    const list = html("ul");
    const more = button({id: "more-games", class: "flat"}, () => showMore(MORE_SHOWN));
    const section = html("section", {id: "visits", class: "card"}, html("h2", {}, "Your games"), list, more);
    section.hidden = !unshown.length;

    /** @param {number} count */
    async function showMore(count) {
        const rows = unshown.splice(0, count).map(visit => ({visit, item: html("li", {}, describe(visit, variants))}));
        list.append(...rows.map(({item}) => item));
        more.hidden = !unshown.length;
        more.textContent = `Show more (${unshown.length})`;
        for (const {visit, item} of rows)
            if (!visit.termination) item.replaceChildren(await describeAnew(visit, variants));
    }
    showMore(FIRST_SHOWN);
    return section;
}
