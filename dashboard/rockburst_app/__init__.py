"""The library's two clients: the dashboard, with a folder for each page, and the command."""
