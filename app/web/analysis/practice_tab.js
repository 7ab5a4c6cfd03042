// Practice: the positions before the review's mistakes, in each of which a good move is to be found.

import {button, html, icon, setText} from "../dom.js";
import {hintAt} from "../hints.js";
import {SIDES, counted} from "../words.js";
import {Enquiry} from "./enquiry.js";
import {gradeOf, nameOf, numbered, signOf} from "./notation.js";
import {lineAfter, looseLine} from "./tree.js";

/**
 * @typedef {import("./tree.js").TreeNode} TreeNode
 *
 * @typedef {object} Exercise
 * @property {TreeNode} mistake
 * @property {Line} best
 * @property {TreeNode} start a loose copy of the node before the mistake, which the answers follow
 * @property {number} hints how many were given
 * @property {boolean} hadHelp from a hint or a wrong answer
 * @property {{tone: "right" | "wrong" | "", title: string, text: string} | null} feedback on the line after `start`
 */

const REPLY_MS = 700;

export class PracticeTab {
    /**
     * @param {import("./review.js").Review} review
     * @param {import("../board/board.js").Board} board
     * @param {Side | null} ownSide
     * @param {(side: Side) => void} turnTo
     */
    constructor(review, board, ownSide, turnTo) {
        const study = this.study = review.study;
        this.review = review;
        this.board = board;
        this.turnTo = turnTo;
        this.enquiry = new Enquiry(() => study.onChange());
        /** @type {Exercise | null} */
        this.exercise = null;
        /** @type {Map<TreeNode, "first try" | "helped" | "unsolved">} */
        this.outcomes = new Map();
        this.timer = 0;
        this.side = html("select", {id: "practised-side", "aria-label": "Whose mistakes"},
            html("option", {value: ""}, "Both sides"),
            ...SIDES.map(side => html("option", {value: side}, `${study.variant.sides[side]}'s moves`)));
        this.side.value = ownSide ?? "";
        this.slips = html("input", {id: "inaccuracies", type: "checkbox"});
        this.side.onchange = this.slips.onchange = () => this.restart();
        this.count = html("p", {id: "exercise-count", class: "quiet"});
        this.title = html("h2");
        this.text = html("p");
        this.card = html("div", {id: "exercise", role: "status"}, this.count, this.title, this.text);
        this.buttons = {
            hint: button({id: "hint"}, () => this.giveHint(), icon("hint"), "Hint"),
            solution: button({id: "solution"}, () => this.giveUp(), "Solution"),
            retry: button({id: "retry", class: "primary"}, () => study.visit(study.first), "Try again"),
            next: button({id: "next-exercise"}, () => this.goOn()),
            again: button({id: "practise-again"}, () => this.restart(), "Start again"),
        };
        this.element = html("div", {}, this.card, this.enquiry.failure,
            html("div", {class: "buttons"}, ...Object.values(this.buttons)),
            html("div", {class: "pair"}, this.side, html("label", {class: "tick"}, this.slips, "Inaccuracies too")));
    }

    /** @returns {Partial<import("../board/board.js").Scene>} */
    get scene() {
        return this.isAsking ? {hint: this.hint?.hint} : {mayMove: false};
    }

    /** @param {TreeNode} answer */
    onTurn(answer) {
        const {exercise, study} = this;
        if (!exercise) return;
        exercise.start.children = [answer];
        exercise.feedback = {tone: "", title: `${nameOf(answer)}…`, text: "Checking."};
        study.visit(answer);
        if (answer.uci === exercise.best.turns[0].uci)
            return this.judge(exercise, answer, {judgement: "best", sentence: null, line: exercise.best});
        this.enquiry.ask(answer, "practice", {...study.lineTo(exercise.mistake), answer: answer.uci},
            judgement => this.judge(exercise, answer, judgement));
    }

    leave() {
        const {study, study: {first, tree}} = this;
        this.dropExercise();
        study.first = tree.root;
        if (first !== tree.root) study.visit(tree.keep(first));
    }

    /** Passes to the next mistake. */
    goOn() {
        const {exercise} = this;
        if (exercise) this.record(exercise, "unsolved");
        this.dropExercise();
        this.study.onChange();
    }

    show() {
        const {review, buttons, study, mistakes} = this;
        review.start();
        const due = mistakes.find(node => !this.outcomes.has(node));
        if (!this.exercise && due) return this.ask(due);
        const {exercise, isAsking} = this;
        if (exercise?.feedback && study.wanted === exercise.start) {
            exercise.feedback = null;
            exercise.start.children = [];
            this.enquiry.stop();
        }
        const {tone, title, text} = exercise ? exercise.feedback ?? this.question(exercise) : this.summary();
        const total = `${mistakes.length}${review.enquiry.running ? " so far" : ""}`;
        setText(this.count, exercise ? `Mistake ${mistakes.indexOf(exercise.mistake) + 1} of ${total}` : "");
        setText(this.title, title);
        setText(this.text, text);
        this.card.className = tone;
        const focused = Object.values(buttons).find(each => each === document.activeElement);
        const isDone = Boolean(exercise && this.outcomes.has(exercise.mistake));
        buttons.hint.hidden = !isAsking;
        buttons.solution.hidden = !exercise || (isDone && !isAsking);
        buttons.retry.hidden = tone !== "wrong";
        buttons.next.hidden = !exercise;
        buttons.next.className = isDone && tone !== "wrong" ? "primary" : "";
        setText(buttons.next, isDone ? "Next" : "Skip");
        buttons.again.hidden = Boolean(exercise) || !this.outcomes.size;
        if (focused?.hidden) Object.values(buttons).find(({hidden}) => !hidden)?.focus({preventScroll: true});
    }

    /** @private */
    get mistakes() {
        const grades = ["mistake", "blunder", ...this.slips.checked ? ["inaccuracy"] : []];
        return this.study.tree.mainLine
            .filter(node => grades.includes(gradeOf(node)) && ["", node.verdict?.side].includes(this.side.value));
    }

    /** @private */
    get isAsking() {
        return this.study.node === this.exercise?.start;
    }

    /** @private */
    get hint() {
        const {exercise} = this;
        if (!exercise?.hints || !exercise.start.position) return null;
        const {idea = "", purpose, turns: [turn]} = exercise.best;
        const hint = {idea, purpose, turn, move: turn.move};
        return hintAt(exercise.hints, hint, exercise.start.position, this.board.pieces);
    }

    /**
     * @private
     * @param {TreeNode} mistake
     */
    ask(mistake) {
        const {parent, verdict} = mistake;
        if (!parent || !verdict) return;
        const start = this.study.first = {...parent, children: []};
        this.exercise = {mistake, best: verdict.best_line, start, hints: 0, hadHelp: false, feedback: null};
        this.study.visit(start);
        this.turnTo(verdict.side);
    }

    /**
     * @private
     * @param {Exercise} exercise
     */
    question({mistake}) {
        const {tree, variant: {sides}} = this.study;
        const played = `The game went ${numbered(tree, mistake)}${signOf(mistake)}`;
        const title = `Find a better move for ${sides[tree.moverAt(mistake.ply)]}`;
        return {tone: "", title, text: this.hint?.text ?? played};
    }

    /** @private */
    summary() {
        const {review: {enquiry}, outcomes} = this;
        const count = (/** @type {string} */ kind) => [...outcomes.values()].filter(each => each === kind).length;
        if (enquiry.running) return {tone: "", title: "Looking for mistakes…", text: ""};
        if (!enquiry.failure.hidden) return {tone: "", title: "The review is unfinished", text: ""};
        if (!outcomes.size) {
            const text = enquiry.subject ? "The review found no mistake of this kind." : "Open a game first.";
            return {tone: "", title: "Nothing to practise", text};
        }
        return {
            tone: "right",
            title: `You solved ${outcomes.size - count("unsolved")} of ${counted(outcomes.size, "position")}`,
            text: `${count("first try")} at the first try, ${count("helped")} after a hint or a wrong move.`,
        };
    }

    /**
     * @private
     * @param {Exercise} exercise
     * @param {TreeNode} answer
     * @param {Judgement} judgement
     */
    judge(exercise, answer, {judgement: kind, sentence, line}) {
        const name = nameOf(answer);
        answer.children = looseLine(answer, line.turns.slice(1)).slice(0, 1);
        if (kind === "wrong") {
            const title = answer.uci === exercise.mistake.uci
                ? `${name} was the game's move` : `There is better than ${name}`;
            exercise.feedback = {tone: "wrong", title, text: sentence ?? ""};
            exercise.hadHelp = true;
            this.playThrough(answer);
        } else {
            const rank = kind === "best" ? "the engine's choice too" : `as good as ${nameOf(exercise.best.turns[0])}`;
            const purpose = line.purpose ? ` It ${line.purpose}.` : "";
            exercise.feedback = {tone: "right", title: "Right", text: `${name} is ${rank}.${purpose}`};
            this.record(exercise, exercise.hadHelp ? "helped" : "first try");
        }
        this.study.onChange();
    }

    /**
     * Plays the refutation on the board, unless the player steps in.
     * @private
     * @param {TreeNode} from
     */
    playThrough(from) {
        const [next] = lineAfter(from);
        clearTimeout(this.timer);
        if (!next) return;
        this.timer = setTimeout(() => {
            if (this.study.wanted !== from) return;
            this.study.visit(next);
            this.playThrough(next);
        }, REPLY_MS);
    }

    /** @private */
    giveHint() {
        if (!this.exercise) return;
        this.exercise.hints++;
        this.exercise.hadHelp = true;
        this.study.onChange();
    }

    /** @private */
    giveUp() {
        const {exercise} = this;
        if (!exercise) return;
        const [first] = looseLine(exercise.start, exercise.best.turns);
        this.enquiry.stop();
        this.record(exercise, "unsolved");
        exercise.start.children = [first];
        exercise.feedback = {tone: "", title: `The solution is ${nameOf(first)}`,
            text: `${exercise.best.purpose ? `It ${exercise.best.purpose}. ` : ""}Step forward to see the line.`};
        this.study.visit(first);
    }

    /**
     * Only the first outcome counts.
     * @private
     * @param {Exercise} exercise
     * @param {"first try" | "helped" | "unsolved"} outcome
     */
    record({mistake}, outcome) {
        if (!this.outcomes.has(mistake)) this.outcomes.set(mistake, outcome);
    }

    /** @private */
    restart() {
        this.outcomes.clear();
        this.dropExercise();
        this.study.onChange();
    }

    /** @private */
    dropExercise() {
        clearTimeout(this.timer);
        this.enquiry.stop();
        this.exercise = null;
    }
}
