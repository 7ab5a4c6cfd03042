"""Seeded games in every variant that both fairply and npm's ffish have, compared at every ply.

usage: test_ffish.py [--games N] [VARIANT...]

ffish is Fairy-Stockfish built for Node.js. `make setup-npm` installs it.
"""
import argparse
import json
import math
import random
import re
import subprocess
import sys
import unittest

from library import FEN_SHREDDER, Position, find_variant, variant_name
from program import BUILD, FAIRPLY, ROOT, give_up_without, require

FFISH = BUILD / "npm/node_modules/ffish"
MAX_PLIES = 250
DRAW = "1/2-1/2"
SHUFFLED = ("fischerandom", "caparandom")

ONLY_WE_SEE_DEAD_MATERIAL = ("armageddon", "atomic", "giveaway", "grasshopper", "opulent", "petrified", "seirawan",
                             "shatranj", "shoshogi", "spartan", "suicide")
FFISH_MISSES_A_MATE = ("ai-wok", "bughouse", "knightmate", "newzealand", "supply")

parser = argparse.ArgumentParser()
parser.add_argument("--games", type=int, default=6)
parser.add_argument("variants", nargs="*")
ARGUMENTS = parser.parse_args()

if not FFISH.exists():
    give_up_without("npm's ffish, which make setup-npm installs")


class Ffish:
    def __init__(self):
        self.node = subprocess.Popen([require("node"), ROOT / "tests/support/ffish_replay.js", FFISH],
                                     stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.variants = json.loads(self.node.stdout.readline())

    def views(self, name, fen, moves):
        game = {"variant": name, "fen": fen, "chess960": name in SHUFFLED, "moves": moves}
        print(json.dumps(game), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def close(self):
        self.node.communicate()


def choose(chance, style, position, moves, played):
    """Even chances seldom reach a rare move, an ending or a repetition, so each has games that favour it."""
    favoured = []
    if style == "rare moves":
        favoured = [(uci, parts) for uci, parts in moves if parts[0] >> 26 and "@" not in uci]
    elif style == "captures":
        favoured = [(uci, parts) for uci, parts in moves if position.is_capture(parts[0])]
    elif len(played) > 30:
        way_back = "".join(re.findall(r"[a-z]\d+", played[-2])[::-1])
        favoured = [(uci, parts) for uci, parts in moves if uci == way_back]
    return chance.choice(favoured if favoured and chance.random() < 0.6 else moves)


def play(name, fen, seed):
    """Our views before every move and after the last, and the moves."""
    chance, style = random.Random(f"{name} {seed}"), ("rare moves", "captures", "repetitions")[seed % 3]
    position, views, played = Position(find_variant(name), fen), [], []
    while True:
        moves = position.turns()
        termination, result = position.outcome()
        views.append({"moves": [uci for uci, _ in moves], "check": position.in_check(), "result": result,
                      "fen": position.fen(FEN_SHREDDER if name in SHUFFLED else 0),
                      "lacks_material": not any(map(position.has_mating_material, (0, 1)))})
        if termination != "ongoing" or len(played) == MAX_PLIES:
            return views, played
        uci, parts = choose(chance, style, position, moves, played)
        position.play(*parts)
        played.append(uci)


def start(name, seed):
    """None lets each side use its own start position."""
    if name != "fischerandom":
        return None
    words = [FAIRPLY, "status", "--json", "--shredder", "--chess960", str(seed * 53 % 960)]
    return json.loads(subprocess.check_output(words))["fen"]


def fields(view):
    board, turn, castling, en_passant, *checks, clock, number = view["fen"].split()
    board, _, hands = board.partition("[")
    return {"moves": view["moves"], "check": view["check"], "result": view["result"], "board": board,
            "hands": sorted(hands), "turn": turn, "castling": castling, "en passant": en_passant,
            "checks left": checks, "halfmove clock": clock, "move number": number}


def kings_touch(board):
    rows = [re.sub(r"\d+", lambda run: "." * int(run[0]), row) for row in board.split("/")]
    places = [(row.index(king), rank) for king in "Kk" for rank, row in enumerate(rows) if king in row]
    return len(places) == 2 and math.dist(*places) < 2


def occurrences(views, field_count):
    """Of the last position, as far as the first fields of its FEN tell."""
    keys = [view["fen"].split()[:field_count] for view in views]
    return keys.count(keys[-1])


def differences(ffish, name, fen, played, our_views, their_view):
    """The fields that differ after the moves `played`, apart from the known differences."""
    our_view = our_views[-1]
    ours, theirs = fields(our_view), fields(their_view)
    if ours == theirs:
        return {}
    ignored = set()

    # ffish lists shogi's mate by a dropped pawn, and scores it as a loss. We never generate it.
    if "shogi" in name or name in ("gorogoro", "judkins"):
        pawn = "S@" if name == "torishogi" else "P@"
        for move in [move for move in theirs["moves"] if move.startswith(pawn) and move not in ours["moves"]]:
            after = ffish.views(name, fen, [*played, move])[-1]
            if after["check"] and not after["moves"]:
                theirs["moves"] = [other for other in theirs["moves"] if other != move]

    # We write an en passant square only if the capture is legal. The lists of moves show whether it is.
    if ours["en passant"] == "-":
        ignored.add("en passant")

    # ffish resets the halfmove clock at every drop, though a piece that is captured comes back to a hand.
    if their_view["returns_captures"]:
        ignored.add("halfmove clock")

    # ffish marks promoted pieces even where they stay promoted in the hand.
    if name in ("chessgi", "loop"):
        theirs["board"] = theirs["board"].replace("~", "")

    if our_view["lacks_material"] != their_view["lacks_material"]:
        if name in (ONLY_WE_SEE_DEAD_MATERIAL if our_view["lacks_material"] else FFISH_MISSES_A_MATE):
            ignored.add("result")

    # Draw odds or points settle every draw here, but ffish forgets them when the material is dead.
    if name in ("armageddon", "janggi", "janggimodern") and their_view["lacks_material"] and ours["result"] != "*":
        ignored.add("result")

    # Positions differ if the rights to gate or to capture en passant do. ffish counts them as repetitions.
    if (ours["result"], theirs["result"]) == ("*", DRAW) and occurrences(our_views, 2) >= 3 > occurrences(our_views, 4):
        ignored.add("result")

    # A king that captures turns to stone, so it threatens nothing. ffish calls it check and lists the same moves.
    if name == "petrified" and theirs["check"] and kings_touch(ours["board"]):
        ignored.add("check")

    found = {key: (ours[key], theirs[key]) for key in ours if key not in ignored and ours[key] != theirs[key]}
    if "moves" in found:
        found["moves"] = sorted({*ours["moves"]} - {*theirs["moves"]}), sorted({*theirs["moves"]} - {*ours["moves"]})
    return found


class AgainstFfish(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.ffish = Ffish()
        cls.addClassCleanup(cls.ffish.close)
        # Our name of each shared variant, and one of ffish's.
        cls.shared = {variant_name(find_variant(name)).decode(): name for name in cls.ffish.variants
                      if find_variant(name)}

    def compare(self, name, seed, their_name=None):
        fen = start(name, seed)
        views, played = play(name, fen, seed)
        for ply, (ours, theirs) in enumerate(zip(views, self.ffish.views(their_name or name, fen, played))):
            if found := differences(self.ffish, name, fen, played[:ply], views[:ply + 1], theirs):
                self.fail(f"(ours, ffish's) differ: {found}\nin {ours['fen']}\nof game {seed} from "
                          f"{fen or 'the start'}, after {' '.join(played[:ply])}")

    def test_games_agree(self):
        for ours in ARGUMENTS.variants or self.shared:
            with self.subTest(ours):
                for seed in range(ARGUMENTS.games):
                    self.compare(self.shared[ours], seed)

    def test_the_variants_are_found(self):
        self.assertEqual([name for name in self.ffish.variants if not find_variant(name)], [])
        self.assertGreaterEqual(len(self.shared), 100)
        self.assertEqual(self.shared["threecheck"], "3check")

    def test_other_rules_are_noticed(self):
        for name, their_name, field in (("chess", "torpedo", "moves"), ("chess", "armageddon", "result"),
                                        ("chess", "nocastle", "castling")):
            with self.subTest(their_name), self.assertRaisesRegex(AssertionError, f"'{field}'"):
                for seed in range(20):
                    self.compare(name, seed, their_name)


unittest.main(argv=sys.argv[:1])
