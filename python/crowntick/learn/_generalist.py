"""The policy for all decks. `crates/bots/src/learned/network.rs` is the same network in integers, layer for layer."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from .._native import SIGHT, sights
from ._policy import Encoded, Policy, pick
from ._steps import BUTTONS, COLUMNS, ROWS, SLOTS, TILES, Array, Observations, Views, legal_choices, spans

_ZONES = SIGHT["zones"]
# The most that a zone's things add up to.
_FULLEST = 8
# The tiles that a thing has a say in: its rows ahead, by its columns toward the middle.
_NEAR = np.arange(-9, 8), np.arange(-6, 9)


def _tiles_near() -> Array:
    """For each tile, those that a thing on it has a say in. `TILES` stands for one off the arena."""
    row, column = (each[:, None, None] for each in np.divmod(np.arange(TILES), COLUMNS))
    rows, columns = row + _NEAR[0][:, None], column + np.where(column < COLUMNS // 2, 1, -1) * _NEAR[1]
    inside = (rows >= 0) & (rows < ROWS) & (columns >= 0) & (columns < COLUMNS)
    return np.where(inside, rows * COLUMNS + columns, TILES).reshape(TILES, -1)


_TILES_NEAR = _tiles_near()


@dataclass(frozen=True)
class Sizes:
    """The widths of the layers that read a thing or a card, a lane, the whole match, and a play."""

    unit: int = 64
    lane: int = 128
    trunk: int = 192
    placing: int = 96


@dataclass
class Sights(Views):
    """What `crates/observe/src/sight.rs` makes of observations. Its units are things, which include spells."""

    LISTED = ("things", "tiles", "zones")

    state: Array
    lanes: Array
    cards: Array
    holders: Array
    things: Array
    tiles: Array
    zones: Array


class _Map(nn.Linear):
    """A layer whose outputs are a grid of tiles. Its weights are blurred, so a lesson also teaches the tiles beside."""

    blur: Tensor

    def __init__(self, inputs: int, rows: int, columns: int) -> None:
        super().__init__(inputs, rows * columns)
        tiles = torch.cartesian_prod(torch.arange(rows), torch.arange(columns)).float()
        blur = torch.exp(-torch.cdist(tiles, tiles).square() / 4) / 4 + torch.eye(len(tiles)) / 2
        self.register_buffer("blur", blur.masked_fill(blur < 1e-4, 0), persistent=False)

    def blurred(self) -> Tensor:
        return self.blur @ self.weight

    def forward(self, hidden: Tensor) -> Tensor:
        return nn.functional.linear(hidden, self.blurred(), self.bias)


class Generalist(Policy):
    """Reads cards and units by their features alone. It has no memory, since version 2 counts elixir and cards."""

    observation_version = 2
    ticks_per_step = SIGHT["pace"]
    keys = (*SIGHT["keys"], "action_mask")

    def __init__(self, sizes: Sizes | None = None) -> None:
        super().__init__()
        self.sizes = sizes = sizes or Sizes()
        unit, lane, trunk, placing = sizes.unit, sizes.lane, sizes.trunk, sizes.placing
        self.thing_in = nn.Linear(SIGHT["thing"], unit)
        self.thing_out = nn.Linear(unit, unit)
        self.card_in = nn.Linear(SIGHT["card"], unit)
        self.card_out = nn.Linear(unit, unit)
        self.player = nn.Linear(SIGHT["state"] + unit, unit)
        self.lane = nn.Linear(_ZONES * unit + SIGHT["lane"], lane)
        self.trunk = nn.Linear(2 * lane + unit, trunk)
        self.core = nn.Linear(trunk, trunk)
        self.choice = nn.Linear(trunk, 2 + 2 * unit)
        self.value_in = nn.Linear(trunk, unit)
        self.value_out = nn.Linear(unit, 2)
        self.place_play = nn.Linear(trunk + unit, placing)
        self.place_lane = nn.Linear(lane, placing)
        self.half_in = nn.Linear(placing, placing)
        self.half_out = _Map(placing, ROWS, COLUMNS // 2)
        self.place_thing = nn.Linear(unit, placing)
        self.near_in = nn.Linear(placing, placing)
        self.near_out = _Map(placing, *map(len, _NEAR))
        for layer in (self.thing_in, self.thing_out, self.card_in, self.card_out, self.player, self.lane, self.trunk):
            nn.init.kaiming_normal_(layer.weight)

    def layers(self) -> dict[str, tuple[Array, Array]]:
        """The weights and the biases of each layer, as they act."""

        def plain(tensor: Tensor) -> Array:
            return tensor.detach().cpu().numpy()

        return {
            name: (plain(layer.blurred() if isinstance(layer, _Map) else layer.weight), plain(layer.bias))
            for name, layer in self.named_children()
            if isinstance(layer, nn.Linear)
        }

    @staticmethod
    def see(observations: Observations) -> tuple[Array, Views]:
        """Rows that can only wait count too, since the value head must judge any frame."""
        legal = legal_choices(observations["action_mask"])
        rows = np.flatnonzero(legal[:, 0])
        seen = sights(observations, rows)
        return rows, Sights(legal=legal[rows], counts=seen.pop("counts").astype(np.int64), **seen)

    def blank_memory(self, rows: int) -> Tensor:
        return self.core.weight.new_zeros(rows, 0)

    def _figures(self, array: Array) -> Tensor:
        figures: Tensor = self.tensor(array).float().div_(SIGHT["one"])
        return figures

    def encode(self, views: Sights) -> Encoded:
        count, width = len(views), self.sizes.unit
        things = self.thing_out(self.thing_in(self._figures(views.things)).relu_()).relu_()
        cards = self.card_out(self.card_in(self._figures(views.cards).flatten(0, 1)).relu_()).relu_()
        cards = cards.view(count, SLOTS, width)
        player = self.player(torch.cat([self._figures(views.state), cards.mean(1)], 1)).relu_()

        places = self.tensor(2 * _ZONES * np.repeat(np.arange(count), views.counts) + views.zones)
        zones = things.new_zeros(count * 2 * _ZONES, width).scatter_add_(0, places[:, None].expand_as(things), things)
        zones = nn.functional.hardtanh(zones.view(2 * count, _ZONES * width), -1, _FULLEST)
        lanes = self.lane(torch.cat([zones, self._figures(views.lanes).flatten(0, 1)], 1)).relu_()
        lanes = lanes.view(count, 2, self.sizes.lane)
        low, high = lanes.unbind(1)
        whole = self.trunk(torch.cat([(low + high) / 2, (low - high).abs(), player], 1)).relu_()
        return Encoded(views, whole, lanes, things, cards)

    def recall(self, encoded: Encoded, lengths: Array, memory: Tensor) -> tuple[Tensor, Tensor]:
        return encoded.whole + self.core(encoded.whole).relu_(), memory

    def choose(self, encoded: Encoded, core: Tensor) -> Tensor:
        views, width = encoded.views, self.sizes.unit
        wait, press, for_slots, for_buttons = self.choice(core).split_with_sizes([1, 1, width, width], 1)
        slots = (encoded.cards * for_slots[:, None]).sum(2)
        rows, buttons = np.nonzero(views.holders >= 0)
        holders = pick(encoded.units, self.tensor(views.starts[rows] + views.holders[rows, buttons]))
        fits = (holders * pick(for_buttons, self.tensor(rows))).sum(1)
        presses = press.repeat(1, BUTTONS).index_put((self.tensor(rows), self.tensor(buttons)), fits, accumulate=True)
        return self.among(torch.cat([wait, slots, presses], 1), views.legal)

    def judge(self, core: Tensor) -> Tensor:
        winning, to_come = self.value_out(self.value_in(core).relu_()).unbind(1)
        return torch.stack([winning.tanh(), to_come], 1)

    def place(self, encoded: Encoded, core: Tensor, plays: Array, choices: Array, legal: Array) -> Tensor:
        """Each lane rates its half of the arena, and each thing the tiles round it. The ratings are added up.

        So a spell's worth at a tile is that of all it would catch, and "three tiles before that Hog Rider" is learnt
        once for the whole board.
        """
        views, count, played = encoded.views, len(plays), self.tensor(plays)
        cards = pick(encoded.cards.flatten(0, 1), self.tensor(SLOTS * plays + choices - 1))
        lanes = self.place_lane(pick(encoded.lanes.flatten(1), played).view(count, 2, self.sizes.lane))
        lanes = (lanes + self.place_play(torch.cat([pick(core, played), cards], 1))[:, None]).flatten(0, 1)
        low, high = self.half_out(self.half_in(lanes.relu()).relu_()).view(count, 2, ROWS, COLUMNS // 2).unbind(1)
        logits = nn.functional.pad(torch.cat([low, high.flip(2)], 2).flatten(1), (0, 1))

        things = spans(views.starts[plays], views.counts[plays])
        owners = np.repeat(np.arange(count), views.counts[plays])
        its_lane = pick(lanes, self.tensor(2 * owners + views.zones[things] // _ZONES))
        hidden = (self.place_thing(pick(encoded.units, self.tensor(things))) + its_lane).relu_()
        tiles = self.tensor(((TILES + 1) * owners[:, None] + _TILES_NEAR[views.tiles[things]]).ravel())
        logits = logits.flatten().scatter_add(0, tiles, self.near_out(self.near_in(hidden).relu_()).flatten())
        return self.among(logits.view(count, TILES + 1)[:, :TILES], legal)
