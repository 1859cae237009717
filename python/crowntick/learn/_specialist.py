"""The policy for one deck, as `baseline` is. It knows cards by their kinds, and remembers with an LSTM."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from crowntick import BOARD_CHANNELS, KINDS, UNIT_FEATURES

from ._policy import FORBIDDEN, Encoded, Policy, pick
from ._steps import BUTTONS, CHOICES, COLUMNS, ROWS, SLOTS, TILES, Array, Observations, Views, legal_choices, spans

_ENEMY, _X, _Y, _HITPOINTS = (UNIT_FEATURES.index(name) for name in ("enemy", "x", "y", "hitpoints"))
# Elixir, towers, costs, clock and buttons.
_STATE = 1 + 8 + 5 + 4 + 4
# Where the state has the own and the enemy's princess tower of each lane.
_PRINCESSES = ((2, 6), (3, 7))
_ELIXIR_STEPS = 10
_ROW_KNOTS, _COLUMN_KNOTS = 13, 5
# Tiles, as (row, column), that anchor a play when no unit does: the bridges and the enemy's princess towers.
_LANDMARKS = np.array([(14, 3), (25, 3), (14, 14), (25, 14)])
# Offsets from an anchor past this many tiles share a logit.
_REACH = 9
_STATE_KEYS = ("elixir", "towers", "costs", "clock", "buttons")
_CARD_KEYS = ("hand", "abilities", "next_card")
_SPELLS = [BOARD_CHANNELS.index(name) for name in ("own_spells", "enemy_spells")]
# The board is pooled into zones: a lane, a side, and a band between these rows.
_BANDS = (10, 16, 22)
_ZONES = 2 * (len(_BANDS) + 1)


def _zones_of(tiles: Array, enemy: Array) -> Array:
    """The zone of each (row, column), for the player's own things or the enemy's. The low lane's come first."""
    zones: Array = _ZONES * (tiles[:, 1] >= COLUMNS // 2) + 2 * np.digitize(tiles[:, 0], _BANDS) + enemy
    return zones


_ZONE_OF_SPELL = _zones_of(np.argwhere(np.ones((2, ROWS, COLUMNS)))[:, 1:], np.arange(2).repeat(TILES))


def _spells(boards: Array, rows: Array) -> Array:
    """For each of `rows`, how many tiles of each zone hold a shot or an area."""
    owners, cells = np.divmod(np.flatnonzero(boards[rows[:, None], _SPELLS] != 0), 2 * TILES)
    counts = np.bincount(2 * _ZONES * owners + _ZONE_OF_SPELL[cells], minlength=2 * _ZONES * len(rows))
    return counts.reshape(len(rows), 2, _ZONES).astype(np.uint8)


@dataclass(frozen=True)
class Sizes:
    """The widths of a policy's layers."""

    unit: int = 32
    lane: int = 96
    trunk: int = 128
    memory: int = 64
    placing: int = 96


@dataclass
class Screens(Views):
    """Observations of version 1."""

    LISTED = ("units", "kinds")

    state: Array
    cards: Array
    spells: Array
    units: Array
    kinds: Array


def _tiles_of(units: Array) -> Array:
    return np.minimum(units[:, [_Y, _X]] * (ROWS, COLUMNS), (ROWS - 1, COLUMNS - 1)).astype(np.int64)


def _hats(shares: Tensor, knots: int) -> Tensor:
    """Numbers from 0 to 1, each spread over its two nearest knots."""
    return (1 - (shares[:, None] * (knots - 1) - torch.arange(knots, device=shares.device)).abs()).relu()


class Specialist(Policy):
    """It steps only where there is a choice."""

    observation_version = 1
    ticks_per_step = 10
    keys = (*_STATE_KEYS, *_CARD_KEYS, "units", "unit_kinds", "board", "action_mask")

    def __init__(self, sizes: Sizes | None = None) -> None:
        super().__init__()
        self.sizes = sizes = sizes or Sizes()
        self.unit_kinds = nn.Parameter(0.3 * torch.randn(2 * KINDS, sizes.unit))
        self.card_kinds = nn.Parameter(0.3 * torch.randn(KINDS, sizes.unit))
        self.unit_in = nn.Linear(len(UNIT_FEATURES) + _ROW_KNOTS + _COLUMN_KNOTS, sizes.unit)
        self.unit_out = nn.Linear(sizes.unit, sizes.unit)
        self.player = nn.Linear(_STATE + _ELIXIR_STEPS + 3 * sizes.unit, sizes.unit * 2)
        self.lane = nn.Linear(_ZONES * (sizes.unit + 1) + 4, sizes.lane)
        self.lane_again = nn.Linear(sizes.lane, sizes.lane)
        self.lane_context = nn.Linear(sizes.lane + 2 * sizes.unit, sizes.lane, bias=False)
        self.trunk = nn.Linear(2 * sizes.lane + 2 * sizes.unit, sizes.trunk)
        self.lstm = nn.LSTM(sizes.trunk, sizes.memory)
        self.core = nn.Linear(sizes.trunk + sizes.memory, sizes.trunk)
        self.choice = nn.Linear(sizes.trunk, 2 + 2 * sizes.unit)
        self.value = nn.Sequential(nn.Linear(sizes.trunk, sizes.memory), nn.ReLU(), nn.Linear(sizes.memory, 2))
        self.landmarks = nn.Parameter(0.3 * torch.randn(len(_LANDMARKS) // 2, sizes.unit))
        self.place_play = nn.Linear(sizes.trunk + sizes.unit, sizes.placing)
        self.place_lane = nn.Linear(sizes.lane, sizes.placing, bias=False)
        self.place_anchor = nn.Linear(sizes.unit, sizes.placing, bias=False)
        self.place_hidden = nn.Linear(sizes.placing, sizes.placing)
        self.place_out = nn.Linear(sizes.placing, 1 + ROWS + COLUMNS + 2 * (2 * _REACH + 1))
        for layer in (self.unit_in, self.unit_out, self.player, self.lane, self.trunk, self.core, self.place_hidden):
            nn.init.kaiming_normal_(layer.weight)

    @staticmethod
    def see(observations: Observations) -> tuple[Array, Views]:
        legal = legal_choices(observations["action_mask"])
        rows = np.flatnonzero(legal[:, 1:].any(axis=1))

        def beside(keys: Sequence[str]) -> Array:
            return np.concatenate([observations[key].reshape(len(legal), -1) for key in keys], axis=1)[rows]

        owners, places = np.nonzero(observations["units"][rows, :, 0])
        counts = np.bincount(owners, minlength=len(rows))
        units, kinds = (observations[key][rows[owners], places] for key in ("units", "unit_kinds"))
        spells = _spells(observations["board"], rows)
        return rows, Screens(legal[rows], counts, beside(_STATE_KEYS), beside(_CARD_KEYS), spells, units, kinds)

    def blank_memory(self, rows: int) -> Tensor:
        """The LSTM's two states, side by side, as a match begins."""
        return self.landmarks.new_zeros(rows, 2 * self.sizes.memory)

    def encode(self, views: Screens) -> Encoded:
        count, width = len(views), self.sizes.unit
        units = self._encode_units(views)
        tiles, enemy = _tiles_of(views.units), views.units[:, _ENEMY].astype(np.int64)
        zones = self.tensor(2 * _ZONES * np.repeat(np.arange(count), views.counts) + _zones_of(tiles, enemy))
        board = units.new_zeros(count * 2 * _ZONES, width).scatter_add_(0, zones[:, None].expand_as(units), units)
        princesses = self.tensor(views.state[:, _PRINCESSES])
        spells = self.tensor(views.spells).float().sqrt() / 3
        lanes = torch.cat([board.view(count, 2, _ZONES * width), spells, princesses, (princesses > 0).float()], 2)
        lanes = self.lane(lanes).relu()

        sideless = views.state.copy()
        sideless[:, _PRINCESSES] = np.sort(sideless[:, _PRINCESSES], axis=1)
        state = self.tensor(sideless)
        cards = pick(self.card_kinds, self.tensor(views.cards.astype(np.int64).ravel())).view(count, CHOICES, width)
        held, paid = cards[:, :-1], self.tensor(views.legal[:, 1:, None])
        elixir = (state[:, :1] * _ELIXIR_STEPS - torch.arange(_ELIXIR_STEPS, device=state.device)).clamp(0, 1)
        player = self.player(torch.cat([state, elixir, held.sum(1), (held * paid).sum(1), cards[:, -1]], 1)).relu()

        context = self.lane_context(torch.cat([lanes.sum(1), player], 1))
        lanes = lanes + (self.lane_again(lanes) + context[:, None]).relu()
        left, right = lanes.unbind(1)
        whole = self.trunk(torch.cat([(left + right) / 2, (left - right).abs(), player], 1))
        return Encoded(views, nn.functional.layer_norm(whole, whole.shape[1:]).relu(), lanes, units, held)

    def _encode_units(self, views: Screens) -> Tensor:
        features = views.units.copy()
        features[:, _X] = np.abs(2 * features[:, _X] - 1)
        features[:, _HITPOINTS] = np.sqrt(features[:, _HITPOINTS])
        kinds = self.tensor(2 * views.kinds.astype(np.int64) + (features[:, _ENEMY] > 0))
        plain = self.tensor(features)
        spread = torch.cat([plain, _hats(plain[:, _Y], _ROW_KNOTS), _hats(plain[:, _X], _COLUMN_KNOTS)], 1)
        units: Tensor = self.unit_out((self.unit_in(spread) + pick(self.unit_kinds, kinds)).relu()).relu()
        return units

    def recall(self, encoded: Encoded, lengths: Array, memory: Tensor) -> tuple[Tensor, Tensor]:
        count, whole = len(lengths), encoded.whole
        places = self.tensor(spans(np.zeros_like(lengths), lengths) * count + np.repeat(np.arange(count), lengths))
        padded = whole.new_zeros(int(lengths.max()) * count, whole.shape[1]).index_copy_(0, places, whole)
        states = tuple(half.contiguous() for half in memory[None].chunk(2, dim=2))
        outputs, states = self.lstm(padded.view(-1, count, whole.shape[1]), states)
        core = whole + self.core(torch.cat([whole, pick(outputs.flatten(0, 1), places)], 1)).relu()
        return core, torch.cat(states, 2)[0]

    def choose(self, encoded: Encoded, core: Tensor) -> Tensor:
        wait, press, for_slots, for_buttons = self.choice(core).split_with_sizes(
            [1, 1, self.sizes.unit, self.sizes.unit], 1
        )
        in_slots, on_buttons = encoded.cards.split_with_sizes([SLOTS, BUTTONS], 1)
        slots, buttons = (in_slots * for_slots[:, None]).sum(2), press + (on_buttons * for_buttons[:, None]).sum(2)
        logits = torch.cat([wait, slots, buttons], 1)
        return self.among(logits, encoded.views.legal)

    def judge(self, core: Tensor) -> Tensor:
        winning, to_come = self.value(core).unbind(1)
        return torch.stack([winning.tanh(), to_come], 1)

    def place(self, encoded: Encoded, core: Tensor, plays: Array, choices: Array, legal: Array) -> Tensor:
        """Each unit and landmark is an anchor that proposes a row and a column, and the proposals are mixed.

        They go by the distance from the anchor and by the place in the arena. So "three tiles before that Hog Rider" is
        learnt once for the whole board, at a small part of the cost of a convolution.
        """
        views, count, fixed = encoded.views, len(plays), len(_LANDMARKS)
        counts = views.counts[plays]
        units = spans(views.starts[plays], counts)
        owners = np.concatenate([np.repeat(np.arange(count), fixed), np.repeat(np.arange(count), counts)])
        ranks = np.concatenate([np.tile(np.arange(fixed), count), spans(np.full(count, fixed), counts)])
        tiles = np.concatenate([np.tile(_LANDMARKS, (count, 1)), _tiles_of(views.units[units])])
        mirrored = tiles[:, 1] >= COLUMNS // 2

        played = self.tensor(plays)
        cards = pick(self.card_kinds, self.tensor(views.cards[plays, choices - 1].astype(np.int64)))
        lanes = self.place_lane(encoded.lanes.index_select(0, played))
        lanes = lanes + self.place_play(torch.cat([pick(core, played), cards], 1))[:, None]
        anchors = torch.cat([self.landmarks.repeat(2 * count, 1), pick(encoded.units, self.tensor(units))])
        hidden = (self.place_anchor(anchors) + pick(lanes.flatten(0, 1), self.tensor(2 * owners + mirrored))).relu()
        proposals = self._propose(self.place_out(hidden + self.place_hidden(hidden).relu()), tiles, mirrored)

        most = fixed + int(counts.max(initial=0))
        padded = proposals.new_zeros(count * most, proposals.shape[1])
        padded[:, 0] = FORBIDDEN
        padded = padded.index_copy_(0, self.tensor(owners * most + ranks), proposals)
        weights, rows, columns = padded.view(count, most, proposals.shape[1]).split_with_sizes([1, ROWS, COLUMNS], 2)
        mixed = torch.bmm((weights.softmax(1) * rows).transpose(1, 2), columns).flatten(1)
        return self.among((mixed + 1e-8).log(), legal)

    def _propose(self, logits: Tensor, tiles: Array, mirrored: Array) -> Tensor:
        """For each anchor: the logit of its weight, then its probabilities of the rows and of the columns."""
        weights, rows, columns, ahead, aside = logits.split_with_sizes(
            [1, ROWS, COLUMNS, 2 * _REACH + 1, 2 * _REACH + 1], 1
        )
        seen = np.where(mirrored[:, None], np.arange(COLUMNS)[::-1], np.arange(COLUMNS))
        own = np.minimum(tiles[:, 1:], COLUMNS - 1 - tiles[:, 1:])

        def at(offsets: Array) -> Tensor:
            return self.tensor(offsets.clip(-_REACH, _REACH) + _REACH)

        rows = rows + ahead.gather(1, at(np.arange(ROWS) - tiles[:, :1]))
        columns = columns.gather(1, self.tensor(seen)) + aside.gather(1, at(seen - own))
        return torch.cat([weights, rows.softmax(1), columns.softmax(1)], 1)
