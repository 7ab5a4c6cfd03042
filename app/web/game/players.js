// The two players of a live game, each in a bar above or below the board.

import {announce, html} from "../dom.js";
import {PlayerBar} from "../panel/player_bar.js";
import {playSound} from "../sounds.js";
import {SIDES, playerName} from "../words.js";

/**
 * A tenth of the first period's time, but from 10 to 30 seconds.
 * @param {Clock} clock
 */
const lowTime = ({pgn_control}) =>
    Math.min(30000, Math.max(10000, 100 * parseFloat(pgn_control.replace(/^(\*|\d+\/)/, ""))));

export class Players {
    /**
     * @param {import("./live_game.js").LiveGame} live
     * @param {import("../board/board.js").Board} board
     */
    constructor(live, board) {
        this.live = live;
        this.board = board;
        this.sides = board.pieces.variant.sides;
        this.far = html("div", {id: "far"});
        this.near = html("div", {id: "near"});
        this.bars = SIDES.map(side => new PlayerBar(side, board, () => {
            announce(`${this.sides[side]} is short of time.`);
            if (live.seats.has(side)) playSound("low time");
        }));
        this.rearrange();
    }

    /** Follows a turn of the board. */
    rearrange() {
        for (const {side, element} of this.bars) (side === this.board.below ? this.near : this.far).append(element);
    }

    /** @param {number | null} lostAt when the connection was */
    show(lostAt) {
        const {game, isOver, receivedAt} = this.live;
        const {clock} = game;
        for (const bar of this.bars) {
            const {side} = bar;
            bar.show({
                name: playerName(game, side, this.sides),
                ...this.describe(side, lostAt === null),
                isToMove: !isOver && game.turn === side,
                clock: clock && {
                    left: clock[side],
                    flagAt: clock.running === side ? receivedAt + (clock.flag_in ?? 0) : null,
                    frozenAt: lostAt,
                    low: lowTime(clock),
                },
            });
        }
    }

    /**
     * @private
     * @param {Side} side
     * @param {boolean} isConnected
     */
    describe(side, isConnected) {
        const {game, seats, isOpponentPresent: isPresent, isSettled} = this.live;
        const {level, name, invitation} = game[side];
        if (level) return {detail: /\blevel\b/i.test(name) ? "" : `Level ${level}`};
        if (side === seats.ownSide) return {detail: "You"};
        if (!seats.ownSide || !isConnected || isSettled) return {};
        return {detail: isPresent ? "Here" : invitation === "open" ? "Not here yet" : "Away", isPresent};
    }
}
