"""Cards run through python-telegram-bot's own `ConversationHandler`, with ordinary `states`."""

import pytest
from telegram import Update
from telegram.ext import ConversationHandler


@pytest.fixture
def handled(monkeypatch):
    """The conversation and the state of each real update that one of that state's handlers took."""
    taken, handle_update = [], ConversationHandler.handle_update

    async def watched(conversation, update, application, check_result, context):
        state, _, handler, _ = check_result
        if type(update) is Update and handler in conversation.states.get(state, ()):
            assert type(conversation) is ConversationHandler
            assert type(conversation.states) is dict
            taken.append((conversation.name, state))
        return await handle_update(conversation, update, application, check_result, context)

    monkeypatch.setattr(ConversationHandler, "handle_update", watched)
    return taken


def test_the_attack_wizard_is_a_conversation(fight, handled):
    fight.anna.taps("Thug 1")
    handled.clear()
    for label in "Weapon", "Knife", "Roll":
        fight.anna.taps(label)
    assert handled == [("fight", "declaring"), ("fight", "weapons"), ("fight", "declaring")]
    assert "knife" in fight.group.messages[-2].text


def test_the_sheet_editor_and_its_typed_answers_are_a_conversation(table, handled):
    anna = table.anna
    anna.says("/new vampire Anna", anna.private)
    anna.taps("More…")
    anna.taps("Rename")
    anna.says("Vera")
    assert handled == [("sheet", "summary"), ("sheet", "more"), ("sheet", "renaming")]
    assert anna.private.card.text.startswith("Vera")
