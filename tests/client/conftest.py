"""A client generated from openapi.yaml, and a service for it to call. PHASELINE names the binary."""

import importlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

BINARY = Path(os.environ.get("PHASELINE", "target/debug/phaseline")).resolve()
DOCUMENT = Path(__file__).parents[2] / "openapi.yaml"
# Each caller's token is its name.
TOKENS = "ada ada\nroot root admin\nguest guest read\n"


@pytest.fixture(scope="session")
def package(tmp_path_factory: pytest.TempPathFactory) -> ModuleType:
    """The client as a user gets it, with no configuration."""
    folder = tmp_path_factory.mktemp("generated")
    # The generator runs ruff, which is installed beside it.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    generator = [sys.executable, "-m", "openapi_python_client"]
    done = subprocess.run(
        [*generator, "generate", "--path", DOCUMENT, "--fail-on-warning"],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    sys.path.insert(0, str(folder / "phaseline-client"))
    return importlib.import_module("phaseline_client")


@pytest.fixture(scope="session")
def models(package: ModuleType) -> ModuleType:
    return importlib.import_module("phaseline_client.models")


@pytest.fixture
def url(tmp_path: Path) -> Iterator[str]:
    tokens, log = tmp_path / "tokens", tmp_path / "log"
    tokens.write_text(TOKENS)
    flags = ["--listen", "127.0.0.1:0", "--threads", "1", "--tokens", tokens]
    with log.open("w") as stderr:
        server = subprocess.Popen(
            [BINARY, "serve", *flags, "--data-dir", tmp_path / "data"], stderr=stderr
        )
    try:
        while not (found := re.search(r"(http://[\d.]+:\d+)\D", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.02)
        yield found[1]
    finally:
        server.terminate()
        server.wait()


@pytest.fixture
def connect(package: ModuleType, url: str) -> Callable[[str], Any]:
    """Makes the client of the caller with this name."""
    return lambda name: package.AuthenticatedClient(
        url, token=name, raise_on_unexpected_status=True, timeout=60
    )
