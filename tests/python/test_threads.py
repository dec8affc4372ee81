"""The cores that a tool borrows."""

import inspect
import multiprocessing
import sys

import numpy as np
import pytest

import phaseline as pl


def large_image(threads=None):
    """Large enough to be cut into pieces."""
    down, across = np.ogrid[:320, :320]
    disc = np.hypot(down - 150, across - 170) < 90
    k_space = np.fft.fftshift(np.fft.fft2(np.fft.ifftshift(disc), norm="ortho"))
    mask = np.random.default_rng(0).random(disc.shape) < 0.4
    mask[150:170, 150:170] = True
    return pl.recover(y=mask * k_space, operator="fourier", threads=threads)["x"]


def test_a_tool_has_the_same_bits_on_any_threads():
    alone = large_image(threads=1)
    for threads in (None, 5):
        assert np.array_equal(large_image(threads), alone)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_borrows_too():
    here = large_image(threads=3)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(large_image, [3]).get(60), here)


def test_threads_are_checked_and_only_for_this_process():
    with pytest.raises(pl.RequestError, match="threads must be"):
        pl.factorize(np.eye(4), threads=0)
    assert "threads" in inspect.signature(pl.factorize).parameters
    assert "threads" not in inspect.signature(pl.Lab.factorize).parameters
