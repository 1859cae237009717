"""Turning a checkpoint into a bot file, which plays natively and in integers."""

from collections import defaultdict
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np
import torch

import crowntick

from .._native import opinion, pack_bot
from .._players import BOT_SUFFIX
from ._checkpoint import Checkpoint, CheckpointError, Source, write_atomically
from ._dealer import Dealer
from ._generalist import Generalist
from ._steps import SLOTS, legal_tiles

_GAMES_CHECKED = 3
# The share of its chances that rounding may move, on average, before the file is no longer the policy.
_MOST_DRIFT = 0.05


def export(checkpoint: Source, out: Source) -> dict[str, Any]:
    """Writes the bot file of a policy for all decks. Gives how closely its native choices follow PyTorch's."""
    if Path(out).suffix != BOT_SUFFIX:
        raise ValueError(f"{out}: end the name of a bot file in {BOT_SUFFIX}")
    if not Path(out).parent.is_dir():
        raise ValueError(f"{out}: there is no folder {Path(out).parent}")
    policy = Checkpoint.load(checkpoint).policy
    if not isinstance(policy, Generalist):
        raise CheckpointError(
            f"{checkpoint}: it knows one deck, from observation version {policy.observation_version}, and a bot file "
            "needs a policy for all decks: train one with --all-decks"
        )
    try:
        bot = pack_bot(astuple(policy.sizes), policy.layers())
    except ValueError as error:
        raise CheckpointError(f"{checkpoint}: {error}") from error
    found = agreement(policy, bot, _GAMES_CHECKED)
    if (drift := max(found["choice_drift"], found["tile_drift"])) > _MOST_DRIFT:
        raise CheckpointError(
            f"{checkpoint}: its sums are too large for integers: {drift:.0%} of its draws would change"
        )
    write_atomically(Path(out), bot)
    return {"file": str(out), "bytes": len(bot)} | found


@torch.no_grad()
def agreement(policy: Generalist, bot: bytes, games: int) -> dict[str, float]:
    """Asks a policy and a bot file at each step of some games. A drift is the share of the draws that would differ."""
    sums, dealer = defaultdict[str, float](int), Dealer()

    def compare(name: str, native: list[Any], own: torch.Tensor, legal: np.ndarray[Any, Any]) -> None:
        theirs = policy.among(torch.tensor(native), legal)
        sums[f"{name}s"] += 1
        sums[f"same_{name}"] += int(theirs.argmax() == own.argmax())
        sums[f"{name}_drift"] += (theirs.exp() - own.exp()).abs().sum().item() / 2

    for game in range(games):
        deal = dealer(np.random.default_rng(game))
        battle = crowntick.Battle(
            deal["deck"],
            deal["opponent_deck"],
            seed=game,
            season=deal["season"],
            blue_bot="scripted",
            red_bot="scripted",
        )
        team = ("Blue", "Red")[game % 2]
        while battle.step(policy.ticks_per_step):
            seen = {key: array[None] for key, array in battle.observe(team, 2).items()}
            (rows, views), (choices, tiles, lead) = policy.see(seen), opinion(bot, battle, team)
            encoded = policy.encode(views)  # type: ignore[arg-type]
            core, _ = policy.recall(encoded, rows, policy.blank_memory(1))
            sums["frames"] += 1
            sums["chance_gap"] += abs(np.tanh(lead) - policy.judge(core)[0, 0].item()) / 2
            if views.legal[0, 1:].any():
                compare("choice", [choices], policy.choose(encoded, core), views.legal)
            for slot in np.flatnonzero(views.legal[0, 1 : 1 + SLOTS])[:1]:
                legal = legal_tiles(seen["action_mask"], rows, rows + slot + 1)
                compare("tile", [tiles[slot]], policy.place(encoded, core, rows, rows + slot + 1, legal), legal)
    shares = {
        key: sums[key] / sums[f"{name}s"] for name in ("choice", "tile") for key in (f"same_{name}", f"{name}_drift")
    }
    return {"frames": sums["frames"], **shares, "chance_gap": float(sums["chance_gap"] / sums["frames"])}
