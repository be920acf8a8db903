"""Protocols, metrics, tuning and the indicator study."""
