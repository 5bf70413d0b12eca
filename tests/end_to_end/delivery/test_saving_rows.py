"""`Model.save` writes what was assigned, and nothing else."""

import pytest

from tgbot.storage.models import Message

pytestmark = pytest.mark.engine


def test_a_second_save_keeps_what_was_changed_meanwhile(bot):
    message = Message.create(chat_id=1, text="first", pending=False)
    Message.update(posts_below=3, text="other").execute()
    message.revision = 1
    message.save()
    stored = Message.get()
    assert (stored.id, stored.revision, stored.posts_below, stored.text) == (message.id, 1, 3, "other")


def test_a_field_that_is_assigned_its_saved_value_is_written_again(bot):
    message = Message.create(chat_id=1, text="first", pending=False)
    Message.update(text="other").execute()
    message.text = "first"
    message.save()
    assert Message.get().text == "first"
