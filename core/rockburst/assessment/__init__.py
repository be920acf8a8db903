"""From inputs to a graded, explained answer."""
