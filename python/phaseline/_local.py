"""The calls, in this process."""

import os
from typing import TYPE_CHECKING, Any

from . import _arrays, _cluster, _grids, _native
from ._calls import Calls, with_models
from ._catalogue import DEFAULT_MODEL
from ._errors import RequestError
from ._progress import Bar
from ._requests import ToolRequest
from ._words import words_of

if TYPE_CHECKING:
    import xarray


class Local(Calls, has_threads=True):
    def solve(
        self,
        model: str = DEFAULT_MODEL,
        *,
        threads: int | None = None,
        progress: bool = True,
        **params: Any,
    ) -> dict[str, Any]:
        """A model's fields at one point, as solve(alpha=0.5, rho=0.3)["mse"].

        A number that is undefined is NaN. A simulation uses every core, or `threads` of them, and
        work that takes over a second shows a bar unless `progress` is False.
        """
        with Bar(model, progress) as bar:
            return _native.solve(
                [("model", model), *words_of(params)], _checked(threads), bar
            )

    def sweep(
        self,
        model: str = DEFAULT_MODEL,
        *,
        executor: Any = None,
        checkpoint: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        progress: bool = True,
        **params: Any,
    ) -> "xarray.Dataset":
        """A model over a grid, as sweep("l1", alpha=np.linspace(0, 1, 500), rho="0:1:500").

        A parameter is an axis if it is a list, an array, "start:stop:count" or "start:stop:count:log".
        A choice is one too if it is a list of names, as algorithm=["amp", "bayes-amp"]. With
        per_trial=True, an experiment gives each trial, along a last axis `trial`.
        The dataset has a variable for each field, or for `converged` and those in `fields`. Its
        attributes are the model, its solver_version and the parameters.

        The work goes to every core, or `threads` of them, or to an `executor`: a Dask client or any
        concurrent.futures.Executor. With a folder as `checkpoint`, a sweep that was interrupted goes
        on where it stopped. The result is the same in every case.
        """
        words = [("model", model), *words_of(params)]
        grid = _native.Grid(words)
        if executor is not None and threads is not None:
            detail = "threads is for this process, and an executor has its own workers. Leave one out."
            raise RequestError(detail, "conflicting_parameters", "threads")
        with Bar(model, progress) as bar:
            if executor is not None:
                _cluster.gather(grid, words, executor, checkpoint, bar)
            elif checkpoint is not None:
                with _cluster.own_threads(_checked(threads)) as pool:
                    _cluster.gather(grid, words, pool, checkpoint, bar)
            else:
                grid.compute(_checked(threads), bar)
        return _grids.to_dataset(_grids.header_of(grid), grid.take_arrays())

    def _run(
        self, request: ToolRequest, bar: Bar, threads: int | None = None
    ) -> dict[str, _arrays.Array]:
        return _native.run(
            request.tool,
            request.words,
            request.parts,
            _arrays.to_npy,
            _checked(threads),
            bar,
        )


def _checked(threads: int | None) -> int | None:
    if threads is not None and threads not in range(1, 4097):
        raise RequestError(
            f"threads must be a whole number from 1 to 4096, but it is {threads}.",
            "out_of_range",
            "threads",
        )
    return threads


with_models(Local.solve)
with_models(Local.sweep)
