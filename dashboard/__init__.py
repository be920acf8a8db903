"""The script that Streamlit runs, and its settings. Installed as `rockburst_dashboard`."""
