"""Tables as Parquet: an open format that keeps types and every digit."""

import io

import pandas as pd


def table_bytes(table: pd.DataFrame) -> bytes:
    return table.to_parquet(compression="zstd")


def table_from(data: bytes) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(data))


def row_count(data: bytes) -> int:
    """From the file's footer, without reading the table."""
    from pyarrow.parquet import read_metadata

    return read_metadata(io.BytesIO(data)).num_rows
