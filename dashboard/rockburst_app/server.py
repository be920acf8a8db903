"""What the server does besides pages: it guards its Host header, stays offline, runs jobs and frees memory."""

import asyncio
import re
import secrets
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import delta_generator, net_util, runtime

from rockburst.language import tr
from rockburst_app.ended_sessions import Sweeper, use_system_allocator
from rockburst_app.warm_up import LOADING, answer_once, load_pages

BROWSER_COOKIE = "rockburst_browser"
_BROWSER_NAME = re.compile(r"[\w-]{22}", re.ASCII)
# The longest that browsers allow.
_COOKIE_SECONDS = 400 * 24 * 3600


def _mark_browsers(app: ASGIApp) -> ASGIApp:
    """Gives each browser a secret name, under which it finds its own unsaved work again."""

    async def marking(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in HTTPConnection(scope).headers.get("accept", ""):
            await app(scope, receive, send)
            return
        known = HTTPConnection(scope).cookies.get(BROWSER_COOKIE, "")
        name = known if _BROWSER_NAME.fullmatch(known) else secrets.token_urlsafe(16)
        # Every page load renews it.
        cookie = f"{BROWSER_COOKIE}={name}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"set-cookie", cookie.encode())]
            await send(message)

        await app(scope, receive, with_cookie)

    return marking


def stay_offline() -> None:
    """Streamlit looks up the machine's own addresses when a foreign origin connects; no setting stops it."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def _work_in_background(stopping: threading.Event) -> None:
    """The queue's and the pages' libraries load here, so that the server listens without waiting for them."""
    load_pages()
    use_system_allocator()
    from rockburst.workspace.database import Workspace, default_folder
    from rockburst.workspace.runner import Runner

    runner = Runner(Workspace(default_folder()))
    runner.start()
    threading.Thread(target=answer_once, daemon=True).start()
    stopping.wait()
    runner.stop()


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    stopping = threading.Event()
    background = threading.Thread(target=_work_in_background, args=(stopping,), daemon=True)
    LOADING.acquire()
    background.start()
    sweeping = asyncio.create_task(Sweeper(runtime.get_instance()._session_mgr).run())
    yield
    sweeping.cancel()
    stopping.set()
    background.join()


def _apologise(_: Exception) -> bool:
    st.error(tr("Something went wrong on this page. Nothing saved was lost. The details are in the server's console."))
    return True


def server_options() -> dict[str, Any]:
    stay_offline()
    # Before its first element, Streamlit would look up the file of every loaded module, to see if it is in a REPL.
    delta_generator._use_warning_has_been_displayed = True
    # Streamlit's own check covers WebSockets only.
    hosts = [f"[{host}]" if ":" in host else host for host in st.get_option("server.allowedHosts")]
    guard = Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    return {"lifespan": _lifespan, "middleware": [guard, Middleware(_mark_browsers)], "on_script_error": _apologise}
