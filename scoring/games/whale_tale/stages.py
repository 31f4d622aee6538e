"""Which moment of the game it is, given the state and how long the table has been quiet."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from scoring.games.whale_tale.closing import possible_meals
from scoring.games.whale_tale.explain import open_pairs
from scoring.games.whale_tale.scorer import score_table
from scoring.games.whale_tale.state import State
from scoring.players import Players

Name = Literal[
    "drawing", "breach", "action", "target", "scoring", "sighting", "declaring", "eating", "asking", "counted"
]
WAITS: dict[Name, float] = {"breach": 10.0, "action": 5.0, "scoring": 20.0, "sighting": 15.0}


@dataclass(frozen=True)
class Stage:
    name: Name
    eater: int = -1  # while eating
    herd: str = ""  # while asking for its colour pair


def stage_of(players: Players, rules: Collection[str], state: State, quiet: float) -> Stage:
    """Waits only change what a tap or a press means: no line of notation depends on the clock."""
    if state.scoring and quiet < WAITS["scoring"]:
        return Stage("scoring")
    if state.over:
        return _closing_stage(players, rules, state)
    if state.sighting is not None and quiet < WAITS["sighting"]:
        return Stage("sighting")
    if state.calling and quiet < WAITS["breach"]:
        return Stage("breach")
    if state.waiting:
        return Stage("target")
    return Stage("action" if state.actions and quiet < WAITS["action"] else "drawing")


def _closing_stage(players: Players, rules: Collection[str], state: State) -> Stage:
    if len(state.ready) < len(players):
        return Stage("declaring")
    if meals := possible_meals(players, rules, state):
        return Stage("eating", eater=meals[0].eater)
    herd = next(open_pairs(rules, state, score_table(state.areas, state.colours.partners, rules)), None)
    return Stage("asking", herd=herd) if herd else Stage("counted")
