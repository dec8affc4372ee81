"""Writes a large scan and a large table, for the benchmark of two cores against one.

usage: python benches/large_inputs.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from scans import k_space, picture, scattered

SIDE = 1024
SIZE = 4000


def main(folder: Path) -> None:
    rng = np.random.default_rng(0)
    scan = k_space(picture("camera", SIDE), scattered(SIDE, 4, rng), rng)
    np.save(folder / "kspace.npy", scan.parts["y"])

    u, v = rng.standard_normal((2, SIZE, 3)) * (rng.random((2, SIZE, 3)) < 0.2)
    noise = rng.standard_normal((SIZE, SIZE))
    np.save(folder / "table.npy", 12 * u @ v.T / np.sqrt(SIZE) + noise)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
