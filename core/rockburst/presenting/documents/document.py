"""One self-contained HTML report, made of chapters of blocks."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from rockburst.assessment.basis import Basis
from rockburst.models.distribution import describe_rule
from rockburst.presenting.charts.style import INK
from rockburst.presenting.documents.templates import render
from rockburst.presenting.words import LIMITS, caveat_of
from rockburst.reading.cells import cell_text

Chapter = tuple[str, Sequence[Markup]]
# The text width of an A4 page, in CSS pixels.
_PAGE_WIDTH = 686
_MAX_TABLE_ROWS = 2000


def paragraph(text: str, style: str = "") -> Markup:
    return Markup('<p class="{}">{}</p>').format(style, text)


def bullets(items: Iterable[str]) -> Markup:
    return Markup("<ul>{}</ul>").format(Markup().join(Markup("<li>{}</li>").format(item) for item in items))


def table(rows: pd.DataFrame) -> Markup:
    def line(cell: str, cells: Iterable[object]) -> Markup:
        return Markup("<tr>{}</tr>").format(Markup().join(Markup(cell).format(cell_text(value)) for value in cells))

    body = Markup().join(line("<td>{}</td>", row) for row in rows[:_MAX_TABLE_ROWS].itertuples(index=False))
    whole = Markup("<table><thead>{}</thead><tbody>{}</tbody></table>").format(line("<th>{}</th>", rows.columns), body)
    cut = f"These are the first {_MAX_TABLE_ROWS:,} of {len(rows):,} rows. The workbook holds them all."
    return whole + paragraph(cut, "warning") if len(rows) > _MAX_TABLE_ROWS else whole


def chart(figure: go.Figure) -> Markup:
    figure.update_layout(width=_PAGE_WIDTH, font={"size": 11, "color": INK})
    drawn = figure.to_html(
        full_html=False, include_plotlyjs=False, config={"displayModeBar": False, "responsive": False}
    )
    return Markup("<figure>{}</figure>").format(Markup(drawn))


def basis_facts(basis: Basis, caution: float | None, accuracy: str, versions: Mapping[str, str]) -> dict[str, str]:
    calibration = "None" if basis.site is None else f"“{basis.site_name}”, {len(basis.site)} observed cases"
    return {
        "Model": f"{basis.name} ({basis.recipe.title})",
        "Cases": f"{len(basis.cases):,}, from {basis.sets}",
        "Site calibration": calibration,
        "Grade rule": describe_rule(caution).capitalize(),
        "Measured accuracy": accuracy + caveat_of(basis),
        "Versions": ", ".join(f"{name} {version}" for name, version in versions.items()),
    }


def facts_table(facts: Mapping[str, str]) -> pd.DataFrame:
    return pd.DataFrame(facts.items(), columns=["Item", "Value"])


def document(title: str, kind: str, chapters: Sequence[Chapter]) -> bytes:
    filled = [chapter for chapter in (*chapters, ("Limits", [bullets(LIMITS)])) if chapter[1]]
    return render(
        "report.html", title=title, kind=kind, today=date.today(), chapters=filled, plotly=Markup(get_plotlyjs())
    ).encode()
