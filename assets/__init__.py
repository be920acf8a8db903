"""Logo, style and report templates."""
