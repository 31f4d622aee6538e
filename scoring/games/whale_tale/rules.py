"""What each move does in Whale Tale or why it is refused, and which phase of play that leads to."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scoring.cards import is_by_hand
from scoring.games.whale_tale import moves
from scoring.games.whale_tale.cards import (
    BLOCK,
    COPIES,
    FLUKE,
    NET,
    ORCA,
    SCAVENGE,
    SIDES,
    STEAL,
    Piece,
    by_species,
    less,
    read_piece,
    several,
    unsafe,
)
from scoring.games.whale_tale.moves import Boxed, Without
from scoring.games.whale_tale.points import KINGMAKER, at_risk, open_pairs, score_of, score_table
from scoring.games.whale_tale.state import Kept, Meal, PlayedAction, State
from scoring.inputs import Situation
from scoring.moves import Arm, Clash, Done, End, Move, Points
from scoring.players import Players
from scoring.text import Refusal, listed

_PLAY = (moves.Breach, moves.Act, moves.Fluke, moves.StealFrom, moves.Net, moves.Sighting, moves.Orca)


def apply(players: Players, rules: Collection[str], state: State, move: Move) -> State:
    if state.over and isinstance(move, _PLAY):
        raise Refusal("play-over", "Play is over: only laid cards, Orcas and Blocks are still entered")
    if state.meals and isinstance(move, (*_PLAY, moves.Lay, moves.LayCard)):
        raise Refusal("play-over", "An Orca has eaten, so the table is final: undo that first")
    if isinstance(move, moves.LateBlock):
        return block_late(state, move.tag)
    state = replace(
        state, calling=False, sighting=None, struck=None, begun=state.begun or isinstance(move, _PLAY)
    )
    if isinstance(move, _PLAY):
        state = replace(state, open_late=False)
    return _in_play(players, rules, state, move) or _at_the_close(players, rules, state, move)


def _in_play(players: Players, rules: Collection[str], state: State, move: Move) -> State | None:
    match move:
        case moves.Learn():
            return replace(state, colours=state.colours.learning(move.whale, move.other))
        case moves.Pair():
            return replace(state, colours=state.colours.pairing(move.whale, move.other))
        case moves.Palette():
            names = dict(state.colours.names) | dict(move.colours)
            return replace(state, colours=replace(state.colours, names=tuple(names.items())))
        case moves.Boxed():
            return rebox(state, move)
        case moves.Breach() | Arm():
            calling = move.seat is not None
            return replace(state, breacher=move.seat, calling=calling, scoring=False, actions=())
        case moves.Expose():
            check_stocked(state, read_piece(move.card).name)
            return replace(state, breacher=None)
        case moves.Fluke():
            return play_fluke(state, move.again, move.tag)
        case moves.Act() if move.card == FLUKE:
            return play_fluke(state, False, move.tag)
        case moves.Act():
            return play_action(state, move.seat, move.card, move.tag)
        case moves.StealFrom():
            return steal(players, rules, state, move.seat, replace(read_piece(move.card), tag=move.tag))
        case moves.Net():
            return net(() if move.wild_too else rules, state, move.species)
        case moves.Miss():
            return miss(state)
        case moves.Lay():
            return lay(players, state, move.seat, [read_piece(face) for face in move.cards])
        case moves.LayCard():
            return lay_card(players, state, move)
        case Done():
            return finish_laying(players, state, move.seat)
        case moves.Unlay():
            return unlay(players, state, move.seat, move.card, move.tag)
        case moves.LayOn() if not state.open_late:
            raise Refusal("out-of-phase", "Play has moved on since the last Fluke")
        case moves.LayOn():
            return replace(state, scoring=True)
        case Points():
            return replace(state, figures=move.after(state.figures))
    return None


def _at_the_close(players: Players, rules: Collection[str], state: State, move: Move) -> State:
    match move:
        case moves.Sighting():
            check_stocked(state, ORCA)
            return replace(state, sighting=move.tag, scoring=False)
        case moves.NoOrca():
            return state
        case moves.Orca():
            return expose_orca(players, state, move.seat, move.tag)
        case moves.Close():
            return stop_play(state)
        case moves.Holds():
            return declare(players, state, move.seat, move.cards)
        case moves.Shows():
            return show(players, state, move.seat, move.card, move.tag)
        case moves.Consume():
            return consume(players, rules, state, Meal(move.seat, move.victim, move.species))
        case moves.Ready() | moves.Spare() if not state.over:
            raise Refusal("out-of-phase", "Play is not over yet")
        case moves.Ready():
            return replace(state, ready=state.ready | {move.seat}, scoring=False)
        case moves.Spare():
            return replace(state, sparing=state.sparing | {move.seat})
        case _:
            assert isinstance(move, End)
            return replace(state, finished=True)


# The box


def check_stocked(state: State, name: str) -> None:
    if not state.stock(name):
        raise Refusal("left-out", f"This match is played without {name} cards")


def checked(state: State) -> State:
    pieces = [piece for area in state.areas for piece in area]
    seen = Counter([*(piece.name for piece in pieces), *(kept.card for kept in state.kept)])
    for name, count in (seen + Counter({FLUKE: state.flukes})).items():
        check_stocked(state, name)
        if count > state.stock(name):
            raise Refusal(
                "too-many", f"That would make {several(count, name)}; this game has {state.stock(name)}"
            )
    for (name, side), count in Counter((piece.name, piece.side) for piece in pieces if piece.side).items():
        if count > COPIES[name] // 2:
            tails = f"{count} {SIDES[side]} {name} tails"
            raise Refusal("too-many", f"That would make {tails}; this game has {COPIES[name] // 2}")
    return state


def rebox(state: State, move: Boxed) -> State:
    boxed = Counter(dict(state.boxed))
    for name, count in move.cards:
        if isinstance(move, Without):
            boxed[name] = COPIES[name] if count is None else boxed[name] + count
        else:
            boxed[name] = 0 if count is None else max(0, boxed[name] - count)
        if boxed[name] > COPIES[name]:
            raise Refusal("too-many", f"The game has no more than {several(COPIES[name], name)} to leave out")
    if boxed[FLUKE] == COPIES[FLUKE]:
        raise Refusal("no-fluke", "At least one Fluke must stay in the deck")
    try:
        return checked(replace(state, boxed=tuple((name, boxed[name]) for name in COPIES if boxed[name])))
    except Refusal:
        raise Refusal("in-play", "Cards that have been played cannot be left in the box") from None


# Flukes and lays


def play_fluke(state: State, again: bool, tag: str) -> State:
    """A tag that has been played before is a scavenged Fluke, whatever the line says."""
    again = again or tag in state.fluke_tags
    if again and not state.flukes:
        raise Refusal("no-fluke", "No Fluke has been played yet, so none can be scavenged")
    return replace(
        state,
        flukes=state.flukes + (not again),
        fluke_tags=state.fluke_tags | ({tag} - {""}),
        windows=state.windows + 1,
        scoring=True,
        open_late=True,
        fresh=(),
        done=frozenset(),
        breacher=None,
        # A drawn Fluke means that all earlier actions are over; a scavenged one may come between them.
        actions=tuple(action for action in state.actions if again and action.needs_target),
    )


def lay(players: Players, state: State, seat: int, pieces: Sequence[Piece]) -> State:
    for piece in pieces:
        if old := state.find(piece.tag):
            state = state.with_area(old[0], less(state.areas[old[0]], [old[1]]))
            state = replace(state, fresh=tuple(laid for laid in state.fresh if laid != old))
        if state.windows and not state.counting:
            _check_colour(players, state, seat, piece)
            state = replace(state, fresh=(*state.fresh, (seat, piece)))
        elif state.lays_are_over:
            state = replace(state, added=(*state.added, (seat, piece.face)))
        check_stocked(state, piece.name)
        try:
            state = checked(state.with_area(seat, (*state.areas[seat], piece)))
        except Refusal as refusal:
            held = {
                other: sum(each.name == piece.name for each in state.areas[other]) for other in players.seats
            }
            holders = (
                f"{players[other]} has {count}" for other, count in held.items() if count and other != seat
            )
            raise Clash(refusal.message, holders) from None
    return state


def lay_card(players: Players, state: State, move: moves.LayCard) -> State:
    state = state.untagged([move.tag]) if move.another else state
    alike = (piece for piece in state.last_lay(move.seat) if move.typed and piece.face == move.face)
    if typed := next((piece for piece in alike if is_by_hand(piece.tag) or piece.tag in state.muddled), None):
        state = _without(state, move.seat, typed)
    done, ready, muddled = state.done - {move.seat}, state.ready - {move.seat}, state.muddled - {move.tag}
    state = replace(state, done=done, ready=ready, muddled=muddled)
    return lay(players, state, move.seat, [replace(read_piece(move.face), tag=move.tag)])


def _check_colour(players: Players, state: State, seat: int, piece: Piece) -> None:
    for owner, earlier in state.fresh:
        if owner == seat and state.colours.told.differ(earlier.name, piece.name):
            raise Refusal(
                "one-colour",
                f"One colour for each Fluke: {piece.name} does not match {players[seat]}'s {earlier.name}",
            )


def unlay(players: Players, state: State, seat: int, face: str, tag: str) -> State:
    if not (alike := [piece for piece in state.areas[seat] if piece.face == face]):
        raise Refusal("not-laid", f"{players[seat]} has laid no {face}")
    if tagged := next((piece for piece in alike if tag and piece.tag == tag), None):
        return _without(state, seat, tagged)
    return _gone_by_face(_without(state, seat, alike[-1]), seat, alike[-1:])


def _gone_by_face(state: State, seat: int, gone: Iterable[Piece]) -> State:
    """Nobody has said which copy went, so the tags of those that stay may be the wrong ones."""
    faces = {piece.face for piece in gone}
    tags = {piece.tag for piece in state.areas[seat] if piece.face in faces and not is_by_hand(piece.tag)}
    return replace(state, muddled=state.muddled | tags)


def _without(state: State, seat: int, piece: Piece) -> State:
    fresh, added = list(state.fresh), list(state.added)
    if (seat, piece) in fresh:
        fresh.remove((seat, piece))
    if (seat, piece.face) in added:
        added.remove((seat, piece.face))
    return replace(state, fresh=tuple(fresh), added=tuple(added)).with_area(
        seat, less(state.areas[seat], [piece])
    )


def reseated(players: Players, state: State) -> State:
    areas = (*state.areas, ())[: len(players)]
    return replace(state, areas=areas, scoring=state.scoring and not state.done.issuperset(players.present))


def finish_laying(players: Players, state: State, seat: int) -> State:
    """The window closes when the last player is done."""
    if not state.windows:
        raise Refusal("out-of-phase", "No Fluke has been played yet")
    done = state.done | {seat}
    return replace(state, done=done, scoring=state.scoring and not done.issuperset(players.present))


# Action cards


def already_played(state: State, tag: str) -> PlayedAction | None:
    """The action that this card is, or blocks. After a Scavenge a card may really come back."""
    for action in reversed(state.actions):
        if tag and tag in (action.tag, *action.blocks):
            return action
        if action.card == SCAVENGE and action.stands:
            break
    return None


def play_action(state: State, seat: int | None, card: str, tag: str) -> State:
    check_stocked(state, card)
    actions = state.actions
    if old := already_played(state, tag):
        actions = tuple(replace(a, seat=seat) if a is old and a.tag == tag else a for a in actions)
    elif card != BLOCK:
        actions = (*actions, PlayedAction(card, seat, tag))
    elif actions:
        actions = (*actions[:-1], replace(actions[-1], blocks=(*actions[-1].blocks, tag)))
    elif state.scoring:
        raise Refusal("unblockable", "A Fluke cannot be blocked")
    return replace(state, actions=actions, scoring=False, breacher=None)


def miss(state: State) -> State:
    if state.waiting is None:
        raise Refusal("out-of-phase", "No Steal or Net is waiting")
    return _settled(state, state.waiting.card)


def steal(players: Players, rules: Collection[str], state: State, victim: int, wanted: Piece) -> State:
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
    if not any(piece.face == taken.face for piece in at_risk(rules, state)[victim]):
        doubt = f"{name}'s {taken.face} was stolen from a whale that a wild Bowhead had completed"
        state = replace(state, doubts=(*state.doubts, doubt))
    state = _settled(state, STEAL, victim).with_area(victim, less(area, [taken]))
    return state if wanted.tag and taken.tag == wanted.tag else _gone_by_face(state, victim, [taken])


def net(rules: Collection[str], state: State, species: str) -> State:
    check_stocked(state, species)
    caught = ([piece for piece in risks if piece.name == species] for risks in at_risk(rules, state))
    after = _settled(state, NET)
    for seat, gone in enumerate(caught):
        after = _gone_by_face(after.with_area(seat, less(state.areas[seat], gone)), seat, gone)
    return after


def _settled(state: State, card: str, victim: int | None = None) -> State:
    """Takes the action off the queue, with all before it. A record need not have named the action."""
    check_stocked(state, card)
    standing = [index for index, action in enumerate(state.actions) if action.card == card and action.stands]
    index = next((i for i in standing if victim is None or state.actions[i].seat != victim), None)
    if index is None and state.actions and state.actions[-1].card == card:
        if state.actions[-1].stands:
            raise Refusal("own-card", "A Steal takes a card of another player")
        raise Refusal("blocked", f"That {card} was blocked")
    later = state.actions if index is None else state.actions[index + 1 :]
    played = PlayedAction(card, None) if index is None else state.actions[index]
    return replace(state, actions=later, scoring=False, struck=(played, state.areas))


def block_late(state: State, tag: str) -> State:
    """Each further Block turns it round again, with the same target."""
    if state.struck is None:
        raise Refusal("out-of-phase", "No Steal or Net has just taken effect")
    check_stocked(state, BLOCK)
    played, areas = state.struck
    if tag and tag in played.blocks:
        raise Refusal("too-many", "That Block is already played")
    return replace(state, areas=areas, struck=(replace(played, blocks=(*played.blocks, tag)), state.areas))


@dataclass(frozen=True)
class Loss:
    seat: int
    cards: tuple[Piece, ...]  # none, if only the player's Bowhead feels it
    change: float


def net_losses(rules: Collection[str], state: State) -> dict[str, list[Loss]]:
    """For each species of which a Net would take a laid card, everyone who would notice."""
    exposed = list(map(by_species, at_risk(rules, state)))
    before = score_table(state.areas, state.colours.partners, rules).totals
    losses = {}
    for species in by_species(cards[0] for own in exposed for cards in own.values()):
        taken = [tuple(own.get(species, ())) for own in exposed]
        after = score_table(list(map(less, state.areas, taken)), state.colours.partners, rules).totals
        everyone = (Loss(seat, cards, after[seat] - before[seat]) for seat, cards in enumerate(taken))
        losses[species] = [loss for loss in everyone if loss.cards or loss.change]
    return losses


def stealable(rules: Collection[str], state: State) -> list[tuple[int, str]]:
    """The seats and faces that the waiting Steal may take."""
    taker = state.waiting.seat if state.waiting else None
    found = ((seat, piece.face) for seat, risks in enumerate(at_risk(rules, state)) for piece in risks)
    return [(seat, face) for seat, face in dict.fromkeys(found) if seat != taker]


# The close


def stop_play(state: State) -> State:
    return replace(state, stopped=True, scoring=False, open_late=False, actions=(), breacher=None)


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


def would_be_the_exposed(state: State, seat: int, card: str, tag: str) -> bool:
    """The first Orca tapped by the holder of a typed `orca` is taken for that one."""
    is_fresh = bool(tag) and all(old.tag != tag for old in state.kept)
    return is_fresh and Kept(seat, card, exposed=True) in state.kept


def show(players: Players, state: State, seat: int, card: str, tag: str) -> State:
    """A tag counts once."""
    old = next((old for old in state.kept if tag and old.tag == tag), None)
    if would_be_the_exposed(state, seat, card, tag):
        old = state.kept[state.kept.index(Kept(seat, card, exposed=True))]
    kept = [other for other in state.kept if other is not old]
    state = replace(state, ready=state.ready - {seat}, scoring=state.scoring and not state.over)
    return _keeping(players, state, [*kept, Kept(seat, card, tag, exposed=bool(old and old.exposed))])


def _keeping(players: Players, state: State, kept: Iterable[Kept]) -> State:
    state = checked(replace(state, kept=tuple(kept)))
    for meal in state.meals:
        if state.holding(meal.victim, BLOCK) or _hunger(state, meal.eater) < 0:
            eaten = f"{players[meal.eater]}'s Orca has eaten {players[meal.victim]}'s {meal.species} cards"
            raise Refusal("already-eaten", f"{eaten}: take that back first")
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
    eaters = [
        s for s in players.present if KINGMAKER in rules and s not in state.sparing and _hunger(state, s)
    ]
    meals = (
        Meal(eater, victim, species)
        for eater in eaters
        for victim, area in enumerate(state.areas)
        for species in by_species(area)
    )
    return [meal for meal in meals if _objection(players, state, meal) is None]


PhaseName = Literal[
    "drawing", "breach", "action", "target", "scoring", "sighting", "declaring", "eating", "asking", "counted"
]
WAITS: dict[PhaseName, float] = {"breach": 10.0, "action": 5.0, "scoring": 20.0, "sighting": 15.0}


@dataclass(frozen=True)
class Phase:
    name: PhaseName
    eater: int = -1  # while eating
    herd: str = ""  # while asking for its colour pair
    patient: bool = False  # its wait does not run out

    @property
    def aims(self) -> bool:
        """Whether a laid card is being chosen."""
        return self.name in ("target", "eating")


def phase_of(now: Situation[State]) -> Phase:
    """Waits only change what a tap or a press means: no line of notation depends on the clock."""
    players, rules, state, quiet = now.players, now.rules, now.state, now.moment.quiet
    # The wait only brings the buzzer back. It must not pass over those at a shared reader or a phone.
    patient = state.over or bool((now.moment.sharing | now.moment.phones) - state.done - players.left)
    if state.scoring and (patient or quiet < WAITS["scoring"]):
        return Phase("scoring", patient=patient)
    if state.over:
        return _closing_phase(players, rules, state)
    if state.sighting is not None and quiet < WAITS["sighting"]:
        return Phase("sighting")
    if state.calling and quiet < WAITS["breach"]:
        return Phase("breach")
    if state.waiting:
        return Phase("target")
    return Phase("action" if state.actions and quiet < WAITS["action"] else "drawing")


def _closing_phase(players: Players, rules: Collection[str], state: State) -> Phase:
    if not state.ready.issuperset(players.present):
        return Phase("declaring")
    if meals := possible_meals(players, rules, state):
        return Phase("eating", eater=meals[0].eater)
    herd = next(open_pairs(rules, state, score_of(rules, state)), None)
    return Phase("asking", herd=herd) if herd else Phase("counted")
