"""The board, the panel and the first page: what a player sees, hears, draws and sets up."""
import unittest

from page import PageTest, square
from waiting import wait_for

SHUFFLED = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"
BOX = "(box => [box.left, box.top, box.right, box.bottom])(it.getBoundingClientRect())"


class Board(PageTest):
    def test_a_premove_is_played_cancelled_or_dropped(self):
        page = self.page
        game = self.sit("e4")
        page.move("e4", "d5")
        self.assertEqual(page.marked("premove"), ["d5", "e4"])
        game.play("d5")
        page.expect_moves("e4 d5 exd5")

        page.move("g1", "f3")
        page.drag(square("a5"), square("a5"), button="right")
        self.assertEqual((page.marked("premove"), page.shapes()), ([], []))
        page.drag(square("d5"), square("d6"))
        game.play("Qxd5")
        page.expect("#turn", "Your move")
        self.assertEqual((page.marked("premove"), page.read("#notice"), len(game.get()["san"])), ([], "", 4))

        page.move("b1", "c3")
        page.expect("#turn", "Waiting")
        page.click(square("g1"))
        game.play("Qa5")
        page.expect("#turn", "Your move")
        self.assertEqual(page.marked("selected"), ["g1"])

    def test_premoves_castle_queen_and_drop(self):
        page = self.page
        game = self.sit(variant="crazyhouse", fen="8/1P4pp/6k1/p7/8/8/8/4K2R[N] b K - 0 1")
        for origin, target, reply, played in [(square("e1"), "g1", "a4", "O-O"), (square("b7"), "b8", "a3", "b8=Q"),
                                              ('[data-held="N@"]', "c3", "a2", "N@c3")]:
            page.expect("#turn", "Waiting")
            page.click(origin)
            page.click(square(target))
            game.play(reply)
            wait_for(lambda: page.each(".moves button", "it.textContent")[-1:], [played])

    def test_arrows_circles_and_the_fen(self):
        page = self.page
        game = self.sit("e4", "d5", "exd5")
        for origin, target, modifiers in ("g1", "f3", 0), ("d5", "d5", 8), ("a2", "a4", 0), ("a2", "a4", 0):
            page.drag(square(origin), square(target), button="right", modifiers=modifiers)
        self.assertEqual(page.shapes(), ["green g1f3", "red d5d5"])
        page.click(square("a5"))
        self.assertEqual(page.shapes(), [])
        self.assertEqual(page.each("#near :is(.material, .won)", "it.ariaLabel ?? it.innerText"),
                         ["+1", "1 pawn ahead"])
        page.press("left")
        page.expect_pieces(e4="P")
        self.assertEqual(page.each(".won", "0"), [])
        page.click(".copy")
        page.expect("#notice", "copied")
        self.assertEqual(page.clipboard(), game.get("/position?ply=2")["fen"])

    def test_moves_and_low_time_sound_unless_switched_off(self):
        page = self.page
        game = self.sit(clock="9sd60", wait_for_both=True)
        page.run("window.tones = 0; const start = OscillatorNode.prototype.start;"
                 "OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); }")
        page.move("e2", "e4")
        page.expect_moves("e4")
        self.assertEqual(page.run("return tones"), 2)
        game.play("e5")
        page.read("#near .clock.low.running")
        self.assertEqual(page.run("return tones"), 2 + 2 + 3)
        page.click("#sound")
        page.move("g1", "f3")
        page.expect_moves("e4 e5 Nf3")
        self.assertEqual(page.run("return tones"), 7)
        page.reload()
        self.assertEqual(page.read("#sound", "it.ariaPressed"), "false")

    def test_a_hint_belongs_to_the_latest_position(self):
        page = self.page
        self.sit("e4", "e5", hints=True)
        page.press("home")
        page.expect_pieces(e2="P")
        for words in "names the piece", "names the move", "Hint:":
            page.click("#hint")
            page.expect("#notice", words)
        self.assertEqual((page.pieces()["e5"], len(page.shapes())), ("p", 1))
        page.press("left")
        page.expect_pieces(e7="p")
        self.assertEqual((page.read("#notice"), page.shapes()), ("", []))

    def test_an_explosion_and_a_promoted_piece_are_marked(self):
        page = self.page
        self.sit("Nf3", "a6", "Ne5", "a5", "Nxf7", variant="atomic")
        self.assertEqual(page.each(".burst", "it.dataset.at"), ["f7", "e8", "f8", "g8"])
        self.sit(variant="crazyhouse", fen="4k3/8/8/8/8/8/8/QQ~2K3[] w")
        self.assertEqual(len(set(page.each('[data-piece="Q"]', "it.getAttribute('href')"))), 2)
        self.assertEqual(page.read(square("b1"), "it.ariaLabel"), "b1, white queen, promoted")

    def test_king_and_then_rook_says_why_there_is_no_castling(self):
        self.tolerate("422")
        self.sit(fen="4k3/8/8/8/8/5r2/8/4K2R w K - 0 1")
        self.page.move("e1", "h1")
        self.page.expect("#notice", "cannot castle through check")

    def test_the_keyboard_drops_promotes_leaves_the_board_and_meets_the_ending(self):
        page = self.page
        game = self.sit(variant="crazyhouse", fen="8/4P2k/8/8/8/8/8/K7[BN] w", seat="both")
        page.read('[data-held="B@"]', "it.focus()")
        page.press("right", "enter", "up", "enter")
        page.expect_moves("N@e3")
        game.play("Kh6")
        page.read(square("e7") + ".movable", "it.focus()")
        page.press("enter", "up", "enter", "right")
        self.assertEqual(page.read(":focus", "it.dataset.move"), "e7e8r")
        page.press("enter")
        page.expect_moves("N@e3 Kh6 e8=R")
        page.press("escape", "left")
        page.expect_pieces(e7="P")
        page.read("#typed-move", "it.focus()")
        game.do("black", "resign")
        wait_for(lambda: page.each(":focus", "it.id"), ["ending"])

    def test_on_small_phones_every_button_is_in_sight_and_no_message_moves_one(self):
        page = self.page
        for width, height in (375, 553), (740, 340), (568, 320):
            with self.subTest(width):
                page.emulate(width, height, touch=True)
                game = self.sit("e4", "e5", variant="crazyhouse", clock="5", hints=True)
                parts = "header button, .board, .clock, .steps button, #actions button"
                boxes = page.each(parts, BOX)
                page.tap("#hint")
                game.do("black", "draw", action="offer")
                page.read("#draw-offer")
                self.assertEqual(page.each(parts, BOX), boxes)
                self.assertEqual([box for box in boxes + page.each("#draw-offer button", BOX)
                                  if min(box) < 0 or box[2] > width or box[3] > height], [])

                page.open(self.server.url)
                start = page.read("#start-game", BOX)
                self.assertLessEqual(page.read('[name="clock"]', BOX)[3], start[1])
                self.assertLessEqual(start[3], height)

    def test_two_boards_lists_and_clocks_share_a_page_and_nothing_else(self):
        page = self.page
        page.open(self.server.url)
        page.read("#preview .board")
        page.run("""return (async () => {
            const [{Board}, {MoveList}, {PlayerBar}, {getVariant}] = await Promise.all(
                ["board/board", "panel/move_list", "panel/player_bar", "api"].map(name => import(`./${name}.js`)));
            document.querySelector("main").remove();
            for (const [name, left] of [["standard", 60000], ["minishogi", 30000]]) {
                const [variant, list] = [await getVariant(name), new MoveList({})];
                const onMove = ({san}) => list.show([san], {turn: "white", move_number: 1}, 1);
                const board = new Board(variant, "white", {onMove}), bar = new PlayerBar("white", board);
                board.show({position: variant.start, mayMove: true});
                bar.show({name, clock: {left}});
                const host = Object.assign(document.createElement("div"), {id: name});
                host.style.setProperty("--room", "240px");
                host.append(board.element, list.element, bar.element);
                document.body.append(host);
            }
        })()""")
        page.click("#standard " + square("e2"))
        page.drag("#minishogi " + square("a2"), "#standard " + square("a3"))
        page.drag("#minishogi " + square("b1"), "#minishogi " + square("b2"))
        page.click("#standard " + square("e4"))
        self.assertEqual(page.each(".moves button, .clock", "it.textContent"), ["e4", "1:00", "Gb2", "0:30"])


class Lobby(PageTest):
    def setUp(self):
        super().setUp()
        self.page.open(self.server.url)

    def expect_preview(self, **pieces):
        wait_for(lambda: dict(self.page.each("#preview .piece", "[it.dataset.at, it.dataset.piece]")),
                 lambda shown: all(shown.get(name) == piece for name, piece in pieces.items()))

    def test_the_gallery_has_families_pictures_and_a_search(self):
        page = self.page
        page.click("#all-variants")
        self.assertEqual(len(page.each(".cards button", "0")), len(self.server.ask("/api/variants")[1]["variants"]))
        page.click(".gallery nav > :last-child")
        wait_for(lambda: page.read(".cards section:last-child img", "it.naturalWidth"))
        page.fill(".gallery input", "no such game")
        page.expect(".no-variant", "No variant matches")
        page.fill(".gallery input", "10x8 CAPABLANCA")
        page.press("enter")
        self.expect_preview(j1="R")
        page.open(self.server.url)
        self.assertEqual(page.read(".shortlist button", "it.dataset.variant"), "capablanca")

    def test_a_fen_is_previewed_warned_of_and_left_with_its_variant(self):
        page = self.page
        page.fill("#start", SHUFFLED)
        self.expect_preview(a1="B", g1="K")
        page.expect("#position-remark", "castl")
        page.click("#start-game")
        page.expect("#setup-error", "Press Start again")
        page.click("#as-chess960")
        page.expect("#variant-title", "Chess960")
        self.expect_preview(a1="B")
        self.assertEqual((page.read("#start", "it.value"), page.read("#position-remark")), (SHUFFLED, ""))
        page.click('[data-variant="atomic"]')
        self.expect_preview(a1="R")
        self.assertEqual(page.each("#start, #setup-error", "it.value"), [""])

    def test_a_clock_with_a_colon_is_explained(self):
        self.tolerate("422")
        self.page.choose(clock="own")
        self.page.fill("#own-clock", "10:00")
        self.page.click("#start-game")
        self.page.expect("#setup-error", "write 10m for ten minutes")

    def test_a_position_is_set_up_and_played(self):
        self.tolerate("422")
        page = self.page
        page.choose(opponent="screen")
        page.click('[data-variant="crazyhouse"]')
        page.expect("#variant-rules", "hand")
        page.click("#edit")
        page.click(".clear")
        page.expect(".editing .refusal", "king")
        for piece, place in ("K", "e1"), ("k", "e8"), ("R", "h1"), ("q", "d4"):
            page.drag(f'.palette [data-held="{piece}@"]', square(place))
        page.drag(square("d4"), ".editing h2")
        page.drag(square("e8"), square("d8"))
        page.click('.palette [data-held="n@"]')
        for part in square("a5"), ".add-to-hand", '.rights [value="K"]', '.rights [value="q"]':
            page.click(part)
        page.expect(".unusable", "Black O-O-O")
        page.click(".done:enabled")
        self.assertEqual(page.read("#start", "it.value"), "3k4/8/8/n7/8/8/8/4K2R[n] w K - 0 1")
        page.start_game()
        page.move("e1", "g1")
        page.expect_moves("O-O")

    def test_the_editor_writes_every_variants_start_as_the_server_does(self):
        self.assertEqual(self.page.run("""return (async () => {
            const [{Setup}, api] = await Promise.all([import("./board/setup.js"), import("./api.js")]);
            const variants = await Promise.all((await api.listVariants()).map(({name}) => api.getVariant(name)));
            const read = await Promise.all(variants.map(it => api.checkPosition(it.name, new Setup(it, it.start).fen)));
            return variants.filter(({start}, index) => read[index].fen !== start.fen).map(({name}) => name);
        })()"""), [])


unittest.main()
