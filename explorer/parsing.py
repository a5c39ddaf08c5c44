"""Reading what people type: an option's text, or a move."""

from explorer.engine.rules.option_text import entries, list_text, words_of
from explorer.text.wording import plain, quoted, unknown

__all__ = ["entries", "list_text", "plain", "quoted", "unknown", "words_of"]
