import json
import re
from contextlib import AsyncExitStack

import aiohttp
import pytest

from tests.browser.phone import playground
from tests.harness import LoadedDice
from tgbot.i18n.glossary import LANGUAGES
from tgbot.playground.site import STATIC
from tgbot.playground.standin import StandIn

pytestmark = pytest.mark.long


@pytest.fixture
def launch(loop):
    stack = AsyncExitStack()
    yield loop.run_until_complete(stack.enter_async_context(playground(LoadedDice())))
    loop.run_until_complete(stack.aclose())


@pytest.fixture
def ask(loop, launch):
    async def ask(method, path, headers, body=None):
        async with aiohttp.request(method, launch.url + path, headers=headers, json=body) as response:
            await response.read()
            return response

    return lambda *args: loop.run_until_complete(ask(*args))


@pytest.fixture
def group(launch):
    return next(chat for chat in launch.standin.world.chats.values() if chat.type != "private")


def writing(group, **changes):
    return {"do": "write", "person": group.owner.id, "chat": group.id, "text": "hello"} | changes


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://other.example", "Host": "other.example"},
    ],
)
def test_another_site_cannot_act(ask, group, headers):
    before = dict(group.messages)
    assert ask("POST", "/api/actions", headers, writing(group)).status == 403
    assert group.messages == before


@pytest.mark.parametrize(
    ("method", "headers"),
    [
        ("GET", {"Host": "other.example"}),
        ("GET", {"Host": "127.0.0.1.other.example"}),
        ("GET", {"Origin": "https://other.example"}),
        ("GET", {"Sec-Fetch-Site": "cross-site"}),
        ("GET", {"Sec-Fetch-Site": "same-site"}),
        ("OPTIONS", {"Origin": "https://other.example", "Access-Control-Request-Method": "GET"}),
    ],
)
def test_another_site_cannot_read(ask, method, headers):
    response = ask(method, "/api/snapshot", headers)
    assert response.status == 403
    assert "Access-Control-Allow-Origin" not in response.headers


def test_a_link_opens_the_page_but_a_frame_does_not(ask):
    response = ask("GET", "/", {"Sec-Fetch-Site": "cross-site"})
    assert response.status == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


def test_an_uploaded_page_is_only_ever_downloaded(ask, launch):
    document = launch.standin.world.add_document("page.html", b"<script></script>")
    response = ask("GET", f"/api/files/{document.id}", {})
    assert (response.content_type, response.headers["Content-Disposition"]) == (
        "application/octet-stream",
        "attachment",
    )


@pytest.mark.parametrize(
    "changes", [{"do": "dance"}, {"text": " "}, {"person": 1}, {"do": "share", "result": "1"}, {"do": "tap"}]
)
def test_what_cannot_be_done_is_refused(ask, launch, group, changes):
    assert ask("POST", "/api/actions", {"Origin": launch.url}, writing(group, **changes)).status == 400


def test_the_token_differs_every_time():
    assert StandIn().token != StandIn().token


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_the_page_has_the_same_words_in_every_language(language):
    def blanks(language):
        words = json.loads((STATIC / "words" / f"{language}.json").read_text("utf-8"))
        return {key: set(re.findall(r"{\w+}", text)) for key, text in words.items()}

    assert blanks(language) == blanks("en")


@pytest.mark.parametrize("path", ["/", "/api/snapshot", "/api/snapshot?language=ru", "/static/index.html"])
def test_the_first_releases_routes_remain(ask, path):
    assert ask("GET", path, {}).status == 200


@pytest.mark.parametrize(("language", "place", "secret"), [("en", "The Cauldron", "wounds"), ("ru", "Котёл", "ранках")])
def test_it_opens_on_a_case_with_a_handout_and_a_hidden_clue(ask, launch, language, place, secret):
    ask("GET", f"/api/snapshot?language={language}", {})
    world = launch.standin.world
    [group] = (each for each in world.chats.values() if each.type != "private" and len(each.messages) > 2)
    *_, notes = group.messages.values()
    assert f"🏛 {place}" in notes.text.plain.replace("Бар «", "")
    assert any(each.document and each.document.picture for each in group.messages.values())
    assert not any(secret in each.text.plain for each in group.messages.values())
    assert secret in list(world.chats[group.owner.id].messages.values())[-1].text.plain
