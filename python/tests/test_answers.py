import pickle

import pytest

import crowntick

HOG = """(shuffle: false, ticks: "0:30",
    blue: (deck: ["Cannon", "Knight", "Tornado", "Skeletons", "Fireball", "Archers", "Zap", "Giant"], elixir: 8),
    red: (deck: "hog-cycle"),
    plays: [(tick: "0:05", team: Red, card: "Hog Rider", at: (3.5, 17.5))])"""


def test_a_duel_is_a_dict_that_prints_and_saves(tmp_path):
    answer = crowntick.duel("Fireball", ["Wizard"], overrides=["Wizard.body.hitpoints=1024@11"])
    assert [(unit["name"], unit["hp"]) for unit in answer["survivors"]] == [("Wizard", 1024 - 688)]
    assert str(answer).startswith("Red wins") and pickle.loads(pickle.dumps(answer)) == answer
    for suffix, start in {"html": b"<!doctype", "json": b"{", "ron": b"(", "gif": b"GIF", "png": b"\x89PNG"}.items():
        answer.save(tmp_path / f"duel.{suffix}")
        assert (tmp_path / f"duel.{suffix}").read_bytes().startswith(start)
    with pytest.raises(ValueError, match="cannot be saved"):
        answer.save(tmp_path / "duel.csv")


def test_a_chart_and_its_changes():
    assert crowntick.chart(["Zap"], ["Goblins"], victim_levels=range(10, 12))["hits"] == {
        "Zap": {"Goblins@10": 1, "Goblins": 2}
    }
    changes = crowntick.chart("Arrows", "Archers", changes=True, overrides=["Archer.body.hitpoints=+25%"])["changes"]
    assert [it["words"] for it in changes] == ["Arrows no longer kill Archers"]


def test_a_counter_plays_out_in_the_battle_that_was_asked_about():
    battle = crowntick.Battle(scenario=HOG)
    battle.step("6s")
    best = crowntick.counter(battle, "blue")["answers"][0]
    assert battle.tick == 120 and best["tower_damage"] == 0
    for play in best["plays"]:
        battle.step(play["tick"] - battle.tick)
        battle.play("Blue", play["card"], [it / 1000 for it in play["at"]])
    battle.finish()
    assert all(unit["hp"] == unit["max_hp"] for unit in battle.frame()["units"] if unit["kind"] == "tower")


def test_a_branch_s_scenario_gives_its_first_game():
    answer = crowntick.branch(HOG, "0:06", "Cannon at 8.5,10.5", games=2, bot="scripted")
    battle = crowntick.Battle(scenario=answer.scenario)
    battle.finish()
    assert battle.hash() == answer["changed"]["games"][0]["hash"]


def test_a_review_has_a_chance_for_each_second():
    answer = crowntick.review(HOG, "Red", effort=1)
    assert len(answer["chances"]) == 31 and all(0 < it["chance"] < 1 for it in answer["chances"])


def test_an_episode_starts_at_a_time():
    _, info = crowntick.RoyaleEnv(start=crowntick.Battle(scenario=HOG, delay="1s"), start_tick="0:07").reset(seed=0)
    assert info["tick"] == 140


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: crowntick.duel("Knigt", "Zap"), "did you mean `Knight`"),
        (lambda: crowntick.counter(HOG, goal="elixer"), "did you mean `elixir`"),
        (lambda: crowntick.counter(HOG, "Green"), "Blue"),
        (lambda: crowntick.branch(HOG, "soon"), "not a time"),
        (lambda: crowntick.review("missing.ron"), "missing.ron"),
        (lambda: crowntick.review(crowntick.Battle(), season="latest"), "its own rules"),
    ],
)
def test_bad_questions_name_their_cause(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()
