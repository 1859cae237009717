"""Checkpoints open in later releases, run no code, and say what is wrong with them."""

import os
from pathlib import Path

import pytest
import torch

import crowntick
from crowntick.learn import CheckpointError, load
from crowntick.learn._checkpoint import Checkpoint, locate

SAMPLE = Path(__file__).with_name("checkpoint-v1.pt")
PINNED = [-1.9102, -1.6067, -1.6222, -1.4287, -1.5403, 0.4538, 0.0674, -6.3207]


def edited(tmp_path, **changes):
    torch.save(torch.load(SAMPLE, weights_only=True) | changes, tmp_path / "edited.pt")
    return tmp_path / "edited.pt"


def opinion(policy):
    battle = crowntick.Battle(
        scenario="""(start: 100, shuffle: false, blue: (deck: "giant-princes", elixir: 10), red: (deck: "giant-princes"),
                     units: [(team: Red, card: "Prince", at: (14500, 13500))])"""
    )
    seen = battle.observe("Blue")
    rows, views = policy.see({key: seen[key][None] for key in policy.keys})
    encoded = policy.encode(views)
    core, _ = policy.recall(encoded, rows + 1, policy.blank_memory(1))
    tiles = policy.place(encoded, core, rows, rows + 1, seen["action_mask"][None, 1:577] != 0)
    return [*policy.choose(encoded, core)[0, :5].tolist(), *policy.judge(core)[0].tolist(), tiles[0, 200].item()]


def test_a_version_1_checkpoint_opens_and_thinks_as_it_did():
    sample = Checkpoint.load(SAMPLE)
    assert sample.deck == ["Giant", "Prince", "Dark Prince", "Musketeer", "Minions", "Goblins", "Zap", "Poison"]
    assert opinion(sample.policy) == pytest.approx(PINNED, abs=1e-3)


def test_a_version_1_checkpoint_for_all_decks_opens_with_its_weights_and_plays():
    path = SAMPLE.with_name("all-decks-v1.pt")
    layers = Checkpoint.load(path).policy.layers()
    sums = [layers[name][0].sum() for name in ("thing_in", "half_out", "value_out")]
    assert sums == pytest.approx([0.0986, 2.3851, 0.0635], abs=1e-3)
    battle = crowntick.Battle()
    battle.step(200)
    seen = battle.observe("Blue", 2)
    assert seen["action_mask"][load(path)(seen)]


def test_the_baseline_is_small():
    assert locate("baseline").stat().st_size < 5_000_000


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "format version 2, but this release reads version 1"),
        ({"observation_version": 7}, "observation version 7, but this release gives versions 1 to 2"),
        ({"kind": "something else"}, "not a Crowntick policy"),
        ({"weights": {}}, "damaged"),
        ({"sizes": {"trunk": 10**9}}, "width"),
    ],
)
def test_a_mismatch_is_named(tmp_path, changes, cause):
    with pytest.raises(CheckpointError, match=f"edited.pt: .*{cause}"):
        load(edited(tmp_path, **changes))


@pytest.mark.parametrize("length", [0, 10, 5000])
def test_a_file_cut_short_is_refused(tmp_path, length):
    (tmp_path / "short.pt").write_bytes(SAMPLE.read_bytes()[:length])
    with pytest.raises(CheckpointError, match=r"short\.pt: not a checkpoint"):
        load(tmp_path / "short.pt")


def test_loading_runs_no_code(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(CheckpointError, match="more than tensors and plain data"):
        load(edited(tmp_path, training=MakesAFolder()))
    assert not (tmp_path / "ran").exists()


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError("no space left")

    (tmp_path / "policy.pt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="no space left"):
        Checkpoint.load(SAMPLE).save(tmp_path / "policy.pt")
    assert (tmp_path / "policy.pt").read_text() == "old"
