"""Images, masks and simulated scans, for the benchmarks of imaging.

The images come from the installed scikit-image and matplotlib, and are not kept here.
"""

import gzip
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from numpy.typing import NDArray
from scipy import fft, optimize
from skimage import color, data, transform

Array = NDArray[Any]
SIDE = 256


@dataclass
class Scan:
    truth: Array
    parts: dict[str, Array]
    options: list[str] = field(default_factory=lambda: ["operator=fourier"])

    def psnr(self, mse: float) -> float:
        return float(10 * np.log10(np.abs(self.truth).max() ** 2 / mse))

    def quality(self, x: Array) -> float:
        return self.psnr(np.mean(np.abs(x - self.truth) ** 2))


def picture(name: str, side: int = SIDE) -> Array:
    """A square grey image with a peak of 1. `mr` is a slice of a head."""
    if name == "mr":
        packed = Path(matplotlib.get_data_path(), "sample_data", "s1045.ima.gz")
        pixels = np.frombuffer(gzip.decompress(packed.read_bytes()), ">u2")
        grey = pixels.reshape(SIDE, SIDE).astype(float)
    else:
        whole = getattr(data, name)()
        grey = color.rgb2gray(whole) if whole.ndim == 3 else whole.astype(float)
        grey = grey[: min(grey.shape), : min(grey.shape)]
    if len(grey) != side:
        grey = transform.resize(grey, (side, side))
    return np.asarray(grey / grey.max())


def coordinates(side: int) -> tuple[Array, Array]:
    """Down and across, from -1 to 1."""
    line = 2 * (np.arange(side) - side // 2) / side
    return line[:, None], line[None, :]


def scattered(side: int, acceleration: float, rng: np.random.Generator) -> Array:
    """Points that thin out from a full centre."""
    radius = np.hypot(*coordinates(side)) / 2**0.5

    def density(lift: float) -> Array:
        return np.where(radius < 0.03, 1, np.clip((1 - radius) ** 6 + lift, 0, 1))

    lift = optimize.brentq(lambda lift: density(lift).mean() - 1 / acceleration, -1, 1)
    return rng.random((side, side)) < density(lift)


def lines(side: int, acceleration: float, rng: np.random.Generator) -> Array:
    """Twenty whole rows in the centre, and others that thin out from it."""
    is_taken = np.isin(np.arange(side) - side // 2, range(-10, 10))
    odds = np.where(is_taken, 0, 0.1 + (1 - np.abs(coordinates(side)[0][:, 0])) ** 2)
    more = int(side / acceleration) - is_taken.sum()
    is_taken[rng.choice(side, more, replace=False, p=odds / odds.sum())] = True
    return np.repeat(is_taken[:, None], side, axis=1)


def ring_of_coils(side: int, count: int) -> Array:
    """Sensitivities whose squares add up to 1."""
    down, across = coordinates(side)
    turns = np.exp(2j * np.pi * np.arange(count) / count)[:, None, None]
    away = down + 1j * across - 1.5 * turns
    maps = away / turns / np.abs(away) ** 3
    return np.asarray(maps / np.linalg.norm(maps, axis=0))


def k_space(
    grey: Array, mask: Array, rng: np.random.Generator, coils: int = 0, snr: float = 40
) -> Scan:
    """The image gets a smooth phase, so that k-space has no symmetry to lean on."""
    down, across = coordinates(len(grey))
    truth = grey * np.exp(
        1j * (0.8 * down - 0.5 * across + 0.6 * (down**2 + across**2))
    )
    parts = {"sensitivities": ring_of_coils(len(grey), coils)} if coils else {}
    seen = fft.ifftshift(truth * parts.get("sensitivities", 1), axes=(-2, -1))
    clean = fft.fftshift(fft.fft2(seen, norm="ortho"), axes=(-2, -1))
    variance = np.mean(np.abs(clean[..., mask]) ** 2) / 10 ** (snr / 10)
    real, imaginary = rng.normal(0, (variance / 2) ** 0.5, (2, *clean.shape))
    return Scan(truth, {"y": mask * (clean + real + 1j * imaginary), **parts})


def single_pixel(grey: Array, rng: np.random.Generator) -> Scan:
    """A quarter of the Hadamard patterns, on shuffled pixels, at 40 dB."""
    order = rng.permutation(grey.size)
    others = 1 + rng.choice(grey.size - 1, grey.size // 4 - 1, replace=False)
    rows = np.sort([0, *others])
    cube = grey.ravel()[order].reshape([2] * (grey.size.bit_length() - 1))
    y = fft.fftn(cube, norm="ortho").real.ravel()[rows]
    y += rng.normal(0, np.sqrt(np.mean(y**2)) / 100, y.size)
    options = ["operator=hadamard", f"shape={len(grey)}x{len(grey)}"]
    return Scan(grey, {"y": y, "rows": rows, "permutation": order}, options)


def sparse_cosines(length: int, rng: np.random.Generator) -> Scan:
    """A quarter of the DCT of a vector that is 4% non-zero, without noise."""
    truth = np.zeros(length)
    values = rng.standard_normal(round(0.04 * length))
    truth[rng.choice(length, values.size, replace=False)] = values
    rows = np.sort(rng.choice(length, length // 4, replace=False))
    parts = {"y": fft.dct(truth, norm="ortho")[rows], "rows": rows}
    return Scan(truth, parts, ["operator=dct", f"shape={length}"])
