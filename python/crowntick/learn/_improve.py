"""Reinforcement learning by PPO."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from typing import Any

import numpy as np
import torch
from torch import Tensor

import crowntick

from ._checkpoint import Checkpoint, Source
from ._curves import Panel, Row
from ._dealer import RANDOM_DECKS, Dealer
from ._generalist import Generalist
from ._policy import FORBIDDEN, Policy
from ._replays import DECK, Lessons, find_replays
from ._rollout import SELVES, Arena, Experience
from ._run import Run
from ._settings import Reinforcement, Session
from ._specialist import Specialist
from ._steps import SLOTS, Array, cut, spans

BOTS = ("scripted", "scripted", "scripted", "random")
# A gradient step rehearses one decision for this many that it played.
_PLAYED_PER_REHEARSED = 6


def improve(
    start: Source | None,
    out: Source,
    session: Session,
    settings: Reinforcement | None = None,
    *,
    bots: Sequence[str] = BOTS,
    deck: str | Sequence[str] | None = None,
    scenario: Source | None = None,
    all_decks: bool = False,
    decks: Source | None = None,
    random_decks: float = RANDOM_DECKS,
    rehearse: Source | None = None,
) -> dict[str, Any]:
    """Trains a checkpoint, or with `None` a new policy, against bots and its earlier selves. Gives its last figures.

    Each episode draws one of `bots`. Both sides hold `deck`, by default the checkpoint's. With a `scenario`, every
    episode is that one, and the policy is Blue.

    A policy for all decks, which `all_decks` begins, is otherwise dealt the decks of the file `decks` or the built-in
    ones, and a share of `random_decks`, in every season.

    `rehearse` is a folder of replays that it goes on imitating, so that it does not forget a play before it has learnt
    its worth.
    """
    settings = settings or Reinforcement()
    if sum(map(bool, (deck, decks, scenario))) > 1:
        raise ValueError(
            "a scenario has its own decks; give a deck or a scenario, not both"
            if scenario
            else "give one deck or a file of decks, not both"
        )
    for bot in bots:  # A wrong name is refused before the folder is made.
        crowntick.Battle(DECK, DECK, red_bot=bot)
    recipe: dict[str, Any] = {"command": "improve", "start": start and os.path.normpath(start), "bots": list(bots)}
    recipe |= {"deck": deck and _cards(deck), "scenario": scenario and os.path.normpath(scenario)}

    recipe |= {"rehearse": rehearse and os.path.normpath(rehearse)}
    replays = list(find_replays(rehearse).values()) if rehearse else []
    dealer = Dealer(decks, random_decks)

    def begin() -> Checkpoint:
        fresh = Checkpoint(Generalist(), []) if all_decks or decks else Checkpoint(Specialist(), _cards(DECK))
        checkpoint = Checkpoint.load(start) if start else fresh
        if isinstance(checkpoint.policy, Generalist):
            return Checkpoint(checkpoint.policy, _cards(deck) if deck else [])
        if all_decks or decks:
            raise ValueError(f"{start} is a policy for one deck; begin one for all decks with `imitate --all-decks`")
        return Checkpoint(checkpoint.policy, _cards(deck) if deck else checkpoint.deck)

    recipe |= {"all_decks": all_decks, "decks": decks and os.path.normpath(decks)}
    run = Run(out, session, recipe | {"random_decks": random_decks} | asdict(settings), begin)
    opponents = [*dict.fromkeys(bots), SELVES]
    shown = {f"beats_{name}": f"beats {name} {{:.0%}}" for name in opponents} | {"reward": "reward {:+.2f}"}
    panels = (
        Panel("Training games won", {f"beats_{name}": f"against {name}" for name in opponents}, shares=True),
        Panel("Reward", {"reward": "of an episode"}),
        Panel("Entropy", {"tile_entropy": "of the tile", "choice_entropy": "of the card, or waiting"}),
    )
    dealt: dict[str, Any] = {"deck": run.deck} if run.deck else {"sampler": dealer}
    options: dict[str, Any] = {"scenario": scenario} if scenario else dealt | {"seat": "alternate"}
    with run.timing("simulator"):
        lessons = Lessons.read(replays, run.policy, session.threads) if replays and run.goes_on() else None
    with run.training(), closing(Arena(run, settings, bots, options, session.threads)) as arena:
        while run.goes_on():
            experience = arena.play()
            with run.timing("network"):
                figures = _learn(run, experience, lessons, settings)
            run.totals["updates"] += 1
            run.totals["steps"] += settings.steps * settings.battles
            if run.updates % settings.freeze_every == 0:
                arena.pool.freeze(settings.pool)
            run.extras["pool"] = arena.pool.weights()
            run.report(arena.figures() | figures, shown, panels)
    return run.finish(panels)


def _cards(deck: str | Sequence[str]) -> list[str]:
    return list(crowntick.Battle(deck, deck).demonstrations()[0]["deck"])


def _learn(run: Run, experience: Experience, lessons: Lessons | None, settings: Reinforcement) -> Row:
    """Takes the gradient steps of one update, and gives the means of their figures."""
    if not len(experience.order):
        return {}
    advantages = experience.returns[:, 1] - experience.values[:, 1]
    known = advantages[experience.order]
    advantages = (advantages - known.mean()) / (known.std() + 1e-6)
    starts, lengths = cut(experience.episodes, settings.sequence)
    batches = min(max(round(len(known) / settings.batch), 1), len(starts))
    chance = np.random.default_rng([settings.seed, run.updates, 1])
    seen = []
    for _ in range(settings.epochs):
        for batch in np.array_split(chance.permutation(len(starts)), batches):
            loss, figures = _loss(run.policy, experience, advantages, starts[batch], lengths[batch], settings)
            guidance = settings.variety * figures["neglect"]
            if lessons:
                figures["rehearsal_loss"] = _rehearsal(run.policy, lessons, settings, chance)
                guidance = guidance + settings.rehearsal * figures["rehearsal_loss"]
            run.descend(loss + max(1 - run.spent(), 0) * guidance)
            seen.append(figures)
    means = {name: torch.stack([figures[name].detach() for figures in seen]).mean().item() for name in seen[0]}
    return means | {"choice_share": len(experience.values) / (settings.steps * settings.battles)}


def _loss(
    policy: Policy, experience: Experience, advantages: Array, starts: Array, lengths: Array, settings: Reinforcement
) -> tuple[Tensor, dict[str, Tensor]]:
    rows = experience.order[spans(starts, lengths)]
    memory = experience.memories[policy.tensor(experience.order[starts])]
    reading = policy.read(experience.decisions.take(rows), lengths, memory)
    change = reading.log_probabilities() - policy.tensor(experience.log_probabilities[rows])
    ratio, advantage = change.exp(), policy.tensor(advantages[rows])
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - settings.clip, 1 + settings.clip) * advantage).mean()
    value_loss = (reading.values - policy.tensor(experience.returns[rows])).square().mean()
    of_choices, of_tiles = (-(logs.exp() * logs).sum() for logs in (reading.choices, reading.tiles))
    loss = settings.value_weight * value_loss - gain - settings.entropy * (of_choices + of_tiles) / len(rows)
    return loss, {
        "value_loss": value_loss,
        "choice_entropy": of_choices / len(rows),
        "tile_entropy": of_tiles / max(len(reading.plays), 1),
        "divergence": (ratio - 1 - change).mean(),
        "neglect": _neglect(reading.choices),
    }


def _rehearsal(policy: Policy, lessons: Lessons, settings: Reinforcement, chance: np.random.Generator) -> Tensor:
    """How unlikely some stretches of the replays are. Each starts with a blank memory."""
    stretches = max(settings.batch // settings.sequence // _PLAYED_PER_REHEARSED, 1)
    starts = chance.integers(len(lessons.episodes), size=stretches)
    ends = np.searchsorted(lessons.episodes, lessons.episodes[starts], side="right")
    lengths = np.minimum(ends - starts, settings.sequence)
    decisions = lessons.decisions.take(spans(starts, lengths))
    return -policy.read(decisions, lengths, policy.blank_memory(stretches)).log_probabilities().mean()


def _neglect(choices: Tensor) -> Tensor:
    """How unlikely the affordable cards are when one is played. Unlike entropy, it pulls hardest on the least likely.

    A spell that is aimed badly is soon never chosen, and then its aim is never learnt.
    """
    slots = choices[:, 1 : 1 + SLOTS]
    legal = slots > FORBIDDEN / 2
    surprise = -(slots.log_softmax(1) * legal).sum(1) / legal.sum(1).clamp(min=1)
    return (slots.detach().exp().sum(1) * surprise).mean()
