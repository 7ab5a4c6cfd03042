// The workshop: controls and text that edit one variant file, with its faults and its rules in words.

import {getGameVariant, getServer, listVariants} from "../api.js";
import {announce, button, field, html, icon, openDialog, setValue, showTrouble, toolButton} from "../dom.js";
import {downloadText, readTextFile} from "../files.js";
import {openGallery} from "../lobby/chooser.js";
import {NewGameForm} from "../lobby/form.js";
import {Tabs} from "../panel/tabs.js";
import {listRules} from "../rules.js";
import {variantTitle} from "../words.js";
import {BoardTab} from "./board_tab.js";
import {Draft} from "./draft.js";
import {Ini} from "./ini.js";
import {PiecesTab} from "./pieces_tab.js";
import {RulesTab} from "./rules_tab.js";
import {Source} from "./source.js";

/** More than the server takes, so that a long file can be opened and cut down. */
const MOST_OPENED_BYTES = 128 * 1024;

/** @param {string} title */
const nameFor = title =>
    title.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z0-9]+/g)?.join("-") ?? "";

class Workshop {
    /**
     * @param {Server} server
     * @param {NonNullable<Server["workshop"]>} limits
     * @param {VariantSummary[]} variants
     */
    constructor(server, limits, variants) {
        this.server = server;
        this.variants = variants;
        /** @type {Draft} */
        const draft = this.draft = new Draft(limits.max_bytes,
            {onText: () => this.showText(), onVerdict: () => this.show()});
        this.source = new Source(draft);
        this.parts = [new BoardTab(draft, limits.max_squares), new PiecesTab(draft), new RulesTab(draft)];
        /** @type {Tabs} */
        this.tabs = new Tabs(["Board", "Pieces", "Rules"], this.parts, index => this.turnTo(index));
        this.title = html("input", {id: "draft-title", maxlength: 63, autocomplete: "off"});
        this.title.oninput = () => this.setTitle(this.title.value.trim());
        this.description = html("input", {id: "draft-description", placeholder: "Optional", autocomplete: "off"});
        this.description.oninput = () => {
            const value = this.description.value.trim();
            draft.change(ini => ini.set("description", value), "description");
        };
        this.undo = toolButton("takeback", "Undo", () => draft.undo());
        this.play = button({id: "play", class: "primary"}, () => this.openPlay(), "Play it");
        this.words = html("section", {id: "draft-rules", class: "rules", "aria-label": "The rules in words"});
        this.controls = html("section", {id: "controls", class: "card", "aria-label": "Controls"}, this.tabs.list,
            ...this.tabs.panels);
        this.element = html("main", {id: "workshop"}, html("h1", {class: "unseen"}, "Workshop"), this.toolbar(),
            html("div", {id: "naming", class: "pair"}, field(["Title"], this.title),
                field(["Description"], this.description)),
            this.controls, html("div", {id: "file-column"}, this.source.element, this.source.faults, this.words));
    }

    /** @param {VariantSummary} parent */
    startFrom(parent) {
        const title = `My ${variantTitle(parent).replace(/^Chess$/, "chess")}`;
        const ini = new Ini(`[${nameFor(title)}:${parent.name === "standard" ? "chess" : parent.name}]\n`);
        ini.set("title", title);
        this.draft.size = {files: parent.files, ranks: parent.ranks};
        this.draft.replace(ini.text);
    }

    /**
     * The draft that a game was made from is kept, since it has the comments.
     * @param {string} id
     * @param {string | null} fen for its start
     */
    async startFromGame(id, fen) {
        const {draft} = this;
        const {definition, name} = await getGameVariant(id);
        if (draft.text) await draft.settle();
        if (!definition) this.startFrom(this.variants.find(each => each.name === name) ?? this.variants[0]);
        else if (!draft.isSound || draft.model?.variant.definition !== definition) draft.replace(definition);
        if (fen) draft.change(ini => ini.set("startFen", fen));
    }

    /** @param {number} index */
    turnTo(index) {
        this.tabs.show(index);
        return this.draft.settle();
    }

    /** @private */
    toolbar() {
        const picker = html("input", {id: "file", type: "file", accept: ".ini,.txt,text/plain", hidden: ""});
        picker.onchange = async () => {
            if (picker.files?.length) await this.open(picker.files[0]);
            picker.value = "";
        };
        return html("div", {id: "workshop-tools"},
            button({id: "start-from"}, () => openGallery(this.variants, parent => this.startFrom(parent)),
                icon("all"), "Start from…"),
            toolButton("open", "Open", () => picker.click()), picker,
            toolButton("save", "Download", () => this.download()), this.undo, this.play);
    }

    /**
     * @private
     * @param {File} file
     */
    async open(file) {
        const refuse = (/** @type {string} */ reason) =>
            openDialog("unopened", "The file cannot be opened",
                html("p", {class: "refusal"}, `${file.name} ${reason}`));
        if (file.size > MOST_OPENED_BYTES)
            return refuse(`has ${file.size} bytes, and the workshop opens ${MOST_OPENED_BYTES} at most.`);
        const text = await readTextFile(file).catch(() => null);
        if (text === null) return refuse("cannot be read.");
        if (!text.trim() || text.includes("\0")) return refuse("holds no text.");
        this.draft.replace(text);
        announce(`Opened ${file.name}.`);
    }

    /** @private */
    async download() {
        await this.draft.settle();
        downloadText(`${new Ini(this.draft.text).name || "variant"}.ini`, this.draft.text);
    }

    /**
     * The variant's name follows its title, unless it was chosen by hand.
     * @private
     * @param {string} title
     */
    setTitle(title) {
        this.draft.change(ini => {
            const old = nameFor(ini.get("title") ?? "");
            if (nameFor(title) && (old === ini.name || ini.get("title") === "")) ini.name = nameFor(title);
            ini.set("title", title);
        }, "title");
    }

    /** @private */
    async openPlay() {
        const {draft} = this;
        await draft.settle();
        if (!draft.isSound || !draft.model || document.querySelector("dialog[open]")) return;
        const {variant} = draft.model;
        const form = new NewGameForm(this.server,
            {variant, fen: "", terms: {definition: draft.text}, takeWarning: async () => ""});
        form.show();
        openDialog("playing", `Play ${variantTitle(variant)}`, form.element,
            html("a", {id: "analyse", class: "button flat", href: "?analysis&draft"},
                icon("graph"), "Analyse it instead"));
    }

    /** @private */
    showText() {
        this.source.showText();
        this.undo.disabled = !this.draft.earlier.length;
    }

    /** @private */
    show() {
        const {model, isSound, text} = this.draft;
        const ini = new Ini(text);
        this.showText();
        this.source.showFaults();
        setValue(this.title, ini.get("title") ?? "");
        setValue(this.description, ini.get("description") ?? "");
        this.title.placeholder = ini.name;
        this.play.disabled = !isSound;
        this.controls.hidden = !model;
        this.words.classList.toggle("outdated", !isSound);
        if (!model) return;
        const {variant} = model;
        this.parts[this.tabs.current].show(model);
        this.words.replaceChildren(html("h2", {}, "The rules in words"),
            html("p", {class: "warning"}, variant.warning ?? ""),
            variant.rules.length ? listRules(variant) : html("p", {}, "Apart from board and pieces, as in chess."));
    }
}

export async function openWorkshop() {
    const [server, variants] = await Promise.all([getServer(), listVariants()]);
    document.title = "Workshop · fairply";
    if (!server.workshop) {
        showTrouble("The workshop is switched off", "This server plays only its own variants.", "./", "Start a game");
        return;
    }
    const workshop = new Workshop(server, server.workshop, variants);
    const asked = new URLSearchParams(location.search);
    const [game, parent] = [asked.get("from-game"), variants.find(({name}) => name === asked.get("workshop"))];
    if (game) await workshop.startFromGame(game, asked.get("fen"));
    else if (parent || !workshop.draft.text) workshop.startFrom(parent ?? variants[0]);
    // A reload must find the draft as it is by then.
    history.replaceState(null, "", "?workshop");
    await workshop.turnTo(0);
    document.body.append(workshop.element);
}
