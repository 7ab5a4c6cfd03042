import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import test from "node:test";
import {Book, coach, Openings, parseVariants, Position, searchInWorker} from "fairply";
import * as light from "fairply/light";
import {after, emptyHeap, refusal, ROOT} from "./library_support.js";

const withoutTime = result => ({...result, time: 0});

test("a worker finds what the plain call does", async () => {
    const quick = parseVariants("[quick:chess]\ndoubleStep = false\n").get("quick");
    const positions = [after("e4 e5"), after("e3", {variant: quick}), new Position({variant: "duck"})];
    const limits = {nodes: 5000, lines: 2};
    const found = await Promise.all(positions.map(position => searchInWorker(position, limits)));
    assert.deepEqual(found.map(withoutTime), positions.map(position => withoutTime(position.search(limits))));
    assert.deepEqual(found.map(({turn, lines}) => [turn.length, lines.length]), [[1, 2], [1, 2], [2, 2]]);
    assert.deepEqual((await searchInWorker(after("f3 e5 g4 Qh4"))).move, null);
});

test("the light entry has no weights, but takes a file's", async () => {
    const weights = readFileSync(`${ROOT}/weights/atomic.weights`);
    const [whole, bare] = [Position, light.Position].map(Kind => new Kind({variant: "atomic"}));
    assert.equal(bare.evaluate().network, undefined);
    assert.deepEqual(bare.evaluate({weights}), whole.evaluate());
    const found = await light.searchInWorker(bare, {nodes: 2000, weights});
    assert.equal(JSON.stringify(found.lines), JSON.stringify(whole.search({nodes: 2000}).lines));
    assert.equal(found.lines[0].wdl.reduce((sum, each) => sum + each), 1000);
    assert.match(refusal(() => new Position().search({weights})).message, /for "atomic", not for "standard"/);
    assert.match(refusal(() => whole.evaluate({weights: weights.subarray(0, 999)})).message, /cut short/);
});

test("limits", () => {
    const position = new Position();
    assert.equal(position.search({depth: 3, moves: ["a3"]}).move.uci, "a2a3");
    assert.ok(position.search({time: 30}).lines[0].depth > 0);
    assert.ok(position.search({clock: 500, increment: 10}).move);
    assert.ok(new Set([1, 2, 3, 4, 5, 6].map(seed => position.search({level: 1, seed}).move)).size > 1);
    assert.equal(refusal(() => position.search({moves: ["e5"]})).kind, "illegal");
    for (const limits of [{depth: 0}, {time: Infinity}, {level: 11}, {elo: 5}, {moves: []}]) {
        assert.throws(() => position.search(limits), RangeError);
    }
});

test("progress, stopping and aborting", async () => {
    const position = new Position();
    const depths = [];
    const search = searchInWorker(position, {
        time: Infinity,
        onProgress: ({lines}) => depths.push(lines[0].depth) === 3 && search.stop(),
    });
    position.push("e4");
    const {lines, move} = await search;
    assert.deepEqual([depths, lines[0].depth, new Position().isLegal(move)], [[1, 2, 3], 3, true]);

    const early = searchInWorker(position, {time: Infinity});
    early.stop();
    assert.ok(position.isLegal((await early).move));

    const controller = new AbortController();
    const {signal} = controller;
    const aborted = searchInWorker(position, {time: Infinity, signal, onProgress: () => controller.abort()});
    await assert.rejects(aborted, {name: "AbortError"});
    await assert.rejects(searchInWorker(position, {signal}), {name: "AbortError"});
    await assert.rejects(searchInWorker(position, {time: Infinity, onProgress: () => assert.fail("mine")}), /mine/);
});

test("a program ends after its searches, with import or with require", () => {
    const work = "const go = depth => f.searchInWorker(new f.Position(), {depth});"
        + "go(2).then(() => go(3)).then(({lines}) => process.stdout.write(String(lines[0].depth)))";
    const programs = {module: "import * as f from 'fairply';", commonjs: "const f = require('fairply');"};
    for (const [type, program] of Object.entries(programs)) {
        const words = [`--input-type=${type}`, "-e", program + work];
        assert.equal(String(execFileSync(process.execPath, words, {timeout: 60000})), "3");
    }
});

test("the coach takes lines from any engine", () => {
    const position = new Position("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1");
    const best = {moves: ["Nc7+", "e8d7", "Nxa8", "Kc6", "h4", "Kb7"], centipawns: 400};
    const played = {moves: ["h3", "Kd7"], centipawns: -200};
    const {kind, motif, text} = coach.explainLine(position, best);
    assert.deepEqual([kind, motif], ["achieves", "fork"]);
    assert.match(text, /^forks the king and the rook on a8/);
    const missed = coach.explainMistake(position, played, best);
    assert.deepEqual([missed.kind, missed.moves.map(String)], ["misses", ["d5c7", "e8d7", "c7a8"]]);
    const allowed = coach.explainMistake(after("f3 e5"), {moves: ["g4", "Qh4#"], mate: -1},
        {moves: ["e4"], centipawns: 0});
    assert.deepEqual([allowed.kind, allowed.moves.map(String)], ["allows", ["d8h4"]]);
    assert.deepEqual([coach.grade(position, played, best), coach.grade(position, best, best)], ["blunder", "sound"]);
    assert.equal(coach.explainLine(position, played), null);
    assert.deepEqual([coach.winningChances({centipawns: 0}), Math.round(coach.winningChances({mate: -2}))], [50, 0]);
    assert.equal(refusal(() => coach.explainLine(position, {moves: ["h3", "h4"], centipawns: 0})).kind, "illegal");
    assert.deepEqual(position.moveStack, []);

    assert.match(coach.hint(position, best), /^Look for a fork/);
    const review = coach.review(after("f3 e5"), "g4", {nodes: 2000});
    assert.deepEqual([review.grade, review.played.mate, review.refutation.map(String)], ["blunder", -1, ["d8h4"]]);
    assert.deepEqual(review.explanation.moves, review.refutation);
    assert.ok(review.loss > 30 && review.best.moves.length > 1);

    const duck = new Position({variant: "duck"});
    assert.equal(coach.grade(duck, {moves: ["e4,a3"], centipawns: -900}, {moves: ["e4,e6"], centipawns: 0}), "blunder");
});

test("books and the names of openings", () => {
    const bytes = Buffer.alloc(32);
    [[12 << 6 | 28, 1], [11 << 6 | 27, 3]].forEach(([move, weight], i) => {
        bytes.writeBigUInt64BE(new Position().polyglotKey(), 16 * i);
        bytes.writeUInt32BE(move << 16 | weight, 16 * i + 8);
    });
    const book = new Book(bytes);
    const openings = new Openings("eco,name,pgn\nB00,King's Pawn,1. e4\n",
        "[ECO \"B20\"]\n[Opening \"Sicilian\"]\n1. e4 c5 *");
    emptyHeap();
    assert.deepEqual(book.moves(new Position()).map(({move, weight}) => `${move} ${weight}`), ["d2d4 3", "e2e4 1"]);
    assert.deepEqual([0.74, 0.76].map(random => book.choose(new Position(), () => random).uci), ["d2d4", "e2e4"]);
    assert.equal(book.choose(after("a3")), null);
    assert.equal(refusal(() => new Book(bytes.subarray(1))).kind, "syntax");
    assert.deepEqual(["e4 e5", "e4 c5", "d4"].map(moves => openings.find(after(moves))?.eco),
        ["B00", "B20", undefined]);
});
