"""Navigation. The server imports this once to build `app`, and then runs it for every page view."""

import streamlit as st

from rockburst_app.server import server_options
from rockburst_app.warm_up import LOADING

if __name__ == "__main__":
    with LOADING:
        from rockburst_app.navigation import show_page

    show_page()
else:
    app = st.App(__file__, **server_options())
