"""A game between two network namespaces, through nginx and TLS as the manual sets them up, on a link that fails."""
import re
import socket
import subprocess
import time
import unittest

from namespace import Namespace
from page import Page
from program import FAIRPLY, ROOT, ProgramTest, require
from waiting import wait_for

MANUAL = (ROOT / "docs/server.md").read_text()
HOST, SERVER_ADDRESS, FRIEND_ADDRESS = "chess.example.org", "192.0.2.1", "192.0.2.2"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class BetweenNamespaces(ProgramTest):
    def setUp(self):
        super().setUp()
        self.club, self.away = Namespace(), Namespace()
        self.club.connect(SERVER_ADDRESS, self.away, FRIEND_ADDRESS)
        self.club.run("nft", "add table ip faults")
        self.club.run("nft", "add chain ip faults input { type filter hook input priority 0 ; }")
        self.club.run("nft", "add chain ip faults output { type filter hook output priority 0 ; }")
        with self.club:
            self.start_service()
            self.host = self.browser()
        with self.away:
            self.friend = self.browser()

    def start(self, port, *words):
        process = subprocess.Popen(words, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        wait_for(lambda: is_listening(port))

    def start_service(self):
        subprocess.run([require("openssl"), *"req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out fullchain.pem"
                        .split(), "-subj", f"/CN={HOST}"], cwd=self.folder, check=True, capture_output=True)
        words = re.search(r"ExecStart=\S+ (.*)", MANUAL)[1].replace("/var/lib/fairply", str(self.folder)).split()
        self.start(8064, FAIRPLY, *words)
        site = re.search(r"```nginx\n(.*?)```", MANUAL, re.S)[1].replace("/etc/ssl/chess", str(self.folder))
        settings = self.write("nginx.conf", "daemon off; master_process off; pid nginx.pid; events {}\n"
                                            f"http {{ access_log off; {site} }}")
        self.start(443, require("nginx"), "-p", self.folder, "-e", "stderr", "-c", settings)

    def browser(self):
        page = Page("--ignore-certificate-errors", known_host=f"{HOST} {SERVER_ADDRESS}")
        self.addCleanup(page.close)
        page.emulate()
        return page

    def drop(self, incoming="", outgoing=""):
        self.club.run("nft", f"add rule ip faults input iif wire {incoming} drop")
        self.club.run("nft", f"add rule ip faults output oif wire {outgoing} drop")

    def play_through_an_outage(self, move, seconds, ends_connections):
        """The host moves while the friend's packets are lost. A router that restarts also forgets its connections."""
        ports = re.findall(rf"{FRIEND_ADDRESS}:(\d+)", self.club.run("ss", "-tnH"))
        began = time.monotonic()
        self.drop()
        self.host.type_move(move)
        self.friend.expect("#connection", "Reconnecting")
        noticed = time.monotonic() - began
        self.assertEqual(self.friend.each(".clock.running", "0"), [])
        time.sleep(max(0, began + seconds - time.monotonic()))  # for TCP to back off
        if seconds > 12:
            self.host.expect("#far .detail", "Away")

        self.club.run("nft", "flush table ip faults")
        for port in ports * ends_connections:
            self.drop(f"tcp sport {port}", f"tcp dport {port}")
        began = time.monotonic()
        self.friend.read("#near .clock.running")
        print(f"noticed after {noticed:.1f} s, and recovered after {time.monotonic() - began:.1f} s")
        self.friend.expect("#connection", "Live")

    def test_a_game_outlives_three_silent_outages(self):
        host, friend = self.host, self.friend
        host.open(f"https://{HOST}/")
        host.choose(clock="5+3")
        host.start_game()
        friend.visit(host.read("#invitation-link", "it.value"))
        self.assertEqual(friend.run("return [isSecureContext, performance.getEntries()[0].nextHopProtocol]"),
                         [True, "h2"])
        host.move("e2", "e4")
        for reply, move, *outage in ("e5", "Bc4", 0, True), ("a6", "a3", 15, False), ("Nc6", "Qh5", 35, True):
            friend.expect("#turn", "Your move")
            friend.type_move(reply)
            host.expect("#turn", "Your move")
            self.play_through_an_outage(move, *outage)
        friend.move("g8", "f6")
        host.expect("#turn", "Your move")
        host.move("h5", "f7")
        friend.expect("#ending", "White wins by checkmate")


unittest.main()
