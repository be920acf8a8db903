"""The tables of a zoning: sections, the site investigation, modelled stress and observations."""
