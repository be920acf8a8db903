"""`rockburst serve`: the dashboard, on loopback unless told otherwise."""

import os
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from argparse import Namespace
from contextlib import suppress
from contextvars import Context
from importlib.resources import files
from pathlib import Path

from rockburst.notes import Note, UserError
from rockburst_app import launch

APP = Path(str(files("rockburst_dashboard") / "app.py"))
_EVERY_INTERFACE = ("0.0.0.0", "::")


def _open_browser() -> None:
    from streamlit import config, runtime

    while not runtime.exists():
        time.sleep(0.05)
    port = config.get_option("server.port")
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=5):
        webbrowser.open(f"http://127.0.0.1:{port}")


def streamlit_flags(arguments: Namespace) -> list[str]:
    server = tomllib.loads((APP.parent / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["server"]
    address = arguments.host or server["address"]
    own = [arguments.host] if arguments.host and arguments.host not in _EVERY_INTERFACE else []
    hosts = [*server["allowedHosts"], *(arguments.allow_host or ()), *own]
    if arguments.port is not None and not 0 < arguments.port < 2**16:
        raise UserError(Note("command.bad_port", port=arguments.port))
    port = [] if arguments.port is None else [f"--server.port={arguments.port}"]
    return [
        f"--server.address={address}",
        *port,
        *(f"--browser.serverAddress={host}" for host in own),
        *(f"--server.allowedHosts={host}" for host in hosts),
    ]


def run(arguments: Namespace) -> None:
    flags = streamlit_flags(arguments)
    if arguments.workspace:
        from rockburst.workspace.database import ENVIRONMENT_VARIABLE

        os.environ[ENVIRONMENT_VARIABLE] = str(arguments.workspace.absolute())
    if arguments.cases:
        from rockburst_app.cli.files import Files

        launch.case_file = Files(arguments).cases()
    from streamlit.web import cli

    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    if has_screen and not arguments.no_browser and not arguments.host:
        threading.Thread(target=_open_browser, daemon=True).start()
    # The pages follow each browser's language. The server's tasks would inherit the command's from this context.
    Context().run(cli.main, ["run", str(APP), *flags], prog_name="streamlit")
