"""Draws the classic 50×50 MSE diagram with two floors. Start the service first.

usage: python examples/mse_diagram.py [OUTPUT.png] [SERVICE_URL]
"""

import io
import sys
from urllib.request import urlopen

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import LogNorm

output = sys.argv[1] if len(sys.argv) > 1 else "mse.png"
service = sys.argv[2] if len(sys.argv) > 2 else "http://localhost:8080"

with urlopen(f"{service}/grid?alpha=0:1:50&rho=0:1:50&format=npz") as response:
    grid = np.load(io.BytesIO(response.read()))

figure, panels = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
for panel, floor in zip(panels, (1e-10, 1e-3)):
    # The MSE is exactly 0 above the boundary, and a log scale needs a floor under that.
    floored = np.maximum(grid["mse"], floor)
    mesh = panel.pcolormesh(grid["rho"], grid["alpha"], floored, norm=LogNorm(floor, 1))
    panel.plot(grid["rho"], grid["alpha_c"][0], color="white")
    panel.set(xlabel="ρ = K/N", ylabel="α = M/N", title=f"MSE, floored at {floor:.0e}")
    figure.colorbar(mesh)
figure.savefig(output, dpi=110)
