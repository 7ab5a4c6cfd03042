// What a newcomer gets wrong, and what they then hear.
import assert from "node:assert/strict";
import test from "node:test";
import {coach, Game, pgn, Position, searchInWorker} from "fairply";

test("a value of the wrong type is named at once", () => {
    const position = new Position();
    const record = new pgn.Game();
    record.headers.WhiteElo = 1500;
    for (const [action, message] of [
        [() => new Position(["e4"]), /^The options must be a plain object/],
        [() => position.svg({arrows: "e2e4"}), /^arrows must be an array/],
        [() => position.variationSan(), /^The moves must be an array/],
        [() => pgn.parseGame("1. e4 *", {onWarning: true}), /^onWarning must be a function/],
        [() => record.export(), /^The tag WhiteElo must be a string/],
        [() => new Game({timer: 0}), /^timer must be a function/],
        [() => searchInWorker(position, null), /^The options must be/],
        [() => searchInWorker(position, {onProgress: 1}), /^onProgress must be a function/],
        [() => searchInWorker(position, {signal: new AbortController()}), /^signal must be an AbortSignal/],
        [() => coach.grade(position), /^The moves must be an array/],
        [() => coach.winningChances(100), /^A score must be/],
        [() => coach.review(position, "e4", {moves: ["d4"]}), /^An option must be/],
    ]) assert.throws(action, {name: "TypeError", message});
});

test("readGames says that it wants a stream", async () => {
    for (const wrong of [undefined, "1. e4 *", Buffer.from("1. e4 *"), new Response("1. e4 *")]) {
        await assert.rejects(pgn.readGames(wrong).next(), {name: "TypeError", message: /takes a stream/});
    }
});

test("a refusal keeps its message in JSON", () => {
    const {message, code, squares} = JSON.parse(JSON.stringify(new Position().whyIllegal("a1a3")));
    assert.deepEqual([message, code, squares], ["The rook on a1 is blocked by the pawn on a2", "blocked", ["a2"]]);
});

test("2 GiB in one call are refused before they are copied", () => {
    assert.throws(() => new Position().search({depth: 1, weights: new Uint8Array(2 ** 31)}), {kind: "limit"});
});
