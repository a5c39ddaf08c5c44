"""Starting a local server with a live panel: JupyterLab, or the app."""

from explorer.launcher.lab import launch
from explorer.launcher.serving import LaunchError

__all__ = ["LaunchError", "launch"]
