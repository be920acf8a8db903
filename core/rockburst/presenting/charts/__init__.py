"""Functions from results to Plotly figures, shared by pages and reports."""
