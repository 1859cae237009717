"""What can be set. Each field is a keyword in Python and a flag on the command line, with one range for both."""

from dataclasses import dataclass, field, fields
from typing import Any

from .._evaluate import MOST_SEED

# Recorded and trained-on battles start from seeds above this, and evaluated ones stay below it.
TRAINING_SEEDS = 2**62


def _setting(default: Any, least: float, most: float, meaning: str) -> Any:
    return field(default=default, metadata={"range": (least, most), "help": meaning})


def check_range(name: str, value: float, least: float, most: float) -> None:
    whole = isinstance(least, int)
    if not isinstance(value, int if whole else int | float) or not least <= value <= most:
        kind = "a whole number " if whole else ""
        raise ValueError(f"{name.replace('_', ' ')} must be {kind}from {least:,} to {most:,}, not {value!r}")


@dataclass(frozen=True, kw_only=True)
class _Checked:
    def __post_init__(self) -> None:
        for each in fields(self):
            if "range" in each.metadata and (each.default is not None or getattr(self, each.name) is not None):
                check_range(each.name, getattr(self, each.name), *each.metadata["range"])


@dataclass(frozen=True, kw_only=True)
class Session(_Checked):
    """How long and where a run trains. These may change when it resumes."""

    minutes: float | None = _setting(None, 0.001, 1e6, "stop after this much time on the wall clock")
    cpu_minutes: float | None = _setting(None, 0.001, 1e6, "stop after this much CPU time, all threads together")
    updates: int | None = _setting(None, 1, 10**9, "stop after this many updates; alone, it makes a run repeatable")
    threads: int = _setting(1, 1, 1024, "threads for the simulator and for PyTorch")
    device: str | None = None
    live: str | None = None
    tensorboard: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.minutes is None and self.cpu_minutes is None and self.updates is None:
            raise ValueError("training needs a budget: give --minutes, --cpu-minutes or --updates")


@dataclass(frozen=True, kw_only=True)
class Imitation(_Checked):
    """How a policy learns from replays."""

    seed: int = _setting(0, 0, MOST_SEED, "decides the first weights, the held-out matches and the order")
    learning_rate: float = _setting(3e-3, 1e-8, 1.0, "at the start; it falls to zero over the budget")
    batch: int = _setting(1024, 1, 2**20, "decisions in a gradient step")
    sequence: int = _setting(16, 1, 1024, "decisions through which a gradient flows back in time")
    held_out: float = _setting(0.05, 0.0, 0.9, "the share of the matches that is kept out of training")


@dataclass(frozen=True, kw_only=True)
class Reinforcement(_Checked):
    """How a policy learns by PPO."""

    seed: int = _setting(0, 0, MOST_SEED, "decides the battles, the actions and the order")
    battles: int = _setting(256, 1, 2**14, "battles that step together")
    steps: int = _setting(64, 2, 4096, "steps of each battle in an update")
    self_play: float = _setting(0.25, 0.0, 1.0, "the share of the battles that is against frozen earlier selves")
    mirror: float = _setting(0.0, 0.0, 1.0, "the share that is against itself as it is, and teaches from both sides")
    pool: int = _setting(8, 1, 64, "how many earlier selves are kept")
    freeze_every: int = _setting(20, 1, 10**9, "updates between two additions to the pool")
    learning_rate: float = _setting(5e-4, 1e-8, 1.0, "at the start; it falls to zero over the budget")
    batch: int = _setting(1024, 1, 2**20, "decisions in a gradient step")
    sequence: int = _setting(16, 1, 1024, "decisions through which a gradient flows back in time")
    epochs: int = _setting(1, 1, 64, "passes over the decisions of an update")
    discount: float = _setting(0.995, 0.0, 1.0, "of the reward, for each step")
    trace: float = _setting(0.95, 0.0, 1.0, "the lambda of the advantage estimate, for each decision")
    clip: float = _setting(0.2, 0.001, 10.0, "how far a probability may move in an update")
    entropy: float = _setting(0.003, 0.0, 10.0, "the weight of the bonus for varied play")
    variety: float = _setting(0.0, 0.0, 10.0, "the weight of a pull toward neglected cards; it falls to zero")
    rehearsal: float = _setting(0.08, 0.0, 10.0, "the weight of imitating the replays of --rehearse; it falls to zero")
    value_weight: float = _setting(1.0, 0.0, 1000.0, "the weight of the value head's loss")
    tower_reward: float = _setting(0.33, 0.0, 1000.0, "for 1,000 hitpoints of net tower damage; a win is 1")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.self_play + self.mirror > 1:
            raise ValueError(
                f"self play and mirror are shares of the battles, but add up to {self.self_play + self.mirror:g}"
            )
