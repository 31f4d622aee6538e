"""The scene for each stage: who should do what, and what the table listens for."""

from collections.abc import Collection
from dataclasses import replace

from scoring.games.whale_tale.cards import BLOCK, FLUKE, NET, ORCA, SCAVENGE, STEAL, several
from scoring.games.whale_tale.scorer import KINGMAKER
from scoring.games.whale_tale.stages import WAITS, Stage
from scoring.games.whale_tale.state import Action, State
from scoring.inputs import Call, Moment, Scene
from scoring.players import Players

HAND_RULES = "Over 10 cards? Discard down to 10. No cards? Draw 3."
_TASKS = {
    STEAL: "take one card from another player, and show it",
    NET: "name an animal for everyone to discard",
    SCAVENGE: "take any one card from the discard pile",
    "Current": "ask every other player for one card",
    "Study": "look at the top 3 cards, and put them back in any order",
}


def action_name(players: Players, action: Action) -> str:
    """Fit to start a sentence."""
    return f"The {action.card}" if action.seat is None else f"{players[action.seat]}'s {action.card}"


def scene(players: Players, rules: Collection[str], state: State, stage: Stage, moment: Moment) -> Scene:
    progress = "Final count" if state.over and stage.name != "scoring" else _fluke_count(state)
    found = _scene(players, rules, state, stage, moment)
    return replace(found, stage=progress, deadline=WAITS.get(stage.name))


def _fluke_count(state: State) -> str:
    return f"{state.flukes} of {several(state.stock(FLUKE), FLUKE)}"


def _scene(players: Players, rules: Collection[str], state: State, stage: Stage, moment: Moment) -> Scene:
    def either(by_tap: str, by_keys: str) -> str:
        return by_tap if moment.tapping else by_keys

    match stage.name:
        case "breach" if state.breacher is not None:
            prompt = f"Whoever drew: show {players[state.breacher]} your card{either(', and tap it', '')}"
            return Scene(prompt, racing=True, call=Call(state.breacher, "BREACH"), countdown=True)
        case "action" if not state.actions[-1].stands:
            prompt = (
                f"{action_name(players, state.actions[-1])} is blocked, unless someone plays another Block"
            )
            return Scene(prompt, racing=True)
        case "action":
            return Scene(_task(players, state.actions[-1]), racing=True)
        case "target" if state.waiting:
            how = either(". Tap the laid card it takes, or press if there is none", "")
            actor = frozenset(() if state.waiting.seat is None else (state.waiting.seat,))
            return Scene(_task(players, state.waiting) + how, waiting_for=actor)
        case "sighting":
            prompt = "An Orca! Whoever holds it: press to end the game. A mistake? Just wait"
            return Scene(prompt, countdown=True)
        case "scoring":
            news = "Last Fluke!" if state.over else "Fluke!"
            task = either("tap cards of one colour, then press", "lay cards of one colour")
            turns = _in_turn(players, moment, state.done, task)
            return replace(turns, prompt=f"{news} {turns.prompt}", countdown=True)
        case "declaring":
            return _declaring(players, rules, state, moment)
        case "eating":
            how = either("tap a card for your Orca to eat", "choose what your Orca eats")
            prompt = f"{players[stage.eater]}: {how}, or press to eat nothing"
            return Scene(prompt, waiting_for=frozenset({stage.eater}))
        case "asking":
            how = either("Tap one", "Choose it")
            return Scene(f"Which whale has the {stage.herd}'s colour? {how}, or press to go without")
        case "counted":
            return Scene("All is counted: finish the match")
    return Scene("Take turns to draw. Think it is a whale? Press for BREACH!", racing=True)


def _task(players: Players, action: Action) -> str:
    return f"{action_name(players, action)}: {_TASKS[action.card]}"


def _in_turn(players: Players, moment: Moment, done: frozenset[int], task: str) -> Scene:
    """Everyone at once, but one after another on the shared reader."""
    busy = [seat for seat in players.seats if seat not in done]
    tapper = next((seat for seat in busy if seat in moment.sharing), None)
    who = players.listed(busy) if done and len(busy) <= 3 else "Everyone"
    if tapper is not None:
        who = f"{players[tapper]}, your turn on the shared reader"
    return Scene(
        f"{who}: {task}", notes=dict.fromkeys(done, "✓ done"), waiting_for=frozenset(busy), tapper=tapper
    )


def _declaring(players: Players, rules: Collection[str], state: State, moment: Moment) -> Scene:
    wanted = []
    if state.stopped or not any(state.areas):
        wanted.append("laid cards not yet on screen")
    if state.stock(ORCA):
        wanted.append("Orcas and Blocks" if KINGMAKER in rules and state.stock(BLOCK) else "Orcas")
    cards = ", and ".join(f"any {cards}" for cards in wanted)
    if moment.tapping:
        task = f"tap {cards}, then press" if wanted else "press to finish"
    else:
        task = f"enter {cards}, then finish" if wanted else "check your cards, then finish"
    turns = _in_turn(players, moment, state.ready, task)
    return replace(turns, prompt=f"Game over! {turns.prompt}")
