"""What must hold of the stored game, whatever has been played."""

import json
from dataclasses import replace

from core.fight.record import replay
from core.rulesets import RULESETS
from tgbot.app import FEATURES
from tgbot.i18n.markup import pages
from tgbot.kit import View, navigation
from tgbot.kit.view import Bot
from tgbot.services.characters import OpenSheet
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Card, Character, FightRow


def whole_sheet(character):
    """Wherever it lives now, with its effects and without a fight's working notes."""
    return replace(OpenSheet(character, None).combatant.whole_sheet, stance=None)


def sheet_of(name):
    return whole_sheet(Character.get(Character.name == name))


def standing(fight, who):
    """Attackers go by name: a replay numbers people anew, without the gaps left by those who quit the lobby."""
    sheet = who.sheet
    if ids := getattr(sheet.stance, "attacked_by", ()):
        names = tuple(getattr(fight.get(each), "name", None) for each in ids)
        sheet = replace(sheet, stance=replace(sheet.stance, attacked_by=names))
    return who.name, sheet, who.effects


def assert_records_replay(dice):
    for row in FightRow.select():
        fight = StoredFight(row, dice)
        replayed = replay(RULESETS, json.loads(json.dumps(fight.record()))).fight
        stands = [[standing(each, who) for who in each.combatants] for each in (replayed, fight.state)]
        assert stands[0] == stands[1]
        assert replayed.round == fight.state.round


def assert_party_cards_are_true():
    """Each reads as it would if it were drawn now."""
    for card in Card.select().where(Card.kind == "party"):
        view = View(Bot("bot", FEATURES, None), 0, 0).of_table(card.message.chat_id, card.message.thread_id, card.table)
        [text] = pages(navigation.where(view, card).screen(view).lines)
        assert card.message.text.endswith(text), (card.message.text, text)
