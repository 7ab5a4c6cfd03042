"""Review, the analysis board and practice, in Chromium."""
import unittest

from page import PageTest, square
from waiting import wait_for

THREATENED = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
ANNOTATED = """[White "Zoë"]
[Black "<i>B</i>"]
[TimeControl "60"]

1. e4 { [%clk 0:01:00] <b>Best</b> by test } ( 1. d4 d5 ) 1... e5 { [%clk 0:01:00] } 2. Nf3 { [%clk 0:00:48] } *
"""


class AnalysisTest(PageTest):
    def paste(self, text):
        self.page.click("#game-tools .open")
        self.page.fill("#pasted", text)
        self.page.click("#open-text")

    def choose_file(self, path):
        field = self.page.call("/element", {"using": "css selector", "value": "#file"})
        self.page.call(f"/element/{next(iter(field.values()))}/value", {"text": str(path)})

    def download(self, name):
        self.page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.page.click("#game-tools .save")
        wait_for(lambda: (self.folder / name).exists() and (self.folder / name).stat().st_size)
        return " ".join((self.folder / name).read_text().split())

    def expect_list(self, moves):
        wait_for(lambda: " ".join(self.page.each(".moves button", "it.firstChild.data + it.children[0].innerText")),
                 moves)

    def review(self, moves=("Nf6", "Qxf7#"), fen=THREATENED, **terms):
        self.sit(*moves, fen=fen, **terms)
        self.page.click("#review")
        self.page.expect("#report", "%")
        wait_for(lambda: self.page.each("progress.done", "0"))


class Review(AnalysisTest):
    def test_a_game_is_reviewed_with_one_click_and_a_key_finds_its_mistake(self):
        page = self.page
        self.review(seat="black", clock="5")
        self.expect_list("Nf6?? Qxf7#")
        self.assertEqual(page.each("#graph .dot", "it.dataset.grade"), ["blunder"])
        page.expect("#near .player.black", "% accuracy")
        page.press("m")
        page.expect("#verdict", "allows mate in one")
        self.assertRegex(" ".join(page.shapes()), r"^red h5f7 green \w{4}$")

        better = page.read(".better button")
        page.click(".better button:first-child")
        page.expect_pieces(g8="n", h5="Q")
        page.press("right")
        page.read(".better .current:nth-child(2)")
        page.click(".reply button")
        page.expect_pieces(f7="Q")
        page.click("#back-to-game")
        page.expect_pieces(f7="p", f6="n")
        self.expect_list("Nf6?? Qxf7#")
        self.assertRegex(self.download("analysis.pgn"), rf"Nf6 \$4 {{.*Blunder.*}} \( ?3\.\.\. {better.split()[1]} ")
        page.press("end")
        page.expect_pieces(f7="Q")
        page.click("#graph")
        page.expect_pieces(f7="p", f6="n")

    def test_a_game_without_hints_gets_no_help_until_it_is_over(self):
        page = self.page
        game = self.sit("e4", "e5", hints=False)
        page.click("#game-tools .share")
        page.read("#pgn")
        self.assertEqual(page.each("#review, #analyse", "0"), [])
        page.open(f"{self.server.url}?analysis&from-game={game.id}")
        page.expect(".trouble", "still in play")
        page.open(f"{self.server.url}?analysis")
        self.paste("1. e4 e5")
        page.expect("#review-failure", "without hints")
        page.click("#tab-analysis")
        page.press("end")
        page.expect("#panel-analysis .failure", "without hints")
        self.assertEqual((page.shapes(), page.each("#lines button", "0")), ([], []))
        game.do("black", "resign")
        page.click("#panel-analysis .failure button")
        page.read("#lines button")

    def test_a_review_stops_when_its_page_leaves(self):
        self.page.open(f"{self.server.url}?analysis")
        self.paste("1. " + "Nf3 Nf6 Ng1 Ng8 " * 250)
        wait_for(lambda: self.page.each("progress:not(.done)", "it.value > 0"), [True])
        self.assertEqual(self.server.metric("analyses"), 1)
        self.page.open(self.server.url)
        wait_for(lambda: self.server.metric("analyses") == 0)

    def test_a_game_from_the_workshop_is_reviewed_on_a_phone(self):
        page = self.page
        page.emulate(390, 844, touch=True)
        self.review(definition="[mine:chess]\ncastling = false")
        page.tap("#next-mistake")
        page.expect("#verdict", "allows mate in one")
        self.assertEqual(page.run("return [scrollY, document.documentElement.scrollWidth]"), [0, 390])


class Practice(AnalysisTest):
    def test_a_wrong_move_is_refuted_and_any_good_one_counts(self):
        page = self.page
        self.review(("Rb2", "Rd8#"), "1r4k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1", seat="black")
        page.press("m")
        best = page.read(".better button").split()[1]
        page.click("#tab-practice")
        page.expect("#exercise", "Find a better move for Black")
        self.assertEqual((page.shapes(), page.each(".moves", "0")), ([], []))
        page.move("b8", "b3")
        page.expect("#exercise.wrong", "allows a back-rank mate in one")
        page.expect_pieces(b3="r", d8="R")
        page.click("#retry")
        page.expect_pieces(b8="r", d1="R")
        for words, marks, shapes in ("names the piece", 0, 0), ("names the move", 1, 0), (f"Hint: {best}", 1, 1):
            page.click("#hint")
            page.expect("#exercise", words)
            self.assertEqual((len(page.marked("hint")), len(page.shapes())), (marks, shapes))
        page.type_move("h6" if best != "h6" else "g6")
        page.expect("#exercise.right", f"as good as {best}")
        page.click("#next-exercise")
        page.expect("#exercise", "0 at the first try, 1 after")
        page.click("#practise-again")
        page.click("#solution")
        page.expect("#exercise", f"The solution is {best}")
        page.click("#tab-review")
        self.expect_list("Rb2?? Rd8#")


class Board(AnalysisTest):
    def server_flags(self):
        games = self.folder / "games.pgn"
        games.write_text("1. e4 e5 1-0\n\n1. e4 c5 0-1\n\n1. d4 1-0\n")
        return ["--games", games, "--max-pgn", 20000]

    def setUp(self):
        super().setUp()
        self.page.open(self.server.url)
        self.page.click("#to-analysis")

    def test_variations_and_comments_are_kept_through_a_reload_and_downloaded(self):
        page = self.page
        page.expect("#collection", "3 games")
        page.click("#collection tr:first-child button")
        page.expect("#collection", "c5")
        page.move("e7", "e6")
        self.expect_list("e4 e6")
        page.press("left")
        page.expect_pieces(e7="p")
        page.type_move("d5")
        self.expect_list("e4 e6 1… d5")
        page.fill("#comment", "<img src=x> } sharp")
        page.click("#promote")
        page.read("#lines > :first-child button:first-child", "it.click()")
        wait_for(lambda: len(page.each(".moves button", "0")), 4)
        page.click("#remove")
        self.expect_list("e4 d5 1… e6")
        page.click("#undo")
        wait_for(lambda: len(page.each(".moves button", "0")), 4)
        page.reload()
        page.expect(".moves .comment", "<img src=x> } sharp")
        self.assertRegex(self.download("analysis.pgn"), r"1\. e4 d5 ; <img src=x> } sharp \( ?1\.\.\. e6 ?\) 2\. ")

    def test_a_file_opens_with_its_names_notes_and_times_as_text(self):
        page = self.page
        path = self.folder / "two.pgn"
        path.write_bytes(f"1. c4 *\n\n{ANNOTATED}".replace("\n", "\r\n").encode("utf-16"))
        page.click("#game-tools .open")
        self.choose_file(path)
        page.expect("#listed-games", "2. Zoë – <i>B</i>")
        page.click("#listed-games button:last-child")
        self.expect_list("e4 1. d4 d5 e5 Nf3")
        self.assertEqual([page.each(part, "it.innerText") for part in (".comment", ".moves small", "#far .name")],
                         [["<b>Best</b> by test"], ["12s"], ["<i>B</i>"]])
        self.assertIn("[%clk 0:00:48]", self.download("Zoë-i.pgn"))

    def test_bad_text_is_refused_with_its_place_and_nothing_is_lost(self):
        page = self.page
        self.tolerate(422)
        page.move("g1", "f3")
        for text, words in [("8/8/8/8 w", "ranks"), ('\n[Variant "Nonesuch"]\n1. e4', "Line 2"),
                            ("1. e4 " * 4000, "20000 bytes")]:
            self.paste(text)
            page.expect("dialog .refusal", words)
            page.press("escape")
            wait_for(lambda: page.each("dialog", "0"), [])
        self.paste("1. e4 e5\n2. Ke3")
        page.expect("#message", "Line 2")
        self.expect_list("e4 e5")
        page.click("#undo")
        self.expect_list("Nf3")

    def test_a_dialog_opens_again_as_soon_as_it_has_closed(self):
        self.page.click("#game-tools .open")
        self.page.read("dialog", "{it.close(); document.querySelector('#game-tools .open').click();}")
        self.assertEqual(self.page.each("#pasted", "it.value"), [""])

    def test_other_variants_have_their_hands_and_turns_of_several_parts(self):
        page = self.page
        self.paste('[Variant "Crazyhouse"]\n[FEN "4k3/8/8/8/8/8/8/4K3[Nq] b - - 0 9"]\n*')
        page.click(".player.black .hand .movable")
        page.click(square("e5"))
        page.expect(".moves", "9…")
        self.expect_list("Q@e5+")
        page.click("#game-tools .all")
        page.fill(".gallery input", "duck")
        page.press("enter")
        page.expect("h1", "Duck")
        page.move("d2", "d4")
        page.click("#cancel")
        page.move("e2", "e4")
        page.expect("#message", "Place the duck")
        page.click(square("e6"))
        self.expect_list("e4,e6")
        page.read("#lines button")


if __name__ == "__main__":
    unittest.main()
