"""Writing a user's file so that a failure loses nothing."""

import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write a file beside the old one and swap it in, so that a failure loses nothing."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise type(error)(f"Could not save {path}: {error.strerror or error}.") from error
    finally:
        if draft.exists():
            draft.unlink()
