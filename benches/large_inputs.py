"""Writes one large input of each kind, for the benchmark of two cores against one.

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

    matrix = rng.standard_normal((SIZE // 2, SIZE)) / np.sqrt(SIZE)
    is_nonzero = rng.permutation(SIZE) < 0.18 * SIZE
    y = matrix @ (is_nonzero * rng.standard_normal(SIZE))
    np.save(folder / "matrix.npy", matrix)
    np.save(folder / "clean.npy", y)
    np.save(folder / "noisy.npy", y + np.sqrt(1e-4) * rng.standard_normal(len(y)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
