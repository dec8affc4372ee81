"""Operators against NumPy and SciPy, bases against PyWavelets, and certificates by hand."""

import numpy as np
import pytest
import pywt
from scipy import fft, linalg, ndimage
from scipy.optimize import linprog

SHAPES = [(64,), (45,), (16, 32), (15, 9), (4, 8, 2), (5, 7, 3)]


def array(field):
    if isinstance(field, dict):
        return np.array(field["re"]) + 1j * np.array(field["im"])
    return np.array(field)


def normal(rng, shape, is_complex=False):
    real = rng.standard_normal(shape)
    return real + 1j * rng.standard_normal(shape) if is_complex else real


def sparse(rng, shape, count, is_complex=False):
    is_chosen = rng.permutation(np.arange(np.prod(shape)) < count).reshape(shape)
    return is_chosen * normal(rng, shape, is_complex)


def centred(transform, x, axes=None):
    return fft.fftshift(
        transform(fft.ifftshift(x, axes), axes=axes, norm="ortho"), axes
    )


def text(shape):
    return "x".join(map(str, shape))


@pytest.fixture
def run(phaseline):
    def with_parts(options, **parts):
        for name, part in parts.items():
            np.save(name, part)
        files = " ".join(f"{name}={name}.npy" for name in parts)
        return phaseline(f"recover {options} {files}")

    return with_parts


def measured(kind, x, rng):
    """The whole transform of x, and the parts that describe it."""
    order = rng.permutation(x.size)
    shuffled = x.ravel()[order].reshape(x.shape)
    if kind == "fourier":
        return centred(fft.fftn, x), {}
    if kind == "coils":
        maps = normal(rng, (3, *x.shape), True)
        axes = tuple(range(1, x.ndim + 1))
        return centred(fft.fftn, maps * x, axes), {"sensitivities": maps}
    if kind == "dct":
        return fft.dctn(shuffled, norm="ortho"), {"permutation": order}
    if kind == "hadamard":
        whole = linalg.hadamard(x.size) @ shuffled.ravel() / x.size**0.5
        return whole.reshape(x.shape), {"permutation": order}
    kernel = normal(rng, [side - 1 for side in x.shape])
    return ndimage.convolve(x, kernel, mode="wrap"), {"kernel": kernel}


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize(
    ("kind", "shape"),
    [
        (kind, shape)
        for kind in ("fourier", "coils", "dct", "hadamard", "convolution")
        for shape in SHAPES
        if kind != "hadamard" or shape[0] % 2 == 0
    ],
)
def test_each_operator_is_numpys(run, kind, shape, is_complex):
    rng = np.random.default_rng(0)
    x = sparse(rng, shape, 3, is_complex)
    whole, parts = measured(kind, x, rng)
    mask = rng.random(shape) < 0.7
    operator = "fourier" if kind == "coils" else kind
    options = f"operator={operator} algorithm=basis-pursuit shape={text(shape)}"
    by_mask = run(options, y=np.where(mask, whole, np.nan), mask=mask, **parts)
    rows = rng.permutation(np.flatnonzero(mask))
    flat = whole.reshape(*whole.shape[: -len(shape)], -1)
    by_rows = run(options, y=flat[..., rows], rows=rows, **parts)
    for result in (by_mask, by_rows):
        np.testing.assert_allclose(array(result["x"]), x, atol=1e-4)


@pytest.mark.parametrize("shape", [(256,), (64, 128), (32, 32, 64)])
@pytest.mark.parametrize("basis", ["dct", "haar", *(f"db{p}" for p in range(2, 9))])
def test_each_basis_is_pywavelets_or_scipys(run, basis, shape):
    if basis == "haar" and len(shape) == 1:
        pytest.skip("A vector's Haar coefficients have an order of their own.")
    x = normal(np.random.default_rng(0), shape)
    if basis == "dct":
        expected = fft.dctn(x, norm="ortho")
    else:
        bands = pywt.wavedecn(x, basis, mode="periodization")
        expected = pywt.coeffs_to_array(bands)[0]
    options = f"operator=samples algorithm=lasso lambda=0.5 basis={basis}"
    result = run(options, y=x, mask=np.ones(shape))
    shrunk = pywt.threshold(expected, 0.5)
    np.testing.assert_allclose(result["coefficients"], shrunk, atol=5e-3)
    # Whatever the solver's tolerance, x and its coefficients go together exactly.
    back = array(result["x"])
    if basis == "dct":
        again = fft.dctn(back, norm="ortho")
    else:
        again = pywt.coeffs_to_array(pywt.wavedecn(back, basis, mode="periodization"))[
            0
        ]
    np.testing.assert_allclose(result["coefficients"], again, atol=1e-11)


@pytest.mark.parametrize("count", [60, 400])
@pytest.mark.parametrize("weight", [0, 0.05])
@pytest.mark.parametrize("is_stored", [False, True])
def test_a_complex_certificate_holds(run, is_stored, weight, count):
    rng = np.random.default_rng(count)
    length = 500 if is_stored else 3000
    x = sparse(rng, (length,), count * length // 3000, True)
    options = f"algorithm=lasso lambda={weight}" if weight else ""
    if is_stored:
        matrix = normal(rng, (length // 4, length), True) + 0.5
        result = run(options, A=matrix, y=matrix @ x)
    else:
        rows = rng.choice(length, length // 4, replace=False)
        matrix = centred(fft.fftn, np.eye(length), (0,))[rows]
        result = run(
            f"{options} operator=fourier shape={length}", y=matrix @ x, rows=rows
        )
    y, found, w = matrix @ x, array(result["x"]), array(result["dual"])
    misfit = np.linalg.norm(y - matrix @ found)
    objective, bound = np.abs(found).sum(), np.vdot(w, y).real
    if weight:
        objective = misfit**2 / 2 + weight * objective
        bound -= np.vdot(w, w).real / 2
    else:
        assert misfit <= 1e-6 * np.linalg.norm(y)
    assert np.abs(matrix.conj().T @ w).max() <= (weight or 1) * (1 + 1e-12)
    assert result["objective"] == pytest.approx(objective, rel=1e-10)
    assert abs(objective - bound) <= 1.001e-6 * objective
    if not weight:
        assert (result["verdict"]["status"] == "recovered") == (count == 60)


def test_total_variation_reaches_the_least_of_a_linear_program(run):
    rng = np.random.default_rng(0)
    x = np.cumsum(sparse(rng, (80,), 25)) + 3
    matrix = normal(rng, (30, 80))
    steps, one = np.diff(np.eye(80), axis=0), np.eye(79)
    least = linprog(
        np.r_[np.zeros(80), np.ones(79)],
        A_ub=np.block([[steps, -one], [-steps, -one]]),
        b_ub=np.zeros(158),
        A_eq=np.c_[matrix, np.zeros((30, 79))],
        b_eq=matrix @ x,
        bounds=(None, None),
    ).fun
    result = run("algorithm=total-variation lambda=0.001", A=matrix, y=matrix @ x)
    bound = result["objective"] * (1 - result["duality_gap"])
    assert bound <= 0.001 * least <= result["objective"] * (1 + 1e-4)
    assert result["duality_gap"] <= 1e-3


def test_total_variation_minimises_what_the_docs_say(run):
    rng = np.random.default_rng(0)
    x = (1 + 2j) * pywt.data.camera()[100:164:2, 200:262:2] / 255
    mask = rng.random(x.shape) < 0.5
    y = mask * centred(fft.fftn, x)
    options = "operator=fourier algorithm=total-variation lambda=0.02"
    result = run(options, y=y, mask=mask)

    def objective(x):
        down = np.diff(x, axis=0, append=x[-1:])
        across = np.diff(x, axis=1, append=x[:, -1:])
        misfit = np.linalg.norm(y - mask * centred(fft.fftn, x))
        return misfit**2 / 2 + 0.02 * np.hypot(abs(down), abs(across)).sum()

    found = array(result["x"])
    assert result["objective"] == pytest.approx(objective(found), rel=1e-10)
    bound = result["objective"] * (1 - result["duality_gap"])
    assert all(objective(found + s * (x - found)) >= bound for s in (-0.01, 0.01, 1))
    np.testing.assert_allclose(array(result["back_projection"]), centred(fft.ifftn, y))
