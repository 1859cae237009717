"""Deals the decks and the season of each game, for a policy that learns all decks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import crowntick

from ._checkpoint import Source
from ._settings import check_range

RANDOM_DECKS = 0.3
_DECK_SIZE = 8
# Shares of the games: with one deck on both sides; and of the decks: with forms, and with any tower troop.
_ALIKE, _DRESSED, _ANY_TROOP = 0.25, 0.6, 0.2
_TOWER_TROOPS = ("Cannoneer", "Dagger Duchess", "Royal Chef")
# What a deck is given, as on the ladder. A champion takes the hero's place.
_FORMS = ("Evo", "Evo", "Hero")


class Season:
    """The cards of a season, and those of some decks that it has."""

    def __init__(self, name: str, decks: Sequence[Sequence[str]]) -> None:
        cards = crowntick.cards(season=name)
        self.name, self._names = name, {card["name"] for card in cards}
        self._bases = [card["name"] for card in cards if not card["form_of"]]
        self._champions = {card["name"] for card in cards if card["rarity"] == "Champion"}
        self.decks = [list(deck) for deck in decks if self._has(deck)]

    def _has(self, deck: Sequence[str]) -> bool:
        try:
            crowntick.Battle(deck, deck, season=self.name)
        except ValueError:
            return False
        return True

    def random_deck(self, chance: np.random.Generator) -> list[str]:
        while True:
            deck = [self._bases[index] for index in chance.choice(len(self._bases), _DECK_SIZE, replace=False)]
            if len(self._champions.intersection(deck)) <= 1:
                return deck

    def dressed(self, deck: list[str], chance: np.random.Generator) -> list[str]:
        """A deck that has no forms, with some. Lists of popular decks seldom say which were played."""
        if not set(deck).issubset(self._bases):
            return deck
        deck = list(deck)
        for form in _FORMS[:-1] if self._champions.intersection(deck) else _FORMS:
            if places := [place for place, card in enumerate(deck) if f"{form} {card}" in self._names]:
                place = chance.choice(places)
                deck[place] = f"{form} {deck[place]}"
        return deck


class Dealer:
    """An environment's `sampler`. It deals from a file's decks, or the built-in ones, and from random legal decks."""

    def __init__(self, decks: Source | None = None, random_decks: float = RANDOM_DECKS) -> None:
        check_range("random_decks", random_decks, 0.0, 1.0)
        listed = list(crowntick.decks(decks).values())
        self._seasons = [Season(name, listed) for name in crowntick.seasons()]
        self._random_decks = random_decks

    def _deck(self, season: Season, chance: np.random.Generator) -> list[str]:
        is_random = not season.decks or chance.random() < self._random_decks
        deck = season.random_deck(chance) if is_random else season.decks[chance.integers(len(season.decks))]
        if chance.random() < _DRESSED:
            deck = season.dressed(deck, chance)
        takes_troop = len(deck) == _DECK_SIZE and chance.random() < _ANY_TROOP
        return [*deck, _TOWER_TROOPS[chance.integers(len(_TOWER_TROOPS))]] if takes_troop else deck

    def __call__(self, chance: np.random.Generator) -> dict[str, Any]:
        season = self._seasons[chance.integers(len(self._seasons))]
        deck = self._deck(season, chance)
        other = deck if chance.random() < _ALIKE else self._deck(season, chance)
        return {"season": season.name, "deck": deck, "opponent_deck": other}
