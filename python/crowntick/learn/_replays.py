"""Recording matches between bots, and turning a folder of replays into decisions."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import crowntick

from .._evaluate import MOST_GAMES, MOST_SEED
from ._checkpoint import Source
from ._dealer import RANDOM_DECKS, Dealer
from ._policy import Policy
from ._settings import TRAINING_SEEDS, Reinforcement, check_range
from ._steps import Array, Decisions

DECK = "giant-princes"
# A file such as `match.blue.ron` teaches one side alone, since the other's plays are guesses.
_OTHER_SIDE = {"Blue": ".red", "Red": ".blue"}


def record(
    folder: Source,
    *,
    games: int,
    bots: Sequence[str] = ("scripted", "scripted"),
    deck: str | Sequence[str] = DECK,
    seed: int = 0,
    threads: int = 1,
    all_decks: bool = False,
    decks: Source | None = None,
    random_decks: float = RANDOM_DECKS,
) -> list[Path]:
    """Writes replays of two bots that hold the same deck, and change seats after each game.

    With `all_decks`, or a file of `decks`, each game is dealt its decks and its season, as `improve` deals them.
    """
    check_range("games", games, 1, MOST_GAMES)
    check_range("seed", seed, 0, MOST_SEED)
    check_range("threads", threads, 1, 1024)
    first, second = bots
    dealer = Dealer(decks, random_decks) if all_decks or decks else None
    seatings = (first, second), (second, first)
    crowntick.Battle(deck, deck, blue_bot=first, red_bot=second)  # A wrong name is refused before the folder is made.
    Path(folder).mkdir(parents=True, exist_ok=True)

    def play(game: int) -> Path:
        blue, red = seatings[game % 2]
        its_seed = TRAINING_SEEDS + seed * MOST_GAMES + game
        deal = dealer(np.random.default_rng(its_seed)) if dealer else {"deck": deck, "opponent_deck": deck}
        battle = crowntick.Battle(
            deal["deck"], deal["opponent_deck"], seed=its_seed, blue_bot=blue, red_bot=red, season=deal.get("season")
        )
        battle.finish()
        path = Path(folder, f"{Path(first).stem}-{Path(second).stem}-{seed}-{game:06}.ron")
        battle.save_replay(path)
        return path

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(play, range(games)))


def find_replays(folder: Source) -> dict[bytes, Path]:
    """The `.ron` files under a folder, by a digest of their content. So a copy cannot sit on both sides of a split."""
    if not Path(folder).is_dir():
        raise ValueError(f"{folder}: no such folder of replays")
    paths = sorted(path for path in Path(folder).rglob("*") if path.suffix.lower() == ".ron" and path.is_file())
    if not paths:
        raise ValueError(
            f"{folder}: no .ron files; write some with `record`, or turn a match log into one with `crowntick import`"
        )
    return {hashlib.sha256(path.read_bytes()).digest(): path for path in paths}


@dataclass
class Lessons:
    """The decisions of both sides of some matches, in order. An episode is one side of one match."""

    decisions: Decisions
    episodes: Array
    returns: Array
    steps: int
    deck: list[str]
    """The commonest."""

    @staticmethod
    def read(paths: Sequence[Path], pupil: Policy, threads: int = 1) -> "Lessons":
        with ThreadPoolExecutor(threads) as pool:
            sides = [side for match in pool.map(lambda path: _sides(path, pupil), paths) for side in match]
        if not sides:
            raise ValueError(f"no card is played in {paths[0]}" + f" or {len(paths) - 1} more" * (len(paths) > 1))
        parts, returns, steps, decks = zip(*sides, strict=True)
        episodes = np.repeat(np.arange(len(parts)), [len(part.views) for part in parts])
        deck = list(Counter(decks).most_common()[0][0])
        return Lessons(Decisions.join(parts), episodes, np.concatenate(returns), sum(steps), deck)


def _sides(path: Path, pupil: Policy) -> list[tuple[Decisions, Array, int, tuple[str, ...]]]:
    """The decisions, their returns, the number of steps and the deck of each side of a match."""
    sides = []
    for side in crowntick.demonstrations(path, pupil.ticks_per_step, pupil.observation_version):
        observations, actions = side["observations"], side["actions"]
        # A side that never plays, as in many a scenario, would only teach waiting.
        if actions.any() and not path.stem.lower().endswith(_OTHER_SIDE[side["team"]]):
            rows, views = pupil.see(observations)
            decisions = Decisions.of(views, observations["action_mask"], rows, actions[rows])
            returns = _returns(side["reward_terms"], side["outcome"])[rows]
            sides.append((decisions, returns, len(actions), tuple(sorted(side["deck"]))))
    return sides


def _returns(terms: Mapping[str, Array], outcome: int) -> Array:
    """For each step: the outcome, and the return under the default reward of PPO, which so starts with a critic."""
    rewards = terms["win"] + Reinforcement.tower_reward * terms["tower_damage"]
    weights = Reinforcement.discount ** np.arange(len(rewards))
    to_come = np.cumsum((rewards * weights)[::-1])[::-1] / weights
    return np.stack([np.full_like(to_come, outcome), to_come], axis=1).astype(np.float32)
