import assert from "node:assert/strict";
import {readdirSync, readFileSync} from "node:fs";
import test from "node:test";
import {Game, parseVariants, pgn, Position, Variant} from "fairply";
import {after, emptyHeap, refusal, ROOT} from "./library_support.js";

test("clocks, pauses, undo and redo outlast the native game", () => {
    let now = 5000.4;
    const game = new Game({clock: "1+2", blackClock: "2", white: "Åsa", timer: () => now});
    assert.deepEqual([game.clockState, new Game().clockState], ["waiting", null]);
    game.resume();
    now += 1000;
    assert.equal(game.push("e4").uci, "e2e4");
    emptyHeap();
    now += 3000;
    game.pause();
    assert.equal(refusal(() => game.push("e5")).code, "paused");
    now += 50000;
    game.resume();
    game.push({from: "e7", to: "e5"});
    game.undo();
    emptyHeap();
    game.redo();
    assert.deepEqual([game.timeLeft("white"), game.timeLeft("black"), game.revision], [61000, 117000, 7]);
    game.setClock("black", 10);
    const loaded = Game.fromSnapshot(game.snapshot(), {timer: () => now});
    for (const each of [game, loaded]) each.push("Nf3");
    emptyHeap();
    now += 10;
    assert.equal(loaded.snapshot(), game.snapshot());
    assert.equal(loaded.describeOutcome(), "Åsa wins on time");
    assert.equal(refusal(() => game.push("Nc6")).code, "game_over");
});

test("offers, claims and events", () => {
    const game = new Game({position: after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6")});
    const heard = [];
    const unsubscribe = game.subscribe(({type, color, san}) => heard.push([type, color, san]));
    assert.equal(refusal(() => game.push("Ng8", "black")).code, "wrong_side");
    assert.equal(refusal(() => game.acceptDraw("black")).code, "no_offer");
    assert.equal(game.claimDraw(), false);
    assert.equal(game.drawOffer, "white");
    game.declineDraw("black");
    game.push("Ng1");
    assert.deepEqual(heard.slice(-2), [["offer_declined", "black", null], ["move", "white", "Ng1"]]);
    unsubscribe();
    const count = heard.length;
    assert.equal(game.claimDraw("Ng8"), true);
    assert.deepEqual([game.outcome().termination, heard.length], ["threefold_repetition", count]);
});

test("a listener may answer with a command", () => {
    const game = new Game({variant: "duck"});
    game.subscribe(() => game.turn === "black" && !game.isGameOver() && game.resign("black"));
    assert.equal(game.push("e4,d5").to, "d5");
    assert.equal(game.result(), "1-0");
});

test("each listener hears every event in order, though another answers or throws", () => {
    const game = new Game({position: after("f3 e5")});
    const heard = [];
    game.subscribe(({san}) => san === "g4" && game.push("Qh4"));
    game.subscribe(({type}) => assert.notEqual(type, "move", "Mine"));
    game.subscribe(({type, san}) => heard.push(`${type} ${san}`));
    assert.throws(() => game.push("g4"), {message: "Mine"});
    assert.deepEqual(heard, ["move g4", "move Qh4#", "check Qh4#", "checkmate Qh4#"]);
    game.undo();
    assert.equal(heard.at(-1), "undo Qh4#");
});

test("a snapshot carries its variant", () => {
    const variant = parseVariants("[quick:chess]\ndoubleStep = false\n").get("quick");
    const loaded = Game.fromSnapshot(new Game({variant}).snapshot());
    assert.ok(loaded.variant.equals(variant));
    assert.equal(loaded.position().legalMoves().length, 12);
    assert.equal(Game.fromSnapshot(new Game({variant: "shogi"}).snapshot()).variant, new Variant("shogi"));
    assert.equal(refusal(() => Game.fromSnapshot("fairply-game 1\nrules x")).line, 2);
});

test("the games that release 0.1 stored open whole", () => {
    const stored = [`${ROOT}/abi/0.1/stored`, `${ROOT}/tests/cases/rule_set_1`]
        .flatMap(folder => readdirSync(folder, {withFileTypes: true}).filter(entry => entry.isFile())
            .map(({name}) => readFileSync(`${folder}/${name}`, "utf8")))
        .filter(text => text.startsWith("fairply-game "));
    assert.ok(stored.length > 0);
    for (const text of stored) {
        const game = Game.fromSnapshot(text, {timer: () => 0});
        assert.equal(game.revision, Number(/^commands (\d+)/m.exec(text)[1]));
        assert.equal(game.position().fen(), pgn.Game.fromGame(game).end().position().fen());
    }
});

test("two linked boards", () => {
    let now = 0;
    const position = new Position({variant: "bughouse"});
    const [left, right] = [0, 1].map(() => new Game({position, hasPartner: true, clock: "1", timer: () => now}));
    left.link(right);
    const heard = [];
    right.subscribe(({type}) => heard.push(type));
    for (const move of ["e4", "d5", "exd5"]) {
        emptyHeap();
        left.push(move);
    }
    emptyHeap();
    assert.equal(right.position().inHand("p", "black"), 1);
    assert.equal(refusal(() => left.link(new Game({position, hasPartner: true, clock: "1"}))).kind, "argument");
    now = 60000;
    assert.deepEqual(right.outcome(), {termination: "other_board", winner: "black", result: "0-1"});
    emptyHeap();
    assert.deepEqual([left.outcome().termination, heard], ["timeout", ["receive", "other_board"]]);
    assert.match(right.snapshot(), /end_match black/);
});

test("a board whose partner is kept elsewhere is told of its captures and its end", () => {
    const [game, drawn] = [0, 1].map(() => new Game({variant: "bughouse", hasPartner: true}));
    game.receive("n");
    game.endMatch("black");
    drawn.endMatch(null);
    emptyHeap();
    assert.equal(game.position().inHand("n", "black"), 1);
    assert.deepEqual(game.outcome(), {termination: "other_board", winner: "black", result: "0-1"});
    assert.equal(Game.fromSnapshot(drawn.snapshot()).result(), "1/2-1/2");
    refusal(() => new Game().endMatch("white"));
    assert.throws(() => game.endMatch(), TypeError);
});
