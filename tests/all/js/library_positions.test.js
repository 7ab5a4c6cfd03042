import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import test from "node:test";
import {listVariants, parseVariants, Position, Variant, variantNames} from "fairply";
import {after, cases, refusal, ROOT, seeded} from "./library_support.js";

test("the node counts of every variant", () => {
    const counts = [...cases("perft"), ...cases("variants"), ...cases("custom")];
    assert.ok(counts.length > 500);
    for (const {id, file, variant, fen, depth, nodes} of counts) {
        const own = file && parseVariants(readFileSync(`${ROOT}/tests/cases/custom/${file}`)).get(variant);
        assert.equal(new Position(fen, {variant: own ?? variant}).perft(depth), nodes, id);
    }
});

test("FEN and moves as people type them", () => {
    for (const {id, input, variant, fen, error} of cases("fen")) {
        if (error) refusal(() => new Position(input, {variant}));
        else assert.equal(new Position(input, {variant}).fen(), fen, id);
    }
    for (const {id, variant, fen, input, uci, san, error} of cases("moves")) {
        const position = new Position({fen, variant});
        if (error) assert.equal(position.whyIllegal(input).kind, error, id);
        else assert.deepEqual([position.parseMove(input).uci, position.san(input)], [uci, san], id);
    }
});

test("a refusal has its reason and squares, and changes nothing", () => {
    for (const {id, fen, input, reason, squares} of cases("reasons")) {
        const position = new Position(fen);
        const error = refusal(() => position.push(input));
        assert.deepEqual([error.code, error.reason, position.moveStack], [reason, reason, []], id);
        if (squares) assert.deepEqual(error.squares.sort(), squares.sort(), id);
    }
    assert.equal(refusal(() => new Position("8/8/8/8/8/8/8/8 w")).code, "king_count");
    assert.equal(new Position("8/8/8/8/8/8/8/R7 w", {lenient: true}).copy().legalMoves().length, 14);
    assert.equal(refusal(() => new Position().pieceAt("i9")).code, "off_board");
    assert.throws(() => new Position({varient: "atomic"}), /must be one of "fen", "variant", "lenient", not "varient"/);
    assert.throws(() => new Position(undefined, "atomic"), TypeError);
});

test("endings", () => {
    for (const {id, variant, fen, moves, termination, checkers} of [...cases("status"), ...cases("dead")]) {
        const position = new Position({fen, variant});
        for (const move of moves) position.push(move);
        assert.equal(position.outcome()?.termination ?? null, termination, id);
        assert.deepEqual(position.checkers().sort(), checkers, id);
    }
    const shuffled = after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    assert.deepEqual([shuffled.isRepetition(2), shuffled.isRepetition(), shuffled.canClaimDraw()], [true, false, true]);
    assert.deepEqual([shuffled.result(), shuffled.result({claimDraw: true})], ["*", "1/2-1/2"]);
    const twoMoves = new Position("4k3/8/8/8/8/8/P7/N3K3 w - - 99 80", {variant: "marseillais"});
    assert.equal(twoMoves.canClaimFiftyMoves(), false);
    twoMoves.push("Nb3");
    assert.equal(twoMoves.canClaimFiftyMoves(), true);
    assert.ok(after("f3 e5 g4 Qh4").isCheckmate());
    assert.ok(new Position("k7/2K5/8/8/8/8/8/6B1 b").isStalemate());
    for (const {id, fen, white, black} of cases("winnable")) {
        for (const [color, canWin] of Object.entries({white, black})) {
            const position = new Position(fen);
            const {verdict, moves} = position.winnable(color);
            for (const move of moves) position.push(move);
            assert.equal(verdict, canWin ? "winnable" : "unwinnable", id);
            if (canWin) assert.equal(position.outcome().winner, color, id);
        }
    }
});

test("in every variant, each form of a move means that move", () => {
    const pick = seeded(1);
    for (const variant of variantNames()) {
        const position = new Position({variant});
        for (let ply = 0, moves; ply < 60 && (moves = position.legalMoves()).length > 0; ply++) {
            assert.deepEqual(new Set([...position.captures(), ...position.quietMoves()]), new Set(moves), variant);
            const move = pick(ply % 2 && position.captures().length > 0 ? position.captures() : moves);
            const {from, to, promotion, drop} = move;
            const forms = [position.san(move), move.uci, JSON.parse(JSON.stringify(move))];
            if (from) forms.push({from, to, promotion});
            if (drop) forms.push(`${drop.toUpperCase()}@${to}`);
            for (const form of forms) assert.equal(position.parseMove(form), move, `${variant} ${ply} ${move}`);
            assert.equal(position.push(move), move);
        }
        assert.ok(position.copy().equals(position), variant);
        assert.ok(position.root().equals(new Position({variant})), variant);
    }
});

test("a move from another position or variant is read again", () => {
    const castling = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    const move = new Position(castling).parseMove("O-O");
    assert.deepEqual([move.from, move.to, new Position(castling).isCastling(move)], ["e1", "g1", true]);
    assert.equal(new Position(castling, {variant: "chess960"}).push(move).uci, "e1h1");
    assert.equal(new Position("3k4/8/8/8/8/8/8/K3R3 w").san(move), "Rg1");
    assert.equal(refusal(() => new Position().push(move)).code, "blocked");
});

test("what stands on the board", () => {
    const position = after("e4 d5 exd5 e5", {variant: "crazyhouse"});
    assert.deepEqual([position.epSquare, position.isEnPassant("dxe6"), position.victim("dxe6").symbol],
        ["e6", true, "p"]);
    assert.deepEqual([position.inHand("p", "white"), position.inHand("p", "black")], [1, 0]);
    assert.deepEqual([position.countPieces(), position.countPieces("p", "black"), position.pieceMap().size],
        [31, 7, 31]);
    assert.deepEqual([position.givesCheck("Bb5"), position.givesCheck("Bc4"), position.isCapture("P@e4")],
        [true, false, false]);
    position.push("Bb5");
    position.push("Nc6");
    assert.deepEqual([position.pinned("black"), position.attackers("white", "c6").sort()], [["c6"], ["b5", "d5"]]);
    assert.deepEqual([position.king("black"), position.fullmoveNumber, position.halfmoveClock], ["e8", 4, 2]);
    assert.equal(position.pieceMap().get("b5"), position.pieceAt("b5"));
    assert.equal(String(position).split("\n")[2], ". . n . . . . .");
    assert.equal(new Position("4k4/9/9/9/4+p4/9/9/9/4K4 b - 1", {variant: "shogi"}).pieceAt("e5").type, "+p");
    assert.equal(after("e4 e5 Ke2").hasKingsideCastlingRights("white"), false);
    assert.equal(new Position({variant: "3check"}).checksLeft("black"), 3);
    assert.equal(Position.fromChess960Pos(0).fen().slice(0, 8), "bbqnnrkr");
    assert.equal(new Position().polyglotKey(), 0x463b96181691fc9cn);
    assert.equal(after("e4").polyglotKey(), 0x823c9b50fd114196n);
});

test("what the last move changed, and why a variant's game has ended", () => {
    const position = after("Nf3 a6 Ne5 a5 Nxd7", {variant: "atomic"});
    assert.deepEqual(position.changes().map(({square, before, after}) => `${square} ${before.symbol} ${after}`),
        ["e5 N null", "d7 p null", "c8 b null", "d8 q null", "e8 k null"]);
    assert.match(position.describeEnding(), /king/);
    assert.deepEqual([new Position().changes(), new Position().describeEnding()], [[], ""]);
});

test("turns of several parts", () => {
    const duck = new Position({variant: "duck"});
    assert.equal(refusal(() => duck.push("e4,e4")).kind, "illegal");
    assert.deepEqual(duck.moveStack, []);
    assert.equal(duck.variationSan(["e4,d5", "e5", "e5d4"]), "1. e4,d5 e5,d4");
    duck.push("e4,d5");
    assert.equal(duck.variationSan(["e5,d4", "a3"]), "1...e5,d4 2. a3");
    assert.equal(duck.turnSan(duck.parseTurn("g8f6,f6e3")), "Nf6,e3");
    assert.deepEqual([duck.popTurn().length, duck.popTurn(), duck.pop()], [2, [], null]);
});

test("pictures", () => {
    const svg = after("e4").svg({size: 200, arrows: [{from: "g8", to: "f6", color: "red"}], title: "<b>&"});
    assert.match(svg, /^<svg[^>]* width="200"/);
    assert.match(svg, /&lt;b&gt;&amp;/);
    assert.match(new Position().svg({coordinates: false}), /viewBox="0 0 800 800"/);
    assert.equal(refusal(() => new Position().svg({arrows: [{from: "a1", to: "k1"}]})).code, "off_board");
    assert.match(new Variant("xiangqi").pieceSvg({type: "r", color: "black"}), /^<svg/);
});

test("variants, and their definitions", () => {
    assert.equal(new Variant("King of the Hill"), new Variant("koth"));
    assert.match(refusal(() => new Variant("atomik")).message, /atomic/);
    for (const {name, title, family, files} of listVariants()) {
        const variant = new Variant(name);
        assert.deepEqual([variant.title, variant.family, variant.rows()[0].length], [title, family, files]);
        assert.ok(new Variant(name, variant.definition()).equals(variant), name);
        assert.ok(variant.rules().length > 0 && variant.pieceKinds().size > 0, name);
    }
});

test("variant files", () => {
    const file = "[one:chess]\r\ndoubleStep = false\r\n[two:nothing]\r\n[atomic:chess]\r\ncastling = false\r\n";
    const {line, kind} = refusal(() => parseVariants(file));
    assert.deepEqual([line, kind], [3, "variant"]);
    for (const contents of [file, Buffer.from(`\ufeff${file}`), Buffer.from(`\ufeff${file}`, "utf16le")]) {
        const heard = [];
        const onWarning = fault => heard.push([fault.line, fault.kind]);
        const found = parseVariants(contents, {skipFaulty: true, onWarning});
        assert.deepEqual([[...found.keys()], heard], [["one", "atomic"], [[3, "variant"], [4, "warning"]]]);
        assert.ok(!found.get("atomic").equals(new Variant("atomic")));
    }
    assert.equal(refusal(() => parseVariants("#".repeat(2 << 20))).kind, "limit");
});

test("a line of EPD gives its position and its operations", () => {
    const {position, operations} = Position.fromEpd("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7 Kd2; id \"é; b\"; hmvc 4;");
    assert.equal(position.fen(), "4k3/8/8/8/8/8/8/R3K3 w - - 4 1");
    assert.deepEqual([...operations], [["bm", "Ra7 Kd2"], ["id", "é; b"], ["hmvc", "4"]]);
    assert.equal(Position.fromEpd("4k3/8/8/8/8/8/8/4K3[n] w - -", {variant: "crazyhouse"}).operations.size, 0);
    assert.equal(refusal(() => Position.fromEpd("4k3/8/8/8/8/8/8/4K3 w - - id \"a")).kind, "syntax");
});

test("a variant has a fingerprint, and diagrams of its pieces", () => {
    const shogi = new Variant("shogi");
    assert.equal(parseVariants("[twin:shogi]\n").get("twin").fingerprint(), shogi.fingerprint());
    assert.notEqual(new Variant("duck").fingerprint(), shogi.fingerprint());
    const [{origin, moves, captures, firstMoves}] = new Variant("chess").moveDiagrams("P");
    assert.deepEqual([origin[1], moves.length, captures.length, firstMoves], ["2", 2, 2, [`${origin[0]}4`]]);
    const [horse] = new Variant("xiangqi").moveDiagrams("n");
    assert.deepEqual([horse.enemies.length, horse.blocked.length, horse.moves.length], [1, 2, 6]);
    assert.deepEqual(shogi.moveDiagrams("Q"), []);
});
