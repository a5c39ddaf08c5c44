"""Tests, benchmarks and their kernels save into a scratch folder, never the user's data folder."""

import os
from tempfile import TemporaryDirectory

_scratch = TemporaryDirectory(prefix="rule-explorer-tests-", ignore_cleanup_errors=True)
os.environ["RULE_EXPLORER_DATA"] = _scratch.name
