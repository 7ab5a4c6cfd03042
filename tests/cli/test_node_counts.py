"""The engine's node counts are pinned, so that a change that should only be faster cannot change its play unnoticed.

After a deliberate change to the search, the evaluation or the order of moves, put the new counts in NODES.
"""
import json
import unittest

from program import ProgramTest

NODES = {
    "bench": 858403,
    "analyse --json --depth 9 --variant atomic": 10361,
    "analyse --json --depth 9 --variant capablanca": 12191,
    "analyse --json --depth 9 --variant crazyhouse": 6939,
    "analyse --json --depth 9 --variant shogi": 24492,
    "analyse --json --depth 9 --variant xiangqi": 16738,
}


class NodeCounts(ProgramTest):
    maxDiff = None

    def nodes(self, command):
        text = self.fairply(*command.split()).stdout
        return json.loads(text)["nodes"] if "--json" in command else int(text.split()[0])

    def test_each_search_visits_the_pinned_number_of_nodes(self):
        self.assertEqual({command: self.nodes(command) for command in NODES}, NODES)


unittest.main()
