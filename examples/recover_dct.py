"""Recovers a signal that is sparse in the DCT from a third as many measurements as samples.

usage: python examples/recover_dct.py PICTURE [PHASELINE]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from scipy.fft import idct

picture, binary = (*sys.argv[1:], "phaseline")[:2]
n, m, k = 600, 200, 30

rng = np.random.default_rng(1)
coefficients = np.zeros(n)
coefficients[rng.choice(n // 5, k, replace=False)] = rng.standard_normal(k)
signal = idct(coefficients, norm="ortho")
matrix = rng.standard_normal((m, n))

with tempfile.TemporaryDirectory() as folder:
    data = Path(folder, "data.npz")
    np.savez(data, A=matrix, y=matrix @ signal)
    result = json.loads(subprocess.check_output([binary, "recover", data, "basis=dct"]))

error = np.linalg.norm(result["x"] - signal) / np.linalg.norm(signal)
print(result["verdict"]["reason"], f"The relative error is {error:.0e}.")
if result["verdict"]["status"] != "recovered" or error > 1e-9:
    sys.exit("The signal was not recovered.")

least_squares = np.linalg.lstsq(matrix, matrix @ signal)[0]
figure, axes = plt.subplots(
    2, figsize=(9, 4.6), sharex=True, sharey=True, layout="constrained"
)
for panel, estimate, name in zip(
    axes, (least_squares, result["x"]), ("least squares", "basis pursuit")
):
    panel.plot(signal, color="0.75", linewidth=3.5, label="signal")
    panel.plot(estimate, linewidth=0.9, label=name)
    panel.legend(loc="upper right", ncols=2)
axes[0].set(title=f"{n} samples from {m} measurements", xlim=(0, n - 1), ylim=(-0.8, 1))
axes[1].set(xlabel="sample")
figure.savefig(picture, dpi=130)
