import numpy as np
import pytest
from helpers import AWKWARD, FIRST_PRESS, PLAIN, any_legal, differing, play, scenario

import crowntick
from crowntick import Battle, kind_id


def plane(observation, channel):
    return observation["board"][crowntick.BOARD_CHANNELS.index(channel)]


def unit(observation, row):
    return dict(zip(crowntick.UNIT_FEATURES, observation["units"][row].tolist(), strict=True))


def test_each_side_sees_the_field_from_its_own_end():
    units = 'units: [(team: Red, card: "Minions", at: (2500, 20500), hitpoints: 115)]'
    battle = Battle(scenario=scenario(units, blue="elixir: 3, towers: (left: 0, right: 1526)", start=2400))
    blue, red = battle.observe("Blue"), battle.observe("Red")
    assert np.argwhere(plane(blue, "enemy_air")).tolist() == [[20, 2]]
    assert np.argwhere(plane(red, "own_air")).tolist() == [[11, 15]]
    assert (plane(red, "own_hitpoints")[11, 15], plane(red, "own_ground").sum()) == (4, 0)
    assert np.flatnonzero(plane(red, "water").any(axis=1)).tolist() == [15, 16]
    assert blue["towers"].tolist() == [[1, 0, 0.5, 1], [1, 1, 1, 0]]
    assert red["towers"].tolist() == [[1, 1, 1, 0], [1, 0.5, 0, 1]]
    king, princess, minion = map(kind_id, ["King Tower", "Princess Tower", "Minion"])
    assert red["unit_kinds"][:7].tolist() == [king, princess, princess, minion, king, princess, 0]
    expected = {"present": 1, "x": 15.5 / 18, "y": 11.5 / 32, "health": 0.5, "hitpoints": 115 / 8000, "flies": 1}
    assert {key: it for key, it in unit(red, 3).items() if it} == pytest.approx(expected | {"facing_y": 1})
    assert (unit(blue, 5)["enemy"], unit(blue, 5)["facing_y"]) == (1, -1)
    assert blue["hand"].tolist() + blue["next_card"].tolist() == [kind_id(card) for card in PLAIN[:5]]
    assert [*blue["costs"], *blue["elixir"]] == pytest.approx([0.5, 0.3, 0.4, 0.3, 0.4, 0.3])
    assert blue["clock"].tolist() == pytest.approx([0.4, 1 / 3, 1 / 2.8, 0])


def test_a_spell_covers_the_tiles_under_it():
    battle = Battle(scenario=scenario(decks=(PLAIN, ["Poison", *PLAIN[1:]])))
    battle.play("Red", "Poison", (4500, 10500))
    battle.step(20)
    rows, columns = np.indices((32, 18))
    assert np.array_equal(plane(battle.observe("Blue"), "enemy_spells"), np.hypot(rows - 10, columns - 4) <= 3.5)


def test_a_crowd_leaves_each_side_half_of_the_list():
    units = ",".join(
        f'(team: {team}, card: "Knight", at: ({1000 + 200 * index}, {y}))'
        for team, y, count in [("Blue", 12000, 70), ("Red", 20000, 40)]
        for index in range(count)
    )
    seen = Battle(scenario=scenario(f"units: [{units}]")).observe("Blue")
    assert seen["units"][:, :2].sum(axis=0).tolist() == [64, 32]
    assert (plane(seen, "own_ground").sum(), plane(seen, "enemy_ground").sum()) == (70, 40)


def test_under_symmetric_rules_both_seats_see_the_same():
    env = crowntick.parallel_env(scenario=scenario(decks=[AWKWARD[0]] * 2, rest="ticks: 2000"), rules="symmetric")
    seen, chance = env.reset(seed=0)[0], np.random.default_rng(0)
    while env.agents:
        seen = env.step(dict.fromkeys(env.agents, any_legal(seen["blue"]["action_mask"], chance)))[0]
        assert seen["blue"] in env.observation_space("blue")
        assert not differing(seen["blue"], seen["red"])


@pytest.mark.parametrize("viewer", ["Blue", "Red"])
def test_the_opponents_hidden_state_changes_nothing(viewer):
    def watch(deck, side, waiting_play):
        other = "Red" if viewer == "Blue" else "Blue"
        decks, sides = ([PLAIN, deck], {"red": side}) if viewer == "Blue" else ([deck, PLAIN], {"blue": side})
        battle = Battle(
            scenario=scenario(f'units: [(team: {other}, card: "Giant", at: (3500, 16000))]', decks=decks, **sides)
        )
        if waiting_play:
            battle.act(other, play(0, 3, 3))
        chance, seen = np.random.default_rng(1), []
        for _ in range(19):
            seen.append(battle.observe(viewer))
            battle.act(viewer, any_legal(seen[-1]["action_mask"], chance))
            battle.step(10)
        return seen

    expected = watch(PLAIN, "", False)
    for hidden in [
        (PLAIN[::-1], "", False),
        (PLAIN, "elixir: 0", False),
        (AWKWARD[0], 'elixir: 10, cycled: {"Cannon": 2}', False),
        (PLAIN, "delay: 200", True),
    ]:
        assert [key for pair in zip(expected, watch(*hidden), strict=True) for key in differing(*pair)] == []


def test_kinds_are_pinned_and_distinct(tmp_path):
    assert [kind_id(name) for name in ("Archer", "Knight", "zappies")] == [1, 174, 286]
    kinds = [card["kind_id"] for card in crowntick.cards()]
    assert len(set(kinds)) == len(kinds)
    (mod := tmp_path / "new.ron").write_text('(cards: {"Abbot": (extends: "Knight")})')
    modded = {card["name"]: card["kind_id"] for card in crowntick.cards(mod)}
    assert 768 <= modded.pop("Abbot") < crowntick.KINDS
    assert list(modded.values()) == kinds


def accepted(battle, team):
    """The mask, from the engine's judgement of every action in turn."""
    hand = battle.frame()["hands"][team == "Red"]
    mask = np.zeros(crowntick.ACTIONS, np.int8)
    mask[0] = 1
    for slot, card in enumerate(hand["slots"]):
        for row, column in np.ndindex(32, 18) if card else []:
            x, y = (column, row) if team == "Blue" else (17 - column, 31 - row)
            mask[play(slot, column, row)] = not battle.check(team, card["name"], (1000 * x + 500, 1000 * y + 500))
    for button, ability in enumerate(hand.get("abilities", [])):
        mask[FIRST_PRESS + button] = not battle.check(team, ability["card"])
    return mask


@pytest.mark.parametrize("delay", [0, 21])
def test_the_mask_is_exact_throughout_a_match(delay):
    text = scenario(decks=AWKWARD, red="towers: (left: 100)", start=2400)
    env = crowntick.parallel_env(scenario=text, delay=delay, ticks_per_step=15)
    seen, chance, actions, crowns = env.reset(seed=delay)[0], np.random.default_rng(delay), [], 0
    while env.agents:
        battle = env.battle()
        for agent in env.agents:
            assert np.array_equal(seen[agent]["action_mask"], accepted(battle, agent.title())), battle
        crowns = sum(battle.crowns)
        given = {agent: any_legal(seen[agent]["action_mask"], chance) * (chance.random() < 0.3) for agent in env.agents}
        actions += given.values()
        seen, _, _, _, infos = env.step(given)
        assert not any(info["refused"] for info in infos.values())
    assert crowns > 0 and max(actions) >= FIRST_PRESS


@pytest.mark.parametrize("towers", ["", "towers: (left: 0)"])
def test_the_mask_and_the_engine_agree_on_every_card_and_tile(towers):
    cards = [card for card in crowntick.cards() if card["name"] != "Mirror"]
    for index, card in enumerate(cards):
        base = card["form_of"] or card["name"]
        deck = [card["name"], *[other for other in PLAIN if other != base][:7]]
        side = f'elixir: 10, hand: ["{base}"], {towers}'
        battle = Battle(scenario=scenario(decks=[deck] * 2, blue=side, red=side))
        team = ("Blue", "Red")[index % 2]
        mask = battle.observe(team)["action_mask"]
        assert np.array_equal(mask, accepted(battle, team)), card["name"]
        assert mask[1:577].any()
        if card["kind"] != "Spell" and base not in ("Miner", "Goblin Drill"):
            assert not mask[play(0, 3, 25)] and not mask[play(0, 14, 25)] and not mask[play(0, 9, 29)], card["name"]
