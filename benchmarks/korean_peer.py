"""g2pK as a filter, line for line. It runs in an environment of its own: see `benchmarks/korean.py`."""

import sys
from importlib import import_module

if __name__ == "__main__":
    pronounce = import_module("g2pk2").G2p()
    for line in sys.stdin:
        print(pronounce(line.rstrip("\n")))
