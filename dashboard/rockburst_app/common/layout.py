"""The few Streamlit calls that every page makes in the same way."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from rockburst.evaluation.metrics import METRICS
from rockburst.language import spoken, tr
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher
from rockburst_app.common.messages import friendly, plain

_TOOLS = {"displaylogo": False, "modeBarButtonsToRemove": ["lasso2d", "select2d", "sendChartToCloud"]}
_MAX_ROWS_SHOWN = 20_000


def chart(figure: go.Figure, key: str, **more: Any) -> Any:
    return st.plotly_chart(figure, key=key, config=_TOOLS, **more)


def grid(table: pd.DataFrame, **more: Any) -> None:
    st.dataframe(table[:_MAX_ROWS_SHOWN], placeholder="", **{"hide_index": True, **more})
    if len(table) > _MAX_ROWS_SHOWN:
        st.caption(tr("The first {shown:,} of {count:,} rows are shown.", shown=_MAX_ROWS_SHOWN, count=len(table)))


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """It shows from the first report of progress until the block ends."""
    slot = st.empty()

    class Bar(Watcher):
        def advance(self, fraction: float, doing: Note) -> None:
            slot.progress(fraction, plain(doing))

    try:
        yield Bar()
    except UserError:
        slot.empty()
        raise
    slot.empty()


def lazy_tabs(key: str, views: Mapping[str, Callable[[], None]]) -> None:
    """Computes only the tab that is on view. Streamlit knows it by its label, which a change of language alters."""
    labels = list(views)
    language, left_open = st.session_state.get(f"{key} on view", (spoken(), 0))
    if language != spoken() and left_open < len(labels):
        st.session_state[key] = labels[left_open]
    for position, tab in enumerate(st.tabs(labels, key=key, on_change="rerun")):
        if tab.open:
            st.session_state[f"{key} on view"] = (spoken(), position)
            with tab, friendly():
                views[labels[position]]()


def metric_picker(key: str, default: str) -> str:
    names = list(METRICS)
    return st.selectbox(
        tr("Score"),
        names,
        names.index(default),
        format_func=lambda name: METRICS[name].title,
        key=key,
        width=240,
        persist_state="session",
    )
