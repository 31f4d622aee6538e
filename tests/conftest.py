import sys

import pytest
from hypothesis import HealthCheck, settings

from companion.home import Home

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever sees the user's own history."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Home.find()


@pytest.fixture(autouse=True)
def no_sound_player(monkeypatch):
    if "companion.audio.beeper" in sys.modules:
        monkeypatch.setattr("companion.audio.beeper._PLAYERS", ())
