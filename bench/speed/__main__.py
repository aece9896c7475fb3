"""Time the product beside its peers, and print the ratios: `python -m bench.speed [part ...]`."""

import argparse
import subprocess
import sys
from importlib import import_module

from bench.speed.ratios import Ratio

PARTS = ("tagging", "words", "dimensions", "process", "bot")


def shown(cost: float, unit: str) -> str:
    if unit != "s":
        return f"{cost:,.0f} {unit}"
    return f"{cost * 1000:.3g} ms" if cost < 1 else f"{cost:.3g} s"


def row(ratio: Ratio) -> str:
    costs = f"{shown(ratio.ours, ratio.unit)} | {ratio.peer} | {shown(ratio.theirs, ratio.unit)}"
    return f"| {ratio.work} | {costs} | {ratio.times_better:,.1f}x |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if len(parts) == 1:
        for ratio in import_module(f"bench.speed.{parts[0]}").measure():
            print(row(ratio), flush=True)
        return
    print("| Work | EmpathyBot | Peer | Peer's | Ratio |\n|---|---|---|---|---|", flush=True)
    # A process for each part, so that one peer's threads and memory do not weigh on the next part.
    for part in parts:
        subprocess.run([sys.executable, "-m", "bench.speed", part], check=True)


main()
