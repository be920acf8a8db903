"""The baseline for a redraw: a bare Streamlit page with the risk page's inputs and its charts, and no model."""

import plotly.graph_objects as go
import streamlit as st

stress = st.number_input("σθ (MPa)", value=67.5, format="%g")
for label in ("σc (MPa)", "σt (MPa)", "Wet"):
    st.number_input(label, value=1.0)
st.html(f"<div style='width: {stress}px; background: orange'>{stress:g}</div>" * 4)
bars = go.Waterfall(
    orientation="h",
    y=["Average case", f"σθ = {stress:g} MPa", "σc", "σt", "Wet", "This case"],
    x=[1.5, stress / 200, -0.1, 0.05, 0.02, 0],
    measure=["absolute", *["relative"] * 4, "total"],
    texttemplate="%{delta:.2f}",
)
st.plotly_chart(go.Figure(bars, {"height": 235, "margin": {"l": 10, "r": 10, "t": 5, "b": 10}}), key="waterfall")
