// Shows the first page, a game, the analysis board or the workshop, as the address asks.

import {asRequestError} from "./api.js";
import {html} from "./dom.js";
import {Seats} from "./seats.js";
import {sentence} from "./words.js";

const RETRY_MS = 2000;

const trouble = html("main", {id: "trouble", class: "trouble card", role: "alert"});

/** @param {() => Promise<void>} open */
async function keepTrying(open) {
    try {
        await open();
        trouble.remove();
    } catch (thrown) {
        const error = asRequestError(thrown);
        const mayPass = error.isInconclusive || error.status === 429;
        if (mayPass) setTimeout(() => keepTrying(open), RETRY_MS);
        if (mayPass && trouble.isConnected) return;
        trouble.replaceChildren(html("h1", {}, mayPass ? "Waiting for the server" : "This page cannot be opened"),
            html("p", {}, sentence(error.message) + (mayPass ? " Trying again…" : "")),
            html("a", {class: "button", href: "./"}, "Start a new game"));
        document.body.append(trouble);
    }
}

// Going back from a new game, or opening another seat's link in this tab, loads no page by itself.
addEventListener("popstate", () => location.reload());

const asked = new URLSearchParams(location.search);
const id = asked.get("game");
if (id) {
    const seats = new Seats(id);
    import("./game/page.js").then(({openGame}) => keepTrying(() => openGame(id, seats)));
} else if (asked.has("analysis")) {
    import("./analysis/page.js").then(({openAnalysis}) => keepTrying(openAnalysis));
} else if (asked.has("workshop")) {
    import("./workshop/page.js").then(({openWorkshop}) => keepTrying(openWorkshop));
} else {
    import("./lobby/page.js").then(({openLobby}) => keepTrying(openLobby));
}
