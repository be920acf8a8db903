import http.client
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from benchmarks.serving import ROCKBURST, serve
from rockburst_app.cli.serve import APP
from rockburst_app.server import stay_offline

STREAMLIT = [
    sys.executable,
    "-m",
    "streamlit",
    "run",
    str(APP),
    "--server.port",
]


@pytest.mark.parametrize(
    "command", [[ROCKBURST, "--no-browser", "--port"], STREAMLIT], ids=["rockburst", "streamlit run"]
)
def test_the_server_listens_on_loopback_and_answers_local_names_only(workspace, command):
    with serve(workspace.folder, command) as server:

        def status(host):
            connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
            connection.request("GET", "/", headers={"Host": host})
            return connection.getresponse().status

        assert [status(host) for host in ("localhost:1", "127.0.0.1", "[::1]:1", "rebound.example")] == [
            200,
            200,
            200,
            400,
        ]
        listening = [c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"]
        assert listening == ["127.0.0.1"]


def test_a_foreign_origin_is_refused_without_looking_up_any_address(monkeypatch):
    asked = []
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda lookup=lookup: asked.append(lookup))
    assert not is_url_from_allowed_origins("http://foreign.example")
    assert len(asked) == 2
    stay_offline()
    assert not is_url_from_allowed_origins("http://foreign.example")
    assert len(asked) == 2


def test_the_start_up_banner_looks_up_no_address_even_on_all_interfaces():
    script = """
from streamlit import net_util
from streamlit.web import bootstrap
from rockburst_app.cli.main import main
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("looked up")
bootstrap.run_asgi_app = lambda *_: bootstrap._print_url(False)
main(["--host", "0.0.0.0"])
"""
    banner = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "http://127.0.0.1:8501" in banner
    assert "looked up" not in banner
