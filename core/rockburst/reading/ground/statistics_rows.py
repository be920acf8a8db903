"""The rows of a table of tests that are no test: means, deviations, counts and footnotes."""

import pandas as pd

from rockburst.reading.cells import column_text
from rockburst.reading.reader import Reader

_MEAN = r"(?i:means?|averages?|avg|ave|arithmetic mean|(算术)?平均值?|均值)"
_OTHERS = (
    r"n|(?i:totals?|sum|median|min(imum)?|max(imum)?|range|count|number( of \w+)?|no\. of \w+|variance|"
    r"st(an)?d(ard)?\.? ?(dev(iation)?|err(or)?)?|stdev|s\.? ?d|c\.? ?o?\.? ?v|coeff?(icient|\.)? of variation|"
    r"(characteristic|design|recommended)( values?)?)|"
    r"合计|总计|最[大小]值?|[大小]值平均值?|范围值?|中位[数值]|标准[差值]|均?方差|变异系数|修正系数|建议值|推荐值|"
    r"(统计|样本|试验)?(个数|组数|数量|频数)|样本数"
)
_END = r"[\s:：.]*(\s*[(（].*[)）])?"
_FOOTNOTE = r"(?is:(notes?|remarks?|备?注|说明)\s*\d*\s*[:：].*)"


def _says(cells: pd.Series, words: str) -> pd.Series:
    return column_text(cells).str.strip().str.fullmatch(f"(?:{words}){_END}")


def says_statistic(cells: pd.Series) -> pd.Series:
    return _says(cells, f"{_MEAN}|{_OTHERS}|{_FOOTNOTE}")


def _marking_columns(reader: Reader) -> pd.DataFrame:
    """Any but that of a bearing, where N is north."""
    return reader.sheet.table.drop(columns=reader.columns.get("bearing", []))


def means_in(reader: Reader) -> pd.Series:
    return _marking_columns(reader).apply(_says, words=_MEAN).any(axis=1)


def statistics_in(reader: Reader) -> pd.Series:
    """Means included."""
    return _marking_columns(reader).apply(_says, words=f"{_MEAN}|{_OTHERS}").any(axis=1) | _says(
        reader.sheet.table.iloc[:, 0], _FOOTNOTE
    )
