"""What the three environments share: their options, their spaces, and batches of rewards and infos."""

from __future__ import annotations

import math
import numbers
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._native import ACTIONS, BOARD_CHANNELS, REWARD_TERMS, Battle, Engine, Episodes, Publisher, layout

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Deck, _Path

Observation: TypeAlias = dict[str, NDArray[Any]]
Policy: TypeAlias = Callable[[Observation], Any]

DEFAULT_DECK = "giant-princes"
TICKS_PER_SECOND = 20


class Options(TypedDict, total=False):
    """The options of every environment. `docs/python.md` describes them."""

    deck: _Deck | None
    opponent_deck: _Deck | None
    deck_pool: Sequence[_Deck] | None
    scenario: _Path | None
    rules: str | None
    mods: _Path | Sequence[_Path] | None
    overrides: Sequence[str] | None
    ticks_per_step: int
    delay: int | None
    reward: Mapping[str, float] | None
    replays: _Path | None
    render_mode: str | None
    publish: Publisher | None


class Step(NamedTuple):
    """Arrays with a row for each side that the caller drives."""

    observations: Observation
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    info: dict[str, Any]

    def observation_of(self, row: int) -> Observation:
        return {key: batch[row] for key, batch in self.observations.items()}

    def info_of(self, row: int) -> dict[str, Any]:
        info = {key: batch[row].tolist() for key, batch in self.info.items() if key != "reward_terms"}
        return info | {"reward_terms": {term: float(batch[row]) for term, batch in self.info["reward_terms"].items()}}


def observation_space() -> spaces.Space[Any]:
    boxes = {key: spaces.Box(low, high, shape, dtype) for key, (shape, dtype, low, high) in layout().items()}
    # These true bounds also keep libraries from taking the planes for a photograph.
    boxes["board"].high[BOARD_CHANNELS.index("water") :] = 1
    return spaces.Dict(dict(boxes))


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS)


def as_actions(actions: ArrayLike, count: int, whose: str = "") -> NDArray[np.int64]:
    array = np.asarray(actions).reshape(-1)
    if array.size != count:
        raise ValueError(f"expected {count} {whose}actions, and got {array.size}")
    if array.dtype.kind not in "iu":
        odd = next((action for action in array.tolist() if not isinstance(action, int)), array.tolist()[0])
        raise TypeError(f"{whose}action {odd!r} is not an integer from 0 to {ACTIONS - 1}")
    return array.astype(np.int64, copy=False)


def _weights(reward: Mapping[str, float] | None) -> NDArray[np.float64]:
    reward = {"win": 1.0} if reward is None else reward
    if not isinstance(reward, Mapping):
        raise TypeError(f"reward is a dict of weights, such as {{'win': 1.0}}, not {reward!r}")
    for term, weight in reward.items():
        if term not in REWARD_TERMS:
            raise ValueError(f"unknown reward term `{term}`; expected one of {', '.join(REWARD_TERMS)}")
        if not isinstance(weight, numbers.Real) or not math.isfinite(weight):
            raise ValueError(f"the weight of `{term}` must be a finite number, not {weight!r}")
    return np.array([reward.get(term, 0.0) for term in REWARD_TERMS], np.float64)


def _decks(options: Options) -> tuple[list[_Deck], list[_Deck]]:
    """The decks from which the agent and its opponent draw. With none, a side keeps its scenario's."""
    deck, other, pool = options.get("deck"), options.get("opponent_deck"), options.get("deck_pool")
    if pool is not None and (isinstance(pool, str) or len(pool) == 0):
        raise ValueError(f"deck_pool is a list of one deck or more, not {pool!r}")
    if pool is None and options.get("scenario") is None:
        pool = [DEFAULT_DECK if deck is None else deck]
    return list(pool or []) if deck is None else [deck], list(pool or []) if other is None else [other]


class Games:
    """Battles that step together.

    The opponent is `"self"`, a policy of batches, the bots to draw from, or `None` for the scenario's own.
    """

    def __init__(
        self,
        battles: int,
        threads: int,
        opponent: str | Sequence[str] | Policy | None,
        seat: str,
        **options: Unpack[Options],
    ) -> None:
        for unknown in options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unknown option `{unknown}`; expected one of {', '.join(Options.__annotations__)}")
        self.render_mode = options.get("render_mode")
        if self.render_mode not in (None, "rgb_array"):
            raise ValueError(f"unknown render_mode `{self.render_mode}`; expected `rgb_array`")
        self._policy = opponent if callable(opponent) else None
        if callable(opponent) or opponent == "self":
            bots = None
        elif opponent is not None and (not isinstance(opponent, Sequence) or len(opponent) == 0):
            raise TypeError(f"opponent is the name of a bot, a list of them or a function, not {opponent!r}")
        else:
            bots = [opponent] if isinstance(opponent, str) else list(opponent or [])
        self._weights = _weights(options.get("reward"))
        ticks_per_step = options.get("ticks_per_step", 10)
        self._episodes = Episodes(
            Engine(options.get("rules"), options.get("mods"), options.get("overrides")),
            battles=battles,
            threads=threads,
            scenario=options.get("scenario"),
            decks=_decks(options),
            opponents=bots,
            seat=seat,
            ticks_per_step=ticks_per_step,
            delay=options.get("delay"),
            replays=options.get("replays"),
            publish=options.get("publish"),
        )
        self.battles = battles
        self.rows = battles * (2 if opponent == "self" else 1)
        self.metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND / ticks_per_step}
        self._seeded = False
        self._opponent_sees: Observation = {}
        # A policy has the odd rows of the native arrays to itself.
        self._stride = 1 if self._policy is None else 2

    def reset(self, seeds: Sequence[int | None], chosen: Sequence[bool] | None = None) -> Step:
        if not self._seeded:
            seeds = [secrets.randbits(62) if seed is None else seed for seed in seeds]
        step = self._unpack(*self._episodes.reset(seeds, [True] * self.battles if chosen is None else chosen))
        self._seeded = True
        return step

    def step(self, actions: ArrayLike, restart: bool = False) -> Step:
        given = as_actions(actions, self.rows)
        if self._policy is not None and self._opponent_sees:
            answers = as_actions(self._policy(self._opponent_sees), self.rows, "opponent's ")
            given = np.stack([given, answers], axis=1).reshape(-1)
        return self._unpack(*self._episodes.step(given, restart))

    def bot_actions(self, bot: str) -> NDArray[np.int64]:
        return self._episodes.bot_actions(bot)[:: self._stride]

    def battle(self, row: int) -> Battle:
        return self._episodes.battle(row * self._stride)

    def render(self, row: int) -> NDArray[np.uint8] | None:
        return self._episodes.picture(row * self._stride) if self.render_mode else None

    def _unpack(self, observations: Observation, facts: dict[str, Any]) -> Step:
        if self._policy is not None:
            self._opponent_sees = {key: batch[1::2].copy() for key, batch in observations.items()}
            observations = {key: batch[::2].copy() for key, batch in observations.items()}
            facts = {key: batch[::2] for key, batch in facts.items()}
        terms, terminated, truncated = facts.pop("terms"), facts.pop("terminated"), facts.pop("truncated")
        facts["reward_terms"] = dict(zip(REWARD_TERMS, terms.T, strict=True))
        return Step(observations, (terms * self._weights).sum(axis=1), terminated, truncated, facts)
