"""Checkpoints: tensors and plain data, behind a format version and an observation version."""

import io
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from . import _generalist, _specialist
from ._policy import Policy

FORMAT_VERSION = 1
BASELINE, LEARNED = "baseline", "learned"
POLICY_FILE = "policy.pt"
_KIND = "crowntick policy"
_WIDEST = 2048
# The policy of each version of observations, and its sizes.
_POLICIES: dict[int, tuple[Any, Any]] = {
    1: (_specialist.Specialist, _specialist.Sizes),
    2: (_generalist.Generalist, _generalist.Sizes),
}

Source = str | os.PathLike[str]


class CheckpointError(ValueError):
    """A checkpoint that is missing, damaged, or made for another version."""


def write_atomically(path: Path, content: bytes) -> None:
    """Writes beside the target and renames, so that a kill leaves the old file or the new one."""
    beside = path.with_name(f".{path.name}.partial")
    with beside.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    beside.replace(path)


def locate(source: Source) -> Path:
    """The file that a shipped policy's name, a run's folder or a path stands for."""
    if source in (BASELINE, LEARNED):
        return Path(__file__).with_name(f"{source}.pt")
    return Path(source, POLICY_FILE) if Path(source).is_dir() else Path(source)


@dataclass
class Checkpoint:
    """A policy, and its deck if it has only one. `training` is what a run needs to resume, if this is one."""

    policy: Policy
    deck: list[str]
    training: dict[str, Any] | None = None

    def save(self, path: Path) -> None:
        content = {
            "version": FORMAT_VERSION,
            "kind": _KIND,
            "observation_version": self.policy.observation_version,
            "deck": self.deck,
            "sizes": asdict(self.policy.sizes),
            "weights": {name: weight.cpu() for name, weight in self.policy.state_dict().items()},
            "training": self.training,
        }
        buffer = io.BytesIO()
        torch.save(content, buffer)
        write_atomically(path, buffer.getvalue())

    @staticmethod
    def load(source: Source) -> "Checkpoint":
        path = locate(source)
        content = _read(path)
        if content.get("version") != FORMAT_VERSION:
            raise CheckpointError(
                f"{path}: checkpoint format version {content.get('version')}, but this release reads version "
                f"{FORMAT_VERSION}; upgrade crowntick"
            )
        if content.get("observation_version") not in tuple(_POLICIES):
            raise CheckpointError(
                f"{path}: trained on observation version {content.get('observation_version')}, but this release gives "
                f"versions 1 to {max(_POLICIES)}; train it again, or use the release that made it"
            )
        try:
            if not all(0 < size <= _WIDEST for size in content["sizes"].values()):
                raise ValueError(f"a layer's width is not from 1 to {_WIDEST}")
            kind, sizes = _POLICIES[content["observation_version"]]
            policy = kind(sizes(**content["sizes"]))
            policy.load_state_dict(content["weights"])
            if not all(weight.isfinite().all() for weight in policy.parameters()):
                raise ValueError("a weight is not finite")
            return Checkpoint(policy, [str(card) for card in content["deck"]], content["training"])
        except (AttributeError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise CheckpointError(f"{path}: a damaged checkpoint: {error}") from error


def _read(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise CheckpointError(
            f"{path}: no such checkpoint; name a file, the folder of a run, `{BASELINE}` or `{LEARNED}`"
        )
    with path.open("rb") as file:
        try:
            content = torch.load(file, map_location="cpu", weights_only=True)
        except Exception as error:  # PyTorch raises many kinds, and its message advises an unsafe way to load.
            raise CheckpointError(
                f"{path}: not a checkpoint: it is damaged, or holds more than tensors and plain data"
            ) from error
    if not isinstance(content, dict) or content.get("kind") != _KIND:
        raise CheckpointError(f"{path}: a PyTorch file, but not a Crowntick policy")
    return content
