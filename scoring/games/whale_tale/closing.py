"""The end of play: Orcas and Blocks in hands, Kingmaker's meals, and the tie-breaks."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from scoring.games.whale_tale import stock
from scoring.games.whale_tale.areas import by_species
from scoring.games.whale_tale.cards import BLOCK, ORCA
from scoring.games.whale_tale.scorer import KINGMAKER, TableScore
from scoring.games.whale_tale.state import Kept, Meal, State
from scoring.pad import best_seats
from scoring.players import Players
from scoring.refusal import Refusal


def stop_play(state: State) -> State:
    return replace(state, stopped=True, scoring=False, actions=(), breacher=None)


def expose_orca(players: Players, state: State, seat: int, tag: str) -> State:
    kept = list(state.kept)
    if Kept(seat, ORCA) in kept:  # declared ahead of time
        kept.remove(Kept(seat, ORCA))
    others = (card for card in kept if not tag or card.tag != tag)
    return _keeping(players, stop_play(state), [*others, Kept(seat, ORCA, tag, exposed=True)])


def declare(players: Players, state: State, seat: int, cards: Iterable[str]) -> State:
    """The Orca that ended play stays with its holder, whether or not the line names it."""
    kept, declared = [card for card in state.kept if card.seat != seat or card.exposed], list(cards)
    if ORCA in declared and any(card.seat == seat for card in kept):
        declared.remove(ORCA)
    return _keeping(players, state, [*kept, *(Kept(seat, card) for card in declared)])


def show(players: Players, state: State, seat: int, card: str, tag: str) -> State:
    """A tag counts once, and the first Orca tapped by the holder of a typed `orca` is that one."""
    same = (old for old in state.kept if tag and (old.tag == tag or old == Kept(seat, card, "", True)))
    old = max(same, key=lambda found: found.tag, default=None)
    kept = [other for other in state.kept if other is not old]
    state = replace(state, ready=state.ready - {seat}, scoring=state.scoring and not state.over)
    return _keeping(players, state, [*kept, Kept(seat, card, tag, exposed=bool(old and old.exposed))])


def _keeping(players: Players, state: State, kept: Iterable[Kept]) -> State:
    state = stock.checked(replace(state, kept=tuple(kept)))
    for eater, victim, species in state.meals:
        if state.holding(victim, BLOCK) or _hunger(state, eater) < 0:
            meal = f"{players[eater]}'s Orca has eaten {players[victim]}'s {species} cards"
            raise Refusal("already-eaten", f"{meal}: take that back first")
    return state


def _hunger(state: State, seat: int) -> int:
    return state.holding(seat, ORCA) - sum(meal.eater == seat for meal in state.meals)


def _objection(players: Players, state: State, meal: Meal) -> Refusal | None:
    eater, victim = players[meal.eater], players[meal.victim]
    laid = sum(piece.name == meal.species for piece in state.areas[meal.victim])
    if _hunger(state, meal.eater) < 1:
        return Refusal("no-orca", f"{eater} holds no Orca that has yet to eat")
    if meal.eater == meal.victim:
        return Refusal("own-card", "An Orca eats from another player's area")
    if not laid:
        return Refusal("not-laid", f"{victim} has laid no {meal.species}")
    if state.holding(meal.victim, BLOCK):
        return Refusal("blocked", f"{victim} holds a Block, which keeps the Orca away")
    if laid == state.stock(meal.species):
        return Refusal("safe-set", f"{victim} has every {meal.species} card, so the Orca cannot eat them")
    return None


def consume(players: Players, rules: Collection[str], state: State, meal: Meal) -> State:
    if KINGMAKER not in rules:
        raise Refusal("rule-off", f"An Orca eats only with the house rule {KINGMAKER}")
    if objection := _objection(players, state, meal):
        raise objection
    rest = tuple(piece for piece in state.areas[meal.victim] if piece.name != meal.species)
    return replace(state, meals=(*state.meals, meal)).with_area(meal.victim, rest)


def possible_meals(players: Players, rules: Collection[str], state: State) -> list[Meal]:
    """In seat order, for the holders who have not yet declined."""
    eaters = [s for s in players.seats if KINGMAKER in rules and s not in state.sparing and _hunger(state, s)]
    meals = (
        Meal(eater, victim, species)
        for eater in eaters
        for victim, area in enumerate(state.areas)
        for species in by_species(area)
    )
    return [meal for meal in meals if _objection(players, state, meal) is None]


def winners(state: State, score: TableScore) -> tuple[tuple[int, ...], str]:
    """The winning seats, and what broke the tie if there was one."""
    level = best_seats(score.totals)
    holders = best_seats([state.holding(seat, ORCA) > 0 for seat in range(len(state.areas))], level)
    best = best_seats([area.best_species for area in score.areas], holders)
    reasons = ["holds an Orca"] if holders != level else []
    if best != holders:
        reasons.append(f"has the highest single species, at {score.areas[best[0]].best_species}")
    return best, " and ".join(reasons)
