"""All the text that a page shows."""

import json
import re

from streamlit.dataframe_util import convert_arrow_bytes_to_pandas_df
from streamlit.testing.v1 import AppTest

from rockburst_app.cli.serve import APP

_FIELDS = ("body", "label", "help", "placeholder", "text", "title", "delta")
_IN_CHARTS = ("text", "name", "hovertemplate", "hovertext", "ticktext", "texttemplate", "x", "y", "customdata")


def open_in_chinese(name="risk", **query):
    app = AppTest.from_file(APP, default_timeout=120)
    app.session_state["language"] = "zh"
    app.query_params.update(query)
    if name != "risk":
        app.switch_page(f"rockburst_app/{name}/{name}.py")
    assert not app.run().exception
    return app


def chart_texts(node, key=""):
    """Of a Plotly figure as JSON."""
    if isinstance(node, dict):
        for name, value in node.items():
            if name != "template":
                yield from chart_texts(value, name)
    elif isinstance(node, list):
        for value in node:
            yield from chart_texts(value, key)
    elif isinstance(node, str) and key in _IN_CHARTS:
        yield node


def _table_texts(proto):
    table = convert_arrow_bytes_to_pandas_df(proto.arrow_data.data)
    configured = json.loads(getattr(proto, "columns", "") or "{}")
    for name, column in table.items():
        config = configured.get(str(name), {})
        if not config.get("hidden"):
            yield config.get("label") or name
            yield config.get("help") or ""
            yield from (cell for cell in column if isinstance(cell, str))
    if not configured.get("_index", {}).get("hidden"):
        yield from (cell for cell in [table.index.name, *table.index] if isinstance(cell, str))


def _texts_of(proto):
    if hasattr(proto, "arrow_data"):
        yield from _table_texts(proto)
    elif hasattr(proto, "spec"):
        yield from chart_texts(json.loads(proto.spec))
    for field, value in proto.ListFields():
        if field.name in _FIELDS and isinstance(value, str):
            yield re.sub(r"(?s)<(style|script)>.*?</\1>", "", value)
        elif field.name == "options":
            yield from (getattr(option, "content", option) for option in value)
        elif field.name in ("popover", "expandable", "tab"):
            yield value.label


def shown_texts(app):
    return [text for node in app.main if getattr(node, "proto", None) for text in _texts_of(node.proto)]
