// Builds elements. Strings become text nodes, so nothing from the server is ever read as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} onClick
 * @param {...(Node | string)} children
 */
export function button(attributes, onClick, ...children) {
    const element = html("button", {type: "button", ...attributes}, ...children);
    element.addEventListener("click", onClick);
    return element;
}

/** @param {string} name of a symbol in index.html */
export const icon = name => svg("svg", {class: "icon", "aria-hidden": "true"}, svg("use", {href: `#i-${name}`}));

/**
 * A flat button whose label a narrow screen may leave out.
 * @param {string} name of its icon, and its class
 * @param {string} label
 * @param {() => unknown} onClick
 */
export const toolButton = (name, label, onClick) =>
    button({class: `flat tool ${name}`, title: label}, onClick, icon(name), html("span", {}, label));

/**
 * A button that switches a preference.
 * @param {import("./storage.js").Preference} preference
 * @param {Attributes} attributes
 * @param {() => unknown} onChange
 * @param {...(Node | string)} children
 */
export function switchButton(preference, attributes, onChange, ...children) {
    const element = button({...attributes, "aria-pressed": String(preference.isOn)}, () => {
        preference.toggle();
        element.setAttribute("aria-pressed", String(preference.isOn));
        onChange();
    }, ...children);
    return element;
}

/**
 * A row of radio buttons, of which the first is chosen.
 * @param {string} name
 * @param {(Node | string)[]} legend
 * @param {[string, ...(Node | string)[]][]} options each is a value and its label
 */
export function segments(name, legend, options) {
    const labels = options.map(([value, ...label], index) =>
        html("label", {}, html("input", {type: "radio", name, value, ...index ? {} : {checked: ""}}), ...label));
    return html("fieldset", {}, html("legend", {}, ...legend), html("div", {class: "segments"}, ...labels));
}

/**
 * @param {(Node | string)[]} label
 * @param {HTMLElement} input with an id
 */
export const field = (label, input) => html("div", {class: "field"}, html("label", {for: input.id}, ...label), input);

/**
 * Leaves a field alone while someone is typing in it.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
export function setValue(input, value) {
    if (input !== document.activeElement) input.value = value;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows a modal dialog, which leaves the page when it is closed. A click beside it closes it too.
 * @param {string} name its class
 * @param {string} title
 * @param {...Node} children
 */
export function openDialog(name, title, ...children) {
    const close = button({class: "close flat", "aria-label": "Close"}, () => dialog.close(), icon("close"));
    const dialog = html("dialog", {class: name, "aria-label": title},
        html("div", {}, html("h2", {}, title), close, ...children));
    // A drag that ends beside the dialog makes a click on it too, so the press must have begun there.
    let wasPressed = false;
    dialog.onpointerdown = ({target}) => wasPressed = target === dialog;
    dialog.addEventListener("click", ({target}) => wasPressed && target === dialog && dialog.close());
    dialog.onclose = () => dialog.remove();
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

/**
 * Says why the page has nothing else to show, and offers a way on.
 * @param {string} title
 * @param {string} text
 * @param {string} href
 * @param {string} label
 */
export function showTrouble(title, text, href, label) {
    document.body.append(html("main", {class: "trouble card"}, html("h1", {}, title), html("p", {}, text),
        html("a", {class: "button", href}, label)));
}

/**
 * Lets the arrow keys go round a group's buttons.
 * @param {HTMLElement} group
 */
export function connectArrows(group) {
    /** @type {Record<string, number | undefined>} */
    const steps = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1};
    group.addEventListener("keydown", event => {
        const step = steps[event.key];
        if (!step || event.defaultPrevented) return;
        const buttons = [...group.querySelectorAll("button")];
        const index = buttons.findIndex(each => each === document.activeElement);
        buttons[(index + step + buttons.length) % buttons.length]?.focus();
        event.preventDefault();
    });
}

/**
 * Drops the second click of a double click. It would repeat a command, or hit a button that the first has brought.
 * @param {HTMLElement} area
 */
export function ignoreDoubleClicks(area) {
    area.addEventListener("click", event => {
        if (event.detail < 2) return;
        event.preventDefault();
        event.stopPropagation();
    }, {capture: true});
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it is on the clipboard
 */
export async function copyText(text) {
    try {
        await navigator.clipboard.writeText(text);
        return true;
    } catch {
        // That interface exists only in a secure context, which a club's own network is not.
        document.addEventListener("copy", event => {
            event.clipboardData?.setData("text/plain", text);
            event.preventDefault();
        }, {once: true});
        return document.execCommand("copy");
    }
}

const announcements = html("div", {id: "announcements", class: "unseen", role: "log", "aria-live": "polite"});
document.body.append(announcements);

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
    announcements.append(html("p", {}, text));
    if (announcements.childElementCount > 5) announcements.firstElementChild?.remove();
}
