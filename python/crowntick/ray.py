"""Batches, tournaments and sweeps on a Ray cluster, with the same results and hashes as on one machine.

`python -m crowntick.ray batch ...` takes the arguments of `crowntick batch`, and so for `tournament` and `sweep`. Files
are read and written by the caller alone. Unless `ray.init` has been called, it joins the cluster at `RAY_ADDRESS`, or
else the one that runs on this machine.
"""

import csv
import functools
import json
import os
import sys
import tempfile
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._native import Job, conduct

try:
    import ray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("crowntick.ray needs Ray: install the extra `crowntick[ray]`", name="ray") from error

__all__ = ["batch", "sweep", "tournament"]

_Deck = str | Sequence[str]
_Path = str | os.PathLike[str]

_MOST_GAMES_TO_A_TASK = 50
# Enough that no core waits for the caller, and few enough that memory does not grow with the games.
_TASKS_TO_A_CORE = 4
# Of a task whose worker or machine has died.
_RETRIES = 10
# These are named as in `Battle` and the environments.
_FLAGS = {"mods": "mod", "overrides": "set"}


def batch(blue: _Deck | None = None, red: _Deck | None = None, **options: object) -> dict[str, Any]:
    """Plays deck against deck, and gives what `crowntick batch --json` prints.

    The options are that command's, as in `games=1000, seed=7, blue_bot="search", mods=["nerf.ron"], html="out.html"`.
    """
    return _summary("batch", None, {"blue": _deck(blue), "red": _deck(red), **options})


def tournament(decks: _Path | Mapping[str, _Deck] | None = None, **options: object) -> dict[str, Any]:
    """Plays every deck against every other, and gives what `crowntick tournament --json` prints.

    The decks are a file, a mapping from names, or by default the built-in ones. The options are as for `batch`.
    """
    if not isinstance(decks, Mapping):
        return _summary("tournament", decks, options)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "decks.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            # The cards come first, since a row that starts with `#` is a comment.
            csv.writer(file).writerows([("cards", "name"), *((_deck(deck), name) for name, deck in decks.items())])
        return _summary("tournament", path, options)


def sweep(
    scenario: _Path | None = None, *, blue: _Deck | None = None, red: _Deck | None = None, **options: object
) -> dict[str, Any]:
    """Varies a figure with `vary=`, or a play's tile with `play=`, and gives what `crowntick sweep --json` prints."""
    return _summary("sweep", scenario, {"blue": _deck(blue), "red": _deck(red), **options})


def _deck(deck: _Deck | None) -> str | None:
    return deck if deck is None or isinstance(deck, str) else ",".join(map(str, deck))


def _summary(command: str, file: _Path | None, options: Mapping[str, object]) -> dict[str, Any]:
    arguments = ["crowntick.ray", command]
    for name, values in {**options, "json": True}.items():
        flag = "--" + _FLAGS.get(name, name).replace("_", "-")
        for value in values if isinstance(values, list | tuple) else [values]:
            if value is not None and value is not False:
                arguments.append(flag if value is True else f"{flag}={value}")
    printed, _ = conduct(arguments if file is None else [*arguments, "--", os.fspath(file)], _spread)
    summary: dict[str, Any] = json.loads(printed)
    return summary


def _spread(job: str, start: int, stop: int) -> Iterator[str]:
    """Has the cluster play these games, and yields their lines in order."""
    if not ray.is_initialized():
        ray.init(address="auto")
    task, shared = ray.remote(max_retries=_RETRIES, num_cpus=1)(_play), ray.put(job)
    pending: deque[ray.ObjectRef[str]] = deque()
    games = stop - start
    try:
        while start < stop or pending:
            # Machines may join or leave.
            room = _TASKS_TO_A_CORE * max(int(ray.cluster_resources().get("CPU", 0)), 1)  # type: ignore[no-untyped-call]
            size = min(max(games // room, 1), _MOST_GAMES_TO_A_TASK)
            while start < stop and len(pending) < room:
                pending.append(task.remote(shared, start, min(start + size, stop)))
                start += size
            for _ in range(min(len(pending), room // _TASKS_TO_A_CORE)):
                yield ray.get(pending[0])
                pending.popleft()
    finally:
        for abandoned in pending:
            ray.cancel(abandoned)


@functools.lru_cache(maxsize=1)
def _open(job: str) -> Job:
    return Job(job)


def _play(job: str, start: int, stop: int) -> str:
    return _open(job).play(start, stop)


def _main() -> int:
    try:
        printed, is_whole = conduct(["python -m crowntick.ray", *sys.argv[1:]], _spread)
    except KeyboardInterrupt:
        print("stopped: a run with --results goes on with --resume", file=sys.stderr)
        return 130
    except (ValueError, ConnectionError, ray.exceptions.RayError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(printed, end="")
    return 0 if is_whole else 1


if __name__ == "__main__":
    # Workers find a task's function by the name of its module, and theirs is not `__main__`.
    import crowntick.ray

    sys.exit(crowntick.ray._main())
