"""Trains the detector, which marks the middle of each thing on the board, as CenterNet does."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor
from torch.nn import functional

from ._network import Layer, Network, train, varied
from ._sprites import CANVAS, MARKS

_HALVE = 2, 2
LAYERS = (
    Layer(32, (8, 8), (4, 4)),
    Layer(32, plus=0),
    Layer(64, stride=_HALVE),
    Layer(64),
    Layer(64, plus=2),
    Layer(96, stride=_HALVE),
    Layer(96),
    Layer(96, plus=5),
    Layer(96, plus=7),
    Layer(64, (1, 1), plus=4),
    Layer(64),
    Layer(160, (1, 1)),
)
CELL, CROP, BATCH = 8, 160, 16
# A cell's outputs: whether it holds each mark, or a unit; where in it; whether that is Red's; and each unit's name.
HEATS = len(MARKS) + 1
DENSE = HEATS + 3


class _Set:
    """A folder that `compose` wrote. A label is a class, a side, and a box in pixels."""

    def __init__(self, folder: Path, progress: Callable[[str], None]) -> None:
        paths = sorted((folder / "images" / "train").glob("*.jpg"))
        if not paths or not (folder / "data.yaml").is_file():
            raise ValueError(f"{folder}: there are no labelled pictures here; make some with `compose`")
        data = json.loads((folder / "data.yaml").read_text())
        names = [name.removeprefix("blue ") for name in data["names"][::2]][len(MARKS) :]
        self.about = {"names": names, "lifts": [data["lifts"].get(name, 0) for name in names]}
        self.pictures, self.labels = [], []
        for path in paths:
            self.pictures.append(np.asarray(Image.open(path)))
            rows = np.array((folder / "labels" / "train" / f"{path.stem}.txt").read_text().split(), float)
            rows = rows.reshape(-1, 5)
            self.labels.append(np.column_stack([rows[:, 0] // 2, rows[:, 0] % 2, rows[:, 1:] * (CANVAS * 2)]))
            progress(f"{len(self.labels)} of {len(paths)} pictures read")
        self.chance = np.random.default_rng()

    def crop(self) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
        """Mostly round a unit, since most of the board is empty."""
        chance = self.chance
        index = chance.integers(len(self.pictures))
        labels = self.labels[index].copy()
        units = labels[labels[:, 0] >= len(MARKS)]
        is_aimed = len(units) and chance.random() < 0.75
        middle = units[chance.integers(len(units)), 2:4] + chance.uniform(-55, 55, 2) if is_aimed else None
        middle = chance.uniform(0, CANVAS) if middle is None else middle
        left, top = np.clip(middle - CROP / 2, 0, np.array(CANVAS) - CROP).astype(int)
        labels[:, 2:4] -= left, top
        labels = labels[((labels[:, 2:4] > 0) & (labels[:, 2:4] < CROP)).all(1)]
        return self.pictures[index][top : top + CROP, left : left + CROP], labels


def _losses(network: Network, pictures: _Set) -> dict[str, Tensor]:
    crops, each = zip(*(pictures.crop() for _ in range(BATCH)))
    features = network(varied(torch.from_numpy(np.stack(crops))))
    dense = functional.linear(features, network.head.weight[:DENSE], network.head.bias[:DENSE]).float()
    owner = torch.tensor([index for index, labels in enumerate(each) for _ in labels], dtype=torch.long)
    labels = torch.from_numpy(np.concatenate(each)).float()
    kind, side, middle = labels[:, 0].long(), labels[:, 1], labels[:, 2:4] / CELL
    heat, (column, row), cells = kind.clamp(max=HEATS - 1), middle.long().T, CROP // CELL

    # A cell near a middle is blamed less for a guess, the larger the thing is.
    spread = (labels[:, 4:6].mean(1) / CELL / 5).clamp(0.7, 2.5)
    across, down = (torch.arange(cells) + 0.5 - middle[:, axis, None] for axis in (0, 1))
    bells = torch.exp(-(across[:, None, :] ** 2 + down[:, :, None] ** 2) / (2 * spread[:, None, None] ** 2))
    place = (owner * HEATS + heat)[:, None, None].expand_as(bells)
    near = torch.zeros(BATCH * HEATS, cells, cells).scatter_reduce_(0, place, bells, "amax")
    near = near.view(BATCH, HEATS, cells, cells).permute(0, 2, 3, 1)
    near[owner, row, column, heat] = 1
    logits = dense[..., :HEATS]
    sure, count = logits.sigmoid(), max(1, len(kind))
    missed = ((1 - sure) ** 2 * functional.softplus(-logits))[owner, row, column, heat].sum()
    imagined = ((1 - near) ** 4 * sure**2 * functional.softplus(logits)).sum()

    # The peak may be in any of the four nearest cells, so each must know the rest.
    corners = torch.tensor([[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]])
    around = (middle[:, None] + corners).long().clamp(0, cells - 1)
    at = owner[:, None], around[..., 1], around[..., 0]
    offsets = (dense[at][..., HEATS : HEATS + 2] - (middle[:, None] - around - 0.5)).abs().sum()
    sides = functional.binary_cross_entropy_with_logits(
        dense[at][..., -1], side[:, None].expand(-1, 4), reduction="sum"
    )
    is_unit = kind >= len(MARKS)
    names = network.head(features[at][is_unit])[..., DENSE:].float().flatten(0, 1)
    wanted = (kind[is_unit] - len(MARKS)).repeat_interleave(4)
    named = functional.cross_entropy(names, wanted, label_smoothing=0.05, reduction="sum")
    return {
        "middles": (missed + imagined) / count,
        "offsets": 0.4 * offsets / (4 * count),
        "sides": 0.4 * sides / (4 * count),
        "names": 0.6 * named / (4 * count),
    }


def train_detector(folder: Path, out: Path, cpu_minutes: float, progress: Callable[[str], None]) -> None:
    pictures = _Set(folder, progress)
    network = Network(LAYERS, DENSE + len(pictures.about["names"]))
    network.head.bias.data[:HEATS] = -4
    train(network, lambda: _losses(network, pictures), pictures.about, out, cpu_minutes, progress)
