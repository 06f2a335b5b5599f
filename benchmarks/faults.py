"""Kills the server and its worker at random moments while eight simulated annotators work, and counts the harm.

Usage: python benchmarks/faults.py [ROUNDS [SEED]]
"""

import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))

from chaos import HARMS, ROUNDS, Ordeal


def main(count: int = 36, seed: int = 0) -> None:
    rounds = (ROUNDS * count)[:count]
    random.Random(seed).shuffle(rounds)
    with tempfile.TemporaryDirectory() as scratch:
        ordeal = Ordeal(Path(scratch), seed, items=400 * count + 200, batch=3000, pause=0.1, asks_model=True)
        start = time.perf_counter()
        counts = ordeal.run(rounds)
        counts["seconds"] = round(time.perf_counter() - start)
        print(ordeal.served.log.read_text("utf-8"), end="", file=sys.stderr)
    for name in (*sorted(counts.keys() - HARMS), *HARMS):
        print(f"{counts[name]:>8,}  {name}")
    sys.exit(any(counts[harm] for harm in HARMS))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
