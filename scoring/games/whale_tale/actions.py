"""Action cards in the order played, their Blocks, and what a Steal and a Net take."""

from dataclasses import replace

from scoring.games.whale_tale import stock
from scoring.games.whale_tale.areas import less, unsafe
from scoring.games.whale_tale.cards import BLOCK, NET, SCAVENGE, STEAL, Piece
from scoring.games.whale_tale.state import Action, State
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import listed


def already_played(state: State, tag: str) -> Action | None:
    """The action that this card is, or blocks. After a Scavenge a card may really come back."""
    for action in reversed(state.actions):
        if tag and tag in (action.tag, *action.blocks):
            return action
        if action.card == SCAVENGE and action.stands:
            break
    return None


def play(state: State, seat: int | None, card: str, tag: str) -> State:
    stock.in_play(state, card)
    actions = state.actions
    if old := already_played(state, tag):
        actions = tuple(a._replace(seat=seat) if a is old and a.tag == tag else a for a in actions)
    elif card != BLOCK:
        actions = (*actions, Action(card, seat, tag))
    elif actions:
        actions = (*actions[:-1], actions[-1]._replace(blocks=(*actions[-1].blocks, tag)))
    elif state.scoring:
        raise Refusal("unblockable", "A Fluke cannot be blocked")
    return replace(state, actions=actions, scoring=False, breacher=None)


def miss(state: State) -> State:
    if state.waiting is None:
        raise Refusal("out-of-phase", "No Steal or Net is waiting")
    return _settled(state, state.waiting.card)


def steal(players: Players, state: State, victim: int, wanted: Piece) -> State:
    name, area = players[victim], state.areas[victim]
    matching = [piece for piece in area if piece.fits(wanted)]
    takeable = [piece for piece in unsafe(area) if piece.fits(wanted)]
    if not matching:
        raise Refusal("not-laid", f"{name} has laid no {wanted.face}")
    if not takeable:
        raise Refusal("safe-set", f"{name}'s {wanted.face} is part of a set, and a set cannot be stolen from")
    if len(faces := sorted({piece.face for piece in takeable})) > 1:
        raise Refusal("ambiguous", f"Say which card is stolen: {listed(faces, 'or')}")
    # Equal faces are as good as each other, so the very card that was tapped is the one to go.
    taken = next((p for p in matching if p.tag == wanted.tag and p.face == faces[0]), takeable[0])
    return _settled(state, STEAL, victim).with_area(victim, less(area, [taken]))


def net(state: State, species: str) -> State:
    stock.in_play(state, species)
    areas = tuple(less(area, (p for p in unsafe(area) if p.name == species)) for area in state.areas)
    return replace(_settled(state, NET), areas=areas)


def _settled(state: State, card: str, victim: int | None = None) -> State:
    """Takes the action off the queue, with all before it. A record need not have named the action."""
    stock.in_play(state, card)
    standing = [index for index, action in enumerate(state.actions) if action.card == card and action.stands]
    index = next((i for i in standing if victim is None or state.actions[i].seat != victim), None)
    if index is None and state.actions and state.actions[-1].card == card:
        if state.actions[-1].stands:
            raise Refusal("own-card", "A Steal takes a card of another player")
        raise Refusal("blocked", f"That {card} was blocked")
    later = state.actions if index is None else state.actions[index + 1 :]
    return replace(state, actions=later, scoring=False)
