"""The policy for all decks, from its training to its native twin."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import torch

import crowntick
from crowntick._native import opinion, pack_bot
from crowntick.learn import export, load
from crowntick.learn._checkpoint import Checkpoint
from crowntick.learn._dealer import Dealer
from crowntick.learn._generalist import Generalist, Sizes
from crowntick.learn._improve import _neglect
from crowntick.learn._policy import FORBIDDEN

HOG = "Cannon, Fireball, Hog Rider, Ice Golem, Ice Spirit, Musketeer, Skeletons, The Log"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    return export("learned", tmp_path_factory.mktemp("bots") / "copy.bot")


def read(result):
    with open(result["file"], "rb") as file:
        return file.read()


def position(at, level=11):
    return crowntick.Battle(
        scenario=f"""(start: 400, shuffle: false, blue: (deck: "hog-cycle", elixir: 9, level: {level}),
            red: (deck: "x-bow", level: {level}), units: [(team: Red, card: "Giant", at: {at})])"""
    )


def test_native_choices_are_pytorchs(exported):
    assert exported["bytes"] < 2_000_000
    assert exported["frames"] > 300
    assert min(exported["same_choice"], exported["same_tile"]) > 0.97
    assert max(exported["choice_drift"], exported["tile_drift"], exported["chance_gap"]) < 0.01


def test_the_built_in_bot_is_the_shipped_checkpoint(exported):
    battle = crowntick.Battle(blue_bot="scripted", red_bot="random")
    while battle.step(300):
        lead = opinion(read(exported), battle, "Blue")[2] - opinion(read(exported), battle, "Red")[2]
        assert battle.winning_chance("Blue") == pytest.approx(1 / (1 + np.exp(-lead)), abs=0.005)
    assert battle.winning_chance(battle.winner) == 1


def test_native_draws_follow_the_chances(exported):
    battle = position((3500, 16500))
    chances = torch.tensor(opinion(read(exported), battle, "Blue")[0][:5]).softmax(0)
    drawn = Counter()
    for seed in range(1500):
        battle.reset(seed)
        drawn[(battle.bot_action("Blue", "learned") + 575) // 576] += 1
    assert [drawn[choice] / 1500 for choice in range(5)] == pytest.approx(chances.tolist(), abs=0.04)


def test_a_mirrored_board_gets_mirrored_plays_and_a_level_changes_little(exported):
    (choices, tiles, _), (mirrored, turned, _), (higher, *_) = (
        opinion(read(exported), position(*arguments), "Blue")
        for arguments in ([(3500, 19500)], [(14500, 19500)], [(3500, 19500), 15])
    )
    assert mirrored == pytest.approx(choices, abs=0.05)
    np.testing.assert_allclose(np.reshape(turned, (4, 32, 18))[:, :, ::-1], np.reshape(tiles, (4, 32, 18)), atol=0.1)
    assert higher[:5] == pytest.approx(choices[:5], abs=0.3)


def test_the_dealer_deals_legal_decks_of_every_sort(tmp_path):
    (tmp_path / "decks.csv").write_text(
        f'name,cards\nhog,"{HOG}"\nnew,"{HOG.replace("Cannon", "Evo Electro Giant")}"\n'
    )
    dealer, chance = Dealer(tmp_path / "decks.csv", 0.5), np.random.default_rng(0)
    deals = [dealer(chance) for _ in range(200)]
    for deal in deals:
        crowntick.Battle(deal["deck"], deal["opponent_deck"], season=deal["season"])
    assert {deal["season"] for deal in deals} == set(crowntick.seasons())
    assert 70 < sum({"Hog Rider", "The Log"} <= set(deal["deck"]) for deal in deals) < 130
    assert {"Evo Cannon", "Hero Musketeer", "Cannoneer"} <= {card for deal in deals for card in deal["deck"]}


def test_a_user_trains_exports_and_plays_a_bot(learn, tmp_path):
    (tmp_path / "decks.csv").write_text(f'name,cards\nhog,"{HOG}"\n')
    learn("record", tmp_path / "replays", "--games", 3, "--decks", tmp_path / "decks.csv")
    learn("imitate", tmp_path / "replays", "--all-decks", "--out", tmp_path / "first", "--updates", 5)
    improve = ["improve", tmp_path / "first", "--out", tmp_path / "second", "--decks", tmp_path / "decks.csv"]
    improve += ["--battles", 8, "--steps", 12, "--mirror", 0.5]
    learn(*improve, "--updates", 2)
    assert learn(*improve, "--updates", 3)["steps"] == 3 * 8 * 12
    bot = learn("export", tmp_path / "second", "--out", tmp_path / "mine.bot")["file"]
    assert learn("evaluate", bot, "--against", tmp_path / "second", "--games", 2)["games"] == 2
    assert load(tmp_path / "second").deck == []
    played = subprocess.run([sys.executable, "-m", "crowntick", "run", "--bot", bot], capture_output=True, text=True)
    assert (played.returncode, played.stdout.count("mine.bot")) == (0, 2)


def test_what_cannot_be_a_bot_is_refused(refusal, tmp_path):
    out = tmp_path / "mine.bot"
    assert "--all-decks" in refusal("export", "baseline", "--out", out)
    assert "end the name" in refusal("export", "learned", "--out", tmp_path / "policy.pt")
    assert "for one deck" in refusal("improve", "baseline", "--all-decks", "--out", tmp_path / "run", "--updates", 1)
    policy = Generalist(Sizes(8, 8, 8, 8))
    policy.trunk.weight.data[0, 0] = 99
    Checkpoint(policy, []).save(tmp_path / "large.pt")
    assert "`trunk` holds 99" in refusal("export", tmp_path / "large.pt", "--out", out)
    assert not out.exists()
    with pytest.raises(ValueError, match="`thing_in` has the wrong shape"):
        pack_bot((6, 8, 8, 8), policy.layers())
    with pytest.raises(ValueError, match="observation_version=2"):
        load("learned")(crowntick.Battle().observe("Blue"))


def test_variety_pulls_on_the_least_likely_card_and_not_on_waiting():
    logits = torch.tensor([[0.0, 2.0, 2.0, -20.0, FORBIDDEN, 0.0], [0.0, *[FORBIDDEN] * 5]], requires_grad=True)
    _neglect(logits.log_softmax(1)).backward()
    wait, usual, _, neglected, too_dear, press = logits.grad[0].tolist()
    plays = torch.tensor(2.0).sigmoid().item()
    assert [neglected, usual] == pytest.approx([-plays / 3 / 2, plays / 6 / 2])
    assert [wait, too_dear, press, *logits.grad[1].tolist()] == pytest.approx([0] * 9, abs=1e-6)


def test_rehearsal_keeps_a_policy_close_to_its_replays(learn, refusal, tmp_path):
    learn("record", tmp_path / "replays", "--games", 2, "--all-decks")
    improve = ["improve", "--all-decks", "--battles", 8, "--steps", 12, "--updates", 6, "--epochs", 4, "--sequence", 1]
    improve += ["--learning-rate", 0.003]
    learn(*improve, "--out", tmp_path / "alone")
    learn(*improve, "--out", tmp_path / "rehearsed", "--rehearse", tmp_path / "replays", "--rehearsal", 10)
    alone, rehearsed = (learn("score", tmp_path / run, tmp_path / "replays") for run in ("alone", "rehearsed"))
    assert rehearsed["held_out_loss"] < 0.9 * alone["held_out_loss"]
    assert "rehearse is" in refusal(*improve, "--out", tmp_path / "rehearsed", "--rehearsal", 10)
    assert "no such folder" in refusal(*improve, "--out", tmp_path / "never", "--rehearse", tmp_path / "missing")
    assert not (tmp_path / "never").exists()
