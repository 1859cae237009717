"""From options to the set-up of an episode."""

from __future__ import annotations

import difflib
import functools
import numbers
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict, TypeVar

import numpy as np

from ._league import League
from ._native import Battle, Decks, Engine, Plan, Start, tick_of
from ._players import Player, Ready, name_of, ready, version_of
from ._pools import read_pool

if TYPE_CHECKING:
    from ._native import _Deck, _Path

    _DeckPool: TypeAlias = Sequence[_Deck | tuple[_Deck, float]] | Mapping[Any, Any]

Opponents: TypeAlias = Player | League | Sequence[Player | tuple[Player, float]] | Mapping[Any, float]
Sampler: TypeAlias = Callable[[np.random.Generator], Mapping[str, Any]]
_T = TypeVar("_T")

DEFAULT_DECK = "giant-princes"


class EpisodeOptions(TypedDict, total=False):
    """The options that each episode may have for itself, beside `opponent` and `seat`."""

    deck: _Deck | None
    opponent_deck: _Deck | None
    deck_pool: _DeckPool | None
    opponent_deck_pool: _DeckPool | None
    level: int | None
    opponent_level: int | None
    tower_troop: str | None
    opponent_tower_troop: str | None
    delay: int | str | None
    season: str | None
    rules: str | Sequence[str] | None
    mods: _Path | Sequence[_Path] | None
    overrides: Sequence[str] | None
    scenario: _Path | None
    start: _Path | Battle | None
    start_tick: int | str | None


KEYS = (*EpisodeOptions.__annotations__, "opponent", "seat")
_SIDES = KEYS[: KEYS.index("delay")]
_RULES = ("rules", "mods", "overrides", "season")
_START = ("scenario", "start", "start_tick")
# An episode that names one of a group does not inherit the others.
_REPLACES = {
    "scenario": (*_SIDES, *_START),
    "start": (*_SIDES, *_START),
    "opponent_deck": ("opponent_deck_pool",),
    "opponent_deck_pool": ("opponent_deck",),
}
_PATH = (str, os.PathLike)
# The type of an option alone, that of its items in a list, and both in words.
_TYPES: dict[str, tuple[Any, Any, str]] = {
    **dict.fromkeys(("level", "opponent_level"), (numbers.Integral, (), "a whole number")),
    **dict.fromkeys(("delay", "start_tick"), ((numbers.Integral, str), (), 'a whole number, or a time such as "1.5s"')),
    **dict.fromkeys(("tower_troop", "opponent_tower_troop", "season", "seat"), (str, (), "a name")),
    "rules": (str, str, "the name of a preset, or a list of them"),
    "mods": (_PATH, _PATH, "a path, or a list of them"),
    "overrides": ((), str, 'a list such as ["elixir.start=7"]'),
    "scenario": (_PATH, (), "a path or the text of a scenario"),
}


def _check_types(options: Mapping[str, Any]) -> None:
    for key in options.keys() & _TYPES.keys():
        value, (alone, listed, meaning) = options[key], _TYPES[key]
        is_list = listed and isinstance(value, Sequence) and not isinstance(value, str)
        fits = all(isinstance(item, listed) for item in value) if is_list else isinstance(value, alone)
        if not fits or isinstance(value, bool):
            raise TypeError(f"{key} is {meaning}, not {value!r}")


def check_names(options: Mapping[str, Any], known: Collection[str], error: type[Exception]) -> None:
    for name in options:
        if name not in known:
            near = difflib.get_close_matches(str(name), known, n=1, cutoff=0.75)
            hint = f"did you mean `{near[0]}`?" if near else f"expected one of {', '.join(known)}"
            raise error(f"unknown option `{name}`; {hint}")


class Setup(NamedTuple):
    """What an episode draws from."""

    plan: Plan
    options: dict[str, Any]
    opponents: Sequence[tuple[str, Ready]]
    """Each with its name, in the order of the plan's."""
    league: League | None = None


class Setups:
    """An environment's options, under which an episode may lay its own."""

    def __init__(self, options: Mapping[str, Any], version: int, *, is_self_play: bool, stand_in: str | None) -> None:
        self._options = {key: value for key, value in options.items() if value is not None}
        self._version, self._is_self_play, self._stand_in = version, is_self_play, stand_in
        self._read: dict[str, Any] = {}
        self._engine = functools.lru_cache(maxsize=8)(Engine)
        self._load = functools.lru_cache(maxsize=16)(lambda source, _changed: ready(source))
        league = self._options.get("opponent")
        for member in league._players() if isinstance(league, League) else []:
            self._check_version(member)
        self.usual = self.make({}, 0)

    def make(self, own: Mapping[str, Any], seed: int) -> Setup:
        """The set-up under an episode's own options. A league's member is drawn by the episode's seed."""
        if not isinstance(own, Mapping):
            raise TypeError(f"an episode's options are a dict, not {own!r}")
        check_names(own, KEYS, ValueError)
        if self._is_self_play and own.get("opponent") is not None:
            raise ValueError("there is no `opponent` to choose, since the caller drives both seats")
        dropped = {other for key, value in own.items() if value is not None for other in _REPLACES.get(key, ())}
        inherited = {key: value for key, value in self._options.items() if key not in dropped and key not in own}
        options = inherited | {key: value for key, value in own.items() if value is not None}
        _check_types(options)

        def once(name: str, keys: Sequence[str], read: Callable[[], _T]) -> _T:
            """Reads what the episode inherits only once."""
            if any(key in own or key in dropped for key in keys):
                return read()
            if name not in self._read:
                self._read[name] = read()
            return self._read[name]  # type: ignore[no-any-return]

        engine = once("engine", _RULES, lambda: self._engine(*(_hashable(options.get(key)) for key in _RULES)))
        start = once("start", _START + _RULES, lambda: _start(engine, options))
        if start and start.is_moment:
            settled = (*_SIDES, "delay", *(_RULES if start.brings_rules else ()))
            for key in (key for key in settled if key in options and (key in own or "start" not in own)):
                raise ValueError(f"`{key}` cannot be chosen for a start from a match that is under way")

        def decks(key: str) -> Decks | None:
            return once(key, [key], lambda: _decks(engine, key, options[key])) if key in options else None

        if "opponent_deck" in options and "opponent_deck_pool" in options:
            raise ValueError("give `opponent_deck` or `opponent_deck_pool`, not both")
        deck, pool = decks("deck"), decks("deck_pool")
        if pool is None and start is None:
            pool = deck or once("default", [], lambda: _decks(engine, "deck", DEFAULT_DECK))

        league = options.get("opponent") if isinstance(options.get("opponent"), League) else None
        opponents: list[tuple[str, Ready]]
        if league:
            opponents, weights = [league._draw(np.random.default_rng([seed, 1]))], None
        else:
            opponents, weights = once("opponent", ["opponent"], lambda: self._opponents(options.get("opponent")))
        for _, opponent in opponents:
            self._check_version(opponent)
        plan = Plan(
            engine,
            start=start,
            decks=(deck or pool, decks("opponent_deck") or decks("opponent_deck_pool") or pool),
            levels=(options.get("level"), options.get("opponent_level", options.get("level"))),
            tower_troops=(options.get("tower_troop"), options.get("opponent_tower_troop")),
            delay=_ticks(options.get("delay")),
            seat=options.get("seat", "blue"),
            opponents=[None] if self._is_self_play else [it if isinstance(it, str) else None for _, it in opponents],
            weights=weights,
            stand_in=self._stand_in,
        )
        return Setup(plan, options, opponents, league)

    def _opponents(self, given: Any) -> tuple[list[tuple[str, Ready]], list[float] | None]:
        if given is None:
            return [], None
        players, weights = read_opponents(given)
        if any(isinstance(player, str) and player == "self" for player in players):
            raise ValueError('only a whole vector environment can have the opponent "self"')
        return [(name_of(player), self._ready(player)) for player in players], weights

    def _ready(self, player: object) -> Ready:
        if not isinstance(player, str | os.PathLike):
            return ready(player)
        return self._load(player, os.path.exists(player) and os.stat(player).st_mtime_ns)  # type: ignore[arg-type]

    def _check_version(self, player: Ready) -> None:
        if version_of(player) > self._version:
            raise ValueError(f"the opponent {name_of(player)} needs observation_version={version_of(player)}")


def read_opponents(given: Any) -> tuple[list[Any], list[float] | None]:
    """The players and the weights of one player, of a pool or of a league as it is now."""
    if isinstance(given, League):
        return given._players(), None
    if isinstance(given, str) or not isinstance(given, Sequence | Mapping):
        return [given], None
    if len(given) == 0:
        raise TypeError(f"opponent is a player, or a pool of one or more, not {given!r}")
    return read_pool("opponent", given)


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, Sequence) and not isinstance(value, str) else value


def _decks(engine: Engine, key: str, given: Any) -> Decks:
    return Decks(engine, *read_pool(key, given)) if key.endswith("pool") else Decks(engine, [given], None)


def _ticks(time: int | str | None) -> int | None:
    return tick_of(time) if isinstance(time, str) else time


def _start(engine: Engine, options: Mapping[str, Any]) -> Start | None:
    if "scenario" in options and "start" in options:
        raise ValueError("give `scenario` or `start`, not both")
    source = options.get("start", options.get("scenario"))
    if source is None and "start_tick" in options:
        raise ValueError("`start_tick` is a moment of a `start`, and none is given")
    return None if source is None else Start(engine, source, _ticks(options.get("start_tick")))
