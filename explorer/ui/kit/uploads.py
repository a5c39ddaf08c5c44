"""Files that come from the user's browser."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as w

from explorer.ui.kit.widgets import on_change, put


class Upload(NamedTuple):
    name: str
    content: bytes


def upload_button(accept: str, arrived: Callable[[Upload], None]) -> Any:
    """It is emptied each time, so that the same file can be sent again."""

    def changed(files: Any) -> None:
        if files:
            put(button, value=())
            arrived(Upload(files[0]["name"], bytes(files[0]["content"])))

    button = on_change(w.FileUpload(accept=accept, description="Upload"), changed)
    return button
