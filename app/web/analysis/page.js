// The analysis board's page: which game is on it, and how the browser remembers that.

import {
    RequestError, asRequestError, checkDefinition, getGame, getGamePgn, getGameVariant, getLinePosition, getServer,
    getVariant, isError, listVariants, readPgn,
} from "../api.js";
import {showTrouble} from "../dom.js";
import {openGallery} from "../lobby/chooser.js";
import {gameAddress, storedSeating} from "../seats.js";
import {load, save} from "../storage.js";
import {sentence} from "../words.js";
import {OpenDialog, faultText} from "./pgn.js";
import {Study, termsOf} from "./study.js";
import {Tree, pathTo} from "./tree.js";
import {ANALYSIS, REVIEW, View} from "./view.js";

/**
 * @typedef {object} Sheet what the browser remembers
 * @property {TreeRecord} record
 * @property {string} [definition] of a variant that the server does not list
 * @property {string[]} [at] the turns that lead to the board's position
 * @property {number} [tab]
 * @property {number} [turns] of the server's game that it began as
 */

const OWN_KEY = "analysis";
const MOST_SHOWN_FAULTS = 3;

/** @param {Sheet | null} sheet */
const hasWork = sheet => Boolean(sheet && (sheet.record.nodes.length > 1 || sheet.record.nodes[0].comment));

/** @param {string} definition */
async function variantFrom(definition) {
    const {variant, faults} = await checkDefinition(definition);
    if (!variant) throw new RequestError(422, faults.find(isError)?.message ?? "There is no variant");
    return variant;
}

/**
 * @param {Variant} variant
 * @returns {Sheet}
 */
const emptySheet = ({name, definition, start: {fen, turn}}) => ({
    definition,
    record: {
        variant: name, fen, turn, move_number: Number(fen.split(" ").pop()) || 1, tags: {}, result: "*", nodes: [{}],
    },
});

class AnalysisPage {
    /** @param {Server} server */
    constructor(server) {
        this.server = server;
        /** @type {View | null} */
        this.view = null;
        /** Where the sheet is stored. */
        this.key = OWN_KEY;
        /** @type {number | undefined} */
        this.turns = undefined;
        /** @type {Side | null} */
        this.ownSide = null;
        /** @type {unknown[]} what the stored sheet was made from */
        this.stored = [];
    }

    /** @returns {Sheet | null} */
    get sheet() {
        if (!this.view) return null;
        const {study: {tree, node, variant: {definition}}, tabs} = this.view;
        const at = pathTo(node).map(({uci}) => uci);
        return {record: tree.record, definition, at, tab: tabs.current, turns: this.turns};
    }

    /**
     * Fetches all that a sheet needs, and gives the function that then puts it on the board.
     * @param {Sheet} sheet
     * @param {Variant} [known] its variant
     */
    async prepare({record, definition, at = [], tab, turns}, known) {
        const variant = known ?? await (definition ? variantFrom(definition) : getVariant(record.variant));
        const start = await getLinePosition({...termsOf(variant), fen: record.fen, moves: []});
        const study = new Study(variant, new Tree(record), start, this.server.analysis);
        await study.visit(at.reduce((node, turn) => node.children.find(({uci}) => uci === turn) ?? node, study.node));
        return () => {
            this.view?.close();
            this.turns = turns;
            const view = this.view = new View(study, this.ownSide, {
                onShow: () => this.remember(),
                onOpen: () => this.openDialog(),
                onNew: () => this.chooseVariant().catch(error => study.report(error)),
                withUndo: (change, news) => {
                    const {sheet} = this;
                    return change().then(() => this.offerUndo(sheet, news));
                },
            });
            document.querySelector("header")?.append(view.tools);
            document.body.append(view.element);
            view.start(tab ?? (record.nodes.length > 1 ? REVIEW : ANALYSIS));
        };
    }

    /**
     * Puts another game on the player's own board.
     * @param {Sheet} sheet
     * @param {Variant} [variant]
     * @param {Fault[]} faults
     */
    async replace(sheet, variant, faults = []) {
        /** @type {Sheet | null} */
        const earlier = this.key === OWN_KEY && this.sheet || load(OWN_KEY);
        const commit = await this.prepare(sheet, variant);
        this.key = OWN_KEY;
        this.ownSide = null;
        history.replaceState(null, "", "?analysis");
        commit();
        const errors = faults.filter(isError);
        const told = [...errors, ...faults.filter(fault => !isError(fault))].map(faultText);
        if (told.length > MOST_SHOWN_FAULTS) told.splice(MOST_SHOWN_FAULTS, Infinity, "There are more faults.");
        if (errors.length) told.push("Only the moves before that were read.");
        if (hasWork(earlier)) told.push("This replaces your last analysis.");
        if (told.length) this.offerUndo(earlier, told.join(" "), errors.length ? "refusal" : "info");
    }

    /**
     * @param {Sheet | null} earlier
     * @param {string} text
     * @param {"info" | "refusal"} tone
     */
    offerUndo(earlier, text, tone = "info") {
        const study = this.view?.study;
        const undo = earlier && hasWork(earlier)
            ? () => this.prepare(earlier).then(commit => commit(), error => study?.report(error)) : undefined;
        study?.tell({text, tone, undo});
    }

    /** A game of the server's is stored only once it has been changed. */
    remember() {
        if (!this.view) return;
        const {study: {tree, node}, tabs} = this.view;
        const sources = [tree, tree.revision, node, tabs.current];
        const isNew = sources.some((source, index) => source !== this.stored[index]);
        this.stored = sources;
        if (isNew && (this.key === OWN_KEY || tree.revision > 0 || load(this.key))) save(this.key, this.sheet);
    }

    openDialog() {
        const study = this.view?.study;
        if (!study || document.querySelector("dialog[open]")) return null;
        return new OpenDialog(study, (record, faults) => {
            const known = record.variant === study.variant.name ? study.variant : undefined;
            return this.replace({record}, known, faults);
        });
    }

    async chooseVariant() {
        openGallery(await listVariants(), ({name}) => getVariant(name)
            .then(variant => this.replace(emptySheet(variant), variant))
            .catch(error => this.view?.study.report(error)));
    }

    /** @param {string} id */
    async openGame(id) {
        const game = await getGame(id);
        if (!game.termination && !game.hints) {
            return showTrouble("This game is still in play",
                "It is played without hints, so it can be reviewed once it is over.",
                gameAddress(id), "Go to the game");
        }
        const {plays} = storedSeating(id);
        this.key = `${OWN_KEY}:${id}`;
        this.ownSide = plays.length === 1 ? plays[0] : null;
        /** @type {Sheet | null} */
        const stored = load(this.key);
        const variant = await getGameVariant(id);
        if (stored?.turns === game.moves.length) return (await this.prepare(stored, variant))();
        const {tree} = await readPgn({...termsOf(variant), text: await getGamePgn(id), game: 0});
        if (tree) (await this.prepare({record: tree, turns: game.moves.length}, variant))();
        if (stored) this.offerUndo(stored, "The game has changed, so this replaces your notes on it.");
    }

    /** @param {URLSearchParams} asked */
    async open(asked) {
        const [id, name, fen] = [asked.get("from-game"), asked.get("analysis"), asked.get("fen")];
        if (id) return this.openGame(id);
        /** @type {Sheet | null} */
        const stored = load(OWN_KEY);
        if (stored && !name && !fen && !asked.has("draft")) {
            const commit = await this.prepare(stored).catch(asRequestError);
            if (!(commit instanceof Error)) return commit();
            if (commit.isInconclusive || commit.status === 429) throw commit;
            return showTrouble("Your last analysis cannot be opened", sentence(commit.message), "?analysis=standard",
                "Replace it with a new one");
        }
        const draft = asked.has("draft") ? load("draft") : null;
        const variant = await (draft ? variantFrom(draft.text) : getVariant(name || "standard"));
        const read = fen ? await readPgn({...termsOf(variant), text: fen, game: 0}) : null;
        await this.replace(read?.tree ? {record: read.tree} : emptySheet(variant), variant, read?.faults);
    }

    listen() {
        const isTyping = (/** @type {Event} */ {target}) =>
            target instanceof Element && target.closest("input, textarea, select, dialog");
        addEventListener("keydown", event => {
            if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event)) return;
            if (this.view?.takeKey(event.key)) event.preventDefault();
        });
        document.addEventListener("paste", event => {
            const text = event.clipboardData?.getData("text/plain");
            if (!text || isTyping(event)) return;
            event.preventDefault();
            this.openDialog()?.openText(text);
        });
    }
}

export async function openAnalysis() {
    const page = new AnalysisPage(await getServer());
    document.title = "Analysis · fairply";
    await page.open(new URLSearchParams(location.search));
    page.listen();
}
