"""Starting, stopping and checking the bot, and keeping its token to itself."""

import asyncio
from urllib.parse import urlsplit

import pytest
from aiohttp import web

from tests.databases import only_sqlite
from tests.faults import Wire, refusal
from tests.harness import free_port

pytestmark = pytest.mark.long


def test_the_settings_may_all_be_in_a_dotenv_file(host):
    store, names = host.store, ("TELEGRAM_BOT_TOKEN", "DATABASE_URL", "ROUNDKEEPER_PACING")
    lines = [f"{name}={host.environment.pop(name)}" for name in names]
    (host.folder / ".env").write_text("\r\n".join(lines), encoding="utf-8-sig")
    assert "pacing off" in host.succeeds("check")
    host.starts()
    assert "lucky" in host.asks(host.stage.person("Ann"), "/roll d6 lucky").text
    assert store.beside(".health").exists()


def test_the_default_database_is_in_the_data_folder(host):
    del host.environment["DATABASE_URL"]
    host.starts()
    assert (host.folder / "roundkeeper" / "roundkeeper.sqlite3").exists()


@pytest.mark.engine
def test_a_second_process_is_refused_and_the_first_plays_on(host):
    host.starts()
    assert "Another Roundkeeper is already using" in host.is_refused("run")
    assert "lucky" in host.asks(host.stage.person("Ann"), "/roll d6 lucky").text
    assert host.succeeds("health") == "The bot is well.\n"


@pytest.mark.engine
def test_a_database_from_a_newer_release_is_refused_untouched(host):
    host.starts()
    host.stops()
    host.sql("INSERT INTO schema_migration (name, applied) VALUES ('9999_later', '2040-01-01 00:00:00')")

    def state():
        files = {each.name: each.read_bytes() for each in host.folder.rglob("*.sqlite3")}
        return files, host.sql("SELECT * FROM schema_migration")

    before = state()
    assert "newer Roundkeeper" in host.is_refused("run")
    assert "newer Roundkeeper" in host.runs("check").stdout
    assert state() == before


@pytest.mark.engine
def test_another_programs_database_is_refused(host):
    (host.folder / "bot.sqlite3").touch()
    host.sql("CREATE TABLE invoices (id INTEGER)")
    assert "not Roundkeeper's" in host.is_refused("run")


@only_sqlite
def test_a_file_that_is_no_database_is_refused(host):
    (host.folder / "bot.sqlite3").write_text("Dear diary. " * 100)
    assert "file is not a database" in host.is_refused("run")


def test_sigterm_lets_a_message_on_its_way_arrive_once(host, standin):
    async def slow_to_answer(call):
        result = await call()
        host.bot.process.terminate()
        await asyncio.sleep(0.2)
        return result

    host.starts()
    anna = host.stage.person("Ann")
    Wire(standin).plan("sendMessage", slow_to_answer)
    host.stage.people.write(anna.user, anna.private.stored, "/roll d6 lucky")
    assert host.wait(host.bot.exit_code()) == 0
    assert host.bot.log.splitlines()[1:] == []
    assert "not running" in host.is_refused("health")
    host.starts()
    host.asks(anna, "/help")
    assert sum("lucky" in each.text for each in anna.private.messages if each.from_bot) == 1


def test_a_network_that_is_down_at_start_is_waited_for(host, standin):
    anna = host.stage.person("Ann")
    host.stage.people.write(anna.user, anna.private.stored, "/roll d6 lucky")
    host.wait(standin.stop())
    host.bot.start()
    host.sees("trying again")
    assert "has not reached Telegram" in host.is_refused("health")
    assert "FAIL Telegram cannot be reached" in host.runs("check").stdout
    host.wait(standin.start(urlsplit(standin.url).port))
    host.waits_for(lambda: anna.private.last.from_bot)
    assert "lucky" in anna.private.last.text


def test_sigterm_stops_a_bot_that_is_still_waiting_for_the_network(host):
    host.environment["TELEGRAM_API_URL"] = f"http://127.0.0.1:{free_port()}"
    host.bot.start()
    host.sees("trying again")
    host.stops()
    assert "Traceback" not in host.bot.log


def test_a_refused_token_is_one_line_without_the_token(host, standin):
    standin.token = "1:another"
    assert "refused the token" in host.is_refused("run")
    checked = host.runs("check")
    assert (checked.returncode, "FAIL Telegram refused the token" in checked.stdout) == (1, True)


def test_a_token_revoked_while_running_stops_the_bot_in_one_line(host, standin):
    host.starts()
    host.asks(host.stage.person("Ann"), "/help")
    standin.token = "1:another"
    standin.world.updates.release_poller()
    assert host.wait(host.bot.exit_code()) == 1
    assert "refused the token" in host.bot.log.splitlines()[-1]


@pytest.mark.parametrize("status", [200, 502])
def test_a_gateways_page_that_repeats_the_address_is_waited_out_and_not_logged(host, status):
    async def page(request):
        return web.Response(status=status, text=f"Cannot POST {request.path}")

    gateway = web.Application()
    gateway.router.add_post("/{path:.*}", page)
    runner, port = web.AppRunner(gateway), free_port()
    host.wait(runner.setup())
    host.wait(web.TCPSite(runner, "127.0.0.1", port).start())
    host.environment["TELEGRAM_API_URL"] = f"http://127.0.0.1:{port}"
    host.bot.start()
    host.sees("trying again")
    host.stops()
    host.wait(runner.cleanup())
    assert "Cannot POST" not in host.bot.log


def test_a_traceback_does_not_show_the_token(host, standin):
    indiscreet = refusal(403, f"Forbidden: {standin.token}")
    Wire(standin).plan("getMe", indiscreet, indiscreet)
    crash = host.runs("run")
    assert (crash.returncode, "Traceback" in crash.stderr, ":***" in crash.stderr) == (1, True, True)
    assert ":***" in host.runs("check").stdout


@pytest.mark.engine
def test_check_creates_nothing_and_does_not_disturb_a_running_bot(host, standin):
    assert "will be set up at the first start" in host.succeeds("check")
    assert list(host.folder.iterdir()) == []
    host.starts()
    report = host.succeeds("check")
    assert "is up to date" in report
    assert "The token is that of @" in report
    assert standin.refused == []
