"""A forecast: a fight played many times by itself, for the GM's eyes only."""

from tgbot.features.fights.forecast import of_a_fight, of_an_encounter, running
from tgbot.kit import Feature

feature = Feature(of_a_fight.feature, of_an_encounter.feature, running.feature)
