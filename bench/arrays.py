"""Times fairply.arrays on one core: a file of games into planes, and environments that play at random.

usage: arrays.py GAMES.pgn
"""
import sys
import time

import numpy

from fairply import arrays


def time_samples(path: str, history: int, masks: bool) -> None:
    started, games, samples = time.perf_counter(), 0, 0
    for batch in arrays.read_batches(path, arrays.Encoding(history=history), masks=masks, skip_faulty=True, threads=1):
        games += int((batch.plies == 0).sum())
        samples += len(batch.plies)
    seconds = time.perf_counter() - started
    print(f"history {history}, masks {masks}: {games:,} games in {seconds:.1f} s, {samples / seconds:,.0f} samples/s")


def time_environments(variant: str, has_views: bool, count: int = 1024, steps: int = 2000) -> None:
    games = arrays.Environments(count, arrays.Encoding(variant, history=8))
    chance = numpy.random.default_rng(1)
    started = time.perf_counter()
    for _ in range(steps):
        actions, starts = games.legal_actions()
        if has_views:
            games.planes(), games.masks()
        _, terminated, truncated = games.step(actions[chance.integers(starts[:-1], starts[1:])])
        games.reset(terminated | truncated)
    rate = count * steps / (time.perf_counter() - started)
    print(f"{variant}, {'masks and planes' if has_views else 'legal actions'}: {rate:,.0f} steps/s")


for name in ("standard", "shogi"):
    time_environments(name, has_views=False)
    time_environments(name, has_views=True, steps=500)
time_samples(sys.argv[1], history=0, masks=False)
