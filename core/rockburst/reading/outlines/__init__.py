"""An opening's own outline, from a table of points or from a drawing."""
