"""Playing on the page, in Chromium."""
import unittest

from page import PageTest, square
from program import ROOT
from waiting import wait_for

MARKUP = "<img src=x onerror=alert(1)><b>&amp;\"'"
VARIANTS = f"""
[vast:chess]
maxFile = z
maxRank = 26
castling = false
pass = true
promotionRegionWhite = *26
startFen = 24k1/p25/{"26/" * 22}P25/K24R w - - 0 1

[odd:chess]
description = {MARKUP}
"""


class Playing(PageTest):
    def server_flags(self):
        sixteen = (ROOT / "tests/cases/custom/sixteen.ini").read_text()
        return ["--variants", self.write("mine.ini", sixteen + VARIANTS)]

    def test_two_browsers_play_to_mate_with_a_promotion_and_a_reload(self):
        white, black = self.page, self.browser(1)
        black.visit(self.invite(clock="5+3"))
        white.expect("#invitation", "only on this computer")
        self.assertEqual([page.read("[data-square]", "it.dataset.square") for page in (white, black)], ["a8", "h1"])

        for number, move in enumerate("e2e4 f7f5 e4f5 g7g6 f5g6 a7a6 g6g7 a6a5".split()):
            (black if number % 2 else white).move(move[:2], move[2:])
        white.reload()
        black.reload()
        white.move("g7", "h8")
        self.assertEqual(white.each(".choices button", "it.innerText"), ["Queen", "Rook", "Bishop", "Knight"])
        white.click('[data-move="g7h8n"]')
        black.expect_pieces(h8="N", g7=None)
        self.assertEqual(white.each("#invitation", "it.id"), [])
        black.move("a5", "a4")
        white.move("d1", "h5")

        white.expect("#ending", "You win")
        black.expect("#ending", "White wins by checkmate")
        black.expect_moves("e4 f5 exf5 g6 fxg6 a6 g7 a5 gxh8=N a4 Qh5#")
        black.expect_spoken("White queen d1 to h5, check.")
        self.assertEqual((black.marked("check"), black.marked("last")), (["e8"], ["d1", "h5"]))
        black.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        black.click(".share")
        black.click("#pgn")
        wait_for(lambda: "".join(path.read_text() for path in self.folder.glob("*.pgn")), lambda pgn: "Qh5#" in pgn)

    def test_a_game_against_the_computer(self):
        page = self.page
        page.open(self.server.url)
        page.choose(opponent="computer", side="black")
        page.start_game()
        page.expect("#turn", "Your move")
        page.click("#hint")
        page.expect("#notice", "Another hint names the piece")
        self.assertEqual((page.marked("hint"), page.shapes()), ([], []))
        page.click("#hint")
        origin, = wait_for(lambda: page.marked("hint"))
        page.expect("#notice", f" on {origin}. Another hint names the move")
        self.assertEqual((page.pieces()[origin].islower(), page.shapes()), (True, []))
        page.click("#hint")
        page.expect("#notice", "Hint:")
        hint = page.marked("hint")
        self.assertEqual(page.shapes(), [f"blue {origin}{hint[0]}"])
        page.type_move(page.read("#notice").split()[1].rstrip("."))
        wait_for(lambda: len(page.each(".moves button", "0")), 3)
        self.assertIn(hint[0], page.each(".moves button", "it.textContent")[1])

        page.click("#draw")
        page.expect("#notice", "The draw was declined")
        page.click("#takeback")
        wait_for(lambda: len(page.each(".moves button", "0")), 1)
        page.move("e7", "e6")
        page.click("#resign")
        page.click("#resigning .primary")
        page.expect("#ending", "White wins")
        page.click("#new-game")
        page.expect("#visits", "Lost")
        self.assertEqual(page.read("[name=opponent]:checked", "it.value"), "computer")

    def test_crazyhouse_drops_by_click_and_by_drag(self):
        self.tolerate("422")
        page = self.page
        game = self.sit("e4", "d5", "exd5", "Qxd5", variant="crazyhouse", seat="both")
        page.click('[data-held="P@"]')
        self.assertEqual(page.marked("target"), sorted(move["to"] for move in game.get("/moves")["moves"]
                                                       if not move["from"]))
        page.click(square("d8"))
        page.expect("#notice", game.post("white", "moves", move="P@d8", revision=4)[1]["error"]["message"])
        page.click('[data-held="P@"]')
        page.click(square("e4"))
        page.drag('[data-held="p@"].movable', square("h3"))
        wait_for(lambda: game.get()["moves"][4:], ["P@e4", "P@h3"])
        page.expect_pieces(e4="P", h3="p")
        wait_for(lambda: page.each("[data-held]", "0"), [])

    def test_a_game_on_16x16_from_the_first_page(self):
        page = self.page
        page.open(self.server.url)
        page.choose(opponent="screen")
        page.pick_variant("sixteen")
        wait_for(lambda: len(page.each("#preview .piece", "0")), 64)
        page.expect("#variant-rules", "How the pieces move")
        page.start_game()
        for origin, target in ("p2", "p4"), ("a15", "a13"), ("b1", "e10"), ("n16", "m14"):
            page.move(origin, target)
        page.expect_moves("p4 a13 Ce10 Nm14")
        self.assertEqual(len(page.each("[data-square]", "0")), 256)

    def test_the_largest_board_and_a_pass(self):
        self.sit(variant="vast", seat="both")
        self.page.click("#pass button")
        self.page.move("y26", "x26")
        self.page.move("z1", "z26")
        self.page.expect_moves("-- Kx26 Rz26+")

    def test_shogi_may_decline_a_promotion(self):
        page = self.page
        game = self.sit("c3c4", "g7g6", variant="shogi")
        page.move("b2", "h8")
        page.expect(".choice", "Do not promote")
        page.press("escape")
        page.click(square("h8"))
        page.click(".choices button:last-child")
        wait_for(lambda: game.get()["moves"][2:], ["b2h8"])
        page.expect_pieces(h8="B")

    def test_castling_by_the_landing_square_or_the_rook(self):
        self.sit(fen="r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", seat="both")
        self.page.move("e1", "g1")
        self.page.move("e8", "a8")
        self.page.expect_pieces(g1="K", f1="R", h1=None, c8="k", d8="r", a8=None)

        # Where a step and castling end on one square, the square means the step.
        self.sit(variant="chess960", fen="5k1r/7p/8/8/8/8/7P/5K1R w Hh - 0 1", seat="both")
        self.page.move("f1", "g1")
        self.page.move("f8", "h8")
        self.page.expect_moves("Kg1 O-O")

    def test_a_refusal_gives_its_reason_and_squares(self):
        self.tolerate("422")
        page = self.page
        self.sit("e4", "e5", "d4", "Bb4+", "Nc3", "Nf6")
        page.drag(square("c3"), square("d5"))
        page.expect("#notice", "pinned")
        self.assertIn("b4", page.marked("refused"))
        page.expect_pieces(c3="N", d5=None)
        page.drag(square("d4"), square("e5"))
        page.expect("#turn", "Waiting for Black")
        page.expect_pieces(e5="P")
        self.assertEqual(page.marked("refused") + page.each(".ghost, .lifted", "0"), [])
        page.click(square("a7"))
        page.expect("#notice", "Black's turn")

    def test_a_piece_that_may_not_move_says_why(self):
        page = self.page
        self.sit("e4")
        page.drag(square("d7"), square("d5"))
        page.expect("#notice", "It is Black's turn")
        self.sit()
        page.click(square("e7"))
        page.expect("#notice", "You play White")
        self.sit(seat="both")
        page.drag(square("e7"), square("e5"))
        page.expect("#notice", "It is White's turn")
        self.sit(seat="watch", clock="5")
        page.expect("#turn", "You are watching")
        page.drag(square("e2"), square("e4"))
        page.expect("#notice", "you need the link to a seat")

    def test_the_invitation_is_in_sight_on_a_short_phone(self):
        self.page.emulate(375, 560, touch=True)
        self.page.open(self.server.url)
        self.page.start_game()
        self.assertLessEqual(self.page.read("#invitation-link", "it.getBoundingClientRect().bottom"), 560)

    def test_shogi_as_its_players_know_it(self):
        page = self.page
        self.sit("c3c4", variant="shogi")

        def king():
            return page.read('[data-piece="K"]', "decodeURIComponent(it.getAttribute('href'))")

        page.expect(".player.white", "Sente")
        page.expect_moves("7g7f")
        self.assertEqual(page.read(".own.top", "it.textContent"), "987654321")
        self.assertEqual(("玉" in king(), "rotate(180" in king()), (True, False))
        page.click(".flip")
        self.assertEqual(page.read(".own.top", "it.textContent"), "123456789")
        self.assertIn("rotate(180", king())
        page.click(".latin")
        page.reload()
        self.assertIn(">K</text>", king())
        page.expect_moves("Pc4")
        self.assertEqual(page.each(".own", "it.className"), [])
        page.click(".tool.rules")
        page.expect(".rulebook", "Moves or captures any distance forward, without jumping.")
        page.press("escape")
        page.click(".latin")
        self.assertIn("玉", king())

    def test_holes_the_duck_and_the_seam(self):
        self.sit(variant="cylinder")
        self.assertEqual(self.page.read(".seam", "it.getBBox().width"), 792)
        self.sit(variant="omega")
        self.assertEqual(self.page.read('.board .hole[data-at="a2"]', "it.tagName"), "rect")
        self.assertEqual(self.page.read(square("a2"), "it.ariaLabel"), "a2, hole")
        self.sit(variant="duck", fen="4k3/8/8/3*4/8/8/8/4K3 w")
        self.assertEqual(self.page.read(".board .duck", "it.dataset.at"), "d5")

    def test_xiangqi_lists_its_moves_in_chinese(self):
        self.sit("h3e3", variant="xiangqi")
        self.page.expect_moves("炮二平五")

    def test_touch_on_a_phone(self):
        page = self.page
        page.emulate(360, 640, touch=True)
        page.open(self.server.url + "?variant=shogi")
        page.read("#preview")
        self.assertEqual(page.run("return document.documentElement.scrollWidth"), 360)
        self.sit(seat="both", clock="90", white={"name": "W" * 100})
        page.tap(square("g1"))
        wait_for(lambda: page.marked("target"), ["f3", "h3"])
        page.tap(square("f3"))
        page.drag(square("d7") + ".movable", square("d5"), finger=True)
        page.expect_moves("Nf3 d5")
        self.assertEqual(page.run("return [document.documentElement.scrollWidth, scrollY]"), [360, 0])

    def test_the_keyboard_alone(self):
        page = self.page
        self.sit(seat="both")

        def focused():
            return page.run("return document.activeElement.getAttribute('aria-label')")

        wait_for(lambda: page.press("tab") or focused(), "e2, white pawn")
        page.press("enter", "up", "up")
        self.assertEqual(focused(), "e4, legal move")
        page.expect_spoken("Selected pawn. It can go to e3, e4.")
        page.press(" ")
        page.expect_spoken("White pawn e2 to e4.")
        self.assertEqual(focused(), "e4, white pawn, last move")
        page.type_move("e7-e5")
        page.expect_moves("e4 e5")
        wait_for(lambda: page.read("#typed-move", "it.value"), "")

    def test_the_keyboard_keeps_its_place_and_does_not_resign_by_a_repeat(self):
        page = self.page
        game = self.sit("e4", "e5")
        page.press("tab")
        page.read("#resign", "it.focus()")
        page.press("enter", "enter")
        self.assertEqual((page.each(":focus", "it.id"), page.each("#resigning", "0")), (["resign"], []))

        game.do("black", "draw", action="offer")
        for button in "#draw-offer button:not(.primary)", "#takeback:enabled":
            page.read(button, "it.focus()")
            page.press("enter")
            wait_for(lambda: page.each(":focus", "it.dataset.square"), ["e2"])
        self.assertEqual(game.get()["result"], "*")
        for button in "#resign", "#resigning .primary":
            page.read(button, "it.focus()")
            page.press("enter")
        page.expect("#ending", "resignation")
        self.assertEqual(page.each(":focus", "it.dataset.square"), ["e2"])

    def test_stepping_through_the_moves_and_flipping(self):
        page = self.page
        game = self.sit("e4", "d5", "exd5", seat="watch")
        page.press("left")
        page.expect_pieces(e4="P", d5="p")
        game.play("Qxd5")
        page.expect_moves("e4 d5 exd5 Qxd5")
        self.assertEqual((page.read("[aria-current]"), page.pieces()["d5"]), ("d5", "p"))
        page.click(".first")
        page.expect_pieces(e2="P", d7="p")
        page.click(".moves li:last-child .by-white")
        page.expect_pieces(d5="P")
        page.press("end")
        page.expect_pieces(d5="q", d8=None)
        page.click(".flip")
        self.assertEqual(page.read("#near .name"), "Black")
        wait_for(lambda: [round(page.centre(square("d5"))[axis] - page.centre('.piece[data-at="d5"]')[axis], -1)
                          for axis in "xy"], [0, 0])
        self.assertEqual(page.each("#actions button, .movable", "0"), [])

    def test_offers_and_takebacks(self):
        white, black = self.page, self.browser(1)
        black.visit(self.sit("e4", "e5", "Nf3").made["links"]["black"])
        self.assertEqual(white.each("#hint", "0"), [])
        white.click("#takeback")
        black.click("#takeback-offer button:not(.primary)")
        white.expect("#notice", "The takeback was declined")
        white.click("#takeback")
        black.click("#takeback-offer .primary")
        white.expect_moves("e4 e5")
        white.expect_pieces(g1="N", f3=None)
        black.click("#draw")
        black.expect("#draw-offer", "You have offered")
        white.expect_spoken("Black offers a draw.")
        white.click("#draw-offer .primary")
        black.expect("#ending", "½–½")

    def test_a_shared_screen_takes_back_at_once_and_claims_a_draw(self):
        self.sit(*["Nf3", "Nf6", "Ng1", "Ng8"] * 2, "e4", seat="both")
        self.page.click("#takeback")
        self.page.click("#claim button")
        self.page.expect("#ending", "repetition")

    def test_a_clock_counts_down_until_its_flag_falls(self):
        page = self.page
        self.sit(clock="2s")
        self.assertEqual(page.each(".clock", "it.innerText"), ["0:02.0"] * 2)
        page.run("const clock = document.querySelector('.player.black .clock'); window.times = [];"
                 "new MutationObserver(() => times.push(clock.textContent)).observe(clock, {childList: true})")
        page.move("e2", "e4")
        page.expect("#ending", "You win")
        times = page.run("return times")
        self.assertGreater(len(times), 3)
        self.assertEqual(times[-1], "0:00.0")

    def test_checks_left_goals_and_rules(self):
        page = self.page
        self.sit("e4", "f5", "Qh5", variant="threecheck")
        self.assertEqual(page.each(".checks", "it.innerText"), ["3 checks to win", "2 checks to win"])
        game = self.sit(variant="kingofthehill")
        self.assertEqual(page.each('[aria-label$="goal"]', "it.dataset.square"), ["d5", "e5", "d4", "e4"])
        page.click(".tool.rules")
        page.expect(".rulebook", game.get("/variant")["rules"][0])

    def test_names_and_variants_stay_text(self):
        page = self.page
        page.open(self.server.url + "?variant=odd")
        page.expect("#variant-description", MARKUP)
        page.fill("#name", MARKUP)
        page.start_game()
        self.assertEqual(page.read(".player.white .name"), MARKUP)
        self.assertIn(MARKUP, page.run("return document.title"))
        self.assertEqual(page.each("b, [onerror]", "0"), [])
        page.click(".brand")
        page.expect("#visits", MARKUP)

    def test_bad_choices_and_unknown_games_are_explained(self):
        self.tolerate("422", "404")
        page = self.page
        page.open(self.server.url)
        page.fill("#start", "8/8/8")
        page.click("#start-game")
        page.expect("#setup-error", self.server.ask("/api/games", {"fen": "8/8/8"})[1]["error"]["message"])
        page.open(self.server.url + "?game=nothing")
        page.expect("#trouble", self.server.ask("/api/games/nothing")[1]["error"]["message"])


unittest.main()
