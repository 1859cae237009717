"""Compares the chance of winning with how matches really end, and draws the result.

python tools/calibration.py decks.csv --out calibration.png
"""

import argparse
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import crowntick

EVERY = 200
BINS = 10
MINUTE = 1200
COLOURS = ("#2f6fde", "#d9453d", "#e09a1b")


def forecasts(decks: list[list[str]], bot: str, games: int) -> NDArray[Any]:
    """A row for every ten seconds of each match: the tick, Blue's chance, and Blue's result."""
    rows, chance = [], np.random.default_rng(0)
    for game in range(games):
        blue, red = (decks[index] for index in chance.integers(len(decks), size=2))
        battle, said = crowntick.Battle(blue, red, seed=game, blue_bot=bot, red_bot=bot), []
        while battle.step(EVERY):
            said.append((battle.tick, battle.winning_chance("Blue")))
        rows += [(*forecast, battle.winning_chance("Blue")) for forecast in said]
    return np.array(rows)


def grouped(rows: NDArray[Any], groups: NDArray[Any]) -> NDArray[Any]:
    """For each group that has rows: their number, and the mean of each column."""
    return np.array([[np.sum(groups == group), *rows[groups == group].mean(axis=0)] for group in np.unique(groups)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("decks", nargs="?", help="a file of decks (default: the built-in ones)")
    parser.add_argument("--bots", nargs="+", default=["learned", "scripted"], help="each plays both sides")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--out", default="calibration.png")
    given = parser.parse_args()
    figure = Figure(figsize=(8.4, 3.8), dpi=110, layout="constrained")
    honesty, skill = figure.subplots(1, 2)
    honesty.plot([0, 1], [0, 1], color="#9ca3af", linestyle="--", linewidth=1, label="perfect")

    for index, bot in enumerate(given.bots):
        ticks, said, results = forecasts(list(crowntick.decks(given.decks).values()), bot, given.games).T
        counts, forecast, won = grouped(np.stack([said, results], 1), np.minimum(said * BINS, BINS - 1).astype(int)).T
        right = (np.sign(said - 0.5) * np.sign(results - 0.5) + 1) / 2
        _, minutes, named = grouped(np.stack([ticks / MINUTE, right], 1), (ticks - 1) // (MINUTE // 2)).T
        print(
            f"{bot}: {len(said):,} frames; off by {100 * np.average(abs(forecast - won), weights=counts):.1f} points; "
            f"Brier score {np.mean((said - results) ** 2):.3f}; the favourite won {right.mean():.1%}"
        )
        style: dict[str, Any] = {"color": COLOURS[index % len(COLOURS)], "marker": "o", "markersize": 4}
        honesty.plot(forecast, won, label=f"{bot} on both sides", **style)
        skill.plot(minutes, named, **style)

    honesty.set(xlabel="Chance that was given", ylabel="Share that was won", xlim=(0, 1), ylim=(0, 1))
    honesty.xaxis.set_major_formatter("{x:.0%}")
    honesty.legend(frameon=False, fontsize=9)
    skill.set(xlabel="Minutes played", ylabel="Share that the favourite won", xlim=(0, 5), ylim=(0.5, 1))
    for axes, title in ((honesty, "Is the chance honest?"), (skill, "How soon does it know?")):
        axes.set_title(title, loc="left", fontweight="bold", fontsize=11)
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.savefig(given.out)


if __name__ == "__main__":
    main()
