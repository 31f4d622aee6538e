"""The rules of the cards in the middle: turning them up, picking, passing, and the end of a turn."""

from dataclasses import replace

from scoring.games.heap_of_trouble.bidding import check_revealed
from scoring.games.heap_of_trouble.cards import LEADERSHIP
from scoring.games.heap_of_trouble.state import COUNTRIES_A_TURN, Character, State, Turn
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import card_names, fold, listed, plural


def middle_text(turn: Turn) -> str:
    """'Denmark, a country and Leadership'."""
    unnamed = [[], ["a country"], ["two countries"]][turn.middle.count(None)]
    named = [card for card in turn.middle if card and card != LEADERSHIP]
    return listed([*named, *unnamed, *[LEADERSHIP] * (LEADERSHIP in turn.middle)])


def turn_up(players: Players, state: State, name: str) -> State:
    turn = state.turn
    if character := state.character(name):
        raise Refusal("in-play", f"{character.name} belongs to {players[character.seat]} already")
    if known := turn.country(name):
        raise Refusal("in-play", f"{known} is turned up already")
    if len(turn.countries) == COUNTRIES_A_TURN:
        raise Refusal("too-many", f"This turn has its two countries: {listed(turn.countries)}")
    return replace(state, turn=replace(turn, countries=(*turn.countries, name)))


def reveal(players: Players, state: State, names: tuple[str, str]) -> State:
    """Replaces what was said of the countries before, except for those that are taken."""
    if fold(names[0]) == fold(names[1]):
        raise Refusal("in-play", "The two countries must differ")
    taken = tuple(card for card, _ in state.turn.taken if card != LEADERSHIP)
    if not set(map(fold, taken)) <= set(map(fold, names)):
        raise Refusal("out-of-phase", f"This turn is not over: {middle_text(state.turn)} must be picked")
    state = replace(state, turn=replace(state.turn, countries=taken))
    for name in names:
        state = state if state.turn.country(name) else turn_up(players, state, name)
    return state


def pick(players: Players, state: State, seat: int, cards: tuple[str, ...]) -> State:
    _check_chooser(players, state.turn, seat)
    last = state.turn.choosers_left == 1
    if len(cards) > 1 and not last:
        raise Refusal("one-card", f"{players[seat]} picks one card: only the last player takes all the rest")
    for card in cards:
        state = _take(players, state, seat, card)
    return closed(replace(state, turn=replace(state.turn, chosen=state.turn.chosen + (not last))))


def pass_on(players: Players, state: State, seat: int) -> State:
    turn = state.turn
    _check_chooser(players, turn, seat)
    if not turn.may_pass:
        reason = (
            "the last player takes all that is left"
            if turn.choosers_left == 1
            else f"with {plural(len(turn.middle), 'card')} for {turn.choosers_left} players, each must pick"
        )
        raise Refusal("must-pick", f"{players[seat]} cannot pass: {reason}")
    return replace(state, turn=replace(turn, chosen=turn.chosen + 1))


def leave_middle(state: State, country: str) -> State:
    """An ability takes a country that was turned up. Before the reveal, another can take its place."""
    turn = state.turn
    if turn.revealed:
        return closed(replace(state, turn=replace(turn, taken=(*turn.taken, (country, None)))))
    return replace(state, turn=replace(turn, countries=tuple(x for x in turn.countries if x != country)))


def closed(state: State) -> State:
    """The next turn, if no card is left. The last player cannot pass, so cards never outlast players."""
    turn = state.turn
    if turn.middle:
        return state
    leader = dict(turn.taken)[LEADERSHIP]
    assert leader is not None
    return replace(state, turn=Turn((None,) * len(turn.bids), turn.number + 1), leader=leader)


def _check_chooser(players: Players, turn: Turn, seat: int) -> None:
    check_revealed(players, turn)
    if turn.chooser is None:
        reason = "the event decides it" if turn.events else f"{players.listed(turn.ties[0])} are tied"
        raise Refusal("no-order", f"The picking order is not settled: {reason}")
    if seat != turn.chooser:
        raise Refusal("out-of-turn", f"It is {players[turn.chooser]}'s turn to pick, not {players[seat]}'s")


def _take(players: Players, state: State, seat: int, name: str) -> State:
    turn = state.turn
    card = LEADERSHIP if name == LEADERSHIP else turn.country(name)
    if card is None and None in turn.middle:
        state, card = turn_up(players, state, name), name
    elif card is None:
        card = card_names([*turn.countries, LEADERSHIP])[name]
    if card not in state.turn.middle:
        raise Refusal("taken", f"{card} is taken already")
    won = () if card == LEADERSHIP else (Character(card, seat, turn.number),)
    taken = replace(state.turn, taken=(*turn.taken, (card, seat)))
    return replace(state, turn=taken, characters=(*state.characters, *won))
