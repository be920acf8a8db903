"""The functions that `import rockburst` offers. Like the pages and the command, they are a client of the workflows."""
