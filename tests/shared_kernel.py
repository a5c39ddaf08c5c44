"""A plugin, which pyproject.toml loads. The notebooks share a kernel, which is emptied for each.

Starting a kernel and its workers, and importing the libraries, takes as long as most notebooks.
A notebook gets a new kernel after a failure, and always with SLOW=1.
"""

import os

import pytest
from nbval import kernel, plugin
from nbval.kernel import RunningKernel

FORGET = """import ipywidgets, os
ipywidgets.Widget.close_all()
os.environ["RULE_EXPLORER_DATA"] = {data!r}
get_ipython().reset()"""


class SharedKernel(RunningKernel):
    def forget(self, data):
        """Leave no widgets, names or autosaves."""
        code = FORGET.format(data=str(data))
        reply = self.kc.execute(code, silent=True, reply=True, timeout=120)
        assert reply["content"]["status"] == "ok", reply["content"]

    def stop(self):
        """nbval calls this after each notebook."""


class Kernels:
    def __init__(self, config):
        self.config, self.kernel, self.fit = config, None, False

    def __call__(self, *args, **how):
        if not self.fit:
            self.stop()
            self.kernel, self.fit = SharedKernel(*args, **how), not os.environ.get("SLOW")
        self.kernel.forget(self.config._tmp_path_factory.mktemp("data"))
        return self.kernel

    def stop(self):
        if self.kernel:
            RunningKernel.stop(self.kernel)
        self.kernel, self.fit = None, False

    def pytest_runtest_logreport(self, report):
        self.fit = self.fit and not report.failed

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self, nextitem):
        try:
            return (yield)
        finally:
            if not isinstance(nextitem, plugin.IPyNbCell):
                self.stop()


def pytest_configure(config):
    kernel.pformat = id  # or nbval lays out every widget's messages, for a log that is off
    plugin.RunningKernel = kernels = Kernels(config)
    config.pluginmanager.register(kernels)
    config.add_cleanup(kernels.stop)
