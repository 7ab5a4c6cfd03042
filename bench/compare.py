"""Measures fairply beside Debian's programs, in turns, and prints how many times faster it is by CPU time."""
import argparse
import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

PEERS = Path("/usr/games")
POSITIONS = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
]


@dataclass
class Run:
    seconds: float
    output: str


def run(words: list[object], text: str = "") -> Run:
    before = os.times()
    output = subprocess.run([str(word) for word in words], input=text, stdout=subprocess.PIPE, text=True, check=True)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(used, output.stdout)


def peer_perft(engine: str, setup: str, depth: int) -> Run:
    """Without the engine's start-up."""
    counted = run([PEERS / engine], f"{setup}\ngo perft {depth}\nquit\n")
    idle = run([PEERS / engine], f"{setup}\nisready\nquit\n")
    return Run(counted.seconds - idle.seconds, counted.output.split()[-1] + "\n")


def ratio(peer: Callable[[], Run], ours: Callable[[], Run], rounds: int) -> float:
    ratios = []
    for _ in range(rounds):
        theirs, mine = peer(), ours()
        if theirs.output != mine.output:
            raise SystemExit(f"the answers differ: {theirs.output!r} and {mine.output!r}")
        ratios.append(theirs.seconds / mine.seconds)
    return statistics.median(ratios)


def chess_ratios(build: Path, job: str, backend: str, rounds: int) -> Iterator[float]:
    for fen, depth in POSITIONS:
        words: list[object] = [build / "fairply", "perft", depth, "--fen", fen, "--threads", 1, "--backend", backend]
        if job != "count":
            words = [build / "bench/bench_walk", job.removeprefix("api-"), depth, fen, backend]
        yield ratio(lambda: peer_perft("stockfish", f"position fen {fen}", depth), lambda: run(words), rounds)


def start_milliseconds(build: Path) -> float:
    def once() -> float:
        begun = time.perf_counter()
        run([build / "fairply"])
        return 1000 * (time.perf_counter() - begun)
    return statistics.median(once() for _ in range(101))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    for job in ("count", "api-count", "api-list"):
        ratios = list(chess_ratios(given.build, job, given.backend, given.rounds))
        print(f"{job:10} {statistics.geometric_mean(ratios):5.1f}  ({', '.join(f'{each:.1f}' for each in ratios)})")
    print(f"start-up   {start_milliseconds(given.build):5.1f} ms")


if __name__ == "__main__":
    main()
