"""Observations as the policy reads them, and the decisions that it is trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Observations = Mapping[str, Array]

ROWS, COLUMNS = 32, 18
TILES = ROWS * COLUMNS
SLOTS, BUTTONS = 4, 2
# A choice is an action without its tile: 0 waits, then come the slots, then the buttons.
CHOICES = 1 + SLOTS + BUTTONS
_FIRST_ACTIONS = np.array([0, *(1 + TILES * slot for slot in range(SLOTS + 1)), 2 + TILES * SLOTS])


def split_actions(actions: Array) -> tuple[Array, Array]:
    """The choice and the tile of each action. The tile is 0 unless a card is played."""
    choices = np.searchsorted(_FIRST_ACTIONS, actions, side="right") - 1
    return choices, actions - _FIRST_ACTIONS[choices]


def join_actions(choices: Array, tiles: Array) -> Array:
    actions: Array = _FIRST_ACTIONS[choices] + tiles
    return actions


def plays_of(choices: Array) -> Array:
    """The indices of the choices that play a card."""
    return np.flatnonzero((choices >= 1) & (choices <= SLOTS))


def legal_choices(masks: Array) -> Array:
    slots = masks[:, 1:-BUTTONS].reshape(len(masks), SLOTS, TILES).view(np.bool_).any(axis=2)
    return np.concatenate([masks[:, :1] != 0, slots, masks[:, -BUTTONS:] != 0], axis=1)


def legal_tiles(masks: Array, rows: Array, choices: Array) -> Array:
    """For each of `rows`, where the slot that it chose may be played."""
    tiles: Array = masks[:, 1:-BUTTONS].reshape(len(masks), SLOTS, TILES)[rows, choices - 1] != 0
    return tiles


def spans(starts: Array, lengths: Array) -> Array:
    """The ranges `start .. start + length`, one after another."""
    indices: Array = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return indices


@dataclass
class Views:
    """Observations without their padding. The `LISTED` fields hold `counts[0]` units of the first, and so on."""

    LISTED: ClassVar[tuple[str, ...]]

    legal: Array
    counts: Array

    def __post_init__(self) -> None:
        self.starts: Array = np.cumsum(self.counts) - self.counts

    def __len__(self) -> int:
        return len(self.counts)

    @staticmethod
    def join(parts: Sequence["Views"]) -> "Views":
        arrays = (np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(parts[0]))
        return type(parts[0])(*arrays)

    def take(self, rows: Array) -> "Views":
        units = spans(self.starts[rows], self.counts[rows])
        return type(self)(*(getattr(self, it.name)[units if it.name in self.LISTED else rows] for it in fields(self)))


@dataclass
class Decisions:
    """Views, and what was done on each. `tile_masks` are the legal tiles of a play, as packed bits."""

    views: Views
    choices: Array
    tiles: Array
    tile_masks: Array

    @staticmethod
    def of(views: Views, masks: Array, rows: Array, actions: Array) -> "Decisions":
        """From the views and the actions of some `rows` of a batch, and the action masks of all of it."""
        choices, tiles = split_actions(actions)
        plays = plays_of(choices)
        tile_masks = np.zeros((len(rows), TILES // 8), np.uint8)
        tile_masks[plays] = np.packbits(legal_tiles(masks, rows[plays], choices[plays]), axis=1)
        return Decisions(views, choices, tiles, tile_masks)

    @staticmethod
    def join(parts: Sequence["Decisions"]) -> "Decisions":
        arrays = (np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Decisions)[1:])
        return Decisions(Views.join([part.views for part in parts]), *arrays)

    def take(self, rows: Array) -> "Decisions":
        return Decisions(self.views.take(rows), self.choices[rows], self.tiles[rows], self.tile_masks[rows])


def cut(episodes: Array, longest: int) -> tuple[Array, Array]:
    """Cuts decisions, sorted by episode and then by time, into sequences. Gives their starts and lengths."""
    places = np.arange(len(episodes))
    opens = np.diff(episodes, prepend=episodes[:1] - 1) != 0
    starts = np.flatnonzero((places - np.maximum.accumulate(places * opens)) % longest == 0)
    return starts, np.diff(starts, append=len(episodes))
