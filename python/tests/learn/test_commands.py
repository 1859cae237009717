"""Tiny runs of every command."""

import csv
import json
import shutil
import subprocess
import sys

import pytest
import torch

import crowntick
from crowntick.learn._checkpoint import Checkpoint
from crowntick.learn._replays import Lessons
from crowntick._evaluate import wilson

TINY = ["--battles", 8, "--steps", 16, "--freeze-every", 1, "--pool", 2]


def curves(folder):
    with (folder / "curves.csv").open() as file:
        return list(csv.DictReader(file))


def same_weights(first, second):
    ours, theirs = (Checkpoint.load(source).policy.state_dict() for source in (first, second))
    return all(torch.equal(ours[name], theirs[name]) for name in ours)


def test_imitate_then_improve_then_evaluate(learn, replays, tmp_path):
    taught = learn("imitate", replays, "--out", tmp_path / "a", "--updates", 8, "--batch", 128)
    assert (taught["matches"], taught["held_out_matches"], taught["updates"]) == (3, 1, 8)
    assert 0.5 < taught["wait_share"] < 1
    assert 0 < taught["card_accuracy"] < 1
    assert sorted(Checkpoint.load(tmp_path / "a").deck) == sorted(crowntick.decks()["giant-princes"])

    improved = learn("improve", tmp_path / "a", "--out", tmp_path / "b", "--updates", 3, *TINY)
    assert improved["steps"] == 3 * 8 * 16
    assert 0 < improved["simulator_cpu_seconds"] + improved["network_cpu_seconds"] <= improved["cpu_seconds"]
    assert not same_weights(tmp_path / "a", tmp_path / "b")
    assert len(Checkpoint.load(tmp_path / "b/resume.pt").training["extras"]["pool"]) == 2
    assert [row["updates"] for row in curves(tmp_path / "b")] == ["1", "2", "3"]
    for run in "ab":
        assert (tmp_path / run / "curves.png").read_bytes().startswith(b"\x89PNG")

    result = learn("evaluate", tmp_path / "b", "--against", tmp_path / "a/policy.pt", "--games", 2)
    assert sum(result["wins"]) + result["draws"] == result["games"] == 2


def test_the_baseline_beats_random_on_both_seats_and_its_replays_agree(tmp_path):
    command = f"-m crowntick.learn evaluate baseline --against random --games 11 --seed 5 --json --replays {tmp_path}"
    output = subprocess.run([sys.executable, *command.split()], check=True, capture_output=True, text=True).stdout
    result = json.loads(output.splitlines()[-1])
    assert result["wins"][0] >= 9
    won = {"blue": [], "red": []}
    for path in tmp_path.iterdir():
        battle, seat = crowntick.Battle.load(path), path.name.split("-")[2]
        battle.finish()
        won[seat].append(battle.winner == seat.title())
    assert [len(games) for games in won.values()] == [6, 5]
    assert [sum(games) for games in won.values()] == result["wins_by_seat"]
    assert sum(result["wins_by_seat"]) == result["wins"][0]


def test_a_seed_decides_a_run(learn, replays, tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        learn("imitate", replays, "--out", tmp_path / name, "--updates", 2, "--batch", 64, "--seed", seed)
        learn("improve", tmp_path / "a", "--out", tmp_path / (name + "+"), "--updates", 2, "--seed", seed, *TINY)
    for stage in "", "+":
        assert same_weights(tmp_path / f"a{stage}", tmp_path / f"b{stage}")
        assert not same_weights(tmp_path / f"a{stage}", tmp_path / f"c{stage}")


def test_a_seed_decides_an_evaluation(learn, tmp_path):
    def games(name, seed):
        learn("evaluate", "baseline", "--against", "random", "--games", 1, "--seed", seed, "--replays", tmp_path / name)
        return [path.read_text() for path in (tmp_path / name).iterdir()]

    assert games("a", 1) == games("b", 1) != games("c", 2)


def test_a_killed_run_resumes(learn, refusal, tmp_path):
    command = ["improve", "--out", tmp_path, *TINY]
    endless = [sys.executable, "-m", "crowntick.learn", *map(str, command), "--minutes", "10", "--no-live"]
    with subprocess.Popen(endless, stderr=subprocess.PIPE, text=True) as process:
        # The first save comes between the first two lines of progress.
        progress = (line for line in process.stderr if " steps" in line)
        next(progress), next(progress)
        process.kill()
    before = Checkpoint.load(tmp_path / "resume.pt").training
    done = len(before["rows"])

    assert "whose seed is 0, not 3" in refusal(*command, "--updates", done + 2, "--seed", 3)
    assert learn(*command, "--updates", done + 2)["updates"] == done + 2
    after = Checkpoint.load(tmp_path / "resume.pt").training
    assert after["rows"][:done] == before["rows"]
    assert after["rows"][done]["cpu_seconds"] > before["totals"]["cpu_seconds"]
    assert after["optimiser"]["state"][0]["step"] == before["optimiser"]["state"][0]["step"] + 2

    shutil.copy(tmp_path / "policy.pt", tmp_path / "finished.pt")
    assert learn(*command, "--updates", done + 2)["updates"] == done + 2
    assert same_weights(tmp_path, tmp_path / "finished.pt")


def test_a_time_budget_ends_a_run(learn, replays, tmp_path):
    result = learn("imitate", replays, "--out", tmp_path, "--minutes", 0.01, "--updates", 10**6)
    assert result["seconds"] >= 0.6
    assert result["updates"] < 10**6


def test_an_imported_log_is_imitated_like_a_replay(learn, tmp_path):
    # What `crowntick import` writes: plays on any tick and point, and an ability.
    (tmp_path / "log.RON").write_text("""(
        shuffle: false, ticks: 400,
        blue: (deck: ["Archer Queen", "Knight", "Zap", "Giant", "Archers", "Arrows", "Minions", "Cannon"], elixir: 10),
        red: (deck: "hog-cycle"),
        plays: [(tick: 103, team: Blue, card: "Archer Queen", at: (3499, 9501)),
                (tick: 217, team: Blue, card: "Knight", at: (14500, 1500))],
        abilities: [(tick: 188, team: Blue, card: "Archer Queen")],
    )""")
    result = learn("imitate", tmp_path, "--out", tmp_path / "run", "--updates", 2)
    assert (result["matches"], result["held_out_matches"]) == (1, 0)
    assert "accuracy" not in result
    assert "Archer Queen" in Checkpoint.load(tmp_path / "run").deck


def test_a_copy_of_a_match_is_not_held_out(learn, replays, tmp_path):
    for name in "a.ron", "b.ron":
        shutil.copy(min(replays.iterdir()), tmp_path / name)
    assert learn("imitate", tmp_path, "--out", tmp_path / "run", "--updates", 1)["held_out_matches"] == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("evaluate baseline --games 0", "games must be a whole number from 1"),
        ("evaluate baseline --seed -1", "seed must be"),
        ("evaluate baseline --against scriptd", "the bots are"),
        ("evaluate baseline --deck Knight,Zap", "deck"),
        ("evaluate nowhere.pt", "nowhere.pt: no such checkpoint"),
        ("imitate nowhere --out run --minutes 1", "nowhere: no such folder"),
        ("imitate . --out run --minutes 1", "no .ron files"),
        ("improve --out run", "needs a budget"),
        ("improve --out run --minutes nan", "minutes must be"),
        ("improve --out run --minutes 1 --self-play 2", "self play must be"),
        ("improve --out run --minutes 1 --bots scriptd", "scriptd"),
        ("improve --out run --minutes 1 --device abacus", "abacus"),
        ("record run --bots scripted scriptd", "scriptd"),
    ],
)
def test_bad_input_is_refused_with_its_cause(refusal, tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal(*command.split())
    assert not list(tmp_path.iterdir())


def test_a_broken_replay_is_named(refusal, tmp_path):
    (tmp_path / "broken.ron").write_text("(blue: (deck:")
    assert "broken.ron" in refusal("imitate", tmp_path, "--out", tmp_path / "run", "--updates", 1)


def test_a_policy_is_not_overwritten(refusal, tmp_path):
    (tmp_path / "policy.pt").write_text("mine")
    assert "choose another --out" in refusal("improve", "--out", tmp_path, "--updates", 1)
    assert (tmp_path / "policy.pt").read_text() == "mine"


def test_the_interval_is_wilsons():
    assert wilson(8, 10) == pytest.approx({"value": 0.8, "low": 0.4902, "high": 0.9433}, abs=1e-4)
    assert wilson(400, 400) == pytest.approx({"value": 1, "low": 0.9905, "high": 1}, abs=1e-4)


def test_the_curves_go_to_tensorboard_and_go_on_after_a_resume(learn, tmp_path):
    reader = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    for updates in (2, 3):
        learn("improve", "--out", tmp_path, "--updates", updates, "--tensorboard", *TINY)
    logged = reader.EventAccumulator(str(tmp_path)).Reload().Scalars("learning/value_loss")
    rows = [row for row in curves(tmp_path) if row["value_loss"]]
    assert [point.step for point in logged] == [int(row["steps"]) for row in rows] and logged[-1].step == 3 * 8 * 16
    assert [point.value for point in logged] == pytest.approx([float(row["value_loss"]) for row in rows], abs=1e-4)


def test_evaluate_takes_two_decks_and_bots(learn, tmp_path):
    decks = ["--deck", "x-bow", "--opponent-deck-pool", "hog-cycle"]
    result = learn("evaluate", "scripted", "--against", "idle", "--games", 2, "--replays", tmp_path, *decks)
    blue, red = crowntick.demonstrations(tmp_path / "0-0001-red-won.ron")
    assert result["wins"] == [2, 0] and [red["deck"], blue["deck"]] == [crowntick.decks()[it] for it in decks[1::2]]


def test_a_file_that_is_named_for_a_side_teaches_that_side_alone(replays, tmp_path):
    pupil, replay = Checkpoint.load("baseline").policy, min(replays.iterdir())
    paths = [shutil.copy(replay, tmp_path / name) for name in ("a.ron", "a.blue.ron", "a.RED.ron")]
    both, blue, red = (Lessons.read([path], pupil).returns[:, 0].tolist() for path in paths)
    assert both == blue + red and blue[0] == -red[0] != 0
