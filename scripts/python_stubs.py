"""Prints the Python package's type stubs, from the catalogue of the installed package.

usage: python scripts/python_stubs.py > python/phaseline/__init__.pyi
"""

import inspect
import json
import subprocess
import sys
import textwrap

import phaseline
from phaseline._catalogue import DEFAULT_MODEL, MODELS, TOOLS, Entry, in_python

HEAD = """# Made by scripts/python_stubs.py. Do not edit.

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import xarray
from numpy.typing import ArrayLike

from ._errors import NotConvergedWarning as NotConvergedWarning
from ._errors import RequestError as RequestError
from ._errors import ServiceError as ServiceError
from ._pictures import Picture as Picture
from ._results import ByName as ByName
from ._results import Result as Result

__version__: str
"""
TYPES = {
    "number": "float",
    "integer": "int",
    "boolean": "bool",
    "text": "str | int | Iterable[str | int]",
    "signal": "str | Mapping[str, ArrayLike]",
}
OF_A_CALL = {"threads": "int | None", "progress": "bool"}
HERE = {
    "solve": ["threads: int | None = None"],
    "sweep": [
        "executor: Any = None",
        "checkpoint: str | os.PathLike[str] | None = None",
        "threads: int | None = None",
    ],
}


def type_of(parameters: list[Entry], has_axes: bool = False) -> str:
    """Of a name that these parameters share."""
    options = dict.fromkeys(
        option
        for own in parameters
        if own["type"] == "choice"
        for option in own["options"]
    )
    types = dict.fromkeys(
        TYPES[own["type"]] for own in parameters if own["type"] != "choice"
    )
    if has_axes and types.keys() & {"float", "int"}:
        types = {"ArrayLike": None}
    if has_axes and (options or TYPES["signal"] in types):
        types["Iterable[str]"] = None
    return " | ".join(
        [*types, *([f"Literal{json.dumps(list(options))}"] if options else []), "None"]
    )


def of_models(call: str, is_here: bool) -> list[str]:
    shared: dict[str, list[Entry]] = {}
    for model in MODELS.values():
        for parameter in model["parameters"]:
            shared.setdefault(in_python(parameter["name"]), []).append(parameter)
    arguments = [f'model: _Model = "{DEFAULT_MODEL}"', "*"]
    arguments += [
        f"{name}: {type_of(own, call == 'sweep')} = None"
        for name, own in shared.items()
    ]
    if call == "sweep":
        arguments += [
            "fields: str | Iterable[str] | None = None",
            "per_trial: bool | None = None",
        ]
    return [*arguments, *(HERE[call] if is_here else []), "progress: bool = True"]


def of_tool(tool: str, owner: object) -> list[str]:
    options = {in_python(own["name"]): own for own in TOOLS[tool]["parameters"]}
    inputs = {part["name"] for part in TOOLS[tool]["parts"]}
    arguments = []
    for name, parameter in inspect.signature(getattr(owner, tool)).parameters.items():
        if name == "self":
            continue
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in arguments:
            arguments.append("*")
        kind = (
            "Any"
            if name in inputs
            else type_of([options[name]])
            if name in options
            else OF_A_CALL[name]
        )
        default = "..." if parameter.default is ... else repr(parameter.default)
        arguments.append(f"{name}: {kind} = {default}")
    return arguments


def function(name: str, arguments: list[str], returned: str, owner: object) -> str:
    """Only the module's own functions have the catalogue's help, which is long."""
    text = inspect.getdoc(getattr(owner, name)) or ""
    if owner is phaseline.Lab:
        arguments = ["self", *arguments]
        text = text if name == "result" else f"As `phaseline.{name}`, on the server."
    body = textwrap.indent(
        f'"""{text}\n"""' if "\n" in text else f'"""{text}"""', "    "
    )
    return f"def {name}({', '.join(arguments)}) -> {returned}:\n{body}\n"


def calls(owner: object) -> list[str]:
    subject = "subject: xarray.Dataset | Result | _Model | None = None"
    return [
        function(
            "solve", of_models("solve", owner is phaseline), "dict[str, Any]", owner
        ),
        function(
            "sweep", of_models("sweep", owner is phaseline), "xarray.Dataset", owner
        ),
        function("plot", [subject, "/", "**options: Any"], "Picture", owner),
        *(function(tool, of_tool(tool, owner), "Result", owner) for tool in TOOLS),
    ]


def stubs() -> str:
    address = ["url: str", "token: str | None = None"]
    job = [
        "job: str",
        "*",
        "partial: bool = False",
        "per_trial: bool = False",
        "progress: bool = True",
    ]
    members = [
        f'"""{inspect.getdoc(phaseline.Lab)}"""\nname: str\nrole: str',
        f"def __init__(self, {', '.join(address)}) -> None: ...",
        function("result", job, "xarray.Dataset | Result", phaseline.Lab),
        *calls(phaseline.Lab),
    ]
    parts = [
        HEAD,
        f"_Model = Literal{json.dumps(list(MODELS))}",
        *calls(phaseline),
        function("connect", address, "Lab", phaseline),
        "class Lab:\n" + textwrap.indent("\n".join(members), "    "),
    ]
    formatter = [
        sys.executable,
        "-m",
        "ruff",
        "format",
        "--stdin-filename",
        "stubs.pyi",
    ]
    return subprocess.check_output(formatter, input="\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    print(stubs(), end="")
