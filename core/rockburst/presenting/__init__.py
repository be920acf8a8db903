"""Results as people read them: sentences, tables, charts and documents."""
