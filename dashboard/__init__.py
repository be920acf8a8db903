"""All that faces a person: pages, charts, reports and the command line."""
