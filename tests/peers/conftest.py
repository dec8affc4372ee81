"""The binary, run on files that other programs wrote. PHASELINE names it."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

BINARY = Path(os.environ.get("PHASELINE", "target/debug/phaseline")).resolve()


@pytest.fixture
def phaseline(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and returns its JSON or, if it failed, its message."""
    monkeypatch.chdir(tmp_path)

    def run(words, code=0):
        done = subprocess.run([BINARY, *words.split()], capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done.stderr if code == 2 else json.loads(done.stdout)

    return run


@pytest.fixture
def recover(phaseline):
    def run(matrix, y, options="", code=0):
        np.savez("data.npz", A=matrix, y=y)
        return phaseline(f"recover data.npz {options}", code)

    return run
