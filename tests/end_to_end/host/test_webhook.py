import io
import json
import os
import socket

import aiohttp
import pytest

from tests.harness import free_port
from tgbot.delivery.loop import WANTED_UPDATES
from tgbot.playground.standin.webhook import SECRET_HEADER

pytestmark = pytest.mark.long


@pytest.fixture
def hooked(host):
    port = free_port()
    host.environment.update(WEBHOOK_URL=f"http://127.0.0.1:{port}/hook", PORT=str(port))
    return host


def post(host, body, secret):
    async def send():
        headers = {} if secret is None else {SECRET_HEADER: secret}
        data = io.BytesIO(os.fsencode(body))
        async with aiohttp.request("POST", host.environment["WEBHOOK_URL"], data=data, headers=headers) as response:
            return response.status

    return host.wait(send())


def roll_by(person):
    sender = {"id": person.id, "is_bot": False, "first_name": person.name}
    command = {"text": "/roll d6 lucky", "entities": [{"type": "bot_command", "offset": 0, "length": 5}]}
    message = {"message_id": 1, "date": 1, "from": sender, "chat": {"id": person.id, "type": "private"}, **command}
    return json.dumps({"update_id": 0, "message": message})


def answers(person, word):
    return sum(word in each.text for each in person.private.messages if each.from_bot)


def test_it_plays_by_webhook_across_a_kill_and_goes_back_to_polling(hooked, standin):
    hooked.starts()
    anna = hooked.stage.person("Ann")
    hooked.asks(anna, "/help")
    first_secret = standin.webhook.secret
    assert len(first_secret) >= 32
    assert standin.world.updates.allowed == list(WANTED_UPDATES)
    assert "The webhook is set" in hooked.succeeds("check")
    assert "well" in hooked.succeeds("health")

    hooked.bot.kill()
    hooked.stage.people.write(anna.user, anna.private.stored, "/roll d6 lucky")
    hooked.waits_for(lambda: "last_error_date" in standin.webhook.info(None))
    assert "FAIL Telegram cannot deliver" in hooked.runs("check").stdout
    hooked.starts()
    hooked.waits_for(lambda: answers(anna, "lucky"))
    assert standin.webhook.secret != first_secret

    hooked.stops()
    del hooked.environment["WEBHOOK_URL"]
    hooked.starts()
    assert "again" in hooked.asks(anna, "/roll d6 again").text
    assert (standin.webhook.url, answers(anna, "lucky"), standin.refused) == ("", 1, [])


@pytest.mark.engine
def test_only_a_sound_update_with_the_secret_is_played_and_only_once(hooked, standin):
    hooked.environment["WEBHOOK_SECRET"] = secret = "open-sesame"
    hooked.starts()
    anna = hooked.stage.person("Ann")
    hooked.asks(anna, "/help")
    assert standin.webhook.secret == secret
    for wrong in None, "", "open-sesam", "open-sesame2", "сезам":
        assert post(hooked, roll_by(anna), wrong) == 403
    numbers = [f'{{"update_id": {each}}}' for each in ('"1"', "null", "true", "1.5", 2**70)]
    for body in "", "{", b"\xff", "null", "[]", "{}", '{"message": 5}', "[" * 100_000, *numbers:
        assert post(hooked, body, secret) == 400
    assert post(hooked, b" " * 2**20 + b"{}", secret) == 400
    assert hooked.sql("SELECT count(*) FROM seen_update") == [(1,)]

    assert [post(hooked, roll_by(anna), secret) for _ in range(2)] == [200, 200]
    hooked.asks(anna, "/help")
    assert answers(anna, "lucky") == 1
    assert "Traceback" not in hooked.bot.log


@pytest.mark.engine
def test_an_update_that_cannot_be_stored_is_not_confirmed(hooked, standin):
    hooked.starts()
    anna = hooked.stage.person("Ann")
    with hooked.blocking_writes():
        hooked.stage.people.write(anna.user, anna.private.stored, "/roll d6 lucky")
        hooked.waits_for(lambda: "503" in standin.webhook.info(None).get("last_error_message", ""))
        assert (standin.world.updates.waiting, answers(anna, "lucky")) == (1, 0)
    hooked.asks(anna, "/help")
    assert answers(anna, "lucky") == 1


def test_a_port_in_use_is_one_line(hooked, standin):
    with socket.create_server(("127.0.0.1", int(hooked.environment["PORT"]))):
        assert "cannot be used: Address already in use" in hooked.is_refused("run")
    assert standin.webhook.url == ""


def test_an_address_that_telegram_refuses_is_one_line(hooked):
    assert "Telegram refused WEBHOOK_URL" in hooked.is_refused("run", WEBHOOK_URL="https://localhost/hook")
