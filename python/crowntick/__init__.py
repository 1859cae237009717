"""A fast, deterministic, unofficial Clash Royale simulator, with training environments.

Importing it registers `crowntick/Royale-v0` with Gymnasium.
"""

import importlib
from types import ModuleType

import gymnasium

from . import live
from ._answers import Answer, branch, chart, counter, duel, review
from ._data import arena, bots, cards, demonstrations
from ._env import RoyaleEnv
from ._evaluate import evaluate
from ._league import League, Rating
from ._native import (
    ACTIONS,
    BOARD_CHANNELS,
    COLUMNS,
    KINDS,
    OBSERVATION_VERSION,
    REWARD_TERMS,
    UNIT_FEATURES,
    Battle,
    EngineError,
    Refused,
    __version__,
    decks,
    kind_id,
    kind_name,
    seasons,
)
from ._parallel import RoyaleParallelEnv, parallel_env
from ._players import Recurrent
from ._spaces import state_parts
from ._vector import RoyaleVectorEnv

__all__ = [
    "ACTIONS",
    "BOARD_CHANNELS",
    "COLUMNS",
    "KINDS",
    "OBSERVATION_VERSION",
    "REWARD_TERMS",
    "UNIT_FEATURES",
    "Answer",
    "Battle",
    "EngineError",
    "League",
    "Rating",
    "Recurrent",
    "Refused",
    "RoyaleEnv",
    "RoyaleParallelEnv",
    "RoyaleVectorEnv",
    "__version__",
    "arena",
    "bots",
    "branch",
    "cards",
    "chart",
    "counter",
    "decks",
    "demonstrations",
    "duel",
    "evaluate",
    "kind_id",
    "kind_name",
    "live",
    "parallel_env",
    "review",
    "seasons",
    "state_parts",
]

gymnasium.register(
    "crowntick/Royale-v0", entry_point="crowntick:RoyaleEnv", vector_entry_point="crowntick:RoyaleVectorEnv"
)


def __getattr__(name: str) -> ModuleType:
    """The modules that need another package are imported when they are first named."""
    if name in ("royalegym", "sb3"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
