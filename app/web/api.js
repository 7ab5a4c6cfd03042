// Requests to the server. Every URL is relative, so the page works under a proxy's path prefix.

import {fetchAnyWay} from "./transport.js";

/** A game's small requests give up soon, since a connection that has died on the way gives no sign. */
const QUICK_MS = 5000;
const PATIENT_MS = 20000;

export class RequestError extends Error {
    /**
     * @param {number} status 0 if no answer came
     * @param {string} message
     * @param {string[]} squares those that a refusal is about
     */
    constructor(status, message, squares = []) {
        super(message);
        this.status = status;
        this.squares = squares;
        /** Whether the command may have been stored all the same. */
        this.isInconclusive = status === 0 || status >= 500;
    }
}

/**
 * For a catch clause: anything else is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function asRequestError(error) {
    if (error instanceof RequestError) return error;
    throw error;
}

/**
 * @param {string} url
 * @param {{post?: object, token?: string, patience?: number}} options
 * @returns {Promise<any>}
 */
async function request(url, {post, token, patience = PATIENT_MS} = {}) {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), patience);
    const response = await fetchAnyWay(url, {
        method: post ? "POST" : "GET",
        headers: {...post && {"Content-Type": "application/json"}, ...token && {Authorization: `Bearer ${token}`}},
        body: JSON.stringify(post),
        cache: "no-store",
        signal: abort.signal,
    }).catch(() => null);
    const body = await response?.json().catch(() => null);
    if (response?.ok && body) return body;
    if (!response || response.ok) throw new RequestError(0, "The server cannot be reached.");
    const message = body?.error?.message ?? `The server answered with status ${response.status}.`;
    throw new RequestError(response.status, message, body?.error?.squares);
}

/** @param {string} id */
export const gameUrl = id => `api/games/${encodeURIComponent(id)}`;

/** @returns {Promise<Server>} */
export const getServer = () => request("api/server");

/** @returns {Promise<VariantSummary[]>} */
export const listVariants = async () => (await request("api/variants")).variants;

/** @type {(name: string) => Promise<Variant>} */
export const getVariant = name => request(`api/variants/${encodeURIComponent(name)}`);

/** @param {string} name */
export const pictureUrl = name => `api/pictures/${encodeURIComponent(name)}`;

/** @type {(variant: string, fen: string) => Promise<CheckedPosition>} */
export const checkPosition = (variant, fen) => request("api/position", {post: {variant, fen}});

/** @type {(definition: string) => Promise<CheckedDefinition>} */
export const checkDefinition = definition => request("api/workshop", {post: {definition}});

/** @type {(game: object) => Promise<CreatedGame>} */
export const createGame = game => request("api/games", {post: game});

/** @type {(id: string, token?: string) => Promise<Game>} */
export const getGame = (id, token) => request(gameUrl(id), {token, patience: QUICK_MS});

/** @type {(id: string) => Promise<Variant>} */
export const getGameVariant = id => request(`${gameUrl(id)}/variant`);

/** @type {(id: string, token?: string) => Promise<GamePosition>} */
export const getPosition = (id, token) => request(`${gameUrl(id)}/position`, {token, patience: QUICK_MS});

/** @type {(id: string, ply: number) => Promise<GamePosition>} */
export const getEarlierPosition = (id, ply) => request(`${gameUrl(id)}/position?ply=${ply}`, {patience: QUICK_MS});

/** @type {(id: string, route: string, token: string, body: object) => Promise<any>} */
export const sendCommand = (id, route, token, body) =>
    request(`${gameUrl(id)}/${route}`, {post: body, token, patience: route === "hint" ? PATIENT_MS : QUICK_MS});
