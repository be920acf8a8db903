"""One reader for every upload and command: bytes, grid, sheet, columns, values."""
