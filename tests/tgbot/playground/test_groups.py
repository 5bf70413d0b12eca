import pytest
from telegram.error import BadRequest, ChatMigrated, Forbidden


def test_the_bot_hears_of_being_added_and_removed(stage, bot, anna):
    group = stage.group(anna)
    anna.says("/fight")
    anna.adds_bot(group)
    anna.removes_bot(group)

    added, greeting, removed = bot.news()
    assert added.my_chat_member.difference()["status"] == ("left", "member")
    assert greeting.message.new_chat_members[0].username == "roundkeeper_bot"
    assert removed.my_chat_member.difference()["status"] == ("member", "kicked")
    with pytest.raises(Forbidden, match="kicked from the group chat"):
        bot.send_message(group.id, "Hello")


def test_privacy_mode_lets_through_commands_and_replies_to_the_bot(bot, anna, seat):
    group = seat()
    bot.send_message(group.id, "Name?")
    anna.says("Thug", reply_to=group.last)
    chatter = anna.says("try /roll")
    anna.says("me too", reply_to=chatter)
    anna.says("/roll@other_bot 7")
    anna.says("/roll@Roundkeeper_Bot 7")
    anna.edits(anna.says("/odds 7"), "/odds 8")

    *written, edit = bot.news()
    assert [update.message.text for update in written] == ["Thug", "/roll@Roundkeeper_Bot 7", "/odds 7"]
    assert list(written[1].message.parse_entities().values()) == ["/roll@Roundkeeper_Bot"]
    assert edit.edited_message.text == "/odds 8"


def test_an_ordinary_reply_has_a_thread_that_cannot_be_written_to(bot, anna, seat):
    group = seat()
    question = bot.send_message(group.id, "Name?")
    anna.says("Thug", reply_to=group.last)

    reply = bot.news()[0].message
    assert (reply.message_thread_id, reply.is_topic_message) == (question.id, None)
    with pytest.raises(BadRequest, match="thread not found"):
        bot.send_message(group.id, "Noted", message_thread_id=question.id)


def test_a_topic_keeps_its_own_messages_until_it_is_closed(bot, anna, seat):
    forum = seat(forum=True)
    docks = forum.topic("Docks")
    anna.says("/fight")

    command = bot.news()[-1].message
    assert command.is_topic_message
    assert command.reply_to_message.forum_topic_created.name == "Docks"
    bot.send_message(forum.id, "Lobby", message_thread_id=command.message_thread_id)
    assert (docks.text, docks.writes, forum.text, forum.writes) == ("/fight\nLobby", 1, "", 0)

    docks.close()
    with pytest.raises(BadRequest, match="Topic_closed"):
        bot.send_message(forum.id, "Lobby", message_thread_id=command.message_thread_id)


def test_an_anonymous_administrator_writes_as_the_group(bot, anna, seat):
    group = seat()
    anna.says("/gm", anonymously=True)

    message = bot.news()[0].message
    assert (message.from_user.id, message.sender_chat.id) == (1087968824, group.id)


@pytest.mark.parametrize("new_chat_first", [False, True])
def test_an_upgraded_group_moves_to_a_new_id(bot, seat, new_chat_first):
    group = seat(supergroup=False)
    old_id = group.id
    card = bot.send_message(old_id, "Turn")
    group.upgrade(new_chat_first)

    notices = [update.message for update in bot.news()]
    old, new = reversed(notices) if new_chat_first else notices
    assert (old.chat_id, old.migrate_to_chat_id) == (old_id, group.id)
    assert (new.chat_id, new.migrate_from_chat_id) == (group.id, old_id)
    with pytest.raises(ChatMigrated) as refusal:
        bot.send_message(old_id, "Hit")
    assert refusal.value.new_chat_id == group.id
    with pytest.raises(BadRequest, match="to edit not found"):
        bot.edit_message_text("Hit", group.id, card.id)


def test_members_have_a_status(stage, bot, anna, seat):
    boris, vera = stage.person("Boris"), stage.person("Vera")
    group = seat(boris)

    statuses = [bot.get_chat_member(group.id, person.id).status for person in (anna, boris, vera)]
    assert statuses == ["creator", "member", "left"]
    vera.opens(group)
    assert bot.get_chat_member(group.id, vera.id).status == "member"
