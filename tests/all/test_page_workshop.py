"""The workshop on the page: its controls and its text, files, and games made in it."""
import unittest

from page import PageTest, square
from waiting import wait_for

BY_HAND = """; An idea of mine
[odd:chess]  # the heading
MUSTCAPTURE=false   ; not sure yet
nMoveRule = 30
"""


class WorkshopTest(PageTest):
    def enter(self, parent=""):
        self.page.open(f"{self.server.url}?workshop={parent}")
        self.page.read("#controls")
        return self.page

    def text(self):
        return self.page.read("#ini", "it.value")

    def expect_line(self, line):
        wait_for(lambda: self.text().splitlines(), lambda lines: line in lines)

    def expect_sound(self):
        """Once the server has judged the present text."""
        self.assertEqual(self.server.ask("/api/workshop", {"definition": self.text()})[1]["faults"], [], self.text())
        wait_for(lambda: (self.page.each("#faults p", "it.innerText"), self.page.read("#play", "it.disabled")),
                 ([], False))

    def expect_betza(self, betza):
        wait_for(lambda: self.page.read("#betza", "it.value"), betza)

    def open_file(self, content):
        path = self.folder / "opened.ini"
        path.write_bytes(content)
        element, = self.page.call("/element", {"using": "css selector", "value": "#file"}).values()
        self.page.call(f"/element/{element}/value", {"text": str(path)})


class Editing(WorkshopTest):
    def test_an_inventor_makes_a_variant_by_clicks_and_plays_the_computer(self):
        page = self.page
        page.open(self.server.url)
        page.click("#to-workshop")
        page.fill("#draft-title", "Wizards' war")
        self.expect_line("[wizards-war:chess]")
        page.click("#more-files")
        page.click("#more-ranks")
        self.expect_line("promotionRegionWhite = *9")
        page.click("#tab-pieces")
        page.click("#new-piece")
        self.expect_betza("")
        page.fill("#piece-name", "old wizard")
        page.click(square("e7"))
        page.click(square("e5"))
        self.expect_line("customPiece1 = a:FC")
        page.expect("#piece-card", "Old wizard")
        page.read("#piece-card svg .sign.moves")
        page.click("#tab-board")
        page.click('[data-held="A@"]')
        page.click(square("i1"))
        page.click('[data-held="*@"]')
        page.click(square("e5"))
        page.click("#tab-rules")
        page.click('[data-favourite="checkCounting"]')
        self.expect_line("startFen = rnbqkbnr1/pppppppp1/9/9/4*4/9/9/PPPPPPPP1/RNBQKBNRA w KQkq - 3+3 0 1")
        self.expect_sound()
        page.click("#play")
        page.choose(opponent="computer")
        ratings = self.server.ask("/api/server")[1]["level_ratings"]
        page.expect("#rating", f"about {ratings[2]} in chess")
        page.start_game()
        page.move("i1", "h4")
        wait_for(lambda: len(page.each(".moves button", "1")), 2)
        page.expect_pieces(h4="A")

    def test_controls_and_text_follow_each_other_and_keep_what_was_written_by_hand(self):
        page = self.enter()
        page.fill("#ini", BY_HAND)
        page.click("#tab-rules")
        wait_for(lambda: page.read("#key-nMoveRule", "it.value"), "30")
        page.click('[data-favourite="mustCapture"]')
        page.expect("#draft-rules", "A player who can capture must.")
        self.assertTrue(page.read("#key-mustCapture", "it.checked"))
        page.click('#key-promotionPieceTypes [data-letter="q"]')
        page.click("#key-flagRegion")
        page.click("dialog " + square("a8"))
        page.click("dialog .done")
        self.expect_line("flagRegion = a8")
        page.fill("#draft-description", "<b>Bold</b> ; #1")
        edited = BY_HAND.replace("=false", "=true") + 'promotionPieceTypes = bnr\nflagRegion = a8\n'
        wait_for(self.text, edited + 'description = "<b>Bold</b> ; #1"\n')
        page.reload()
        wait_for(lambda: page.read("#draft-description", "it.value"), "<b>Bold</b> ; #1")
        page.click("#workshop-tools .takeback")
        wait_for(self.text, edited)

    def test_a_control_that_is_drawn_again_keeps_the_focus_and_leaves_the_scroll_alone(self):
        page = self.enter()
        page.click("#tab-rules")
        queen = '#key-promotionPieceTypes [data-letter="q"]'
        page.read(queen, "{it.focus(); it.click(); it.id = 'old'; scrollTo(0, 0);}")
        wait_for(lambda: page.read(queen, "it.id"), "")
        self.assertEqual(page.read(queen, "[it === document.activeElement, scrollY]"), [True, 0])

    def test_every_favourite_rule_goes_on_and_off(self):
        page = self.enter()
        page.click("#more-files")
        page.expect(".size output", "9")
        page.click("#tab-rules")
        page.read("#key-castling")
        usual = page.read("#draft-rules")
        for name, was_on in page.each("[data-favourite]", "[it.dataset.favourite, it.checked]"):
            with self.subTest(name):
                box = f'[data-favourite="{name}"]'
                page.click(box)
                wait_for(lambda: page.read("#draft-rules"), lambda words: words != usual)
                self.assertEqual((page.read(box, "it.checked"), page.each("#faults p", "it.innerText")),
                                 (not was_on, []))
                page.click(box)
                wait_for(lambda: page.read("#draft-rules"), usual)
                self.expect_sound()

    def test_faults_name_their_line_and_the_controls_can_mend_them(self):
        page = self.enter()
        page.fill("#ini", "[odd:chess]\ncirce = maybe\nstartFen = 4k3/8/8/8/8/8/4R3/4K3 w - - 0 1\n")
        page.expect("#faults", "Line 2 circe takes true or false")
        page.reload()
        page.expect("#faults", "Line 3")
        self.assertEqual((page.each(".faulty", "it.innerText"), page.read("#play", "it.disabled")), (["2", "3"], True))
        page.click("#faults .place")
        self.assertEqual(page.read("#ini", "it.value.slice(it.selectionStart, it.selectionEnd)"), "maybe")
        page.drag(square("e2"), square("a2"))
        page.click("#tab-rules")
        page.click('[data-favourite="circe"]')
        wait_for(self.text, "[odd:chess]\ncirce = true\nstartFen = 4k3/8/8/8/8/8/R7/4K3 w - - 0 1\n")
        self.expect_sound()

    def test_a_usual_piece_keeps_its_part_when_its_moves_change_and_can_be_removed(self):
        page = self.enter()
        page.click("#tab-pieces")
        page.click('#piece-row [data-letter="n"]')
        self.expect_betza("N")
        page.choose(way="ride", modes="c", symmetry="mirror")
        page.click(square("f6"))
        for line in "customPiece1 = n:NcfB", "promotionPieceTypes = nbrq", "pieceNames = n:knight":
            self.expect_line(line)
        page.fill("#betza", "W?")
        page.expect("#faults", "is no Betza letter")
        page.fill("#betza", "mWpR")
        self.expect_line("customPiece1 = n:mWpR")
        self.assertEqual(page.each("#move-grid [aria-selected]", "it.dataset.square"), ["d5", "c4", "e4", "d3"])
        page.expect("#move-grid", "It also has pR")
        page.click("#remove-piece")
        self.expect_line("startFen = r1bqkb1r/pppppppp/8/8/8/8/PPPPPPPP/R1BQKB1R w KQkq - 0 1")
        self.expect_sound()

    def test_the_grid_reads_and_writes_betza_as_the_library_does(self):
        page = self.enter()
        texts = ["K", "Q", "fNNbN", "vRsW", "flFbrB", "hrN", "hlC", "fsNlhZ", "lfNrbC", "mfWcfF", "R2mB", "fsWbbD",
                 "cHmG", "fhNvA", "LJ", "frlW", "svN", "fK", "NNmfD2"]
        script = """const [texts, done] = arguments;
            import("./workshop/betza.js").then(({Moves}) => done(texts.map(text => new Moves(text).betza)));"""
        written = page.call("/execute/async", {"script": script, "args": [texts]})
        self.assertEqual(written[:2], ["K", "Q"])

        def reach(betza):
            pieces = self.server.ask("/api/workshop", {"definition": (
                f"[a]\nmaxFile = 13\nmaxRank = 13\ncustomPiece1 = a:{betza}\nstartFen = A12{'/13' * 11}/a12")})[1]
            return pieces["variant"]["pieces"][0]["example"]
        for text, again in zip(texts, written):
            self.assertEqual(reach(again), reach(text), (text, again))

    def test_the_size_of_any_board_can_change(self):
        for parent, step in [("shogi", "more-ranks"), ("xiangqi", "more-files"), ("crazyhouse", "fewer-ranks"),
                             ("kingofthehill", "fewer-files"), ("duck", "more-ranks")]:
            with self.subTest(parent):
                self.enter(parent).click(f"#{step}")
                wait_for(self.text, lambda text: "\nmax" in text)
                self.expect_sound()
        self.page.fill("#ini", f"[a]\nking = k\nmaxFile = 16\nmaxRank = 16\nstartFen = k15{'/16' * 14}/K15")
        self.page.expect(".size output", "16")
        self.page.click("#more-ranks")
        self.page.expect("#size-limit", "256 squares")
        self.expect_line("maxRank = 16")

    def test_a_file_opens_however_it_was_saved_and_is_downloaded(self):
        page = self.enter()
        for encoding in "utf-8-sig", "utf-16", "utf-16-be", "cp1252":
            text = f"[cafe:chess] ; {encoding}\ntitle = Café\n"
            self.open_file(text.replace("\n", "\r\n").encode(encoding))
            wait_for(self.text, text)
        self.open_file(b"#" * 200000)
        page.expect("dialog", "has 200000 bytes")
        page.press("escape")
        page.devtools("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        page.click("#workshop-tools .save")
        saved = self.folder / "cafe.ini"
        wait_for(lambda: saved.exists() and saved.read_text(), text)
        self.open_file(b"#" * 20000)
        page.expect("#faults", "may have 8192 bytes")

    def test_by_touch_on_a_phone_and_by_keyboard(self):
        self.page.emulate(360, 700, touch=True)
        page = self.enter("capablanca")
        for tab in "rules", "board", "pieces":
            page.tap(f"#tab-{tab}")
            page.read(f"#panel-{tab} .hand button")
            self.assertEqual(page.run("return document.documentElement.scrollWidth"), 360)
        page.tap("#new-piece")
        self.expect_betza("")
        page.tap(square("d6"))
        self.expect_betza("D")
        page.read("#move-grid " + square("d4"), "it.focus()")
        page.press("up", "enter")
        self.expect_betza("WD")
        page.read("#tab-pieces", "it.focus()")
        page.press("right")
        page.read("#favourites")


class Playing(WorkshopTest):
    def test_a_friend_joins_reads_the_rules_and_takes_the_variant_to_their_own_workshop(self):
        host, friend = self.enter(), self.browser(1)
        written = BY_HAND + "title = <i>Odd</i>\ndescription = <img src=x>\ncirce = true\n"
        host.fill("#ini", written)
        host.expect("#draft-rules", "A captured piece returns")
        host.click("#play")
        host.start_game()
        friend.visit(host.read("#invitation-link", "it.value"))
        host.move("e2", "e4")
        friend.expect_moves("e4")
        friend.click("#game-tools .rules")
        for words in "<i>Odd</i>", "<img src=x>", "A captured piece returns":
            friend.expect("dialog", words)
        friend.click("#to-draft")
        wait_for(lambda: friend.read("#ini", "it.value"), lambda text: "circe = true" in text)
        host.click("#game-tools .share")
        host.click("#play-from-here")
        wait_for(self.text, written + "startFen = rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n")

    def test_the_first_pages_editor_places_walls_and_the_duck(self):
        page = self.page
        for variant, rank in ("duck", "/1*6/"), ("isolation", "/**4/"):
            page.open(f"{self.server.url}?variant={variant}")
            page.read("#preview .board")
            page.click("#edit")
            page.click('[data-held="*@"]')
            page.click(square("a4"))
            page.click(square("b4"))
            page.read(".done:enabled")
            page.click(".done")
            wait_for(lambda: page.read("#start", "it.value"), lambda fen: rank in fen)


class SwitchedOff(PageTest):
    def server_flags(self):
        return ["--no-workshop"]

    def test_the_page_offers_none(self):
        self.page.open(self.server.url)
        self.page.read("#preview .board")
        self.assertEqual(self.page.each("#to-workshop, #remix", "it.id"), [])
        self.page.open(self.server.url + "?workshop")
        self.page.expect("h1", "The workshop is switched off")


if __name__ == "__main__":
    unittest.main()
