"""Direct answers: who wins a fight, what kills what, how to stop a push, and what a play was worth."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._native import Battle, Engine, Found, ask, tick_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Path


class _Data(TypedDict, total=False):
    """The data to play with, as `Battle` takes it. A replay and a `Battle` bring their own."""

    season: str | None
    rules: str | Sequence[str] | None
    mods: _Path | Sequence[_Path] | None
    overrides: Sequence[str] | None


class Answer(dict[str, Any]):
    """The figures that the command of the same name prints with `--json`. It prints as that command's text."""

    def __init__(self, found: Found) -> None:
        super().__init__(json.loads(found.json))
        self._found = found

    @property
    def scenario(self) -> str | None:
        """The text of a scenario that plays out to these figures, for a duel, a counter or a branch."""
        return self._found.scenario()

    def save(self, path: _Path) -> None:
        """Writes what the suffix asks for: the page (.html), .json, the scenario (.ron), .csv, .png, .gif or .mp4."""
        found, suffix = self._found, Path(path).suffix.lower()
        if suffix in (".png", ".gif", ".mp4"):
            return found.save_picture(path)
        writers = {".html": found.html, ".json": lambda: found.json, ".ron": found.scenario, ".csv": found.csv}
        text = writers[suffix]() if suffix in writers else None
        if text is None:
            raise ValueError(f"{path}: this answer cannot be saved as `{suffix}`; its page is .html")
        Path(path).write_text(text, encoding="utf-8")

    def __str__(self) -> str:
        return self._found.text()

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles off the notebook.
        return f'<iframe srcdoc="{html.escape(self._found.html())}" width="100%" height="720"></iframe>'

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        """A copy or a pickle is a plain dict of the figures."""
        return dict, (dict(self),)


def _ask(kind: str, about: Battle | _Path | None, threads: int | None, data: _Data, **question: object) -> Answer:
    if isinstance(about, Battle) and any(value is not None for value in data.values()):
        raise ValueError("a Battle has its own rules and cards: give the season and the mods when you make it")
    given = json.dumps({key: value for key, value in question.items() if value is not None}, default=int)
    return Answer(ask(kind, given, Engine(**data), about, threads or 0))


def _cards(cards: str | Iterable[str]) -> str:
    return cards if isinstance(cards, str) else ", ".join(cards)


def duel(
    blue: str | Iterable[str] = "",
    red: str | Iterable[str] = "",
    *,
    level: int | None = None,
    towers: bool = False,
    **data: Unpack[_Data],
) -> Answer:
    """Who wins this fight, with what left? A card is a name, or at most `"Monk@12 at 3.5,12.5 after 2s press 4s"`."""
    return _ask("duel", None, 1, data, blue=_cards(blue), red=_cards(red), level=level, towers=towers)


def chart(
    attackers: str | Iterable[str] = "",
    victims: str | Iterable[str] = "",
    *,
    level: int | None = None,
    victim_levels: Iterable[int] = (),
    changes: bool = False,
    since: str | None = None,
    threads: int | None = None,
    **data: Unpack[_Data],
) -> Answer:
    """What kills what, in how many hits? With `changes`, what do the mods or the season change?"""
    if since is not None and not changes:
        raise ValueError("`since` is the season to compare with, so it needs `changes=True`")
    cards = {"attackers": _cards(attackers), "victims": _cards(victims), "victim_levels": list(victim_levels)}
    return _ask("changes" if changes else "chart", None, threads, data, **cards, level=level, since=since)


def counter(
    battle: Battle | _Path,
    team: str = "Blue",
    *,
    at: int | str | None = None,
    cards: int = 1,
    goal: Literal["damage", "elixir", "alive", "king"] = "damage",
    allow: int | None = None,
    effort: int = 100,
    threads: int | None = None,
    **data: Unpack[_Data],
) -> Answer:
    """What is the cheapest answer to this push? `battle` is a `Battle`, a file, or the text of a scenario."""
    tick = None if at is None else tick_of(at)
    wanted = {"cards": cards, "goal": goal, "allow": allow, "effort": effort}
    return _ask("counter", battle, threads, data, team=team.title(), at=tick, **wanted)


def branch(
    battle: Battle | _Path,
    at: int | str,
    play: str | Iterable[str] = "",
    team: str = "Blue",
    *,
    bot: str | None = None,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    **data: Unpack[_Data],
) -> Answer:
    """What if I had played this at 1:20? `play` is as in `"Fireball at 3.5,25.5"`. With none, the side waits."""
    change = {"at": tick_of(at), "play": _cards(play), "team": team.title()}
    return _ask("branch", battle, threads, data, **change, bot=bot, games=games, seed=seed)


def review(
    battle: Battle | _Path,
    team: str | None = None,
    *,
    effort: int = 100,
    seed: int = 0,
    threads: int | None = None,
    **data: Unpack[_Data],
) -> Answer:
    """Where was this match lost? Its chances and better plays are the judgements of the `learned` bot."""
    return _ask("review", battle, threads, data, team=team and team.title(), effort=effort, seed=seed)
