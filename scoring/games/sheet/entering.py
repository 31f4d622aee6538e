"""What each entry does to the open round, and why an impossible one is refused as it is made."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring import limits
from scoring.cards import Seen, without_one, without_typed
from scoring.formulas import exact
from scoring.games.sheet.answers import check_size, checked_number, faces_in, pile_named, read_answer
from scoring.games.sheet.description import Description, Question
from scoring.games.sheet.moves import Enter, Hand, PileDone, Rewrite, TappedInto, WholePile, Zero
from scoring.games.sheet.names import Scope
from scoring.games.sheet.points import is_lacking
from scoring.games.sheet.state import FIGURE, POINTS, UNSPOKEN, Entries, State, written
from scoring.moves import Clash, Done, Figure, Move, NotDone, Points, TakenBack, Tapped
from scoring.players import Players
from scoring.text import Refusal, quoted

ENTRIES = (
    *(Enter, Zero, Hand, WholePile, Figure, Points, Rewrite),
    *(Tapped, TappedInto, TakenBack, PileDone, Done, NotDone),
)


def entered(players: Players, rules: Collection[str], state: State, move: Move) -> Entries:
    sheet, entries = state.sheet, state.entries
    match move:
        case Enter():
            return _answered(players, rules, state, move)
        case Zero():
            return replace(entries, zeroed=entries.zeroed | {move.seat})
        case Hand():
            return _with_cards(players, state, move.seat, sheet.hand, move.cards)
        case WholePile():
            pile = pile_named(sheet, move.pile)
            return _with_cards(players, state, _owner(players, state, move, pile), pile, move.cards)
        case Figure():
            return _with_figure(players, rules, state, move)
        case Tapped() | TappedInto():
            return _tapped(players, state, move)
        case TakenBack():
            cards = without_one(entries.cards, sheet.box.names[move.face], move.seat, move.tag)
            return replace(entries, cards=cards, done=entries.done - {move.seat})
        case PileDone():
            pile = pile_named(sheet, move.pile)
            cell = (_owner(players, state, move, pile), pile.key)
            return replace(
                entries, closed=entries.closed | {cell}, answers={cell: UNSPOKEN, **entries.answers}
            )
        case Done():
            return replace(entries, done=entries.done | {move.seat})
        case NotDone():
            return replace(entries, done=entries.done - {move.seat}, hands=entries.hands - {move.seat})
        case _:
            assert isinstance(move, Points | Rewrite)
            return replace(
                entries, figures=written(entries.figures, state.round, move), last=(move.seat, POINTS)
            )


def _owner(players: Players, state: State, move: Move, question: Question) -> int | None:
    if move.seat is None and not question.of_table:
        raise Refusal(
            "syntax", f"say whose {quoted(question.name)} that is, as in '{move.verb} {players[0]}: …'"
        )
    if move.seat is not None and not state.is_asked(players, move.seat, question):
        raise Refusal(
            "not-dealer", f"{question.name} is the dealer's, and {players[state.dealer(players)]} deals"
        )
    return state.owner(players, move.seat, question)


def _answered(players: Players, rules: Collection[str], state: State, move: Enter) -> Entries:
    given: dict[Question, int | None] = {}
    for item in move.answers:
        question, value = read_answer(state.sheet, item)
        if question in given:
            raise Refusal("syntax", f"{quoted(question.name)} is answered twice; write a decimal as 1.5")
        given[question] = owner = _owner(players, state, move, question)
        entries, cell = state.entries, (owner, question.key)
        if question.size:
            if isinstance(value, Fraction):
                _check_takes_figure(state.sheet, question)
            entries = _with_cards(players, state, owner, question, (value,) if isinstance(value, str) else ())
            value = UNSPOKEN if isinstance(value, str) else value
        answers = {each: own for each, own in {**entries.answers, cell: value}.items() if own is not None}
        closed = entries.closed - {cell} if value is None else entries.closed
        state = replace(state, entries=replace(entries, answers=answers, closed=closed, last=cell))
    for question, owner in given.items():
        if isinstance(value := state.entries.answer(owner, question), Fraction):
            checked_number(bounded(players, rules, state, owner, question), value)
    if not given.keys().isdisjoint(state.sheet.bids):
        _check_bids(players, rules, state)
    return state.entries


def bounded(
    players: Players, rules: Collection[str], state: State, owner: int | None, question: Question
) -> Question:
    is_fixed = not (question.least_by or question.most_by)
    return question if is_fixed else Scope(players, rules, state).bounded(owner, question)


def _check_bids(players: Players, rules: Collection[str], state: State) -> None:
    """A check on open bids refuses the last of them, since the round is played before it is scored."""
    sheet = state.sheet
    bids = {each.key for each in sheet.bids if not each.sealed and state.all_in(players, each)}
    known = bids | {
        each.key for each in sheet.questions if each.of_table and not is_lacking(state, None, each)
    }
    for check in sheet.checks:
        if check.strict and (keys := sheet.inputs_of(check.test).keys) & bids and keys <= known:
            scope = Scope(players, rules, state)
            scope.work_out_values(check.test)
            if not all(scope.for_each_seat(check.test)):
                raise Refusal("check", check.message)


def _check_takes_figure(sheet: Description, pile: Question) -> None:
    if pile not in sheet.with_figures:
        raise Refusal(
            "needs-cards", f"{sheet.title} is scored from the very cards, so a figure cannot stand for them"
        )


def _with_figure(players: Players, rules: Collection[str], state: State, move: Figure) -> Entries:
    sheet, entries, seat = state.sheet, state.entries, move.seat
    _check_takes_figure(sheet, sheet.hand)
    if move.points is None:
        worths = {other: worth for other, worth in entries.worths.items() if other != seat}
        rubbed_out = entries.worths.keys() & {seat}
        return replace(
            entries, worths=worths, hands=entries.hands - rubbed_out, done=entries.done - rubbed_out
        )
    worth, (least, most) = exact(move.points), sheet.worth_of_all
    is_whole = all(kind.points.denominator == 1 for kind in sheet.cards.values())
    is_sum = sheet.hand_is_its_sum and not sheet.hand.worth
    if is_sum and (not least <= worth <= most or (is_whole and worth.denominator != 1)):
        raise Refusal("out-of-range", f"no hand is worth {move.points} in {sheet.title}")
    checked_number(bounded(players, rules, state, seat, sheet.hand), worth)
    entries = _with_cards(players, state, seat, sheet.hand, ())
    return replace(entries, worths={**entries.worths, seat: worth}, last=(seat, FIGURE))


def _with_cards(
    players: Players, state: State, owner: int | None, pile: Question, items: tuple[str, ...]
) -> Entries:
    kept = [card for card in state.entries.cards if (card.seat, card.pile) != (owner, pile.pile)]
    typed = [Seen(face, owner, pile=pile.pile) for face in faces_in(state.sheet, items)]
    check_size(pile, len(typed), is_whole=True)
    entries = _recounted(players, state, owner, pile, [*kept, *typed])
    if pile.is_hand:
        return entries
    cell = (owner, pile.key)
    is_taken_back = not typed and pile.size and pile.size[0]
    return replace(entries, closed=entries.closed - {cell} if is_taken_back else entries.closed | {cell})


def _tapped(players: Players, state: State, move: Tapped | TappedInto) -> Entries:
    sheet = state.sheet
    pile = pile_named(sheet, move.pile) if isinstance(move, TappedInto) else sheet.hand
    face, owner = sheet.box.names[move.face], _owner(players, state, move, pile)
    kept = [card for card in state.entries.cards if card.tag != move.tag]
    kept = without_typed(kept, face, owner) if move.typed else kept
    entries = _recounted(players, state, owner, pile, [*kept, Seen(face, owner, move.tag, pile.pile)])
    check_size(pile, entries.hand((owner,), pile.pile).total(), is_whole=False)
    return replace(entries, done=entries.done - {move.seat}) if pile.is_hand else entries


def check_copies(
    sheet: Description, counts: Mapping[str, int], holders: Callable[[str], Iterable[str]] = lambda _: ()
) -> None:
    if sum(counts.values()) > limits.DECK_CARDS:
        raise Refusal("limit", f"A round can have {limits.DECK_CARDS:,} cards at most")
    for face, count in counts.items():
        if (copies := sheet.cards[face].copies) and count > copies:
            cause = f"{face} is counted already" if copies == 1 else f"That would make {count} {face}"
            raise Clash(f"{cause}; the game has {copies}", holders(face))


def holder_name(players: Players, owner: int | None, pile: Question) -> str:
    if owner is None:
        return f"the {pile.name}"
    return players[owner] if pile.is_hand else f"{players[owner]}'s {pile.name}"


def _recounted(
    players: Players, state: State, owner: int | None, pile: Question, cards: Sequence[Seen]
) -> Entries:
    def holders(face: str) -> Iterator[str]:
        held = Counter((card.seat, card.pile) for card in cards if card.face == face)
        for other in state.sheet.piles:
            for seat in (None, *players.seats):
                if (seat, other) != (owner, pile) and (count := held[seat, other.pile]):
                    yield f"{holder_name(players, seat, other)} has {count}"

    check_copies(state.sheet, Counter(card.face for card in cards), holders)
    entries = replace(state.entries, cards=tuple(cards), last=(owner, pile.key))
    if owner is None or not pile.is_hand:
        return replace(entries, answers={**entries.answers, (owner, pile.key): UNSPOKEN})
    worths = {other: worth for other, worth in entries.worths.items() if other != owner}
    return replace(entries, worths=worths, hands=entries.hands | {owner})
