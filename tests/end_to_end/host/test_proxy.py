from urllib.parse import urlsplit

import pytest

from tests.relays import CREDENTIALS, HttpProxy, SocksProxy

pytestmark = pytest.mark.long


@pytest.fixture(params=["http", "socks5"])
def proxy(request, host, standin):
    proxy = (HttpProxy if request.param == "http" else SocksProxy)(urlsplit(standin.url).port)
    host.wait(proxy.start())
    host.environment["TELEGRAM_PROXY"] = f"{request.param}://{CREDENTIALS}@127.0.0.1:{proxy.port}"
    yield proxy
    host.wait(proxy.stop())


def test_polls_messages_and_files_go_through_the_proxy(host, proxy):
    # By name, to see that the proxy is left to look it up.
    host.environment["TELEGRAM_API_URL"] = f"http://localhost:{proxy.target_port}"
    host.starts()
    anna = host.stage.person("Ann")
    host.asks(anna, "/new vampire Anna")
    exported = host.asks(anna, "/export").document
    anna.sends_file(exported.name, exported.data)
    host.waits_for(lambda: anna.private.last.button("Save"))
    assert proxy.asked_for == {f"localhost:{proxy.target_port}"}
    for call in b"/getUpdates", b"/sendDocument", b"GET /file/":
        assert call in proxy.sent


def test_a_proxy_that_is_down_is_named_and_waited_for(host, proxy):
    host.wait(proxy.stop())
    host.bot.start()
    host.sees("TELEGRAM_PROXY does not answer")
    host.wait(proxy.start())
    assert "lucky" in host.asks(host.stage.person("Ann"), "/roll d6 lucky").text
    assert "sesame" not in host.bot.log


def test_check_tells_of_a_wrong_password_without_repeating_it(host, proxy):
    result = host.runs("check", TELEGRAM_PROXY=host.environment["TELEGRAM_PROXY"].replace("open", "shut"))
    assert result.returncode == 1
    assert "TELEGRAM_PROXY refused" in result.stdout
    assert "sesame" not in result.stdout + result.stderr
