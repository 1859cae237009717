"""The network: an encoder, an LSTM, and heads for the card, its tile and who is winning."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from crowntick import KINDS, UNIT_FEATURES

from ._steps import BUTTONS, CHOICES, COLUMNS, ROWS, SLOTS, ZONES, Array, Decisions, Views, plays_of, spans, zones_of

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
_FORBIDDEN = -1e9


@dataclass(frozen=True)
class Sizes:
    """The widths of a policy's layers."""

    unit: int = 32
    lane: int = 96
    trunk: int = 128
    memory: int = 64
    placing: int = 96


class Encoded(NamedTuple):
    """What the encoder made of some views, for each view, each of its two lanes, and each unit."""

    views: Views
    whole: Tensor
    lanes: Tensor
    units: Tensor
    cards: Tensor


class Reading(NamedTuple):
    """The policy's opinion of some decisions. `tiles` has a row for each of `plays`."""

    choices: Tensor
    tiles: Tensor
    plays: Tensor
    chosen: Tensor
    placed: Tensor
    values: Tensor
    memory: Tensor

    def log_probabilities(self) -> Tensor:
        """Of each whole action: its choice, and for a play its tile."""
        of_tiles = self.tiles.gather(1, self.placed[:, None])[:, 0]
        return self.choices.gather(1, self.chosen[:, None])[:, 0].index_add(0, self.plays, of_tiles)


def _tiles_of(units: Array) -> Array:
    return np.minimum(units[:, [_Y, _X]] * (ROWS, COLUMNS), (ROWS - 1, COLUMNS - 1)).astype(np.int64)


def _hats(shares: Tensor, knots: int) -> Tensor:
    """Numbers from 0 to 1, each spread over its two nearest knots."""
    return (1 - (shares[:, None] * (knots - 1) - torch.arange(knots, device=shares.device)).abs()).relu()


def _pick(table: Tensor, rows: Tensor) -> Tensor:
    # On a CPU, the gradient of `gather` is several times cheaper than that of an embedding or an index.
    return table.gather(0, rows[:, None].expand(-1, table.shape[1]))


class Policy(nn.Module):
    """Maps what a player sees to what it does.

    No weight tells left from right, so a board and its mirror image get mirrored plays, and each lesson counts twice.
    """

    def __init__(self, sizes: Sizes | None = None) -> None:
        super().__init__()
        self.sizes = sizes = sizes or Sizes()
        self.unit_kinds = nn.Parameter(0.3 * torch.randn(2 * KINDS, sizes.unit))
        self.card_kinds = nn.Parameter(0.3 * torch.randn(KINDS, sizes.unit))
        self.unit_in = nn.Linear(len(UNIT_FEATURES) + _ROW_KNOTS + _COLUMN_KNOTS, sizes.unit)
        self.unit_out = nn.Linear(sizes.unit, sizes.unit)
        self.player = nn.Linear(_STATE + _ELIXIR_STEPS + 3 * sizes.unit, sizes.unit * 2)
        self.lane = nn.Linear(ZONES * (sizes.unit + 1) + 4, sizes.lane)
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

    def tensor(self, array: Array) -> Tensor:
        """An array, on the policy's device."""
        return torch.from_numpy(array).to(self.landmarks.device)

    def blank_memory(self, rows: int) -> Tensor:
        """The LSTM's two states, side by side, as a match begins."""
        return self.landmarks.new_zeros(rows, 2 * self.sizes.memory)

    def encode(self, views: Views) -> Encoded:
        count, width = len(views), self.sizes.unit
        units = self._encode_units(views)
        tiles, enemy = _tiles_of(views.units), views.units[:, _ENEMY].astype(np.int64)
        zones = self.tensor(2 * ZONES * np.repeat(np.arange(count), views.counts) + zones_of(tiles, enemy))
        board = units.new_zeros(count * 2 * ZONES, width).scatter_add_(0, zones[:, None].expand_as(units), units)
        princesses = self.tensor(views.state[:, _PRINCESSES])
        spells = self.tensor(views.spells).float().sqrt() / 3
        lanes = torch.cat([board.view(count, 2, ZONES * width), spells, princesses, (princesses > 0).float()], 2)
        lanes = self.lane(lanes).relu()

        sideless = views.state.copy()
        sideless[:, _PRINCESSES] = np.sort(sideless[:, _PRINCESSES], axis=1)
        state = self.tensor(sideless)
        cards = _pick(self.card_kinds, self.tensor(views.cards.astype(np.int64).ravel())).view(count, CHOICES, width)
        held, paid = cards[:, :-1], self.tensor(views.legal[:, 1:, None])
        elixir = (state[:, :1] * _ELIXIR_STEPS - torch.arange(_ELIXIR_STEPS, device=state.device)).clamp(0, 1)
        player = self.player(torch.cat([state, elixir, held.sum(1), (held * paid).sum(1), cards[:, -1]], 1)).relu()

        context = self.lane_context(torch.cat([lanes.sum(1), player], 1))
        lanes = lanes + (self.lane_again(lanes) + context[:, None]).relu()
        left, right = lanes.unbind(1)
        whole = self.trunk(torch.cat([(left + right) / 2, (left - right).abs(), player], 1))
        return Encoded(views, nn.functional.layer_norm(whole, whole.shape[1:]).relu(), lanes, units, held)

    def _encode_units(self, views: Views) -> Tensor:
        features = views.units.copy()
        features[:, _X] = np.abs(2 * features[:, _X] - 1)
        features[:, _HITPOINTS] = np.sqrt(features[:, _HITPOINTS])
        kinds = self.tensor(2 * views.kinds.astype(np.int64) + (features[:, _ENEMY] > 0))
        plain = self.tensor(features)
        spread = torch.cat([plain, _hats(plain[:, _Y], _ROW_KNOTS), _hats(plain[:, _X], _COLUMN_KNOTS)], 1)
        units: Tensor = self.unit_out((self.unit_in(spread) + _pick(self.unit_kinds, kinds)).relu()).relu()
        return units

    def recall(self, encoded: Encoded, lengths: Array, memory: Tensor) -> tuple[Tensor, Tensor]:
        """Runs the LSTM along sequences of views, each from its own memory.

        Gives what the heads read for each view, and the memories after as many steps as the longest sequence has.
        """
        count, whole = len(lengths), encoded.whole
        places = self.tensor(spans(np.zeros_like(lengths), lengths) * count + np.repeat(np.arange(count), lengths))
        padded = whole.new_zeros(int(lengths.max()) * count, whole.shape[1]).index_copy_(0, places, whole)
        states = tuple(half.contiguous() for half in memory[None].chunk(2, dim=2))
        outputs, states = self.lstm(padded.view(-1, count, whole.shape[1]), states)
        core = whole + self.core(torch.cat([whole, _pick(outputs.flatten(0, 1), places)], 1)).relu()
        return core, torch.cat(states, 2)[0]

    def choose(self, encoded: Encoded, core: Tensor) -> Tensor:
        """Log-probabilities of waiting, of each slot and of each button. A card's is the same in any slot."""
        wait, press, for_slots, for_buttons = self.choice(core).split_with_sizes(
            [1, 1, self.sizes.unit, self.sizes.unit], 1
        )
        in_slots, on_buttons = encoded.cards.split_with_sizes([SLOTS, BUTTONS], 1)
        slots, buttons = (in_slots * for_slots[:, None]).sum(2), press + (on_buttons * for_buttons[:, None]).sum(2)
        logits = torch.cat([wait, slots, buttons], 1)
        return logits.masked_fill(self.tensor(~encoded.views.legal), _FORBIDDEN).log_softmax(1)

    def judge(self, core: Tensor) -> Tensor:
        """Two columns: who is winning, from -1 to 1, and the reward that is still to come."""
        winning, to_come = self.value(core).unbind(1)
        return torch.stack([winning.tanh(), to_come], 1)

    def place(self, encoded: Encoded, core: Tensor, plays: Array, choices: Array, legal: Array) -> Tensor:
        """Log-probabilities of the tiles, for the views `plays` given their choices.

        Each unit and landmark is an anchor that proposes a row and a column, by their distance from it and by their
        place in the arena, and the proposals are mixed. So "three tiles before that Hog Rider" is learnt once for the
        whole board, at a small part of the cost of a convolution.
        """
        views, count, fixed = encoded.views, len(plays), len(_LANDMARKS)
        counts = views.counts[plays]
        units = spans(views.starts[plays], counts)
        owners = np.concatenate([np.repeat(np.arange(count), fixed), np.repeat(np.arange(count), counts)])
        ranks = np.concatenate([np.tile(np.arange(fixed), count), spans(np.full(count, fixed), counts)])
        tiles = np.concatenate([np.tile(_LANDMARKS, (count, 1)), _tiles_of(views.units[units])])
        mirrored = tiles[:, 1] >= COLUMNS // 2

        played = self.tensor(plays)
        cards = _pick(self.card_kinds, self.tensor(views.cards[plays, choices - 1].astype(np.int64)))
        lanes = self.place_lane(encoded.lanes.index_select(0, played))
        lanes = lanes + self.place_play(torch.cat([_pick(core, played), cards], 1))[:, None]
        anchors = torch.cat([self.landmarks.repeat(2 * count, 1), _pick(encoded.units, self.tensor(units))])
        hidden = (self.place_anchor(anchors) + _pick(lanes.flatten(0, 1), self.tensor(2 * owners + mirrored))).relu()
        proposals = self._propose(self.place_out(hidden + self.place_hidden(hidden).relu()), tiles, mirrored)

        most = fixed + int(counts.max(initial=0))
        padded = proposals.new_zeros(count * most, proposals.shape[1])
        padded[:, 0] = _FORBIDDEN
        padded = padded.index_copy_(0, self.tensor(owners * most + ranks), proposals)
        weights, rows, columns = padded.view(count, most, proposals.shape[1]).split_with_sizes([1, ROWS, COLUMNS], 2)
        mixed = torch.bmm((weights.softmax(1) * rows).transpose(1, 2), columns).flatten(1)
        return (mixed + 1e-8).log().masked_fill(self.tensor(~legal), _FORBIDDEN).log_softmax(1)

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

    def read(self, decisions: Decisions, lengths: Array, memory: Tensor) -> Reading:
        """Runs every head along sequences of decisions. Tiles are worked out only where a card was played."""
        encoded = self.encode(decisions.views)
        core, memory = self.recall(encoded, lengths, memory)
        plays = plays_of(decisions.choices)
        legal = np.unpackbits(decisions.tile_masks[plays], axis=1).view(np.bool_)
        tiles = self.place(encoded, core, plays, decisions.choices[plays], legal)
        chosen, placed = self.tensor(decisions.choices), self.tensor(decisions.tiles[plays])
        return Reading(self.choose(encoded, core), tiles, self.tensor(plays), chosen, placed, self.judge(core), memory)
