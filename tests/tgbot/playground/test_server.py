import pytest
from telegram import BotCommandScopeAllPrivateChats
from telegram.error import BadRequest


@pytest.mark.parametrize(
    ("method", "request_parts", "status", "description"),
    [
        ("getMe", {"token": "1:wrong"}, 401, "Unauthorized"),
        ("sendDice", {}, 404, "Not Found"),
        ("getUpdates", {"data": {"offset": "soon"}}, 400, "Bad Request: can't parse offset"),
        ("getUpdates", {"json": 7}, 400, "Bad Request: can't parse JSON object"),
        (
            "sendDocument",
            {"data": {"document": "x"}},
            400,
            "Bad Request: there is no document in the request",
        ),
    ],
)
def test_a_refusal_sets_the_status_and_the_error_code(call, method, request_parts, status, description):
    body = {"ok": False, "error_code": status, "description": description}
    assert call(method, **request_parts) == (status, body)


def test_a_json_body_is_understood(call, anna):
    keyboard = {"inline_keyboard": [[{"text": "Roll", "callback_data": "roll"}]]}
    call("sendMessage", json={"chat_id": anna.id, "text": "7", "reply_markup": keyboard})
    assert (anna.private.last.text, anna.private.last.rows) == ("7", [["Roll"]])


def test_the_world_survives_an_outage(standin, bot, anna):
    port = int(standin.url.rpartition(":")[2])
    bot.run(standin.stop())
    anna.says("one")
    bot.run(standin.start(port))
    assert bot.news()[0].message.text == "one"


def test_commands_are_kept_by_scope_and_language(stage, bot):
    bot.set_my_commands([("roll", "Roll dice")])
    bot.set_my_commands([("new", "Новый лист")], BotCommandScopeAllPrivateChats(), "ru")
    assert stage.world.commands == {
        ("default", ""): {"roll": "Roll dice"},
        ("all_private_chats", "ru"): {"new": "Новый лист"},
    }


@pytest.mark.parametrize("command", [("бросок", "Roll"), ("Roll", "Roll"), ("x" * 33, "Roll"), ("roll", "")])
def test_a_bad_command_is_refused(bot, command):
    with pytest.raises(BadRequest, match=r"Bot_command_.*invalid"):
        bot.set_my_commands([command])
