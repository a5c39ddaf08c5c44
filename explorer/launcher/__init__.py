"""Starting a local server with a live panel: JupyterLab, or the app."""
