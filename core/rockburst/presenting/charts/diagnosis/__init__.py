"""Charts of the cases themselves."""
