"""A bot that learns: imitation of replays, then PPO against bots and its earlier selves. Needs the `train` extra."""

from importlib.util import find_spec

if not (find_spec("torch") and find_spec("matplotlib")):
    raise ModuleNotFoundError("crowntick.learn needs PyTorch and Matplotlib: install crowntick with its `train` extra")

from ._agent import Agent, load
from ._checkpoint import CheckpointError
from ._evaluate import evaluate
from ._export import export
from ._imitate import imitate
from ._improve import improve
from ._replays import record
from ._settings import Imitation, Reinforcement, Session

__all__ = [
    "Agent",
    "CheckpointError",
    "Imitation",
    "Reinforcement",
    "Session",
    "evaluate",
    "export",
    "imitate",
    "improve",
    "load",
    "record",
]
