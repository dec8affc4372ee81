"""The calls that are the same here and on a server."""

import inspect
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _catalogue, _native, _pictures, _requests
from ._arrays import Array, is_a
from ._errors import NotConvergedWarning, RequestError
from ._pictures import Picture
from ._progress import Bar
from ._results import Result

if TYPE_CHECKING:
    import xarray


class Calls(ABC):
    """Each subclass gets a method for each tool of the catalogue."""

    def __init_subclass__(cls, has_threads: bool = False) -> None:
        """With `has_threads`, the tools take `threads`, and pass it on to `_run`."""
        for tool in _catalogue.TOOLS:
            setattr(cls, tool, _method(tool, has_threads))

    @abstractmethod
    def _run(self, request: _requests.ToolRequest, bar: Bar) -> dict[str, Array]: ...

    @abstractmethod
    def sweep(
        self, model: str = _catalogue.DEFAULT_MODEL, **params: Any
    ) -> "xarray.Dataset": ...

    def plot(
        self, subject: "xarray.Dataset | Result | str | None" = None, /, **options: Any
    ) -> Picture:
        """Draws a grid from `sweep`, or a part of one, or a tool's result.

        Given a model's name and parameters in their place, it sweeps first. The options are fields,
        color_scale ("linear" or "log"), vmin, vmax, width and height (in pixels, or as "86mm"), title
        (False for none), transpose, plot ("map" or "lines") and at, which holds further axes still:
        at={"noise": 0.01}. A tool's result takes fields, width, height and title.
        """
        if isinstance(subject, Result):
            return subject.plot(**options)
        if subject is None or isinstance(subject, str):
            params = {
                name: options.pop(name)
                for name in list(options)
                if name not in _native.result_options()
            }
            subject = (
                self.sweep(**params)
                if subject is None
                else self.sweep(subject, **params)
            )
        if not is_a(subject, "xarray", "Dataset"):
            raise RequestError(
                "plot takes a whole dataset from sweep. To draw one field, set fields."
            )
        return _pictures.draw_grid(subject, options)


def with_models(method: Callable[..., Any]) -> None:
    method.__doc__ = (
        f"{inspect.cleandoc(method.__doc__ or '')}\n\n{_catalogue.models_help()}"
    )


def _signature(tool: str, has_threads: bool) -> inspect.Signature:
    kinds = inspect.Parameter
    inputs = _native.inputs_of(tool)
    has_bundle = any(name == "data" for name, *_ in inputs)
    positional = [
        name for name, _, is_required in inputs if is_required or not has_bundle
    ]
    defaults: dict[str, object] = {name: None for name, *_ in inputs}
    for parameter in _catalogue.TOOLS[tool]["parameters"]:
        defaults[_catalogue.in_python(parameter["name"])] = parameter["default"]
    if "weight" in defaults:
        # None is a value of its own here, as in networkx.
        defaults["weight"] = ...
    if has_threads:
        defaults["threads"] = None
    parameters = [
        kinds(
            name,
            kinds.POSITIONAL_OR_KEYWORD if name in positional else kinds.KEYWORD_ONLY,
            default=default,
        )
        for name, default in (defaults | {"progress": True}).items()
    ]
    return inspect.Signature([kinds("self", kinds.POSITIONAL_ONLY), *parameters])


def _method(tool: str, has_threads: bool) -> Callable[..., Result]:
    def call(
        self: Calls, /, *given: Any, progress: bool = True, **named: Any
    ) -> Result:
        own = {"threads": named.pop("threads", None)} if has_threads else {}
        request = _requests.prepare(tool, _requests.by_name(tool, given, named))
        try:
            with Bar(tool, progress) as bar:
                arrays = self._run(request, bar, **own)
        except RequestError as error:
            if request.graph and error.parameter == "graph":
                request.graph.explain(error)
            raise
        result = Result(tool, *request.in_users_terms(arrays))
        if not result["converged"]:
            message = " ".join([f"{tool} did not converge.", *result["notes"]])
            warnings.warn(message, NotConvergedWarning, stacklevel=2)
        return result

    call.__name__ = call.__qualname__ = tool
    call.__doc__ = _catalogue.tool_help(tool, has_threads)
    call.__dict__["__signature__"] = _signature(tool, has_threads)
    return call
