"""Indicators, grades, case tables and the reading of spreadsheets."""
