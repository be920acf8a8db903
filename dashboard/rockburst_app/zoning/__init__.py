"""The Zoning page."""
