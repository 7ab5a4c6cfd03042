// The coach's review of the main line. Each verdict goes to its node as it comes.

import {Enquiry, checkFairPlay} from "./enquiry.js";

export class Review {
    /** @param {import("./study.js").Study} study */
    constructor(study) {
        this.study = study;
        this.enquiry = new Enquiry(() => study.onChange());
        /** @type {Record<Side, ReportCard | null>} */
        this.sides = {white: null, black: null};
        /** How many turns have been judged. */
        this.done = 0;
    }

    /** Forgets a review of another main line. */
    dropIfStale() {
        const {enquiry, study: {tree}} = this;
        if (!enquiry.subject || enquiry.subject === tree.mainLine.pop()) return;
        enquiry.stop();
        this.sides = {white: null, black: null};
        this.done = 0;
    }

    /** Does nothing if this main line has been asked about. */
    start() {
        const {enquiry, study} = this;
        const line = study.tree.mainLine;
        const last = line[line.length - 1];
        if (!last || enquiry.subject) return;
        enquiry.ask(last, "review", study.lineTo(last), (/** @type {ReviewResult} */ {ply, verdict, sides}) => {
            line[ply - 1].verdict = verdict;
            this.sides = sides;
            this.done = ply;
        }, async () => checkFairPlay(await study.positionOf(last)));
    }
}
