"""Chainage as it is shown."""


def format_chainage(metres: float, line: str = "") -> str:
    """Kilometres and metres along a line.

    >>> format_chainage(19635), format_chainage(5.5, "ZK")
    ('K19+635', 'ZK0+005.5')
    """
    if metres < 0:
        return f"{line} {metres:g} m".strip()
    kilometres, rest = divmod(round(metres, 2), 1000)
    prefix = line if line.endswith("K") else f"{line} K".lstrip()
    return f"{prefix}{kilometres:.0f}+{rest:06.2f}".rstrip("0").rstrip(".")
