"""Tables as Parquet: an open format that keeps types and every digit."""

import io

import pandas as pd


def table_bytes(table: pd.DataFrame) -> bytes:
    return table.to_parquet(compression="zstd")


def table_from(data: bytes) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(data))
