"""`python -m explorer` is `rule-explorer`."""

from explorer.cli import main

main()
