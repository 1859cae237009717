"""The decks and the scenarios that the benchmarks of the command line share."""

import json
import random
from collections.abc import Iterable, Sequence

TEAMS = ("Blue", "Red")


def decks(*lines: str) -> list[list[str]]:
    return [line.split(", ") for line in lines]


CORE_DECKS = decks(
    "Hog Rider, Musketeer, Cannon, Ice Golem, Ice Spirit, Skeletons, Fireball, The Log",
    "Giant, Prince, Dark Prince, Musketeer, Minions, Goblins, Zap, Poison",
    "Golem, Baby Dragon, Wizard, Mini P.E.K.K.A, Tombstone, Archers, Arrows, Rage",
    "Goblin Barrel, Skeleton Army, Knight, Valkyrie, Battle Ram, Inferno Tower, The Log, Freeze",
)
# The commonest decks with no champion at the top of the ladder. The README credits their source.
LADDER_DECKS = decks(
    "Cannon, Fireball, Hog Rider, Ice Golem, Ice Spirit, Musketeer, Skeletons, The Log",
    "Barbarian Barrel, Electro Spirit, Fireball, Fisherman, Hunter, Royal Ghost, Royal Giant, Skeletons",
    "Bats, Bomb Tower, Fire Spirit, Magic Archer, Miner, Skeletons, The Log, Wall Breakers",
    "Barbarian Barrel, Battle Ram, Giant Skeleton, Mother Witch, Royal Ghost, Vines, Wizard, Zappies",
    "Giant, Heal Spirit, Mini P.E.K.K.A, Sparky, Tornado, Vines, Wizard, Zap",
    "Dart Goblin, Fire Spirit, Goblin Barrel, Goblins, Ice Spirit, Rocket, Valkyrie, Wall Breakers",
    "Archers, Electro Spirit, Fireball, Knight, Skeletons, Tesla, The Log, X-Bow",
    "Bomber, Cannon, Fire Spirit, Giant Snowball, Goblin Drill, Knight, Rocket, Skeletons",
    "Berserker, Bomb Tower, Fire Spirit, Goblin Barrel, Ice Spirit, Magic Archer, Royal Delivery, Wall Breakers",
    "Archers, Arrows, Barbarians, Bowler, Giant, Giant Snowball, Graveyard, Minions",
)

Knight = tuple[int, int, int]  # team, x, y
Play = tuple[int, int, str, int, int]  # tick, team, card, x, y


def crowd(chance: random.Random, size: int) -> list[Knight]:
    """Knights packed on the two banks."""
    teams = [0, 1] * (size // 2)
    return [(team, chance.randrange(1000, 17000), (8500, 17500)[team] + chance.randrange(6000)) for team in teams]


def scenario(pair: Sequence[list[str]], ticks: int, units: Iterable[Knight] = (), plays: Iterable[Play] = ()) -> str:
    placed = "".join(f'(team: {TEAMS[team]}, card: "Knight", at: ({x}, {y})),' for team, x, y in units)
    played = "".join(
        f'(tick: {tick}, team: {TEAMS[team]}, card: "{card}", at: ({x}, {y})),' for tick, team, card, x, y in plays
    )
    blue, red = (json.dumps(deck) for deck in pair)
    sides = f"blue: (deck: {blue}), red: (deck: {red})"
    return f"(shuffle: false, ticks: {ticks}, {sides}, units: [{placed}], plays: [{played}])"
