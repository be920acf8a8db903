"""The engineering and statistics. Nothing here draws or knows about a page."""
