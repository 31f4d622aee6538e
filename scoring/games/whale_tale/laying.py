"""The offers with which cards are laid by hand, and taken back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

from scoring.actions import Action, Answers, ask_adjustment, ask_to_take, ask_whose
from scoring.games.whale_tale import moves
from scoring.games.whale_tale.cards import (
    BLOCK,
    COPIES,
    NON_WHALES,
    ORCA,
    WHALES,
    Piece,
    faces_of,
)
from scoring.games.whale_tale.rules import Phase, apply, phase_of
from scoring.games.whale_tale.state import State
from scoring.games.whale_tale.view import clash_in_words
from scoring.inputs import Reaction, Situation, play
from scoring.moves import Done, Move
from scoring.views import CardOption, Cards


def state_after(now: Situation[State], made: Iterable[Move]) -> State:
    return reduce(partial(apply, now.players, now.rules), made, now.state)


def lay_actions(now: Situation[State], phase: Phase) -> Iterator[Action]:
    """Cards can be laid at any time, since the table may be slower than the scoring window."""
    asked = phase.name in ("scoring", "declaring")
    if now.state.meals:
        return
    for seat in now.players.present:
        label, key = "More cards" if phase.name == "declaring" else "Lay", str(seat + 1)
        lay = partial(_lay, now, seat)
        yield Action(
            f"lay:{seat}",
            label,
            lay,
            "" if phase.name == "sighting" else key,
            seat,
            "bar" if asked else "block" if now.viewer is None else "menu",
            lasts=phase.name == "declaring" or (now.state.open_late and seat not in now.state.done),
            timely=phase.name != "declaring",
            is_main=phase.name == "scoring" and seat not in now.state.done,
            words="Lay cards"
            if phase.name == "scoring" and seat not in now.state.done
            else "Change the laid cards",
        )
    yield Action("points", "Add or take off points", partial(_adjust, now), "g", place="menu", lasts=True)
    if _with_cards(now):
        yield Action("unlay", "Take a laid card back", partial(_unlay, now), "h", place="menu", lasts=True)


def _adjust(now: Situation[State], ask: Answers) -> Reaction:
    return ask_adjustment(ask, now.players, ask_whose(ask, now, "Whose points?"))


def _with_cards(now: Situation[State]) -> list[int]:
    return [seat for seat in now.players.present if now.state.areas[seat] and now.viewer in (None, seat)]


def _unlay(now: Situation[State], ask: Answers) -> Reaction:
    seat = ask_whose(ask, now, "Whose card was entered wrongly?", _with_cards(now))
    return play(
        moves.Unlay(seat=seat, card=ask.word("Which card?", (card.face for card in now.state.areas[seat])))
    )


def settle_clash(now: Situation[State], seat: int, whale: str, other: str, ask: Answers) -> Reaction:
    state = now.state
    answers: dict[str, list[Move]] = {"Decide later": []}
    answers["Yes: the earlier lay was the slip"] = [moves.Pair(whale=whale, other=other)]
    for name in (other, whale) if seat in now.players.present else ():
        laid = (piece for owner, piece in state.fresh if (owner, piece.name) == (seat, name))
        lying = Counter(laid) & Counter(state.areas[seat])
        answers[f"No: {now.players[seat]} takes back the {name}"] = [
            moves.Unlay(seat=seat, card=piece.face) for piece in lying.elements()
        ]
    return Reaction(tuple(ask.choice(clash_in_words(state), answers)), then=_next_layer(now, state, seat))


def _next_layer(now: Situation[State], state: State, seat: int) -> str:
    """One picker goes round the table."""
    waiting = [other for other in now.players.clockwise(seat) if other not in state.done]
    return f"lay:{waiting[0]}" if waiting and state.open_late and now.viewer is None else ""


def lay_for_someone(now: Situation[State], ask: Answers) -> Reaction:
    return _lay(now, ask_whose(ask, now, "Who lays cards?"), ask)


def card_options(state: State, held: Sequence[str] = ()) -> tuple[CardOption, ...]:
    pieces = [*(piece for name in (*NON_WHALES, *WHALES) for piece in faces_of(name)), *map(Piece, held)]
    stocked = (piece for piece in pieces if state.stock(piece.name))
    return tuple(
        CardOption(piece.name, piece.tail, colour=state.colours.shade(piece.name)) for piece in stocked
    )


def _taken_from_others(now: Situation[State], seat: int, alone: State, ask: Answers) -> list[Move]:
    """`alone` has this seat's cards as they are to be. Where the box has too few, another's must go."""

    areas = {other: list(now.state.areas[other]) for other in now.players.present if other != seat}
    taken: list[Move] = []
    for by_side in (True, False):

        def kind(piece: Piece, by_side: bool = by_side) -> str:
            return f"{piece.name} {piece.side}" if by_side and piece.side else piece.name

        others = {other: Counter(map(kind, area)) for other, area in areas.items()}
        laid = sum(others.values(), Counter(kind(piece) for area in alone.areas for piece in area))
        lacking = {
            kind(each): laid[kind(each)] - (COPIES[each.name] // 2 if by_side else alone.stock(each.name))
            for each in alone.areas[seat]
            if each.side or not by_side
        }
        for other, rest in ask_to_take(ask, now.players, lacking, others).items():
            for lost, count in (others[other] - rest).items():
                for piece in [piece for piece in areas[other] if kind(piece) == lost][-count:]:
                    areas[other].remove(piece)
                    taken.append(moves.Unlay(seat=other, card=piece.face))
    return taken


def _lay(now: Situation[State], seat: int, ask: Answers) -> Reaction:
    """The seat's cards for this Fluke. At the close all its cards, with its Orcas and Blocks."""
    state, declaring = now.state, phase_of(now).name == "declaring"
    held = (ORCA, BLOCK) if state.over else ()
    lying = Counter(piece.face for piece in state.last_lay(seat))
    kept = Counter(each.card for each in state.kept if each.seat == seat and held)

    def entry(faces: Sequence[str]) -> list[Move]:
        laid, shown = (
            Counter(face for face in faces if face not in held),
            Counter(face for face in faces if face in held),
        )
        made: list[Move] = [moves.Unlay(seat=seat, card=face) for face in (lying - laid).elements()]
        if new := tuple((laid - lying).elements()):
            made.append(moves.Lay(seat=seat, cards=new))
        return made if shown == kept else [*made, moves.Holds(seat=seat, cards=tuple(shown.elements()))]

    which = "All cards of" if declaring or not state.windows else "Cards laid for this Fluke by"
    field = Cards(
        f"{which} {now.players[seat]}", card_options(state, held), value=tuple((lying + kept).elements())
    )
    only_own = tuple(
        area if other == seat or other in now.players.left else () for other, area in enumerate(state.areas)
    )
    alone = replace(now, state=replace(state, areas=only_own))
    made = entry(ask.cards(field, lambda faces: state_after(alone, entry(faces))))
    made = [*_taken_from_others(now, seat, state_after(alone, made), ask), *made]
    if state.open_late and not declaring and seat not in state.done:
        made.append(Done(seat=seat))
    after = state_after(now, made)
    if after.clash and after.clash != state.clash:
        return Reaction(tuple(made), then="clash")
    return Reaction(
        tuple(made), then="" if seat in state.done or declaring else _next_layer(now, after, seat)
    )
