"""The native module. Import its names from `crowntick`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Final, Literal, SupportsFloat, SupportsIndex, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

_Path: TypeAlias = str | PathLike[str]
_Deck: TypeAlias = str | Sequence[str]
_Tile: TypeAlias = tuple[float, float] | str
_Arrays: TypeAlias = dict[str, NDArray[Any]]

__version__: Final[str]
OBSERVATION_VERSION: Final[int]
ACTIONS: Final[int]
KINDS: Final[int]
BOARD_CHANNELS: Final[tuple[str, ...]]
UNIT_FEATURES: Final[tuple[str, ...]]
COLUMNS: Final[Mapping[str, tuple[str, ...]]]
REWARD_TERMS: Final[tuple[str, ...]]
SIGHT: Final[Mapping[str, Any]]

class Refused(ValueError):
    """A command that the rules do not allow now."""

    reason: str

class EngineError(RuntimeError):
    """A bug in the engine has stopped a battle. `seed` is that battle's."""

    seed: int

class _Demonstration(TypedDict):
    team: Literal["Blue", "Red"]
    observations: _Arrays
    actions: NDArray[np.int64]
    ticks: NDArray[np.int64]
    reward_terms: dict[str, NDArray[np.float64]]
    deck: list[str]
    outcome: int

def kind_id(name: str) -> int:
    """The number by which observations name a built-in card or unit."""

def kind_name(kind: int) -> str | None:
    """The built-in card or unit of a kind. `None` for 0, and for a mod's."""

def seasons() -> list[str]:
    """The names of the seasons, oldest first."""

def decks(file: _Path | None = None) -> dict[str, list[str]]:
    """The decks of a file, or the built-in ones, by name."""

def sights(observations: Mapping[str, NDArray[Any]], rows: NDArray[np.int64]) -> _Arrays: ...
def pack_bot(widths: Sequence[int], layers: Mapping[str, tuple[NDArray[Any], NDArray[Any]]]) -> bytes: ...
def opinion(bot: bytes, battle: Battle, team: str) -> tuple[list[float], list[list[float]], float]: ...
def layout(version: int = 1) -> dict[str, tuple[tuple[int, ...], Any, int, int]]:
    """The shape, dtype and bounds of each array of an observation."""

def command_line(arguments: Sequence[str]) -> int: ...
def doomed_battle(seed: int) -> Battle: ...
def particulars(battle: Battle) -> dict[str, Any]: ...
def battle_on(engine: Engine, scenario: str) -> Battle: ...
def snapshot(battle: Battle) -> str: ...
def sheet(engine: Engine, name: str, level: int) -> dict[str, Any]: ...
def periods(engine: Engine) -> tuple[int, int]: ...
def landing(battle: Battle, team: str, card: str, at: tuple[int, int]) -> tuple[int, int] | None: ...
def legal_tap(battle: Battle, team: str, card: str, at: tuple[int, int]) -> tuple[int, int]: ...
def adjust(battle: Battle, team: str, elixir: int | None, towers: Sequence[int | None]) -> None: ...
def unpickle(snapshot: str) -> Battle:
    """The battle of a snapshot's text. Pickles name this function."""
@final
class Engine:
    """The rules and the cards, under a season, presets, data mods and overrides such as `"elixir.start=7"`."""

    def __new__(
        cls,
        rules: str | Sequence[str] | None = None,
        mods: _Path | Sequence[_Path] | None = None,
        overrides: Sequence[str] | None = None,
        season: str | None = None,
    ) -> Engine: ...
    def kinds(self) -> list[tuple[str, int]]: ...
    def cards(self) -> list[dict[str, Any]]:
        """Every card that a deck can hold."""

    def arena(self) -> dict[str, Any]:
        """The terrain and the towers."""

    def bots(self) -> list[str]:
        """The names of the built-in bots."""

@final
class Battle:
    """One match. Teams are `"Blue"` and `"Red"`, and points are millitiles, with Blue's back edge at y = 0."""

    def __new__(
        cls,
        blue: _Deck | None = None,
        red: _Deck | None = None,
        *,
        seed: int | None = None,
        blue_bot: str | None = None,
        red_bot: str | None = None,
        scenario: _Path | None = None,
        delay: int | str | None = None,
        rules: str | Sequence[str] | None = None,
        mods: _Path | Sequence[_Path] | None = None,
        overrides: Sequence[str] | None = None,
        season: str | None = None,
        blue_tower_troop: str | None = None,
        red_tower_troop: str | None = None,
    ) -> Battle: ...
    @staticmethod
    def load(path: _Path) -> Battle:
        """The battle at the first frame of a snapshot, a replay or a scenario."""

    @property
    def tick(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    @property
    def winner(self) -> Literal["Blue", "Red"] | None: ...
    @property
    def crowns(self) -> tuple[int, int]: ...
    @property
    def season(self) -> str: ...
    def reset(self, seed: int | None = None) -> None:
        """Starts again, with another seed if one is given."""

    def step(self, ticks: int | str = 1) -> bool:
        """Runs some ticks, or for a time such as `"2.5s"`. Returns whether the battle goes on."""

    def finish(self) -> None:
        """Runs to the end."""

    def play(self, team: str, card: str, at: tuple[int, int] | _Tile) -> None:
        """Plays a card on a point, or raises `Refused`. Whole numbers are millitiles, and `(3.5, 14.5)` is a tile."""

    def press(self, team: str, card: str) -> None:
        """Presses the ability of a card's unit, or raises `Refused`."""

    def act(self, team: str, action: int) -> None:
        """Gives an action of the environments, or raises `Refused`."""

    def check(self, team: str, card: str, at: tuple[int, int] | _Tile | None = None) -> str | None:
        """Why a play, or with no point a press, would be refused now. `None` if it would be accepted."""

    def legal_tiles(self, team: str, card: str) -> NDArray[np.bool_]:
        """Where a card of the battle may go, whatever the hand and the elixir: `[y // 1000, x // 1000]`."""

    def observe(self, team: str, version: int = 1) -> _Arrays:
        """What a side sees, as the environments give it."""

    def bot_action(self, team: str, bot: str) -> int:
        """The action that a built-in bot would take for a side on this tick."""

    def frame(self) -> dict[str, Any]:
        """The whole battle as plain data, like a line of a trace. It shows both hands."""

    def events(self) -> list[dict[str, Any]]:
        """What happened during the last call of `step` or `finish`."""

    def refused(self) -> list[dict[str, Any]]:
        """The scenario's commands that have been refused."""

    def hash(self) -> str:
        """A hash of the whole state, as the command line prints it."""

    def fork(self) -> Battle:
        """A copy that plays on by itself. To fork many times, keep one and use `fork_into`."""

    def fork_into(self, other: Battle) -> None:
        """Overwrites another battle with this one, which is much faster than a new fork."""

    def reseed(self, seed: int) -> None:
        """Gives the bots and the rules other draws from now on."""

    def set_bot(self, team: str, bot: str | None) -> None:
        """Hands a side to a bot, or to nobody, and drops its listed commands."""

    def redeal(self, team: str, seed: int, decks: Iterable[_Deck] | None = None) -> None:
        """Deals all that the opponent cannot know of a side afresh, so that it fits what that side has shown.

        With no `decks` it keeps its eight cards. Otherwise those that it has not played come from a deck that fits best.
        """

    def __copy__(self) -> Battle: ...
    def __deepcopy__(self, memo: object, /) -> Battle: ...
    def save(self, path: _Path) -> None:
        """Writes a snapshot."""

    def save_replay(self, path: _Path) -> None:
        """Writes the replay of the battle so far."""

    def picture(self, team: str = "Blue", scale: float = 16.0) -> NDArray[np.uint8]:
        """The battle from a side's end, as RGB, at `scale` pixels to a tile."""

    def png(self, team: str = "Blue", scale: float = 16.0) -> bytes:
        """The picture as the bytes of a PNG file."""

    def winning_chance(self, team: str) -> float:
        """A side's chance of winning from here, from 0 to 1, as the `learned` bot judges it."""

    def demonstrations(self, ticks_per_step: int = 10, version: int = 1) -> tuple[_Demonstration, _Demonstration]:
        """Plays the battle so far again, and gives what Blue and what Red saw and did at each step."""

@final
class Decks:
    def __new__(cls, engine: Engine, decks: Sequence[_Deck], weights: Sequence[float] | None) -> Decks: ...

@final
class Start:
    def __new__(cls, engine: Engine, source: _Path | Battle, tick: int | None) -> Start: ...
    @property
    def is_moment(self) -> bool: ...
    @property
    def brings_rules(self) -> bool: ...

@final
class Plan:
    def __new__(
        cls,
        engine: Engine,
        *,
        start: Start | None,
        decks: tuple[Decks | None, Decks | None],
        levels: tuple[int | None, int | None],
        tower_troops: tuple[str | None, str | None],
        delay: int | None,
        seat: str,
        opponents: Sequence[str | None],
        weights: Sequence[float] | None,
        stand_in: str | None,
    ) -> Plan: ...

_Report: TypeAlias = tuple[_Arrays, _Arrays | None, dict[str, Any]]

@final
class Episodes:
    """Battles that step together. Each has `sides` rows in every array."""

    def __new__(
        cls,
        plan: Plan,
        *,
        battles: int,
        threads: int,
        sides: int,
        version: int,
        ticks_per_step: int,
        max_steps: int | None,
        replays: _Path | None,
        publish: Publisher | None,
    ) -> Episodes: ...
    def check(self, plan: Plan) -> None: ...
    def reset(self, starts: dict[int, tuple[Plan, int | None]]) -> _Report: ...
    def step(
        self, actions: NDArray[np.int64], replies: NDArray[np.int64] | None, restarts: dict[int, Plan]
    ) -> _Report: ...
    def ended(self) -> list[int]: ...
    def next_seed(self, battle: int) -> int: ...
    def bot_actions(self, bot: str) -> NDArray[np.int64]: ...
    def both_sides(self) -> _Arrays: ...
    def battle(self, row: int) -> Battle: ...
    def events(self, row: int) -> list[dict[str, Any]]: ...
    def drawn(self, row: int) -> dict[str, Any]: ...
    def picture(self, row: int) -> NDArray[np.uint8]: ...

@final
class Publisher:
    """Offers a run's battle and its numbers to `crowntick view --attach`. It never makes the run wait.

    The address is a port on loopback, or `HOST:PORT`. The default is `127.0.0.1:7341`, and port 0 picks a free one.
    """

    def __new__(cls, address: str | int | None = None, title: str = "") -> Publisher: ...
    @property
    def address(self) -> str:
        """Where it listens, as `--attach` takes it."""

    @property
    def viewers(self) -> int:
        """How many viewers are attached."""

    def publish(self, numbers: Mapping[str, SupportsFloat], step: SupportsIndex | None = None) -> None:
        """Adds a value to the curve of each name, at a step or else at the count of calls."""

    def show(self, battle: Battle) -> None:
        """Offers a battle as it stands. An environment with `publish=` does this by itself."""

    def close(self) -> None:
        """Tells the viewers that the run has ended, and frees the port."""

    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...
    def __deepcopy__(self, memo: object, /) -> Publisher: ...

@final
class Job:
    def __new__(cls, text: str) -> Job: ...
    def play(self, start: int, stop: int) -> str: ...

def conduct(arguments: Sequence[str], play: Callable[[str, int, int], Iterator[str]]) -> tuple[str, bool]: ...
@final
class Found:
    @property
    def json(self) -> str: ...
    def text(self) -> str: ...
    def html(self) -> str: ...
    def scenario(self) -> str | None: ...
    def csv(self) -> str | None: ...
    def save_picture(self, path: _Path) -> None: ...

def ask(kind: str, question: str, engine: Engine, about: Battle | _Path | None, threads: int) -> Found: ...
def tick_of(time: int | str) -> int: ...
