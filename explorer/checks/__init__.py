"""The tests that every game inherits."""

from explorer.checks.report import CheckReport, check

__all__ = ["CheckReport", "check"]
