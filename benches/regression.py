"""A cross-validated LASSO path as a whole command, beside adelie and scikit-learn on one thread.

usage: python benches/regression.py PHASELINE

The peers are timed on the fit alone. adelie needs NumPy 1, so ADELIE_PYTHON may name an interpreter
of its own. Prints the best seconds of each.
"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np

LOAD = "import time, numpy as np; X, y = np.asfortranarray(np.load('X.npy')), np.load('y.npy')"
PEERS = {
    "scikit-learn": (
        "from sklearn.linear_model import LassoCV",
        "LassoCV(alphas=100, eps=0.01, cv=10).fit(X, y)",
    ),
    "adelie": (
        "import adelie",
        "adelie.cv_grpnet(X, adelie.glm.gaussian(y), n_folds=10, min_ratio=0.01, "
        "lmda_path_size=100, n_threads=1, progress_bar=False)",
    ),
}


def of_peer(name: str) -> float:
    load, fit = PEERS[name]
    script = f"{LOAD}; {load}; t = time.perf_counter(); {fit}; print(time.perf_counter() - t)"
    python = os.environ.get("ADELIE_PYTHON") if name == "adelie" else None
    return float(subprocess.check_output([python or sys.executable, "-c", script]))


def of_command(words: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(words, check=True, capture_output=True)
    return time.perf_counter() - start


def main(binary: str) -> None:
    rng = np.random.default_rng(0)
    x = rng.standard_normal((500, 2000))
    np.save("X", x)
    np.save("y", x[:, :50] @ rng.standard_normal(50) + rng.standard_normal(500))
    command = [binary, "regress", "X.npy", "y.npy", "-o", "fit.npz"]
    rounds = [[of_command(command), *map(of_peer, PEERS)] for _ in range(5)]
    print(*np.min(rounds, axis=0))


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ["PHASELINE_THREADS"] = "1"
    path = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(path)
