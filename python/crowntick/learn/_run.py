"""What both kinds of training share: the budget, the optimiser, progress, curves, saving and resuming."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from crowntick.live import Publisher

from ._checkpoint import POLICY_FILE, Checkpoint, CheckpointError, Source, write_atomically
from ._curves import Panel, Row, as_csv, as_png
from ._dealer import RANDOM_DECKS
from ._settings import Session

_RESUME_FILE = "resume.pt"
# In seconds.
_PRINT_EVERY, _SAVE_EVERY, _DRAW_EVERY = 5, 15, 120
_LONGEST_GRADIENT = 1.0
# Adam's first steps move every weight by the whole rate, which would wreck a trained policy.
_WARM_UP = 30
# What the runs of the first release did, before these could be set.
_FIRST_RECIPE = {"all_decks": False, "mirror": 0.0, "variety": 0.0, "rehearsal": 0.08, "random_decks": RANDOM_DECKS}


def choose_device(name: str | None) -> torch.device:
    """The named device, or else a GPU if there is one."""
    accelerator = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    try:
        device = torch.device(name or accelerator or "cpu")
        torch.zeros(1, device=device).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise ValueError(f"the device {name!r} cannot be used: {str(error).splitlines()[0]}") from error
    return device


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _open_tensorboard(folder: Path, steps: int) -> Any:
    """A writer for a run that stands at `steps`. What a killed run logged after its last save is dropped."""
    try:
        from torch.utils.tensorboard import SummaryWriter
    except ImportError as error:
        raise ValueError("--tensorboard needs TensorBoard: install crowntick with its `train` extra") from error
    return SummaryWriter(str(folder), purge_step=steps + 1, flush_secs=_SAVE_EVERY)


class Run:
    """A folder that a policy is trained into. If it holds a run of the same `recipe`, that one goes on."""

    def __init__(self, folder: Source, session: Session, recipe: dict[str, Any], begin: Callable[[], Checkpoint]):
        self._folder, self._session, self._recipe = Path(folder), session, recipe
        self._began = time.monotonic(), time.process_time()
        self.device = choose_device(session.device)
        torch.set_num_threads(session.threads)
        torch.manual_seed(recipe["seed"])
        resumed = self._saved()
        start = resumed or begin()
        self.policy, self.deck = start.policy.to(self.device), start.deck
        self._optimiser = torch.optim.Adam(self.policy.parameters(), betas=(0.9, 0.99), eps=1e-6, fused=True)
        self.rows: list[Row] = []
        self.totals: Row = dict.fromkeys(("updates", "gradient_steps", "steps", "seconds", "cpu_seconds"), 0)
        self.totals |= {"simulator_cpu_seconds": 0, "network_cpu_seconds": 0}
        self.extras: dict[str, Any] = {}
        if resumed and resumed.training:
            self.rows, self.totals, self.extras = (resumed.training[key] for key in ("rows", "totals", "extras"))
            self._optimiser.load_state_dict(resumed.training["optimiser"])
            say(f"Resuming {self._folder} after {self.updates:,} updates")
        self._before = self.totals["seconds"], self.totals["cpu_seconds"]
        self._last = {"printed": float("-inf"), "saved": float("-inf"), "drawn": time.monotonic()}
        self._timing: list[str] = []
        self._timed = 0.0
        self.live: Publisher | None = None
        self._board: Any = None

    def _saved(self) -> Checkpoint | None:
        path = self._folder / _RESUME_FILE
        if not path.exists():
            if (self._folder / POLICY_FILE).exists():
                raise ValueError(f"{self._folder} holds a policy but no run to resume; choose another --out")
            return None
        saved = Checkpoint.load(path)
        if not saved.training:
            raise CheckpointError(f"{path}: a policy, but not a run that can resume")
        for name, value in self._recipe.items():
            if (was := (_FIRST_RECIPE | saved.training["recipe"]).get(name)) != value:
                raise ValueError(
                    f"{self._folder} holds a run whose {name.replace('_', ' ')} is {was!r}, not {value!r}; "
                    "repeat its command to resume it, or choose another --out"
                )
        return saved

    @property
    def updates(self) -> int:
        return int(self.totals["updates"])

    def spent(self) -> float:
        """The share of the budget that is gone."""
        self.totals["seconds"] = self._before[0] + time.monotonic() - self._began[0]
        self.totals["cpu_seconds"] = self._before[1] + time.process_time() - self._began[1]
        used = self.totals["seconds"] / 60, self.totals["cpu_seconds"] / 60, self.updates
        limits = self._session.minutes, self._session.cpu_minutes, self._session.updates
        return max(part / limit for part, limit in zip(used, limits, strict=True) if limit)

    def goes_on(self) -> bool:
        return self.spent() < 1 or not self.updates

    @contextmanager
    def timing(self, part: str) -> Iterator[None]:
        """Books CPU time to the `simulator` or the `network`. An inner block's is not the outer one's too."""
        self._book()
        self._timing.append(f"{part}_cpu_seconds")
        try:
            yield
        finally:
            self._book()
            self._timing.pop()

    def _book(self) -> None:
        now = time.process_time()
        if self._timing:
            self.totals[self._timing[-1]] += now - self._timed
        self._timed = now

    @contextmanager
    def training(self) -> Iterator[None]:
        """Makes the folder, and publishes for as long as the block lasts."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if self._session.tensorboard:
            self._board = _open_tensorboard(self._folder, int(self.totals["steps"]))
        say(f"Training on {self.device}, into {self._folder}")
        if self._session.live:
            try:
                self.live = Publisher(self._session.live, title=self._folder.name)
                say(f"Watch it with: crowntick view --attach {self.live.address}")
            except OSError as error:
                say(f"warning: not publishing ({error}); name another address with --live")
        try:
            yield
        finally:
            if self.live:
                self.live.close()
            if self._board:
                self._board.close()

    def descend(self, loss: Tensor) -> None:
        """One gradient step, at a rate that warms up and then falls with the budget."""
        self.totals["gradient_steps"] += 1
        share = min(self.totals["gradient_steps"] / _WARM_UP, max(1 - self.spent(), 0.01))
        self._optimiser.param_groups[0]["lr"] = self._recipe["learning_rate"] * share
        self._optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        if not torch.nn.utils.clip_grad_norm_(self.policy.parameters(), _LONGEST_GRADIENT, foreach=True).isfinite():
            raise ValueError("training diverged; start again with a lower --learning-rate")
        self._optimiser.step()

    def report(self, figures: Row, shown: Mapping[str, str], panels: Sequence[Panel]) -> None:
        """Adds a point to the curves. Now and then, and at the end, prints the figures in `shown` and saves."""
        spent = self.spent()
        self.rows.append(self.totals | figures)
        if self.live:
            self.live.publish(figures, step=int(self.totals["steps"]))
        for name, value in self.rows[-1].items() if self._board else ():
            self._board.add_scalar(f"{'learning' if name in figures else 'totals'}/{name}", value, self.totals["steps"])
        if self._due("printed", _PRINT_EVERY) or spent >= 1:
            texts = [form.format(figures[name]) for name, form in shown.items() if name in figures]
            say("  ".join([f"{min(spent, 1):4.0%}", f"{self.totals['steps']:>11,.0f} steps", *texts]))
        if self._due("saved", _SAVE_EVERY):
            self._save()
        if self._due("drawn", _DRAW_EVERY):
            write_atomically(self._folder / "curves.png", as_png(self.rows, panels))

    def finish(self, panels: Sequence[Panel]) -> dict[str, Any]:
        """Writes everything, and gives the last figures."""
        self._save()
        write_atomically(self._folder / "curves.png", as_png(self.rows, panels))
        return {"checkpoint": str(self._folder / POLICY_FILE), "device": str(self.device)} | self.rows[-1]

    def _due(self, what: str, every: float) -> bool:
        due = time.monotonic() - self._last[what] >= every
        if due:
            self._last[what] = time.monotonic()
        return due

    def _save(self) -> None:
        state = {"recipe": self._recipe, "rows": self.rows, "totals": self.totals, "extras": self.extras}
        training = state | {"optimiser": self._optimiser.state_dict()}
        Checkpoint(self.policy, self.deck, training).save(self._folder / _RESUME_FILE)
        Checkpoint(self.policy, self.deck).save(self._folder / POLICY_FILE)
        write_atomically(self._folder / "curves.csv", as_csv(self.rows))
