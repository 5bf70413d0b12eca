"""The links that Telegram makes by itself in the bot's messages do no harm."""

import pytest

from tests.long_runs import mostly_long
from tgbot.app import FEATURES
from tgbot.playground.standin.markup import parse_plain
from tgbot.storage.models import Character, Entry, FightRow, Seat, Table, Tap


def tappable(chat):
    return {link[1:] for each in chat.messages if each.from_bot for link in each.links("bot_command")}


def game():
    # Opening a menu may note a private table, or an empty seat, for whoever opens it.
    rows = [model.select() for model in (Character, Entry, FightRow, Tap)]
    rows += [Table.select().where(Table.chat_id < 0), Seat.select().where(Seat.gm | Seat.character.is_null(False))]
    return [list(each.tuples()) for each in rows]


@pytest.mark.parametrize("scene", mostly_long(["coterie", "table", "cell", "lobby", "fight"]))
def test_a_command_that_is_left_tappable_changes_nothing_when_sent_bare(request, stage, scene):
    table = request.getfixturevalue(scene)
    before = game()
    for person in table.gm, table.anna:
        for chat in table.group, person.private:
            for name in sorted(FEATURES.commands.keys() - FEATURES.acting):
                person.says(f"/{name}", chat)
                assert game() == before, name
    assert not tappable(table.group) & FEATURES.acting


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_greeting_and_the_help_name_commands_that_act_but_link_only_the_others(table, language):
    gm, group = table.gm, table.group
    gm.says(f"/language {language}")
    gm.says("/start")
    assert "/undo" in group.last.text
    linked = tappable(group)
    gm.says("/help")
    for label in group.card.buttons:
        gm.taps(label)
        linked |= tappable(group)
        gm.taps(group.card.buttons[-1])
    assert linked >= {"help", "roll", "rules", "journal"}
    assert not linked & FEATURES.acting


@pytest.mark.parametrize("text", ["then /UNDO@roundkeeper_bot it", "/end " * 95], ids=["one", "many"])
def test_a_persons_words_hold_no_such_command_either(stage, coterie, text):
    coterie.anna.says(f"/clue {text}", coterie.group)
    assert "🔎" in coterie.group.last.text
    assert coterie.group.last.links("bot_command") == []


def test_nor_does_a_name_in_a_mention(stage, coterie):
    coterie.anna.says("/new vampire A /end", coterie.anna.private)
    coterie.anna.says("/join A /end", coterie.group)
    coterie.gm.says("/ask all wits", coterie.group)
    assert "end" in coterie.group.last.text
    assert "end" not in tappable(coterie.group)


@pytest.mark.parametrize("command", ["/roll 13", "/roll 13d10", "/roll 13d10>=6"])
def test_no_row_of_dice_is_a_bank_card(coterie, command):
    for _ in range(30):
        coterie.anna.says(command, coterie.group)
    rolls = [each for each in coterie.group.messages if each.from_bot]
    unglued = [parse_plain(each.text.replace("\N{NO-BREAK SPACE}", " ")) for each in rolls]
    assert any(entity.type == "bank_card_number" for each in unglued for entity in each.entities)
    assert not any(each.links("bank_card_number") for each in rolls)
