import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import test from "node:test";
import {parseVariants, pgn, Position, Variant} from "fairply";
import {after, cases, emptyHeap, refusal, ROOT} from "./library_support.js";

const movetext = (game, options) => game.export(options).split("\n\n")[1].replaceAll("\n", " ");

async function* inPieces(bytes) {
    for (let at = 0; at < bytes.length; at += 7001) yield bytes.subarray(at, at + 7001);
}

test("files as people save them, and again as exported", () => {
    for (const {id, games: wanted} of cases("pgn")) {
        const games = [...pgn.parseGames(readFileSync(`${ROOT}/tests/cases/pgn/${id}.pgn`), {keepFaulty: true})];
        assert.equal(games.length, wanted.length, id);
        wanted.forEach(({error, line, plies, fen, tags}, i) => {
            assert.equal(games[i].errors[0]?.line, line, id);
            if (error) return;
            for (const game of [games[i], pgn.parseGame(games[i].export())]) {
                assert.equal(game.mainline().length, plies, id);
                if (fen) assert.equal(game.end().position().fen(), fen, id);
                assert.deepEqual({...game.headers, ...tags}, game.headers, id);
            }
            assert.equal(pgn.parseGame(games[i].export()).export(), games[i].export(), id);
        });
    }
});

test("a long text reads alike in any encoding and in any pieces", async () => {
    const comment = i => "1. d4 d5 1-0\n".repeat(i % 50 ? 9 : 900);
    const round = i => `[White "É ${i}"]\n\n1. e4 {${comment(i)}} e5 2. Ke3 *\n1. d4 1-0 2. c4 *\n`;
    const text = Array.from({length: 1500}, (_, i) => round(i)).join("") + "1. a3 * ".repeat(2) + "{".repeat(9);
    let line = 1;
    const wanted = Array.from({length: 1500}, (_, i) => {
        line += round(i).split("\n").length - 1;
        return [[`É ${i}`, `${line - 2}:9`, ""], [undefined, "", ""], [undefined, "", `${line - 1}:11`]];
    }).flat();
    const places = faults => faults.map(({line, column}) => `${line}:${column}`).join();
    const facts = game => [game.headers.White, places(game.errors),
        places(game.warnings.filter(({message}) => message.includes("after a result")))];
    const forms = [Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le"), Buffer.from(text, "latin1")];
    assert.ok(text.length > 2 * (256 << 10));
    for (const bytes of forms) {
        const whole = [...pgn.parseGames(bytes, {keepFaulty: true})].map(facts);
        assert.deepEqual(whole.slice(0, wanted.length), wanted);
        const streamed = [];
        for await (const game of pgn.readGames(inPieces(bytes), {keepFaulty: true})) {
            if (streamed.push(facts(game)) % 1000 === 0) emptyHeap();
        }
        assert.deepEqual(streamed, whole);
    }
});

test("columns hold along one very long line", () => {
    const game = `1. e4 {${"x".repeat(1000)}} e5 * `;
    const {line, column} = refusal(() => [...pgn.parseGames(game.repeat(900) + "1. e5 *")]);
    assert.deepEqual([line, column], [1, game.length * 900 + 4]);
});

test("a game that is longer than a batch, and deep", () => {
    const game = pgn.parseGame("Nf3 Nf6 Ng1 Ng8 ".repeat(20000) + "e4 " + "( d4 ".repeat(5000) + ")".repeat(5000));
    assert.deepEqual([game.mainline().length, game.end().parent.variations.length], [80001, 5001]);
    assert.equal(pgn.parseGame(game.export()).end().position().pieceAt("e4").symbol, "P");
});

test("warnings, and texts with no game", async () => {
    const heard = [];
    const onWarning = ({message}) => heard.push(message);
    assert.equal(pgn.parseGame(Buffer.from("{é} 1. e4+ *", "latin1"), {onWarning}).warnings.length, 2);
    assert.deepEqual([...pgn.parseGames("Dear Sir", {onWarning})], []);
    assert.match(heard.join("\n"), /Windows-1252.*\n.*gives no check\n.*holds no game/);
    assert.equal(refusal(() => pgn.parseGame("")).kind, "syntax");
    assert.equal(refusal(() => pgn.parseGame("1. g1-f3 *", {strict: true})).line, 1);
    const {value} = await pgn.readGames(new Response("1. Sf3 *").body, {pieceLetters: "K D T L S"}).next();
    assert.equal(value.next().san, "Nf3");
});

test("filters", () => {
    const text = "[White \"Tal\"]\n1. e4 c5 1-0\n\n[White \"Keres\"]\n1. d4 0-1\n\n[Black \"Tal\"]\n1. c4 e5 0-1\n";
    const found = where => [...pgn.parseGames(text, {where})].map(game => game.next().san);
    assert.deepEqual(found({player: "tal"}), ["e4", "c4"]);
    assert.deepEqual(found({white: ["Tal", "Keres"], result: "0-1"}), ["d4"]);
    assert.deepEqual(found({position: after("c4")}), ["c4"]);
    assert.deepEqual(found({eitherPattern: "*/*/*/*/2P5/*/*/*"}), ["e4", "c4"]);
    assert.deepEqual(found({player: "Ta", names: "whole"}), []);
    assert.equal(refusal(() => found({eco: "Z99"})).kind, "syntax");
    refusal(() => found({colour: "red"}));
    assert.throws(() => found({result: "win"}), /need a player/);
});

test("a game with an ambiguous tag fails a filter, with a warning", () => {
    const warnings = [];
    const given = {where: {date: "2024.03"}, onWarning: ({message}) => warnings.push(message)};
    const games = pgn.parseGames("[Date \"03/05/2024\"]\n\n1. e4 *\n\n[Date \"2024.03.05\"]\n\n1. d4 *", given);
    assert.deepEqual([...games].map(game => game.next().san), ["d4"]);
    assert.match(warnings.join(), /ambiguous/);
});

test("a FEN tag's castling rights may imply Chess960", () => {
    const game = pgn.parseGame("[FEN \"1r2k3/8/8/8/8/8/8/1R2K3 w Qq - 0 1\"]\n\n1. O-O-O *");
    assert.equal(game.variant.name, "chess960");
});

test("editing a tree", () => {
    const game = new pgn.Game(after("e4 e5"));
    const e4 = game.next();
    const sicilian = e4.addVariation("c5");
    assert.equal(e4.addVariation({from: "c7", to: "c5"}), sicilian);
    assert.equal(refusal(() => sicilian.addVariation("Ke3")).code, "bad_pattern");
    emptyHeap();
    sicilian.addVariation("--").addVariation("d6").nags.push(6);
    sicilian.startingComment = "Sharper:";
    sicilian.setClock(61500);
    sicilian.setCommand("cal", "Gd2d4");
    assert.deepEqual([sicilian.clock(), sicilian.command("cal"), sicilian.command("eval")], [61500, "Gd2d4", null]);
    assert.equal(movetext(game), "1. e4 e5 ({ Sharper: } 1... c5 { [%clk 0:01:01.5] [%cal Gd2d4] } 2. -- d6 $6) *");
    sicilian.promote();
    e4.variations[1].remove();
    assert.equal(movetext(game, {comments: false, notation: "long"}), "1. e2-e4 c7-c5 2. -- d7-d6 $6 *");
    assert.equal(game.end().position().turn, "white");
    assert.equal(refusal(() => new pgn.Game(after("e4 f5 Qh5")).end().addVariation("--")).code, "still_in_check");
    assert.equal(pgn.Game.fromPosition(after("f3 e5 g4 Qh4")).headers.Result, "0-1");
});

test("users' text stays text", () => {
    const game = pgn.parseGame("[__proto__ \"a\"]\n1. e4 *");
    assert.deepEqual(Object.keys(game.headers), ["__proto__"]);
    game.headers.White = "a\"]\n[Black \"b";
    game.comment = "} 1. d4 {";
    const again = pgn.parseGame(game.export());
    assert.deepEqual([again.headers.White, again.headers.Black, again.next().san], ["a\"] [Black \"b", "?", "e4"]);
    game.headers.White = "a\0b";
    assert.equal(refusal(() => game.export()).kind, "argument");
    game.headers = {FEN: "4k3/8/8/8/8/8/8/4K3 w - - 0 1"};
    assert.throws(() => game.export(), /FEN tag/);
});

test("variants, turns and KIF", () => {
    const variants = parseVariants("[quick:chess]\ndoubleStep = false\n");
    const text = new pgn.Game(after("e3", {variant: variants.get("quick")})) + "[Variant \"Duck\"]\n1. e4,d5 *";
    assert.equal(refusal(() => pgn.parseGame(text)).kind, "variant");
    const [quick, duck] = pgn.parseGames(text, {variants});
    assert.equal(quick.variant, variants.get("quick"));
    assert.equal(duck.variant, new Variant("duck"));
    duck.end().addVariation("e5,d4");
    assert.deepEqual([duck.mainline().length, movetext(duck)], [4, "1. e4,d5 e5,d4 *"]);
    const kif = pgn.parseGame("1. 7g7f *", {variant: "shogi"}).export({notation: "kif"});
    assert.deepEqual(pgn.parseGame(kif).mainlineMoves(), [new Position({variant: "shogi"}).parseMove("7g7f")]);
});
