"""Files to hand in: CSV, xlsx and HTML."""
