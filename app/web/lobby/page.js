// The first page: choose a variant, see its rules, and start a game or go back to one.

import {asRequestError, getServer, getVariant, listVariants} from "../api.js";
import {html, icon} from "../dom.js";
import {describeRules} from "../rules.js";
import {sentence, variantTitle} from "../words.js";
import {Chooser} from "./chooser.js";
import {NewGameForm} from "./form.js";
import {StartPosition} from "./start_position.js";
import {yourGames} from "./your_games.js";

class Lobby {
    /**
     * @param {Server} server
     * @param {VariantSummary[]} variants
     */
    constructor(server, variants) {
        this.variants = variants;
        this.chooser = new Chooser(variants, ({name}) => this.switchTo(name, ""));
        /** @type {StartPosition} */
        this.start = new StartPosition(() => this.form.show(), (name, fen) => this.switchTo(name, fen));
        this.form = new NewGameForm(server, this.start);
        this.title = html("h2", {id: "variant-title"});
        this.description = html("p", {id: "variant-description", class: "quiet"});
        this.warning = html("p", {id: "variant-warning", class: "warning", role: "status"});
        this.rules = html("section", {id: "variant-rules", class: "rules", "aria-label": "Rules"});
        this.remix = html("a", {id: "remix", class: "button"}, icon("edit"), "Make your own variant from this");
        this.remix.hidden = !server.workshop;
        this.element = html("main", {id: "lobby"}, html("h1", {class: "unseen"}, "Start a game"), this.chooser.element,
            html("div", {id: "start-column"}, this.form.element, yourGames(variants)),
            html("section", {id: "showcase"}, this.title, this.description, this.warning, this.start.element,
                this.remix),
            this.rules);
    }

    /**
     * @param {string} name
     * @param {string} fen
     */
    switchTo(name, fen) {
        history.replaceState(null, "", `?variant=${encodeURIComponent(name)}`);
        this.show(name, fen);
    }

    /**
     * @param {string | null} asked the first variant stands in for one that the server lacks
     * @param {string} fen
     */
    async show(asked, fen) {
        const summary = this.variants.find(({name}) => name === asked) ?? this.variants[0];
        this.chooser.show(summary.name);
        this.start.expect(summary.name, fen);
        this.remix.href = `?workshop=${encodeURIComponent(summary.name)}`;
        this.title.textContent = variantTitle(summary);
        this.description.textContent = summary.description;
        const variant = await getVariant(summary.name).catch(asRequestError);
        if (this.start.name !== summary.name) return;
        if (variant instanceof Error) {
            this.warning.textContent = sentence(variant.message);
            this.start.preview.replaceChildren();
            this.rules.replaceChildren();
        } else {
            this.warning.textContent = variant.warning;
            this.start.setVariant(variant);
            this.rules.replaceChildren(...describeRules(variant));
        }
    }
}

export async function openLobby() {
    const [server, variants] = await Promise.all([getServer(), listVariants()]);
    const lobby = new Lobby(server, variants);
    const link = html("a", {id: "to-workshop", class: "button flat", href: "?workshop"}, icon("edit"), "Workshop");
    document.querySelector("header")?.append(
        html("a", {id: "to-analysis", class: "button flat", href: "?analysis"}, icon("graph"), "Analysis"),
        server.workshop ? link : "");
    const asked = new URLSearchParams(location.search);
    document.body.append(lobby.element);
    await lobby.show(asked.get("variant"), asked.get("fen") ?? "");
}
