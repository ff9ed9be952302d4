"""No test reads or fills the user's cache, or profits from another test's unless it asks to."""

import gc
import os
import tempfile
from pathlib import Path

import pytest

from pacproof import lemmas


@pytest.fixture(scope="session", autouse=True)
def _caches(tmp_path_factory):
    """The folder of all the caches of this process. Fixtures that tests share have one too."""
    folder = tmp_path_factory.mktemp("caches")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PACPROOF_CACHE_DIR", str(folder / "fixtures"))
        yield folder


@pytest.fixture(autouse=True)
def cache_folder(_caches):
    # To number a folder, pytest would list those of all earlier tests.
    folder = tempfile.mkdtemp(dir=_caches)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PACPROOF_CACHE_DIR", folder)
        yield Path(folder)


@pytest.fixture(scope="session")
def shared_cache_folder(tmp_path_factory):
    """One cache for this run of pytest, in all its processes."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "shared-cache"


@pytest.fixture
def shared_cache(cache_folder, shared_cache_folder, monkeypatch):
    """For tests that check much the same steps. The kernel replays each proof that is recalled."""
    monkeypatch.setenv("PACPROOF_CACHE_DIR", str(shared_cache_folder))


@pytest.fixture(scope="session", autouse=True)
def _lemmas_loaded():
    """Or each worker that a test forks would load them again."""
    lemmas.bundled()


@pytest.fixture(autouse=True)
def _small_heap():
    """As in a worker. A walk through all that earlier tests have left can outlast a step's time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(200_000, 100)
