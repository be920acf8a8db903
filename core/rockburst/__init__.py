"""Rockburst risk."""
