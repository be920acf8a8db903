"""The Indicator systems page."""
