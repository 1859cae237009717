"""A fast, deterministic, unofficial Clash Royale simulator, with training environments.

Importing it registers `crowntick/Royale-v0` with Gymnasium.
"""

import gymnasium

from . import live
from ._data import arena, bots, cards, demonstrations
from ._env import RoyaleEnv
from ._native import (
    ACTIONS,
    BOARD_CHANNELS,
    KINDS,
    OBSERVATION_VERSION,
    REWARD_TERMS,
    UNIT_FEATURES,
    Battle,
    Refused,
    __version__,
    decks,
    kind_id,
)
from ._parallel import RoyaleParallelEnv, parallel_env
from ._vector import RoyaleVectorEnv

__all__ = [
    "ACTIONS",
    "BOARD_CHANNELS",
    "KINDS",
    "OBSERVATION_VERSION",
    "REWARD_TERMS",
    "UNIT_FEATURES",
    "Battle",
    "Refused",
    "RoyaleEnv",
    "RoyaleParallelEnv",
    "RoyaleVectorEnv",
    "__version__",
    "arena",
    "bots",
    "cards",
    "decks",
    "demonstrations",
    "kind_id",
    "live",
    "parallel_env",
]

gymnasium.register(
    "crowntick/Royale-v0", entry_point="crowntick:RoyaleEnv", vector_entry_point="crowntick:RoyaleVectorEnv"
)
