"""Two friends on the page: seats, presence, claims, playing again, and the list of their games."""
import json
import unittest

from page import PageTest
from served_friends import MATED_AT_ONCE
from served_games import SHUFFLE
from waiting import wait_for


class Friends(PageTest):
    def stored_games(self):
        return len(self.fairply("games", "list", "--json", "--db", self.folder / "games.db").stdout.splitlines())

    def test_a_friend_arrives_late_takes_the_seat_and_offers_to_play_again(self):
        host, friend = self.page, self.browser(1)
        invitation = self.invite(clock="1+0")
        self.assertEqual((host.read("#control"), host.read("#far .detail")), ("1+0", "Not here yet"))
        host.move("e2", "e4")
        host.expect("#turn", "The clocks start once both have moved")
        self.assertEqual(host.each(".clock.running, #draw:enabled, #resign", "0"), [])

        friend.visit(invitation)
        self.assertEqual(friend.read("#near .clock"), "1:00")
        friend.fill("#own-name", "Second")
        friend.click("#joining button", times=2)
        host.expect("#far .name", "Second")
        host.expect("#far .detail", "Here")
        game, token = invitation.partition("?game=")[2].split("#black=")
        self.assertEqual(self.server.ask(f"/api/games/{game}/resign", {}, token)[0], 401)
        host.click(".share")
        self.assertEqual(host.each(".links input", "it.id"), ["watch-link", "white-link", "fen"])
        host.press("escape")

        friend.move("e7", "e5")
        host.read("#near .clock.running")
        host.click("#draw", times=2)
        friend.click("#draw-offer .primary", times=2)
        for page in host, friend:
            page.expect("#ending", "Draw")
            self.assertEqual(page.read("#notice"), "")

        friend.click("#again", times=2)
        host.click("#rematch-offer .primary", times=2)
        host.expect("#far .white", "Second")
        friend.move("d2", "d4")
        host.expect_moves("d4")
        self.assertEqual((host.read("#control"), self.stored_games()), ("1+0", 2))
        host.click("#abort")
        friend.expect("#ending", "Aborted")

        host.open(invitation)
        host.expect("#no-seat", "That seat has been taken")

    def test_a_draw_is_claimed_with_the_move_that_brings_it_about(self):
        page = self.page
        game = self.sit(*SHUFFLE, *SHUFFLE[:3], seat="black")
        page.expect("#claim", "by repetition, with Ng8")
        page.click("#claim button")
        page.expect("#ending", "threefold repetition")
        self.assertEqual(game.get()["san"], SHUFFLE * 2)
        self.sit(fen="4k3/8/8/8/8/8/8/R3K3 w - - 99 90")
        page.click("#claim button")
        page.expect("#ending", "fifty-move rule")

    def test_the_computers_mate_is_taken_back_and_a_position_is_played_again_from_the_same_side(self):
        page = self.page
        self.sit(fen=MATED_AT_ONCE, black={"level": 10})
        page.move("h2", "h4")
        page.expect("#ending", "checkmate")
        page.click("#takeback")
        page.expect("#connection", "Live")
        page.move("h2", "h4")
        page.expect("#again", "Play again as White")
        page.click("#again", times=2)
        page.expect_pieces(h2="P", b3="r")
        self.assertEqual((page.read("#near .detail"), page.read("#turn h2"), self.stored_games()),
                         ("You", "Your move", 2))

    def test_your_games_are_all_kept_with_their_own_date_and_result(self):
        self.tolerate("404")
        page = self.page
        first = self.sit(seat="black", clock="5+3")
        self.sit(variant="atomic")
        page.visit(first.made["links"]["black"])
        page.open("about:blank")
        first.do("white", "resign")
        page.open(self.server.url)
        for number in range(9):  # as release 0.1 kept them
            visit = {"id": f"{number:012}", "variant": "standard", "pairing": "Old", "result": "*", "seen": number}
            page.run("localStorage.setItem(...arguments)", f"fairply:visit:{visit['id']}", json.dumps(visit))
        page.reload()
        page.click("#more-games")
        wait_for(lambda: page.each("#visits strong", "it.innerText"), ["In play", "Won"] + ["Removed"] * 9)
        self.assertRegex(page.each("#visits small", "it.innerText")[1], r"^Chess · 5\+3 · as Black · ")


unittest.main()
