"""What every policy has: an encoder, a memory, and heads for the card, its tile and who is winning."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ._steps import Array, Decisions, Observations, Views, plays_of

FORBIDDEN = -1e9


class Encoded(NamedTuple):
    """What the encoder made of some views, for each view, each of its two lanes, each unit and each card."""

    views: Any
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


def pick(table: Tensor, rows: Tensor) -> Tensor:
    # On a CPU, the gradient of `gather` is several times cheaper than that of an embedding or an index.
    return table.gather(0, rows[:, None].expand(-1, table.shape[1]))


class Policy(nn.Module, ABC):
    """Maps what a player sees to what it does.

    No weight tells left from right, so a board and its mirror image get mirrored plays, and each lesson counts twice.
    """

    observation_version: ClassVar[int]
    ticks_per_step: ClassVar[int]
    keys: ClassVar[tuple[str, ...]]
    """The arrays of an observation that it reads."""
    sizes: Any

    def tensor(self, array: Array) -> Tensor:
        """An array, on the policy's device."""
        return torch.from_numpy(array).to(next(self.parameters()).device)

    @staticmethod
    @abstractmethod
    def see(observations: Observations) -> tuple[Array, Views]:
        """The rows of a batch that reach the network, and their views."""

    @abstractmethod
    def blank_memory(self, rows: int) -> Tensor:
        """As a match begins."""

    @abstractmethod
    def encode(self, views: Any) -> Encoded: ...

    @abstractmethod
    def recall(self, encoded: Encoded, lengths: Array, memory: Tensor) -> tuple[Tensor, Tensor]:
        """Runs along sequences of views, each from its own memory.

        Gives what the heads read for each view, and the memories after as many steps as the longest sequence has.
        """

    @abstractmethod
    def choose(self, encoded: Encoded, core: Tensor) -> Tensor:
        """Log-probabilities of waiting, of each slot and of each button. A card's is the same in any slot."""

    @abstractmethod
    def judge(self, core: Tensor) -> Tensor:
        """Two columns: who is winning, from -1 to 1, and the reward that is still to come."""

    @abstractmethod
    def place(self, encoded: Encoded, core: Tensor, plays: Array, choices: Array, legal: Array) -> Tensor:
        """Log-probabilities of the tiles, for the views `plays` given their choices."""

    def among(self, logits: Tensor, legal: Array) -> Tensor:
        """Log-probabilities that give nothing to what is not legal."""
        return logits.masked_fill(self.tensor(~legal), FORBIDDEN).log_softmax(1)

    def read(self, decisions: Decisions, lengths: Array, memory: Tensor) -> Reading:
        """Runs every head along sequences of decisions. Tiles are worked out only where a card was played."""
        encoded = self.encode(decisions.views)
        core, memory = self.recall(encoded, lengths, memory)
        plays = plays_of(decisions.choices)
        legal = np.unpackbits(decisions.tile_masks[plays], axis=1).view(np.bool_)
        tiles = self.place(encoded, core, plays, decisions.choices[plays], legal)
        chosen, placed = self.tensor(decisions.choices), self.tensor(decisions.tiles[plays])
        return Reading(self.choose(encoded, core), tiles, self.tensor(plays), chosen, placed, self.judge(core), memory)
