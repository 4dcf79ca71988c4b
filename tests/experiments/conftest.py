"""The experiments run in the same folders as the tests of a user's project."""

from tests.project.conftest import checkout, finished, project

__all__ = ["checkout", "finished", "project"]
