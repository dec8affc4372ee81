"""Simulates an MRI scan that takes a fifth of k-space, and draws what phaseline makes of it.

usage: python examples/scan_photograph.py FOLDER [PHASELINE]

It leaves kspace.npy and imaging.png in the folder. The photograph is PyWavelets' camera, by
Lav Varshney (CC0).
"""

import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pywt

folder = Path(sys.argv[1])
binary = sys.argv[2] if len(sys.argv) > 2 else "phaseline"

x = pywt.data.camera() / 255
radius = np.hypot(*(np.indices(x.shape) - 256))
mask = np.random.default_rng(0).random(x.shape) < 0.12 + (37 / (radius + 1)) ** 2
kspace = mask * np.fft.fftshift(np.fft.fft2(np.fft.ifftshift(x), norm="ortho"))
np.save(folder / "kspace.npy", kspace)

words = ["operator=fourier", f"y={folder}/kspace.npy", "-o", f"{folder}/found.npz"]
subprocess.run([binary, "recover", *words], check=True)
found = np.load(folder / "found.npz")

figure, panels = plt.subplots(1, 3, figsize=(10.5, 3.95), layout="constrained")
panels[0].imshow(mask, cmap="gray")
panels[0].set_title(f"{mask.mean():.0%} of k-space")
for panel, title, field in zip(
    panels[1:], ["Inverse FFT", "phaseline"], ["back_projection", "x"], strict=True
):
    error = np.linalg.norm(found[field] - x) / np.linalg.norm(x - x.mean())
    panel.imshow(abs(found[field])[60:340, 130:410], cmap="gray", vmin=0, vmax=1)
    panel.set_title(f"{title}: off by {error:.1%}")
for panel in panels:
    panel.set_axis_off()
figure.savefig(folder / "imaging.png", dpi=90)
