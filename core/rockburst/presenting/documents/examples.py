"""The made-up sheets that serve as templates."""

import io
from importlib.resources import files

import pandas as pd

from rockburst.presenting.documents.spreadsheets import xlsx_bytes

EXAMPLE_NAME = "Made-up example tunnel"


def example_tunnel() -> bytes:
    return (files("rockburst_data") / "example-tunnel.csv").read_bytes()


def tunnel_template() -> bytes:
    return xlsx_bytes({EXAMPLE_NAME: pd.read_csv(io.BytesIO(example_tunnel()), skiprows=1)})


def case_template() -> bytes:
    table = pd.read_csv(io.BytesIO((files("rockburst_data") / "case-template.csv").read_bytes()))
    return xlsx_bytes({"Cases": table})
