"""The command line: `python -m crowntick.vision`."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path


def _progress() -> Callable[[str], None]:
    """Prints a line at most every five seconds."""
    last = time.monotonic()

    def say(line: str) -> None:
        nonlocal last
        if time.monotonic() - last > 5:
            last = time.monotonic()
            print(line, file=sys.stderr, flush=True)

    return say


def _positive(text: str) -> float:
    if not 0 < float(text) <= 1e6:
        raise argparse.ArgumentTypeError("it must be above 0, and at most a million")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m crowntick.vision", description="Train the networks of `crowntick read`."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")

    def command(name: str, purpose: str, out: str) -> argparse.ArgumentParser:
        each = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        each.add_argument("--out", type=Path, required=True, help=out)
        return each

    compose = command("compose", "Compose labelled pictures of simulated battles, in YOLO's format", "a new folder")
    compose.add_argument("--sprites", type=Path, required=True, help="a folder or zip file, with a folder per class")
    compose.add_argument("--count", type=_positive, default=1000, help="default: %(default)s")
    compose.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    detector = command("detector", "Train the detector of units", "the file of weights")
    detector.add_argument("folder", type=Path, help="what `compose` wrote")
    digits = command("digits", "Train the reader of numbers", "the file of weights")
    digits.add_argument("samples", type=Path, help="a folder of close-ups of the timer, named as 2-53.png")
    digits.add_argument("--font", type=Path, action="append", default=[], help="a font to learn too; may be repeated")
    for each in compose, digits:
        each.add_argument("--arenas", type=Path, required=True, help="a folder or zip file of empty arenas")
    for each in detector, digits:
        each.add_argument("--cpu-minutes", type=_positive, required=True, help="the same command resumes a run")
        each.add_argument("--threads", type=_positive, default=1, help="default: %(default)s")
    return parser


def _run(options: argparse.Namespace) -> None:
    # Composing needs no PyTorch, so each command imports only its own part.
    if options.command == "compose":
        from ._compose import compose

        return compose(options.sprites, options.arenas, options.out, int(options.count), options.seed, _progress())
    import torch

    from ._detector import train_detector

    torch.set_num_threads(max(1, int(options.threads)))
    options.out.parent.mkdir(parents=True, exist_ok=True)
    if options.command == "detector":
        return train_detector(options.folder, options.out, options.cpu_minutes, _progress())
    from ._digits import train_digits

    train_digits(options.samples, options.arenas, options.font, options.out, options.cpu_minutes, _progress())


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        _run(options)
    except ModuleNotFoundError as error:
        print(f"error: {error}: install crowntick[train]", file=sys.stderr)
        return 2
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {options.out}.")
    return 0
