"""Starting a local server with a live panel: JupyterLab, or the app."""

from explorer.launcher.quick_start import skip_slow_import

skip_slow_import()
