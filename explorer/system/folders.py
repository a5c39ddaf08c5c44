"""Where Rule Explorer keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_data_path

FOLDER_VARIABLE = "RULE_EXPLORER_DATA"


def data_folder() -> Path:
    named = os.environ.get(FOLDER_VARIABLE)
    return Path(named).expanduser().absolute() if named else user_data_path("rule-explorer", False)
