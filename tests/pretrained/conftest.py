import pytest


@pytest.fixture(scope="session", autouse=True)
def _shared_base_store(once):
    """The imported models serve all tests, so their bases cannot lie in one test's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NMTKIT_BASES", str(once("bases", lambda path: path.mkdir())))
        yield
