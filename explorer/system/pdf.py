"""Printing a page to PDF with a browser that the user already has."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.system.saving import write_whole

BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"),
    "--no-pdf-header-footer",
)
PATIENCE = 300  # seconds
INSTEAD = "Write an .html file instead, open it in any browser, and print it there."


def find_browser() -> str:
    for name in filter(None, (os.environ.get("CHROMIUM"), *BROWSERS)):
        if path := shutil.which(name):
            return path
    raise ValueError(f"A PDF needs Chrome, Edge or Chromium, and none was found. {INSTEAD}")


def pdf_of(html: str) -> bytes:
    with TemporaryDirectory(prefix="rule-explorer-", ignore_cleanup_errors=True) as folder:
        page, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        write_whole(page, html)
        command = [find_browser(), *FLAGS, f"--user-data-dir={folder}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # it won't start as root otherwise, as in a container
        try:
            ran = subprocess.run([*command, page.as_uri()], capture_output=True, timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            raise ValueError(f"The browser made no PDF in {PATIENCE} s. {INSTEAD}") from None
        if not pdf.is_file():
            said = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
            raise ValueError(f"The browser made no PDF. {INSTEAD} {said}".strip())
        return pdf.read_bytes()
