"""The models and tools, as the Rust library declares them, and their help."""

import json
import keyword
import textwrap
from typing import Any

from . import _native

Entry = dict[str, Any]

_ALL = json.loads(_native.catalogue())
MODELS: dict[str, Entry] = {model["name"]: model for model in _ALL["models"]}
TOOLS: dict[str, Entry] = {tool["name"]: tool for tool in _ALL["tools"]}
DEFAULT_MODEL = next(iter(MODELS))
CALLS = ["solve", "sweep", "plot", *TOOLS]

# How a file is described in the catalogue, where Python has more to offer.
KINDS = {
    "matrix": "A NumPy array, a SciPy sparse matrix, a pandas table or a file's path.",
    "array": "An array or a file's path.",
    "table": "A pandas table or series, an array, a SciPy sparse matrix or a file's path.",
    "graph": "A networkx graph, a square matrix, a list or table of edges, or a file's path.",
    "node values": "A dictionary by node, an array in the nodes' order, or a file's path.",
    "file": "A file's path.",
}


def in_python(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def _line(name: str, text: str) -> str:
    return textwrap.fill(
        f"{name}: {text}", 96, initial_indent=" " * 4, subsequent_indent=" " * 8
    )


def _parameter_lines(entry: Entry) -> list[str]:
    def describe(parameter: Entry) -> str:
        default = (
            ""
            if parameter["default"] is None
            else f"; default {parameter['default']!r}"
        )
        return f"{parameter['meaning']} ({parameter['range']}{default})"

    return [_line(in_python(own["name"]), describe(own)) for own in entry["parameters"]]


def _field_lines(entry: Entry) -> list[str]:
    return [_line(field["name"], field["meaning"]) for field in entry["fields"]]


def models_help() -> str:
    def describe(model: Entry) -> str:
        title = textwrap.fill(
            f'"{model["name"]}": {model["summary"]}', 96, subsequent_indent="  "
        )
        return "\n".join(
            [title, *_parameter_lines(model), "  Fields:", *_field_lines(model)]
        )

    return "\n\n".join(map(describe, MODELS.values()))


def tool_help(name: str, has_threads: bool) -> str:
    tool = TOOLS[name]
    meanings = {part["name"]: part["meaning"] for part in tool["parts"]}
    inputs = [
        _line(own, f"{meanings[own]} {KINDS[kind]}")
        for own, kind, _ in _native.inputs_of(name)
    ]
    progress = _line("progress", "Whether work that takes over a second shows a bar.")
    threads = _line("threads", "The most cores that large work uses. By default, all.")
    sections = [
        [textwrap.fill(tool["summary"], 96)],
        ["Data:", *inputs] if inputs else [],
        [
            "Options:",
            *_parameter_lines(tool),
            *([threads] if has_threads else []),
            progress,
        ],
        ["In the result:", *_field_lines(tool)],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)
