"""The pure core: games, matches, notation and the buzzer's arbiter.

The names below are the project's whole public Python surface; every submodule is internal.
"""

from scoring.pad import Pad, PadLine, PlayerScore
from scoring.record import replay
from scoring.refusal import Refusal

__all__ = ["Pad", "PadLine", "PlayerScore", "Refusal", "replay"]
