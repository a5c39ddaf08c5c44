"""The tests that every game inherits."""

from explorer.authoring.checks.report import CheckReport, check

__all__ = ["CheckReport", "check"]
