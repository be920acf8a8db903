"""The rockburst command."""
