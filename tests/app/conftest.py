from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _app_folder(_scratch_folder, monkeypatch):
    """Runs each test in a folder below its own, so that it has room beside the app."""
    Path("app").mkdir()
    monkeypatch.chdir("app")
