"""Observations as the policy reads them, and the decisions that it is trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crowntick import BOARD_CHANNELS

Array = NDArray[Any]
Observations = Mapping[str, Array]

TICKS_PER_STEP = 10
ROWS, COLUMNS = 32, 18
TILES = ROWS * COLUMNS
SLOTS, BUTTONS = 4, 2
# A choice is an action without its tile: 0 waits, then come the slots, then the buttons.
CHOICES = 1 + SLOTS + BUTTONS
_FIRST_ACTIONS = np.array([0, *(1 + TILES * slot for slot in range(SLOTS + 1)), 2 + TILES * SLOTS])
_STATE_KEYS = ("elixir", "towers", "costs", "clock", "buttons")
_CARD_KEYS = ("hand", "abilities", "next_card")
KEYS = (*_STATE_KEYS, *_CARD_KEYS, "units", "unit_kinds", "board", "action_mask")
_SPELLS = [BOARD_CHANNELS.index(name) for name in ("own_spells", "enemy_spells")]
# The board is pooled into zones: a lane, a side, and a band between these rows.
_BANDS = (10, 16, 22)
ZONES = 2 * (len(_BANDS) + 1)


def zones_of(tiles: Array, enemy: Array) -> Array:
    """The zone of each (row, column), for the player's own things or the enemy's. The low lane's come first."""
    zones: Array = ZONES * (tiles[:, 1] >= COLUMNS // 2) + 2 * np.digitize(tiles[:, 0], _BANDS) + enemy
    return zones


_ZONE_OF_SPELL = zones_of(np.argwhere(np.ones((2, ROWS, COLUMNS)))[:, 1:], np.arange(2).repeat(TILES))


def _spells(boards: Array, rows: Array) -> Array:
    """For each of `rows`, how many tiles of each zone hold a shot or an area."""
    owners, cells = np.divmod(np.flatnonzero(boards[rows[:, None], _SPELLS] != 0), 2 * TILES)
    counts = np.bincount(2 * ZONES * owners + _ZONE_OF_SPELL[cells], minlength=2 * ZONES * len(rows))
    return counts.reshape(len(rows), 2, ZONES).astype(np.uint8)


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
    """Observations without their padding: `units` and `kinds` hold `counts[0]` rows of the first, and so on."""

    state: Array
    cards: Array
    legal: Array
    spells: Array
    counts: Array
    units: Array
    kinds: Array

    def __post_init__(self) -> None:
        self.starts: Array = np.cumsum(self.counts) - self.counts

    def __len__(self) -> int:
        return len(self.counts)

    @staticmethod
    def with_a_choice(observations: Observations) -> tuple[Array, "Views"]:
        """The rows of a batch that can do more than wait, and their views. The others never reach the network."""
        legal = legal_choices(observations["action_mask"])
        rows = np.flatnonzero(legal[:, 1:].any(axis=1))

        def beside(keys: Sequence[str]) -> Array:
            return np.concatenate([observations[key].reshape(len(legal), -1) for key in keys], axis=1)[rows]

        owners, places = np.nonzero(observations["units"][rows, :, 0])
        counts = np.bincount(owners, minlength=len(rows))
        units, kinds = (observations[key][rows[owners], places] for key in ("units", "unit_kinds"))
        spells = _spells(observations["board"], rows)
        return rows, Views(beside(_STATE_KEYS), beside(_CARD_KEYS), legal[rows], spells, counts, units, kinds)

    @staticmethod
    def join(parts: Sequence["Views"]) -> "Views":
        return Views(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Views)))

    def take(self, rows: Array) -> "Views":
        counts = self.counts[rows]
        units = spans(self.starts[rows], counts)
        whole = self.state[rows], self.cards[rows], self.legal[rows], self.spells[rows]
        return Views(*whole, counts, self.units[units], self.kinds[units])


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
