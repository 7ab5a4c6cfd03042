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
        page.expect("#black", "You")
        second = page.tab()
        page.switch_to(first)
        page.reload()
        page.move("e2", "e4")
        page.new_tab()
        page.visit(address)
        page.expect("#white", "You")
        self.assertEqual(page.read("#invitation-link", "it.value"), invitation)
        page.switch_to(second)
        page.move("e7", "e5")
        page.expect_moves("e4 e5")

        page.switch_to(first)
        page.run("history.back()")
        page.read("#lobby")

    def test_a_damaged_link_is_explained_and_costs_no_seat(self):
        self.tolerate("401")
        page = self.page
        game = self.server.new_game()
        link = game.made["links"]["white"]
        page.visit(link[:-1])
        page.move("e2", "e4")
        page.expect("#notice", "holds no seat")
        page.expect("#turn", "You are watching")

        page.open(link)
        page.expect("#white", "You")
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
        game = self.sit("e4", "e5")
        self.server.kill()
        page.expect("#connection", "Reconnecting")
        page.move("g1", "f3")
        page.expect("#notice", "cannot be reached")
        self.server.start()
        page.expect("#notice", "was not stored")
        page.expect("#connection", "Live")
        page.expect_pieces(g1="N", f3=None)
        game.play("d4")
        page.expect_moves("e4 e5 d4")

    def test_word_of_an_outage_ends_with_it(self):
        self.tolerate("net::ERR_")
        page = self.page
        self.sit("e4", "e5", hints=True)
        for button in "#draw", "#hint", "#previous":
            self.server.kill()
            page.click(button)
            page.expect("#notice", "cannot be reached")
            self.server.start()
            wait_for(lambda: page.each("#notice, #connection", "it.innerText"), ["Live", ""])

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
        with closing(proxy.connect()) as upstream, suppress(OSError, http.client.HTTPException):
            upstream.request(self.command, self.path.removeprefix("/chess"), body, dict(self.headers))
            answer = upstream.getresponse()
            if self.path.endswith("/moves") and proxy.loses_answers:
                return self.send_error(503)
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            while piece := answer.read1():
                self.wfile.write(piece)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64
    refuses_streams = loses_answers = False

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
        page.click("#typed-move")
        page.run("document.activeElement.removeAttribute('maxlength')")
        page.devtools("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])
        wait_for(lambda: page.read("#typed-move", "it.value"), lambda link: link.startswith(page.url() + "#black="))
        page.click("#share")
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

    def test_a_move_that_crosses_an_offer_is_played(self):
        self.tolerate("409")
        game = self.sit("e4", "e5")
        self.proxy.before_move = lambda: game.get()["draw_offer"] or game.do("black", "draw", action="offer")
        self.page.move("g1", "f3")
        self.page.expect_moves("e4 e5 Nf3")
        self.assertEqual(self.server.log().count(" 409 "), 1)


unittest.main()
