"""Whole games between two Firefoxes."""
import unittest

from firefox import Firefox
from namespace import Namespace
from page import square
from program import ProgramTest
from server import Server

# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
OPERA = ("e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 c4b5 "
         "b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8").split()


class BetweenFirefoxes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.enterContext(Namespace())
        self.server = self.enterContext(Server(self.folder / "games.db"))
        self.host, self.friend = self.browser(), self.browser()

    def browser(self):
        page = Firefox()
        self.addCleanup(page.close)
        return page

    def meet(self, variant):
        self.host.open(self.server.url)
        self.host.pick_variant(variant)
        self.host.choose(clock="15+10")
        self.host.start_game()
        self.friend.visit(self.host.read("#invitation-link", "it.value"))
        self.friend.fill("#own-name", "Second")
        self.friend.press("enter")
        self.host.expect("#far .name", "Second")

    def test_a_game_to_mate_and_the_return_game(self):
        host, friend = self.host, self.friend
        self.meet("standard")
        for ply, move in enumerate(OPERA):
            page = friend if ply % 2 else host
            page.expect("#turn", "Your move")
            if ply % 4 < 2:
                page.drag(square(move[:2]), square(move[2:]))
            else:
                page.move(move[:2], move[2:])
            page.read(f'.mark.last[data-at="{move[:2]}"]')
            if ply == 10:
                friend.reload()
        host.expect("#ending", "You win")
        friend.expect("#ending", "White wins by checkmate")
        friend.drag(square("d8"), square("e8"), button="right")
        self.assertEqual(friend.shapes(), ["green d8e8"])

        friend.click("#again")
        host.click("#rematch-offer .primary")
        host.expect("#far .white", "Second")
        friend.expect("#turn", "Your move")
        for premove, move in ("e7e5", "f3"), ("d8h4", "g4"):
            host.expect("#turn", "Waiting")
            host.move(premove[:2], premove[2:])
            friend.type_move(move)
            friend.expect_pieces(**{premove[:2]: None})
        friend.expect_moves("f3 e5 g4 Qh4#")
        host.click("#new-game")
        host.expect("#visits li:last-child", "Won")

    def test_crazyhouse_with_a_promotion_a_drop_and_a_draw(self):
        host, friend = self.host, self.friend
        self.meet("crazyhouse")
        for ply, move in enumerate("e2e4 f7f5 e4f5 g7g6 f5g6 a7a6 g6g7 a6a5 g7h8".split()):
            page = friend if ply % 2 else host
            page.expect("#turn", "Your move")
            page.move(move[:2], move[2:])
            if move == "g7h8":
                page.press("right", "enter")
            page.expect("#turn", "Waiting")
        friend.expect_pieces(h8="R")
        friend.move("a5", "a4")
        host.expect("#turn", "Your move")
        host.drag('[data-held="R@"]', square("e4"))
        friend.expect_pieces(e4="R")
        friend.click("#draw")
        host.click("#draw-offer .primary")
        friend.expect("#ending", "Drawn by agreement")


unittest.main()
