"""Measures how lifelike a bot's answers are: popular decks should be about even, and should beat random ones.

python tools/lifelike.py decks.csv --bots scripted learned
"""

import argparse
import json
import subprocess
import sys
from statistics import mean, pvariance

import numpy as np

import crowntick
from crowntick.learn._dealer import Season

RANDOM_DECKS = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("decks", help="a file of decks, the most popular first")
    parser.add_argument("--bots", nargs="+", default=["scripted", "learned"])
    parser.add_argument("--top", type=int, default=20, help="how many of the decks play")
    parser.add_argument("--games", type=int, default=10, help="for each pair of them")
    parser.add_argument("--random-games", type=int, default=1000, help="against random decks")
    given = parser.parse_args()
    popular = list(crowntick.decks(given.decks).values())[: given.top]
    season, chance = Season(crowntick.seasons()[0], []), np.random.default_rng(0)
    random = [season.random_deck(chance) for _ in range(RANDOM_DECKS)]

    for bot in given.bots:
        command = ["tournament", given.decks, "--top", str(given.top), "--games", str(given.games), "--bot", bot]
        report = json.loads(subprocess.check_output([sys.executable, "-m", "crowntick", *command, "--json"]))
        rates = {deck["name"]: deck["win_rate"]["value"] for deck in report["decks"]}
        luck = mean(rate * (1 - rate) for rate in rates.values()) / report["decks"][0]["games"]
        spread = max(pvariance(rates.values()) - luck, 0) ** 0.5
        against = crowntick.evaluate(bot, bot, games=given.random_games, deck_pool=popular, opponent_deck_pool=random)
        print(bot)
        print(f"  win rates from {min(rates.values()):.1%} to {max(rates.values()):.1%}")
        print(f"  standard deviation, without that of luck: {100 * spread:.1f} points")
        print("  " + ", ".join(f"{name} {rate:.0%}" for name, rate in rates.items()))
        print("  against random decks: {value:.1%} ({low:.1%} to {high:.1%})".format(**against["win_rate"]))
        dead = [f"{each['card']} in {each['deck']}" for each in report["dead_cards"]]
        print(f"  hardly played: {', '.join(dead) or 'no card'}")


if __name__ == "__main__":
    main()
