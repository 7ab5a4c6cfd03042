"""Every kind of move, and turns of several parts, on the page."""
import random
import unittest

from page import PageTest, square
from waiting import wait_for

VARIANTS = "[walled:chess]\nwallingRule = static\nwallOrMove = true\n"
LION = "11k/12/12/12/12/5pp5/5N6/12/12/12/12/K11 w - - 0 1"


class Turns(PageTest):
    def server_flags(self):
        return ["--variants", self.write("mine.ini", VARIANTS)]

    def choices(self):
        return wait_for(lambda: self.page.each(".choices button", "it.innerText"))

    def enter(self, move, position, press):
        """Makes a listed move as a person would, and knows only what the move's fields say."""
        if move["kind"] == "pass":
            return press(":is(#pass, #unfinished) button")
        if move["from"] and position["due"] != "leg":
            self.page.read(square(move["from"]) + ".movable")
            press(square(move["from"]))
        elif not move["from"] and not position["placing"]:
            letter = move["piece"].lstrip("+")
            press(f'[data-held="{letter if position["turn"] == "white" else letter.lower()}@"].movable')
        press(square(move["rook"] or move["to"]) + ".reachable")
        if self.page.each(".choice", "0"):
            press(f'[data-move="{move["uci"]}"]')

    def test_seeded_moves_are_played_by_clicks_in_each_mechanism(self):
        chance = random.Random(1)
        for variant, fen, wanted in [
                ("duck", None, "wall"), ("amazons", None, "wall"), ("isolation", None, "wall"),
                ("walled", None, "wall"), ("marseillais", None, "move"), ("chushogi", LION, "move"),
                ("seirawan", "r3k2r/8/8/8/8/8/8/R3K2R[HEhe] w KQkq - 0 1", "castling"), ("janggi", None, "pass"),
                ("kyotoshogi", "p+nks+l/5/5/5/+LSK+NP[SLsl] w - - 0 1", "drop"), ("micro", None, "promotion"),
                ("sittuyin", "7k/8/8/3P4/3p4/8/8/K7[] w - - 0 1", "promotion"), ("placement", None, "drop"),
                ("flipello", None, "drop"), ("ataxx", None, "drop"), ("omega", None, "move"),
                ("cylinder", None, "move")]:
            with self.subTest(variant):
                game = self.sit(variant=variant, seat="both", **{"fen": fen} if fen else {})
                kinds = set()
                for number in range(6):
                    position = game.get("/position")
                    if not position["moves"]:
                        break
                    rare = [move for move in position["moves"] if move["kind"] == wanted and wanted not in kinds]
                    move = chance.choice(rare or position["moves"])
                    self.enter(move, position, self.page.click)
                    after = wait_for(lambda: game.get("/position"), lambda seen: seen["revision"] > number)
                    self.assertEqual(after["last_move"], move)
                    played = game.get()
                    self.page.expect_moves(" ".join(played.get("traditional", played["san"])))
                    kinds.add(move["kind"])
                self.assertIn(wanted, kinds)

    def test_the_duck_is_due_refused_and_cancelled(self):
        self.tolerate("422")
        page, other = self.page, self.browser(1)
        game = self.sit(variant="duck")
        other.visit(game.made["links"]["black"])
        page.move("e2", "e4")
        page.expect("#turn", "Your move: place the duck")
        other.expect_moves("e4")
        self.assertEqual(other.each("#unfinished", "0"), [])
        page.click(square("e1"))
        page.expect("#notice", "There is no room for the duck")
        page.click("#unfinished button")
        other.expect_pieces(e2="P", e4=None)
        page.move("d2", "d4")
        page.expect("#unfinished", "Cancel")
        page.press("escape")
        page.expect_spoken("The turn was cancelled.")
        page.expect_moves("")
        page.move("c2", "c4")
        page.expect_moves("c4")
        page.reload()
        page.click(square("d5") + ".reachable")
        other.expect_spoken("White pawn c2 to c4, then puts the duck on d5.")
        self.assertEqual(other.marked("last"), ["c2", "c4", "d5"])
        other.type_move("e5,a3")
        page.expect_moves("c4,d5 e5,a3")
        page.press("left")
        page.expect_pieces(c4="P", e5=None)

    def test_a_lion_goes_on_or_stops_by_touch(self):
        page = self.page
        page.emulate(390, 844, touch=True)
        self.sit(variant="chushogi", fen=LION, seat="both")
        page.tap(".latin")
        for second, turn in [(square("g7"), "Nxf7,Nxg7"), (square("f7"), "Nxf7,--"),
                             ("#unfinished .primary", "Nxf7,--")]:
            page.read(square("f6") + ".movable")
            page.tap(square("f6"))
            page.tap(square("f7"))
            page.expect("#turn", "second leg, or stop")
            self.assertEqual(page.marked("selected"), ["f7"])
            page.read("#unfinished .primary")
            page.tap(second)
            page.expect_moves(turn)
            page.tap("#takeback")
            page.expect_moves("")

    def test_a_turn_by_the_keyboard(self):
        page = self.page
        self.sit("e4", variant="marseillais", seat="both")
        page.read(square("e7"), "it.focus()")
        page.press("enter", "down", "enter")
        page.expect("#turn", "move 2 of the turn")
        page.press("enter", "escape")
        self.assertEqual(page.marked("selected"), [])
        page.press("enter", "down", "enter")
        page.expect_moves("e4 e6,e5")

    def test_choices_are_named(self):
        page = self.page
        self.sit(variant="seirawan", fen="4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1")
        page.move("e1", "g1")
        self.assertEqual(sorted(self.choices()), ["Hawk on e1", "Hawk on h1", "No piece"])
        self.sit(variant="kyotoshogi", fen="2k2/5/5/5/2K2[S] w - - 0 1")
        page.click('[data-held="S@"]')
        page.click(square("a2"))
        self.assertEqual((page.read(".choice h2"), len(self.choices())), ("Drop on a2", 2))
        self.sit(variant="sittuyin", fen="7k/8/8/3P4/3p4/8/8/K7[] w - - 0 1")
        page.move("d5", "d5")
        self.assertEqual((page.read(".choice h2"), len(self.choices())), ("Promote to", 1))

    def test_a_tap_drops_nothing_from_a_hand_that_captures_fill(self):
        self.sit("e4", "d5", "exd5", "Qxd5", variant="crazyhouse")
        self.page.click(square("e5"))
        self.page.move("a2", "a3")
        self.page.expect_moves("e4 d5 exd5 Qxd5 a3")

    def test_a_stone_taken_to_the_next_square_is_copied(self):
        self.sit(variant="ataxx")
        self.page.drag(square("a7"), square("a6"))
        self.page.expect_pieces(a7="P", a6="P")

    def test_a_missing_second_board_is_told(self):
        self.page.open(self.server.url + "?variant=bughouse")
        self.page.expect("#variant-warning", "meant for two boards")
        self.page.start_game()
        self.page.expect("#game-warning", "meant for two boards")


unittest.main()
