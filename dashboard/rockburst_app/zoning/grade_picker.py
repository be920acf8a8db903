"""Choosing a grade."""

import streamlit as st

from rockburst.grades import GRADES, grade_name
from rockburst.language import tr


def pick_grade(label: str, width: int, grade: int | None = None) -> int | None:
    """Its position in GRADES, or None while none is chosen."""
    names = list(map(grade_name, range(len(GRADES))))
    return st.selectbox(label, range(len(names)), grade, names.__getitem__, placeholder=tr("Choose"), width=width)
