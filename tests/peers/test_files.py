"""Files as NumPy, SciPy and pandas save them give the answer of a clean file."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

RNG = np.random.default_rng(0)
# Quarters survive every precision and every number of digits.
A = RNG.integers(-9, 10, (14, 24)) / 4
X = RNG.permutation(np.r_[3.0, -1.0, np.zeros(22)])
Y = A @ X


def npy(convert):
    return lambda file, array: np.save(file, convert(array))


def csv(frame=pd.DataFrame, **options):
    return lambda file, array: frame(array).to_csv(file, **options)


def named(array):
    return pd.DataFrame(array).add_prefix("größe, ")


def mat(convert=np.asarray, **options):
    return lambda file, array: io.savemat(file, {"v": convert(array)}, **options)


def column(array):
    return array.reshape(len(array), -1)


WRITERS = {
    "float32": npy(np.float32),
    "float16": npy(np.float16),
    "big-endian": npy(lambda array: array.astype(">f8")),
    "Fortran order": npy(np.asfortranarray),
    "row": npy(np.atleast_2d),
    "column": npy(column),
    "extra axis": npy(lambda array: array[None, None]),
    "version 3": lambda file, array: np.lib.format.write_array(file, array, (3, 0)),
    "npz": np.savez,
    "compressed npz": np.savez_compressed,
    "gzipped": lambda file, array: file.write(
        gzip.compress(pd.DataFrame(array).to_csv().encode())
    ),
    "pandas named index": csv(
        lambda array: pd.DataFrame(array).rename(index="g{}".format).rename_axis("gene")
    ),
    "pandas dates": csv(
        lambda array: pd.DataFrame(array, pd.date_range("2024", periods=len(array)))
    ),
    "savetxt": np.savetxt,
    "savetxt with tabs": lambda file, array: np.savetxt(
        file, array, "%g", "\t", header="a b"
    ),
    "padded": lambda file, array: np.savetxt(
        file, np.atleast_2d(array), "%9.3f", newline="\r\n"
    ),
    "pandas": csv(),
    "pandas without index": csv(index=False),
    "pandas row": csv(lambda array: pd.DataFrame(np.atleast_2d(array)), index=False),
    "pandas bare": csv(index=False, header=False),
    "pandas named": csv(named, encoding="cp1252"),
    "German": csv(
        named, sep=";", decimal=",", encoding="utf-8-sig", lineterminator="\r\n"
    ),
    "German bare": csv(
        sep=";", decimal=",", index=False, header=False, float_format="%.8f"
    ),
    "quoted": csv(named, quoting=1, decimal=",", index=False),
    "UTF-16": csv(named, sep="\t", encoding="utf-16", index=False),
    "JSON": lambda file, array: file.write(
        json.dumps(array.tolist(), indent=1).encode()
    ),
    "mtx": lambda file, array: io.mmwrite(file, column(array)),
    "sparse mtx": lambda file, array: io.mmwrite(file, sparse.coo_array(column(array))),
    "mat": mat(),
    "mat v7": mat(np.float32, do_compression=True, oned_as="column"),
    "mat v4": mat(format="4"),
    "sparse mat": mat(
        lambda array: sparse.csc_array(column(array)), do_compression=True
    ),
    "sparse mat v4": mat(lambda array: sparse.csc_array(column(array)), format="4"),
}


def write(name, writer, array):
    with open(name, "wb") as file:
        writer(file, array)


@pytest.mark.parametrize("kind", WRITERS)
def test_each_way_of_saving_gives_the_same_bits(phaseline, recover, kind):
    clean = recover(A, Y)["x"]
    assert clean == pytest.approx(X, abs=1e-13)
    write("clean", np.save, Y)
    write("A", WRITERS[kind], A)
    write("y", WRITERS[kind], Y)
    assert phaseline("recover A y")["x"] == clean
    assert phaseline("recover A clean")["x"] == clean


@pytest.mark.parametrize(
    "dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", ">i8", "u8", "?"]
)
def test_integers_are_read_as_their_values(phaseline, recover, dtype):
    matrix = (4 * A if "i" in dtype else np.maximum(4 * A, 0)).astype(dtype)
    clean = recover(matrix.astype(float), matrix @ X)["x"]
    assert recover(matrix, matrix @ X)["x"] == clean
    io.savemat(
        "data.mat",
        {"note": "text", "s": {"a": 1}, "A": matrix, "y": matrix @ X, "x": X},
    )
    assert phaseline("recover data.mat")["x"] == clean


@pytest.mark.filterwarnings("ignore::scipy.sparse.SparseEfficiencyWarning")
@pytest.mark.parametrize("kind", ["csr", "csc", "coo", "dia", "bsr"])
@pytest.mark.parametrize("compressed", [True, False])
def test_each_sparse_format_gives_the_same_bits(
    phaseline: Callable[[str], dict[str, Any]], kind: str, compressed: bool
) -> None:
    blocks = sparse.bsr_array(A, blocksize=(2, 3))
    sparse.save_npz("A.npz", blocks.asformat(kind), compressed)
    sparse.save_npz("y.npz", sparse.coo_array(Y), compressed)
    io.mmwrite("A.mtx", sparse.coo_array(A))
    np.save("y.npy", Y)
    found = phaseline("recover A.npz y.npz")["x"]
    assert found == phaseline("recover A.mtx y.npy")["x"] == pytest.approx(X, abs=1e-12)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("convert", [np.asarray, sparse.coo_array])
def test_a_symmetric_matrix_market_file_is_mirrored(phaseline, sign, convert):
    square = A[:, :14] + sign * A[:, :14].T
    io.mmwrite("A.mtx", convert(square))
    assert "symmetric" in Path("A.mtx").read_text()
    np.save("y.npy", square @ np.arange(14))
    assert phaseline("recover A.mtx y.npy")["x"] == pytest.approx(
        np.arange(14), abs=1e-9
    )


@pytest.mark.parametrize(
    "kind",
    ["float32", "Fortran order", "savetxt", "pandas", "JSON", "mat", "sparse mtx"],
)
def test_a_nan_is_placed(phaseline, kind):
    spoiled = A.copy()
    spoiled[2, 6] = np.nan
    write("A", WRITERS[kind], spoiled)
    np.save("y.npy", Y)
    assert "row 3, column 7" in phaseline("recover A y.npy", 2)


@pytest.mark.parametrize(
    "kind",
    [
        "row",
        "npz",
        "savetxt",
        "pandas",
        "mtx",
        "mat",
        "mat v4",
        "sparse mat",
        "sparse mat v4",
    ],
)
def test_factorize_refuses_complex_numbers(phaseline, kind):
    write("Y", WRITERS[kind], A + 1j)
    assert "complex" in phaseline("factorize Y", 2)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_truncated_file_is_refused(phaseline, kind):
    write("A", WRITERS[kind], A)
    whole = Path("A").read_bytes()
    np.save("y.npy", Y)
    for share in (0.02, 0.3, 0.61, 0.97):
        Path("A").write_bytes(whole[: int(share * len(whole))])
        assert "A" in phaseline("recover A y.npy", 2)
