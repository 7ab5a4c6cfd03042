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
     * @param {number} [line] of the text that it is about
     */
    constructor(status, message, squares = [], line) {
        super(message);
        this.status = status;
        this.squares = squares;
        this.line = line;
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

/** @returns {never} */
function throwUnreachable() {
    throw new RequestError(0, "The server cannot be reached.");
}

/**
 * @param {number} status
 * @param {any} body
 */
function refusalOf(status, body) {
    const {message = `The server answered with status ${status}.`, squares, line} = body?.error ?? {};
    return new RequestError(status, message, squares, line);
}

/**
 * Gives a response only if it is a success.
 * @param {string} url
 * @param {{post?: object, token?: string, patience?: number, signal?: AbortSignal}} options a signal replaces patience
 */
async function send(url, {post, token, patience = PATIENT_MS, signal} = {}) {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), patience);
    const response = await fetchAnyWay(url, {
        method: post ? "POST" : "GET",
        headers: {...post && {"Content-Type": "application/json"}, ...token && {Authorization: `Bearer ${token}`}},
        body: JSON.stringify(post),
        cache: "no-store",
        signal: signal ?? abort.signal,
    }).catch(throwUnreachable);
    if (!response.ok) throw refusalOf(response.status, await response.json().catch(() => null));
    return response;
}

/** @type {(...given: Parameters<typeof send>) => Promise<any>} */
const request = async (url, options) => (await send(url, options)).json().catch(throwUnreachable);

/**
 * Reads an answer that comes as lines of JSON.
 * @param {string} route
 * @param {object} post
 * @param {AbortSignal} signal which also ends the server's work
 * @param {(result: any) => void} onResult
 */
export async function readResults(route, post, signal, onResult) {
    const {body} = await send(`api/${route}`, {post, signal});
    const reader = body?.getReader() ?? throwUnreachable();
    const decoder = new TextDecoder();
    for (let rest = ""; ;) {
        const {value} = await reader.read().catch(throwUnreachable);
        if (value === undefined) return;
        const lines = (rest + decoder.decode(value, {stream: true})).split("\n");
        rest = lines.pop() ?? "";
        for (const result of lines.map(line => JSON.parse(line))) {
            if (result.error) throw refusalOf(503, result);
            if (!signal.aborted) onResult(result);
        }
    }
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

/** @type {(line: object) => Promise<LinePosition>} */
export const getLinePosition = line => request("api/position", {post: line});

/** @type {(post: object) => Promise<ReadPgn>} */
export const readPgn = post => request("api/pgn/read", {post});

/** @type {(post: object) => Promise<{pgn: string}>} */
export const writePgn = post => request("api/pgn/write", {post});

/** @type {(definition: string) => Promise<CheckedDefinition>} */
export const checkDefinition = definition => request("api/workshop", {post: {definition}});

/** @type {(game: object) => Promise<CreatedGame>} */
export const createGame = game => request("api/games", {post: game});

/** @type {(id: string, token?: string) => Promise<Game>} */
export const getGame = (id, token) => request(gameUrl(id), {token, patience: QUICK_MS});

/** @type {(id: string) => Promise<string>} */
export const getGamePgn = async id => (await send(`${gameUrl(id)}/pgn`)).text().catch(throwUnreachable);

/** @type {(id: string) => Promise<Variant>} */
export const getGameVariant = id => request(`${gameUrl(id)}/variant`);

/** @type {(id: string, token?: string) => Promise<GamePosition>} */
export const getPosition = (id, token) => request(`${gameUrl(id)}/position`, {token, patience: QUICK_MS});

/** @type {(id: string, ply: number) => Promise<GamePosition>} */
export const getEarlierPosition = (id, ply) => request(`${gameUrl(id)}/position?ply=${ply}`, {patience: QUICK_MS});

/** @type {(id: string, route: string, token: string, body: object) => Promise<any>} */
export const sendCommand = (id, route, token, body) =>
    request(`${gameUrl(id)}/${route}`, {post: body, token, patience: route === "hint" ? PATIENT_MS : QUICK_MS});

/** @param {Fault} fault */
export const isError = ({severity}) => severity === "error";
