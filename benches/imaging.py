"""Whole commands on images, beside BART, spgl1 and linear interpolation, on one thread.

usage: python benches/imaging.py PHASELINE [peers|memory|inpainting|errors]...
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import scans
import spgl1
from scans import Array, Scan, picture
from scipy import fft
from scipy.interpolate import griddata
from scipy.sparse.linalg import LinearOperator
from threadpoolctl import threadpool_limits

BINARY = Path(sys.argv[1]).resolve()
IMAGES = ["mr", "camera", "astronaut", "coins", "chelsea", "coffee", "brick", "rocket"]
# The image, its side, the mask, the acceleration and the coils. Then BART's best penalty and λ, found
# from the truth, with the fewest iterations that come within 0.1 dB of it. Then our two targets.
AGAINST_BART = [
    ("mr", 256, scans.scattered, 4, 0, "-R W:3:0:0.0007 -i 115", 38.8, 6),
    ("mr", 256, scans.scattered, 8, 0, "-R W:3:0:0.0007 -i 125", 33.9, 6),
    ("camera", 512, scans.scattered, 4, 0, "-R W:3:0:0.001 -i 70", 33.0, 6),
    ("mr", 256, scans.lines, 4, 8, "-R W:3:0:0.0003 -i 150", 38.5, 10),
]


def report(what: str, figure: str, target: str = "", is_met: bool = True) -> None:
    verdict = f"{target}: {'met' if is_met else 'MISSED'}" if target else ""
    print(f"  {what:<28}{figure:<52}{verdict}", flush=True)


def run(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak memory in MiB."""
    start = time.perf_counter()
    timed = ["/usr/bin/time", "-f", "%M", "-o", "peak", *command]
    subprocess.run(timed, check=True, capture_output=True)
    return time.perf_counter() - start, int(Path("peak").read_text()) / 1024


def command_for(scan: Scan, output: str = "found.npz") -> list[str]:
    for name, array in scan.parts.items():
        np.save(name, array)
    files = [f"{name}={name}.npy" for name in scan.parts]
    return [str(BINARY), "recover", *scan.options, *files, "-o", output]


def solve(scan: Scan) -> tuple[float, float]:
    """The true PSNR, and the estimated one."""
    run(command_for(scan))
    found = np.load("found.npz")
    return scan.quality(found["x"]), scan.psnr(found["mse_estimated"])


def write_cfl(name: str, array: Array) -> None:
    ordered = np.moveaxis(array, 0, -1)[:, :, None] if array.ndim == 3 else array
    Path(f"{name}.hdr").write_text(
        f"# Dimensions\n{' '.join(map(str, ordered.shape))}\n"
    )
    ordered.astype(np.complex64).ravel("F").tofile(f"{name}.cfl")


def peers() -> None:
    for name, side, mask, fold, coils, best, least_psnr, least_ratio in AGAINST_BART:
        rng = np.random.default_rng(0)
        scan = scans.k_space(picture(name, side), mask(side, fold, rng), rng, coils)
        write_cfl("k", scan.parts["y"])
        write_cfl("maps", scan.parts.get("sensitivities", np.ones((side, side))))
        rivals = [command_for(scan, "x.npy"), f"bart pics -S {best} k maps x".split()]
        ours, theirs = np.min(
            [[run(rival)[0] for rival in rivals] for _ in range(3)], 0
        )
        psnr = scan.quality(np.load("x.npy"))
        bart = scan.quality(np.fromfile("x.cfl", np.complex64).reshape(side, side).T)
        report(
            f"{name}, {fold}×, {coils or 1} coil(s)",
            f"{psnr:.1f} dB, {ours:.2f} s; BART {bart:.1f} dB, {theirs:.1f} s; {theirs / ours:.1f}×",
            f"≥ {least_psnr} dB, {least_ratio}×",
            psnr >= least_psnr and theirs >= least_ratio * ours,
        )
    scan = scans.single_pixel(picture("camera", 512), np.random.default_rng(0))
    psnr, seconds = solve(scan)[0], run(command_for(scan))[0]
    report(
        "camera, Hadamard", f"{psnr:.1f} dB, {seconds:.2f} s", "≥ 31.3 dB", psnr >= 31.3
    )
    against_spgl1()


def against_spgl1() -> None:
    scan = scans.sparse_cosines(2**20, np.random.default_rng(0))
    rows, length = scan.parts["rows"], scan.truth.size

    def spread(w: Array) -> Array:
        return np.asarray(fft.idct(np.bincount(rows, w, length), norm="ortho"))

    def error(x: Array) -> float:
        return float(np.linalg.norm(x - scan.truth) / np.linalg.norm(scan.truth))

    a = LinearOperator(
        (rows.size, length),
        lambda x: fft.dct(x, norm="ortho")[rows],
        spread,
        dtype=float,
    )
    start = time.perf_counter()
    of_peer = error(spgl1.spg_bp(a, scan.parts["y"])[0])
    theirs = time.perf_counter() - start
    ours = min(run(command_for(scan, "x.npy"))[0] for _ in range(5))
    own = error(np.load("x.npy"))
    figure = f"{own:.0e}, {ours:.2f} s; spgl1 {of_peer:.0e}, {theirs:.1f} s; {theirs / ours:.0f}×"
    report(
        "2²⁰ unknowns, DCT rows",
        figure,
        "≤ 1e-6, 30×",
        own <= 1e-6 and theirs >= 30 * ours,
    )


def memory() -> None:
    rng, grey = np.random.default_rng(0), picture("camera", 2048)
    holed = np.where(rng.random(grey.shape) < 0.25, grey, np.nan)
    for name, scan in [
        ("Fourier", scans.k_space(grey, scans.scattered(2048, 4, rng), rng)),
        ("Hadamard", scans.single_pixel(grey, rng)),
        ("pixels", Scan(grey, {"y": holed}, ["operator=samples"])),
    ]:
        seconds, peak = run(command_for(scan))
        report(
            f"2048 × 2048, {name}",
            f"{peak:.0f} MiB, {seconds:.1f} s",
            "< 1 GiB",
            peak < 1024,
        )


def inpainting() -> None:
    for share in (0.05, 0.25, 0.75):
        rng, gains = np.random.default_rng(0), []
        for grey in map(picture, IMAGES):
            mask = rng.random(grey.shape) < share
            scan = Scan(grey, {"y": grey * mask, "mask": mask}, ["operator=samples"])
            fill = partial(
                griddata, np.nonzero(mask), grey[mask], tuple(np.indices(grey.shape))
            )
            linear = fill("linear")
            linear = np.where(np.isnan(linear), fill("nearest"), linear)
            gains.append(solve(scan)[0] - scan.quality(linear))
        figure = f"{min(gains):+.1f} to {max(gains):+.1f} dB over linear interpolation"
        report(f"{share:.0%} of the pixels", figure, "above 0", min(gains) > 0)


def errors() -> None:
    """Estimated less true PSNR, on each image with five masks. Above 0 is too hopeful."""

    def fourier(
        mask: Callable[..., Array], fold: int, coils: int = 0, snr: int = 40
    ) -> Callable[..., Scan]:
        return lambda grey, rng: scans.k_space(
            grey, mask(len(grey), fold, rng), rng, coils, snr
        )

    for name, make in [
        ("points, 4×", fourier(scans.scattered, 4)),
        ("points, 8×", fourier(scans.scattered, 8)),
        ("lines, 2×", fourier(scans.lines, 2)),
        ("lines, 4×", fourier(scans.lines, 4)),
        ("lines, 8×", fourier(scans.lines, 8)),
        ("lines, 4×, 8 coils", fourier(scans.lines, 4, 8)),
        ("Hadamard, 4×", scans.single_pixel),
        ("points, 4×, 20 dB", fourier(scans.scattered, 4, snr=20)),
    ]:
        rng = np.random.default_rng(1)
        gaps = [np.diff(solve(make(picture(image), rng)))[0] for image in 5 * IMAGES]
        low, middle, high = np.percentile(gaps, [0, 50, 100])
        figure = f"{low:+.1f} to {high:+.1f} dB, median {middle:+.1f}"
        report(name, figure, "-4 to +3 dB", low >= -4 and high <= 3)


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", PHASELINE_THREADS="1")
    parts = {part.__name__: part for part in (peers, memory, inpainting, errors)}
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        os.chdir(folder)
        for part in sys.argv[2:] or parts:
            parts[part]()
