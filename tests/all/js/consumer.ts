// A user's program, which must type-check as an ES module and as CommonJS.
import {coach, FairplyError, Game, pgn, Position, searchInWorker, Variant} from "fairply";
import type {Color, Move, Outcome, SearchResult} from "fairply";
import {Chess} from "fairply/chess.js";

const position = new Position({fen: new Chess().fen(), variant: new Variant("atomic")});
const moves: Move[] = position.legalMoves();
const turn: Color = position.turn;
const outcome: Outcome | null = new Game({position, clock: "5+3"}).outcome();
const refusal: FairplyError | null = position.whyIllegal({from: "e2", to: "e5"});
const game: pgn.Game = pgn.parseGame("1. e4 *", {where: {player: ["Tal"]}});
const node: pgn.GameNode = game.addVariation(moves[0]);
const search = searchInWorker(node.position(), {depth: 3, onProgress: (soFar: SearchResult) => soFar.lines[0].mate});
search.stop();
search.then(({lines}) => coach.explainLine(position, lines[0])?.motif === "fork");

// @ts-expect-error
position.king("red");
// @ts-expect-error
position.search({dept: 3});
// @ts-expect-error
position.push("e4").from.length;
// @ts-expect-error
const notText: number = game.export();
// @ts-expect-error
new Chess().turn() === "white";

export {turn, outcome, refusal};
