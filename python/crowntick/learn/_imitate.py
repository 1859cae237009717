"""Supervised learning from replays."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from typing import Any

import numpy as np
import torch

import crowntick

from ._agent import Agent
from ._checkpoint import Checkpoint, Source
from ._curves import Panel, Row
from ._generalist import Generalist
from ._policy import Policy, Reading
from ._replays import DECK, Lessons, find_replays
from ._run import Run, say
from ._settings import Imitation, Session
from ._specialist import Specialist
from ._steps import COLUMNS, Array, cut, spans

_VALUE_WEIGHT = 0.1
# The held-out matches are scored this many times in a run, and at least this often, in seconds.
_REPORTS, _REPORT_EVERY = 20, 60
_SIDES_AT_ONCE = 16
# Between two steps of the battle that a viewer is shown, in seconds.
_SHOW_EVERY = 0.1

_SHOWN = {
    "loss": "loss {:.3f}",
    "accuracy": "held out: all steps {:.1%}",
    "card_accuracy": "card {:.1%}",
    "near_tile_accuracy": "within a tile {:.1%}",
}
_PANELS = (
    Panel("Loss", {"loss": "training", "held_out_loss": "held out"}),
    Panel(
        "Held-out plays",
        {
            "card_accuracy": "card",
            "near_tile_accuracy": "within a tile",
            "tile_accuracy": "exact tile",
            "play_accuracy": "moment, card and tile",
        },
        shares=True,
    ),
    Panel("Held-out steps", {"accuracy": "action", "wait_share": "always waiting", "winner_accuracy": "winner"}, True),
)


def imitate(
    replays: Source, out: Source, session: Session, settings: Imitation | None = None, *, all_decks: bool = False
) -> dict[str, Any]:
    """Trains a new policy on both sides of each replay or scenario under a folder. Gives its last figures.

    It is a policy for the commonest deck among them, or with `all_decks` for any.
    """
    settings = settings or Imitation()
    found = find_replays(replays)
    digests = sorted(found)
    recipe = {"command": "imitate", "set_of_replays": hashlib.sha256(b"".join(digests)).hexdigest()[:16]}
    pupil = Generalist if all_decks else Specialist
    run = Run(out, session, recipe | {"all_decks": all_decks} | asdict(settings), lambda: Checkpoint(pupil(), []))
    paths = [found[digests[index]] for index in np.random.default_rng(settings.seed).permutation(len(digests))]
    kept = min(int(np.ceil(settings.held_out * len(paths))), len(paths) - 1)
    if run.goes_on():
        say(f"Playing {len(paths):,} matches again; {kept:,} are kept out of training")
        with run.timing("simulator"):
            lessons = Lessons.read(paths[kept:], run.policy, session.threads)
            exam = Lessons.read(paths[:kept], run.policy, session.threads) if kept else None
        run.deck = [] if all_decks else lessons.deck
        with run.training():
            _train(run, lessons, exam, settings)
    return run.finish(_PANELS) | {"matches": len(paths) - kept, "held_out_matches": kept}


def _train(run: Run, lessons: Lessons, exam: Lessons | None, settings: Imitation) -> None:
    policy = run.policy
    starts, lengths = cut(lessons.episodes, settings.sequence)
    continues = np.append(np.diff(lessons.episodes[starts]) == 0, False)
    # A sequence starts from the memory that the one before it left, when that was last trained on.
    memories = policy.blank_memory(len(starts))
    batches = _batches(len(starts), max(settings.batch // settings.sequence, 1), settings.seed, run.updates)
    losses: list[float] = []
    exhibition = _exhibition(run)
    reported = run.spent(), run.totals["seconds"]
    for batch in batches:
        with run.timing("network"):
            rows = spans(starts[batch], lengths[batch])
            reading = policy.read(lessons.decisions.take(rows), lengths[batch], memories[policy.tensor(batch)])
            goes_on = continues[batch]
            memories[policy.tensor(batch[goes_on] + 1)] = reading.memory.detach()[policy.tensor(goes_on)]
            loss = -reading.log_probabilities().mean()
            run.descend(loss + _VALUE_WEIGHT * (reading.values - policy.tensor(lessons.returns[rows])).square().mean())
        losses.append(loss.item())
        if run.live and run.live.viewers:
            run.live.show(next(exhibition))
        run.totals["updates"] += 1
        run.totals["steps"] += len(rows)
        spent = run.spent()
        if spent >= min(1, reported[0] + 1 / _REPORTS) or run.totals["seconds"] >= reported[1] + _REPORT_EVERY:
            with run.timing("network"):
                figures = {"loss": float(np.mean(losses))} | (score(policy, exam) if exam else {})
            run.report(figures, _SHOWN, _PANELS)
            losses, reported = [], (spent, run.totals["seconds"])
        if spent >= 1:
            return


def _exhibition(run: Run) -> Iterator[crowntick.Battle]:
    """The pupil against `scripted`, for a viewer to watch. It takes no part in training."""
    agent, deck = Agent(run.policy, run.deck), run.deck or DECK
    for seed in count():
        battle = crowntick.Battle(deck, deck, seed=seed, red_bot="scripted")
        while battle.step(agent.ticks_per_step):
            battle.act("Blue", agent(battle.observe("Blue", agent.observation_version)))
            stepped = time.monotonic()
            while time.monotonic() < stepped + _SHOW_EVERY:
                yield battle


def _batches(sequences: int, size: int, seed: int, done: int) -> Iterator[Array]:
    """Shuffled passes over the sequences, from where `done` batches left off."""
    in_a_pass = max(sequences // size, 1)
    first, skipped = divmod(done, in_a_pass)
    for epoch in count(first):
        yield from np.array_split(np.random.default_rng([seed, epoch]).permutation(sequences), in_a_pass)[skipped:]
        skipped = 0


@torch.no_grad()
def score(policy: Policy, exam: Lessons) -> Row:
    """How well the likeliest actions match those of whole matches."""
    starts, lengths = cut(exam.episodes, len(exam.episodes))
    sums = Counter[str]()
    for first in range(0, len(starts), _SIDES_AT_ONCE):
        some = slice(first, first + _SIDES_AT_ONCE)
        rows = spans(starts[some], lengths[some])
        reading = policy.read(exam.decisions.take(rows), lengths[some], policy.blank_memory(len(lengths[some])))
        sums.update(_tally(reading, policy.tensor(exam.returns[rows, 0])))
    # A step with no choice is a wait that cannot be got wrong.
    forced, plays = exam.steps - len(exam.episodes), max(sums["plays"], 1)
    return {
        "plays": sums["plays"],
        "held_out_loss": sums["loss"] / len(exam.episodes),
        "accuracy": (sums["right"] + forced) / exam.steps,
        "wait_share": (sums["waits"] + forced) / exam.steps,
        **{f"{name}_accuracy": sums[name] / plays for name in ("play", "card", "tile", "near_tile")},
        "winner_accuracy": sums["winner"] / max(sums["decided"], 1),
    }


def _tally(reading: Reading, outcomes: torch.Tensor) -> dict[str, Any]:
    plays, tiles = reading.plays, reading.tiles.argmax(1)
    right = reading.choices.argmax(1) == reading.chosen
    right[plays] &= tiles == reading.placed
    rows_off, columns_off = tiles // COLUMNS - reading.placed // COLUMNS, tiles % COLUMNS - reading.placed % COLUMNS
    counted = {
        "loss": -reading.log_probabilities(),
        "right": right,
        "waits": reading.chosen == 0,
        "plays": torch.ones_like(plays),
        "play": right[plays],
        "card": reading.choices[plays, 1:].argmax(1) + 1 == reading.chosen[plays],
        "tile": tiles == reading.placed,
        "near_tile": (rows_off.abs() <= 1) & (columns_off.abs() <= 1),
        "decided": outcomes != 0,
        "winner": reading.values[:, 0] * outcomes > 0,
    }
    return {name: each.sum().item() for name, each in counted.items()}
