import gc
import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from companion.home import Home

# The PC/SC library reads this once, so it is set before any test, and none reaches the system's own pcscd.
os.environ["PCSCLITE_CSOCK_NAME"] = f"{tempfile.gettempdir()}/companion-pcscd-{os.getpid()}/pcscd.comm"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or a tenth of the run goes on looking for garbage among all that is imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever sees the user's own history, or listens on their network."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COMPANION_LISTEN", "127.0.0.1:0")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # nor asks their desktop to stay awake
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Home.find()


@pytest.fixture(autouse=True)
def no_sound_player(monkeypatch):
    monkeypatch.setattr("companion.audio.PLAYERS", ())
