"""The page's seats and its connection to the server, in Chromium."""
import http.client
import threading
import unittest
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from page import PageTest, square
from waiting import wait_for


class Seats(PageTest):
    def test_the_address_bar_holds_no_seat_and_the_browser_keeps_it(self):
        page = self.page
        page.open(self.server.url)
        page.start_game()
        address, invitation = page.url(), page.read("#invitation-link", "it.value")
        self.assertRegex(address, r"/\?game=\w+$")
        first = page.tab()

        page.new_tab()
        page.visit(invitation + ".")
        self.assertEqual(page.url(), address)
        page.reload()
        page.expect(".player.black", "You")
        second = page.tab()
        page.switch_to(first)
        page.reload()
        page.move("e2", "e4")
        page.new_tab()
        page.visit(address)
        page.expect(".player.white", "You")
        self.assertEqual(page.read("#invitation-link", "it.value"), invitation)
        page.switch_to(second)
        page.move("e7", "e5")
        page.expect_moves("e4 e5")

        page.switch_to(first)
        page.run("history.back()")
        page.read("#lobby")

    def test_a_damaged_link_is_explained_and_costs_no_seat(self):
        page = self.page
        game = self.server.new_game()
        link = game.made["links"]["white"]
        for damaged in link[:-1], link[:link.index("#") + 4]:
            page.open("about:blank")
            page.visit(damaged)
            page.expect("#no-seat", "holds no seat")
            self.assertEqual(page.each(".movable, #resign", "0"), [])

        page.open(link)
        page.expect(".player.white", "You")
        page.new_tab()
        page.visit(link[:-1])
        page.new_tab()
        page.visit(game.made["links"]["watch"])
        page.move("e2", "e4")
        page.expect_moves("e4")

    def test_a_seat_outlives_a_reload_without_storage(self):
        page = self.page
        page.new_tab()
        page.devtools("Page.addScriptToEvaluateOnNewDocument",
                      source="Object.defineProperty(window, 'localStorage', {get() { throw Error('denied'); }})")
        page.open(self.server.url)
        page.start_game()
        page.reload()
        page.expect("#invitation", "plays Black")
        page.move("e2", "e4")
        page.expect_moves("e4")


class Connection(PageTest):
    def test_it_reconnects_after_a_restart(self):
        self.tolerate("net::ERR_")
        page = self.page
        game = self.sit("e4", "e5", clock="5")
        self.server.kill()
        page.expect("#connection", "Reconnecting")
        stopped = page.read("#near .clock.frozen")
        page.move("g1", "f3")
        page.expect("#notice", "cannot be reached")
        page.complaints()
        for _ in range(3):  # tries are a second apart, and each fails two ways
            wait_for(page.complaints)
        self.assertEqual(page.read("#near .clock"), stopped)
        self.server.start()
        page.expect("#notice", "was not stored")
        page.read("#near .clock.running")
        page.expect("#connection", "Live")
        page.expect_pieces(g1="N", f3=None)
        game.play("d4")
        page.expect_moves("e4 e5 d4")

    def test_word_of_an_outage_ends_with_it_and_a_lost_command_is_told(self):
        self.tolerate("net::ERR_")
        page = self.page
        self.sit("e4", "e5", hints=True)
        for buttons, lost in [(["#hint"], ""), (["#draw"], "offer of a draw"),
                              (["#resign", "#resigning .primary"], "resignation")]:
            told = lost and f"Your {lost} was not stored. Please try again."
            self.server.kill()
            for button in buttons:
                page.click(button)
            page.expect("#notice", "cannot be reached")
            self.server.start()
            wait_for(lambda: page.each("#notice, #connection", "it.innerText"), ["Live", told])

    def test_more_tabs_than_connections_all_follow_the_game(self):
        page = self.page
        game = self.sit()
        first = page.tab()
        for _ in range(7):
            page.new_tab("window")
            page.visit(game.made["links"]["white"])
        page.move("e2", "e4")
        page.expect_moves("e4")
        page.switch_to(first)
        page.expect_moves("e4")
        page.click(square("a4"))
        page.expect("#connection", "Live")


class Relay(BaseHTTPRequestHandler):
    """Serves the test's server under /chess/, with the proxy's faults."""

    def do_GET(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.path.startswith("/chess/"):
            return self.send_error(404)
        if "/events" in self.path and proxy.refuses_streams:
            return self.send_error(503)
        if self.path.endswith("/moves"):
            proxy.before_move()
        era = proxy.era
        with closing(proxy.connect()) as upstream, suppress(OSError, http.client.HTTPException):
            upstream.request(self.command, self.path.removeprefix("/chess"), body, dict(self.headers))
            answer = upstream.getresponse()
            if self.path.endswith(("/moves", "/seat")) and proxy.loses_answers:
                return self.send_error(503)
            if proxy.is_down:
                return self.rfile.read()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            while piece := answer.read1():
                if proxy.era == era:
                    self.wfile.write(piece)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64
    refuses_streams = loses_answers = is_down = False
    era = 0

    def drop_silently(self):
        """Until is_down is cleared, no request is answered. The open streams stay open, and dead for good."""
        self.is_down = True
        self.era += 1

    def before_move(self):
        pass


class BehindAProxy(PageTest):
    def server_flags(self):
        self.proxy = self.enterContext(Proxy(("127.0.0.1", 0), Relay))
        self.proxy.connect = lambda: self.server.connect()
        threading.Thread(target=self.proxy.serve_forever, args=[0.02]).start()
        self.addCleanup(self.proxy.shutdown)
        self.url = f"http://club.test:{self.proxy.server_port}/chess/"
        return ["--public-url", self.url]

    def test_a_path_prefix_and_copying_without_a_secure_context(self):
        page = self.page
        page.open(self.url)
        page.start_game()
        self.assertFalse(page.run("return isSecureContext"))
        self.assertEqual(page.each(".local-only", "0"), [])
        page.click("#invitation button")
        page.expect_spoken("Copied")
        self.assertTrue(page.clipboard().startswith(page.url() + "#black="))
        page.click(".share")
        self.assertEqual(page.read("#watch-link", "it.value"), page.url())

    def test_a_refused_stream_and_a_lost_answer(self):
        self.tolerate("503")
        page = self.page
        self.proxy.refuses_streams = self.proxy.loses_answers = True
        game = self.server.new_game()
        page.open(game.made["links"]["white"])
        page.move("e2", "e4")
        page.expect_moves("e4")
        wait_for(lambda: page.read("#notice"), "")
        page.expect("#connection", "Updating")
        self.proxy.refuses_streams = False
        game.play("e5")
        page.expect_moves("e4 e5")
        page.expect("#connection", "Live")

    def test_a_silent_drop_is_noticed_and_mended(self):
        self.tolerate("net::ERR_")
        page = self.page
        game = self.sit("e4", "e5", "Nf3", clock="5")
        self.proxy.drop_silently()
        game.play("Nc6")
        page.expect("#connection", "Reconnecting")
        self.assertEqual(page.each(".clock.running", "0"), [])
        self.proxy.is_down = False
        page.expect_moves("e4 e5 Nf3 Nc6")
        page.read("#near .clock.running")
        page.expect("#connection", "Live")

    def test_a_lost_answer_to_taking_a_seat_loses_no_seat(self):
        self.tolerate("503")
        page = self.page
        game = self.sit(white={"invited": True})
        self.proxy.loses_answers = True
        page.click("#joining button")
        wait_for(lambda: page.each("#joining", "0"), [])
        self.proxy.loses_answers = False
        page.reload()
        page.move("e2", "e4")
        wait_for(lambda: game.get()["san"], ["e4"])

    def test_a_move_that_crosses_an_offer_is_played(self):
        self.tolerate("409")
        game = self.sit("e4", "e5")
        self.proxy.before_move = lambda: game.get()["draw_offer"] or game.do("black", "draw", action="offer")
        self.page.move("g1", "f3")
        self.page.expect_moves("e4 e5 Nf3")
        self.assertEqual(self.server.log().count(" 409 "), 1)


unittest.main()
