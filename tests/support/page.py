"""What the tests of the page share."""
import re
import unittest
from functools import cache

from browser import Browser
from program import ProgramTest
from server import Server
from waiting import wait_for


def square(name):
    return f'[data-square="{name}"]'


class Page(Browser):
    """A browser that knows the page."""

    def visit(self, url):
        self.open(url)
        self.expect("#connection", "Live")

    def choose(self, **choices):
        for name, value in choices.items():
            self.click(f'input[name="{name}"][value="{value}"]')

    def pick_variant(self, words):
        self.click("#all-variants")
        self.fill(".gallery input", words)
        self.press("enter")

    def start_game(self):
        self.read("#start-game", "{it.click(); it.click();}")  # the second must make no other game
        self.read("#connection.live")

    def move(self, origin, target):
        self.read(square(origin) + ".movable")
        self.click(square(origin))
        self.click(square(target))

    def type_move(self, text):
        self.fill("#typed-move", text)
        self.press("enter")

    def clipboard(self):
        self.fill("#typed-move", "")
        self.devtools("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])
        return self.read("#typed-move", "it.value")

    def pieces(self):
        return dict(self.each("#game .piece[data-at]", "[it.dataset.at, it.dataset.piece]"))

    def marked(self, kind):
        return sorted(self.each(f"#game .mark.{kind}", "it.dataset.at"))

    def shapes(self):
        return self.each("#game .shape", "`${it.classList[1]} ${it.dataset.at}`")

    def expect_moves(self, moves):
        wait_for(lambda: " ".join(self.each(".moves button", "it.textContent")), moves)

    def expect_pieces(self, **pieces):
        """None is an empty square."""
        wait_for(self.pieces, lambda shown: all(shown.get(name) == piece for name, piece in pieces.items()))

    def expect_spoken(self, text):
        wait_for(lambda: self.each("#announcements p", "it.textContent"), lambda spoken: text in spoken)


@cache
def launch(number):
    page = Page()
    unittest.addModuleCleanup(page.close)
    return page


class PageTest(ProgramTest):
    """Browsers last for the whole suite. Each test has a new server, whose port is an origin with nothing stored.

    A test fails if a console shows anything, except for the failed requests that it names to `tolerate`.
    """

    def setUp(self):
        super().setUp()
        self.tolerated = []
        self.server = self.enterContext(Server(self.folder / "games.db", *self.server_flags()))
        self.page = self.browser(0)

    def server_flags(self):
        return []

    def browser(self, number):
        page = launch(number)
        page.emulate()
        self.addCleanup(self.leave, page)
        return page

    def leave(self, page):
        page.close_other_tabs()
        page.open("about:blank")
        self.assertEqual([line for line in page.complaints()
                          if not any(re.search(f"Failed to load resource.*{it}", line) for it in self.tolerated)], [])

    def invite(self, **choices):
        """Starts a game with a friend from the first page. Returns the link to send."""
        self.page.open(self.server.url)
        self.page.choose(**choices)
        self.page.start_game()
        return self.page.read("#invitation-link", "it.value")

    def tolerate(self, *failures):
        self.tolerated += failures

    def sit(self, *moves, seat="white", **terms):
        """Opens a new game after these moves. The seat may also be "watch" or "both"."""
        game = self.server.new_game(**terms)
        game.play(*moves)
        links = game.made["links"]
        self.page.visit(f"{links['white']}&black={game.tokens['black']}" if seat == "both" else links[seat])
        return game
