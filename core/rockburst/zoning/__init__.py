"""From a sheet of sections to metres per grade."""
