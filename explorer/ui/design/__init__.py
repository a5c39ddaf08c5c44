"""The design report on screen: a live panel, and a page that stands alone."""
