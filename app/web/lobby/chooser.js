// Choosing a variant: a row of the recent and the best known, and a gallery of all by family, with a search.

import {pictureUrl} from "../api.js";
import {button, html, icon, openDialog} from "../dom.js";
import {load, save} from "../storage.js";
import {variantTitle} from "../words.js";

const BEST_KNOWN = ["standard", "chess960", "crazyhouse", "atomic", "kingofthehill", "antichess", "shogi", "xiangqi"];
const MOST_RECENT = 3;

/** @param {VariantSummary} variant */
const familyOf = variant => variant.family || "Others";

/**
 * @param {VariantSummary} variant
 * @param {string[]} words in lower case
 */
function hasEveryWord({name, title, family, description, files, ranks}, words) {
    const text = `${name} ${title} ${family} ${description} ${files}x${ranks} ${files}×${ranks}`.toLowerCase();
    return words.every(word => text.includes(word));
}

/** @param {VariantSummary} variant */
const card = variant => [
    html("img", {loading: "lazy", src: pictureUrl(variant.name), alt: ""}),
    html("span", {}, html("strong", {}, variantTitle(variant)), " ",
        html("small", {}, `${variant.files}×${variant.ranks}`), html("span", {class: "quiet"}, variant.description)),
];

/**
 * @param {VariantSummary[]} variants
 * @param {(variant: VariantSummary) => void} onChoice
 */
export function openGallery(variants, onChoice) {
    const search = html("input", {
        "type": "search", "aria-label": "Search the variants", "placeholder": "Search: drops, 10x8, cannon…",
        "autocapitalize": "off", "autocomplete": "off", "spellcheck": "false",
    });
    const options = variants.map(variant => ({
        variant,
        element: button({"data-variant": variant.name}, () => {
            dialog.close();
            onChoice(variant);
        }, ...card(variant)),
    }));
    const families = [...new Set(variants.map(familyOf))].map(name => {
        const members = options.filter(({variant}) => familyOf(variant) === name).map(({element}) => element);
        const section = html("section", {"aria-label": name}, html("h3", {}, name), ...members);
        const count = html("small");
        return {members, section, count, link: button({class: "flat"}, () => section.scrollIntoView(), name, count)};
    });
    const none = html("p", {class: "no-variant quiet", role: "status"});
    const list = html("div", {class: "cards"}, none, ...families.map(({section}) => section));

    function narrow() {
        const words = search.value.toLowerCase().split(/\s+/);
        for (const {variant, element} of options) element.hidden = !hasEveryWord(variant, words);
        for (const {members, section, count, link} of families) {
            count.textContent = String(members.filter(({hidden}) => !hidden).length);
            section.hidden = link.hidden = members.every(({hidden}) => hidden);
        }
        none.textContent = options.every(({element}) => element.hidden) ? "No variant matches." : "";
        list.scrollTo(0, 0);
    }
    narrow();
    search.oninput = narrow;
    search.onkeydown = event => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        const shown = options.filter(({element}) => !element.hidden);
        const typed = search.value.trim().toLowerCase();
        const isTyped = (/** @type {VariantSummary} */ {name, title}) =>
            [name, title].some(it => it.toLowerCase() === typed);
        (shown.find(({variant}) => isTyped(variant)) ?? shown[0])?.element.click();
    };
    const dialog = openDialog("gallery", "Choose a variant", search,
        html("nav", {"aria-label": "Families"}, ...families.map(({link}) => link)), list);
    // On a phone, the keyboard would cover the gallery.
    if (matchMedia("(hover: hover)").matches) search.focus();
}

export class Chooser {
    /**
     * @param {VariantSummary[]} variants
     * @param {(variant: VariantSummary) => void} onChoice
     */
    constructor(variants, onChoice) {
        this.variants = variants;
        this.onChoice = onChoice;
        this.row = html("div", {class: "shortlist"});
        const all = button({id: "all-variants"}, () => openGallery(variants, onChoice),
            icon("all"), `${variants.length} variants`);
        this.element = html("div", {id: "chooser", role: "group", "aria-label": "Variant"}, all, this.row);
    }

    /** @param {string} chosen it joins the row, if it is not there */
    show(chosen) {
        /** @type {string[]} */
        let recent = load("variants") ?? [];
        if (![...BEST_KNOWN, ...recent].includes(chosen)) recent = [chosen, ...recent].slice(0, MOST_RECENT);
        save("variants", recent);
        const hadFocus = this.row.contains(document.activeElement);
        const listed = [...recent, ...BEST_KNOWN].flatMap(name => this.variants.filter(each => each.name === name));
        const buttons = listed.map(variant =>
            button({"data-variant": variant.name, "aria-pressed": String(variant.name === chosen)},
                () => this.onChoice(variant), variantTitle(variant)));
        this.row.replaceChildren(...buttons);
        const current = buttons.find(({dataset}) => dataset.variant === chosen);
        current?.scrollIntoView({block: "nearest", inline: "nearest"});
        if (hadFocus) current?.focus({preventScroll: true});
    }
}
