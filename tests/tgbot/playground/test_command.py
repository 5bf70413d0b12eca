import os
import re
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from typer.testing import CliRunner

from tgbot.host.cli import app


def test_a_port_in_use_is_explained_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(app, ["playground", "--port", str(port)])
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert f"Port {port} is already in use" in result.stderr


@pytest.mark.long
def test_it_ignores_the_real_settings_and_leaves_nothing_behind(tmp_path):
    (tmp_path / ".env").write_text("TELEGRAM_BOT_TOKEN=1:real\nROUNDKEEPER_PACING=nonsense\n")
    environment = os.environ | {"DATABASE_URL": f"sqlite:///{tmp_path / 'real.sqlite3'}", "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-m", "tgbot", "playground", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"<title>Roundkeeper</title>" in page.read()
            assert len(list(tmp_path.glob("roundkeeper-*/*.sqlite3"))) == 1
        finally:
            process.terminate()
    assert process.returncode == 0
    assert [each.name for each in tmp_path.iterdir()] == [".env"]
