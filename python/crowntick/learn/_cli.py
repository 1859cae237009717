"""The command line: `python -m crowntick.learn`."""

import argparse
import json
import shlex
import time
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import torch

from .._players import BOT_SUFFIX
from ._checkpoint import Checkpoint
from ._dealer import RANDOM_DECKS
from ._evaluate import evaluate
from ._export import export
from ._imitate import imitate, score
from ._improve import BOTS, improve
from ._replays import DECK, Lessons, find_replays, record
from ._run import say
from ._settings import Imitation, Reinforcement, Session

_LIVE = "127.0.0.1:7341"
_CHECKPOINT = "a .pt file, the folder of a run, `baseline` or `learned`"
_REPLAYS = "a folder of replays, scenarios and imported logs, as .ron files"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m crowntick.learn", description="Train and evaluate a policy.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Any, purpose: str) -> argparse.ArgumentParser:
        each = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        each.add_argument("--json", action="store_true", help="print the result as one line of JSON")
        each.set_defaults(run=run)
        return each

    each = command("record", _record, "Write replays of matches between built-in bots")
    each.add_argument("folder", help="where the replays go")
    each.add_argument("--games", type=int, default=100, help="default: %(default)s")
    each.add_argument("--bots", nargs=2, default=["scripted"] * 2, metavar="BOT", help="default: scripted scripted")
    each.add_argument("--deck", default=DECK, help="that both hold (default: %(default)s)")
    each.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    each.add_argument("--threads", type=int, default=1, help="default: %(default)s")
    _add_decks(each, "deal each game its decks and its season")

    each = command("imitate", _imitate, "Train a new policy on a folder of replays")
    each.add_argument("replays", help=_REPLAYS)
    each.add_argument("--all-decks", action="store_true", help="train a policy for any deck, which `export` takes")
    _add_training(each, Imitation)

    each = command("improve", _improve, "Train a policy by PPO, against bots and its earlier selves")
    each.add_argument("start", nargs="?", help=f"{_CHECKPOINT}; without one, a new policy")
    each.add_argument(
        "--bots", nargs="+", default=BOTS, metavar="BOT", help=f"to draw from (default: {' '.join(BOTS)})"
    )
    each.add_argument("--deck", help="that both hold (default: the policy's)")
    each.add_argument("--scenario", metavar="FILE", help="train as Blue in this scenario, in place of whole matches")
    each.add_argument("--rehearse", metavar="REPLAYS", help=f"go on imitating these while it trains: {_REPLAYS}")
    _add_decks(each, "with no start, begin a policy for any deck, which `export` takes")
    _add_training(each, Reinforcement)

    each = command("evaluate", _evaluate, "Play a policy against a bot or another policy, on both seats")
    each.add_argument("checkpoint", help=f"{_CHECKPOINT}; or a bot")
    each.add_argument("--against", default="scripted", help="a bot or a checkpoint (default: %(default)s)")
    each.add_argument("--games", type=int, default=400, help="default: %(default)s")
    each.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    each.add_argument("--deck", help="that both hold (default: the policy's)")
    each.add_argument("--opponent-deck", metavar="DECK", help="that the opponent holds instead")
    each.add_argument("--deck-pool", nargs="+", metavar="DECK", help="from which a side with no deck draws one")
    each.add_argument("--opponent-deck-pool", nargs="+", metavar="DECK", help="from which the opponent draws instead")
    each.add_argument("--season", help="the card table, such as latest")
    each.add_argument("--replays", metavar="FOLDER", help="save a replay of each game there")

    each = command("score", _score, "Say how often a policy makes the plays of some matches")
    each.add_argument("checkpoint", help=_CHECKPOINT)
    each.add_argument("replays", help=_REPLAYS)

    each = command("export", _export, "Write a policy for all decks as a bot file, which plays with no Python")
    each.add_argument("checkpoint", help=_CHECKPOINT)
    each.add_argument("file", nargs="?", help="the same as --out")
    each.add_argument("--out", metavar="F.bot", help="default: the checkpoint's name, with .bot")
    return parser


def _add_decks(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--all-decks", action="store_true", help=purpose)
    parser.add_argument(
        "--decks", metavar="FILE", help="to deal from, as --all-decks does (default: the built-in ones)"
    )
    meaning = "the share of the dealt decks that is of random cards (default: %(default)s)"
    parser.add_argument("--random-decks", type=float, default=RANDOM_DECKS, metavar="SHARE", help=meaning)


def _named(given: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(given, name) for name in names}


def _add_training(parser: argparse.ArgumentParser, settings: Any) -> None:
    parser.add_argument("--out", required=True, metavar="FOLDER", help="of the run; the same command again resumes it")
    parser.add_argument("--device", help="such as cpu or cuda:1 (default: a GPU if there is one)")
    parser.add_argument("--live", default=_LIVE, metavar="ADDRESS", help="for `view --attach` (default: %(default)s)")
    parser.add_argument("--no-live", dest="live", action="store_const", const=None, help="publish nothing")
    parser.add_argument("--tensorboard", action="store_true", help="log the curves for `tensorboard --logdir FOLDER`")
    for each in (*fields(Session), *fields(settings)):
        if each.metadata:
            meaning = each.metadata["help"] + ("" if each.default is None else " (default: %(default)s)")
            flag, kind = f"--{each.name.replace('_', '-')}", type(each.metadata["range"][0])
            parser.add_argument(flag, type=kind, default=each.default, metavar="N", help=meaning)


def _settings(kind: Any, given: argparse.Namespace) -> Any:
    return kind(**_named(given, *(each.name for each in fields(kind))))


_DEALING = "all_decks", "decks", "random_decks"
Result = tuple[dict[str, Any], str]


def _record(given: argparse.Namespace) -> Result:
    began = time.process_time()
    record(given.folder, **_named(given, "games", "bots", "deck", "seed", "threads", *_DEALING))
    result = {"games": given.games, "folder": given.folder, "cpu_seconds": time.process_time() - began}
    return result, "Wrote {games:,} replays to {folder} in {cpu_seconds:.0f} CPU seconds".format(**result)


def _trained(result: dict[str, Any]) -> str:
    simulator, network = (result[f"{part}_cpu_seconds"] / result["cpu_seconds"] for part in ("simulator", "network"))
    return (
        f"Wrote {result['checkpoint']} after {result['steps']:,} steps, in {result['seconds'] / 60:.1f} minutes\n"
        f"CPU time: {result['cpu_seconds'] / 60:.1f} minutes, {simulator:.0%} simulator and {network:.0%} network"
    )


_SCORES = (
    "  all steps  {accuracy:.1%} right, where always waiting scores {wait_share:.1%}\n"
    "  plays      card {card_accuracy:.1%}, tile {tile_accuracy:.1%}, within a tile {near_tile_accuracy:.1%}; "
    "moment, card and tile together {play_accuracy:.1%}\n"
    "  winner     {winner_accuracy:.1%}"
)


def _imitate(given: argparse.Namespace) -> Result:
    session, settings = _settings(Session, given), _settings(Imitation, given)
    result = imitate(given.replays, given.out, session, settings, all_decks=given.all_decks)
    scores = "On {held_out_matches:,} held-out matches:\n" + _SCORES
    return result, f"{_trained(result)}\n{scores.format(**result) if 'accuracy' in result else 'No match was held out'}"


def _improve(given: argparse.Namespace) -> Result:
    session, settings = _settings(Session, given), _settings(Reinforcement, given)
    options = _named(given, "bots", "deck", "scenario", "rehearse", *_DEALING)
    result = improve(given.start, given.out, session, settings, **options)
    return result, _trained(result)


def _score(given: argparse.Namespace) -> Result:
    policy, paths = Checkpoint.load(given.checkpoint).policy, list(find_replays(given.replays).values())
    result = {"matches": len(paths)} | score(policy, Lessons.read(paths, policy))
    return result, ("On {matches:,} matches, with {plays:,} plays:\n" + _SCORES).format(**result)


def _export(given: argparse.Namespace) -> Result:
    torch.set_num_threads(1)
    result = export(given.checkpoint, given.out or given.file or Path(given.checkpoint).resolve().stem + BOT_SUFFIX)
    text = (
        "Wrote {file}, of {bytes:,} bytes. Play it with: crowntick run --bot {quoted}\n"
        "On {frames:,} frames, its likeliest card is PyTorch's in {same_choice:.1%}, and its tile in {same_tile:.1%}"
    )
    return result, text.format(**result, quoted=shlex.quote(result["file"]))


def _evaluate(given: argparse.Namespace) -> Result:
    torch.set_num_threads(1)
    names = ("games", "seed", "deck", "opponent_deck", "deck_pool", "opponent_deck_pool", "season", "replays")
    result = evaluate(given.checkpoint, given.against, **_named(given, *names))
    text = (
        "{policy} against {against}: won {wins[0]:,}, lost {wins[1]:,} and drew {draws:,} of {games:,}\n"
        "  won     {win_rate[value]:.1%} (95% interval: {win_rate[low]:.1%} to {win_rate[high]:.1%})\n"
        "  seats   {wins_by_seat[0]:,} wins as Blue, {wins_by_seat[1]:,} as Red\n"
        "  crowns  {crowns[0]:.2f} to {crowns[1]:.2f} a game"
    )
    return result, text.format(**result)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command. Gives 0, or 2 for bad input, or 130 after Ctrl-C."""
    given = _parser().parse_args(arguments)
    try:
        result, text = given.run(given)
    except (OSError, ValueError) as error:
        say(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        say("Stopped. The same command resumes from the last save." if "out" in given else "Stopped.")
        return 130
    print(json.dumps(result) if given.json else text)
    return 0
