import json

import numpy as np

PLAIN = ["Giant", "Knight", "Musketeer", "Cannon", "Fireball", "Archers", "Minions", "Zap"]
# Every way of placing a card, and every way in which a slot can stand for another card.
AWKWARD = [
    ["Archer Queen", "Evo Cannon", "Miner", "Mirror", "The Log", "Royal Recruits", "Hero Knight", "Goblin Drill"],
    ["Spirit Empress", "X-Bow", "Goblin Barrel", "Cannon Cart", "Evo Skeletons", "Monk", "Royal Delivery", "Tesla"],
]
FIRST_PRESS = 2305


def scenario(rest="", blue="", red="", decks=(PLAIN, PLAIN), start=100):
    """An unshuffled match that starts once plays are open."""
    blue, red = (f"(deck: {json.dumps(deck)}, {more})" for deck, more in zip(decks, (blue, red), strict=True))
    return f"(shuffle: false, start: {start}, blue: {blue}, red: {red}, {rest})"


def play(slot, column, row):
    return 1 + 576 * slot + 18 * row + column


def any_legal(mask, chance):
    """Picks among the slots and buttons first, so that a press is as likely as a card."""
    legal = np.flatnonzero(mask)
    groups = np.where(legal < FIRST_PRESS, (legal - 1) // 576, legal)
    return int(chance.choice(legal[groups == chance.choice(np.unique(groups))]))


def differing(one, other):
    assert one.keys() == other.keys()
    return [key for key in one if not np.array_equal(one[key], other[key])]


def row_of(batch, row):
    return {key: rows[row] for key, rows in batch.items()}
