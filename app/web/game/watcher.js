// Keeps a LiveGame up to date: by the server's events where it can, and by asking. A connection that has died on the
// way gives no sign, so it asks every few seconds even while the stream is open.

import {asRequestError, gameUrl} from "../api.js";
import {doubtConnection} from "../transport.js";
import {StreamShare} from "./stream_share.js";

/** @typedef {"connecting" | "live" | "polling" | "lost"} Connection */

const POLL_MS = 2000;
const POLL_WHILE_STREAMING_MS = 3000;
/** Until an answer comes. Each request takes another connection, and so soon one that works. */
const ASK_AGAIN_MS = 1000;
const LOST_AFTER_MS = 2500;

export class Watcher {
    /**
     * @param {import("./live_game.js").LiveGame} live
     * @param {(event: GameEvent) => void} onEvent
     * @param {() => void} onConnection
     */
    constructor(live, onEvent, onConnection) {
        this.live = live;
        this.onEvent = onEvent;
        this.onConnection = onConnection;
        /** @type {Connection} */
        this.connection = "connecting";
        /** @type {number | null} */
        this.lostAt = null;
        /** @type {number | null} when the first of the unanswered requests was sent */
        this.waitingSince = null;
        /** @type {EventSource | null} */
        this.stream = null;
        /** The last event that the stream brought, or that was known when it opened. */
        this.heard = 0;
        this.timer = 0;
        this.isAsleep = false;
        this.share = new StreamShare(() => this.check());

        addEventListener("online", () => this.check());
        addEventListener("pagehide", () => this.sleep());
        addEventListener("pageshow", ({persisted}) => persisted && this.wake());
        document.addEventListener("freeze", () => this.sleep());
        document.addEventListener("resume", () => this.wake());
        document.addEventListener("visibilitychange", () => document.hidden || this.wake());
        this.open();
        if (!live.isSettled) this.checkIn(POLL_MS);
    }

    /** Asks the server now, and mends the stream. */
    async check() {
        const askedAt = performance.now();
        this.waitingSince = this.waitingSince ?? askedAt;
        if (askedAt - this.waitingSince > LOST_AFTER_MS) this.lose();
        if (!this.share.mayStream) this.close();
        this.checkIn(ASK_AGAIN_MS);
        const known = this.live.game.last_event;
        try {
            await this.live.poll();
        } catch (error) {
            asRequestError(error);
            // A later request may have been answered meanwhile.
            if (this.waitingSince !== null && this.waitingSince <= askedAt) this.lose();
            return;
        }
        this.waitingSince = null;
        const isStreaming = this.stream?.readyState === EventSource.OPEN;
        this.report(isStreaming ? "live" : "polling");
        const hasMissedNews = this.live.game.last_event > Math.max(known, this.heard);
        if (!isStreaming || hasMissedNews || this.live.isSettled) this.close();
        this.open();
        if (this.live.isSettled) clearTimeout(this.timer);
        else this.checkIn(isStreaming ? POLL_WHILE_STREAMING_MS : POLL_MS);
    }

    /** @private */
    open() {
        if (this.stream || this.isAsleep || this.live.isSettled || !this.share.mayStream) return;
        const {id, last_event: after} = this.live.game;
        this.heard = after;
        const stream = this.stream = new EventSource(`${gameUrl(id)}/events?after=${after}`);
        stream.onopen = () => this.report("live");
        stream.onmessage = ({data}) => this.hear(JSON.parse(data));
        // EventSource would give up for good after an HTTP error, so `check` does all the retrying.
        stream.onerror = () => {
            this.close();
            // At random, so that a restarted server's watchers do not all come back at once.
            if (this.connection === "live") this.checkIn(Math.random() * ASK_AGAIN_MS / 2);
        };
    }

    /**
     * @private
     * @param {GameEvent} event
     */
    async hear(event) {
        this.heard = event.id;
        this.onEvent(event);
        if (event.id <= this.live.game.last_event) return;
        try {
            await this.live.refresh();
            if (this.live.isSettled) this.close();
        } catch (error) {
            asRequestError(error);
            this.check();
        }
    }

    /**
     * @private
     * @param {Connection} connection
     */
    report(connection) {
        if (connection === this.connection) return;
        this.connection = connection;
        this.lostAt = connection === "lost" ? performance.now() : null;
        this.onConnection();
    }

    /** @private */
    lose() {
        doubtConnection();
        this.close();
        this.report("lost");
    }

    /**
     * @private
     * @param {number} delay
     */
    checkIn(delay) {
        clearTimeout(this.timer);
        if (!this.isAsleep) this.timer = setTimeout(() => this.check(), delay);
    }

    /** @private */
    close() {
        this.stream?.close();
        this.stream = null;
    }

    /** @private */
    sleep() {
        this.isAsleep = true;
        this.waitingSince = null;
        this.close();
        clearTimeout(this.timer);
    }

    /** @private */
    wake() {
        this.isAsleep = false;
        this.share.claim();
        this.check();
    }
}
