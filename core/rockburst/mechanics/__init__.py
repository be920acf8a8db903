"""Rock mechanics as formulas and stated limits. Nothing here is fitted."""
