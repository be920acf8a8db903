"""What the cases look like: overlap, source shift, correlation and data quality."""
