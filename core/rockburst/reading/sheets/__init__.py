"""From a file's bytes to the table in it: grids, the header, and the rows."""
