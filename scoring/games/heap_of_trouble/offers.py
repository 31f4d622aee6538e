"""What A Heap of Trouble offers on a screen, and what can be put right on its pad."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from scoring.actions import Action, Answers, Mend, OpenRound, Past, ask_whose
from scoring.games.heap_of_trouble import moves
from scoring.games.heap_of_trouble.cards import (
    COINS,
    COUNTRY,
    EVENT,
    NOTHING,
    Stake,
    Stakes,
    country_name,
    face_of,
    gathered,
    kind_of,
)
from scoring.games.heap_of_trouble.rules import open_with
from scoring.games.heap_of_trouble.state import OPENING_HAND, Character, State
from scoring.inputs import Reaction, Situation, play
from scoring.moves import Move
from scoring.notation import parse_items
from scoring.text import Refusal, plural
from scoring.views import CardOption, Cards

_FACES = {**{plural(int(coins), "coin"): coins for coins in COINS}, EVENT: EVENT, NOTHING: NOTHING}


_BID_CARDS = tuple(CardOption(name, key=key) for name, key in zip(_FACES, "12350", strict=True))


def actions(now: Situation[State]) -> Iterator[Action]:
    state, turn = now.state, now.state.turn
    if _wanting(now):  # first, since it wins the game and a phone has room for few offers
        yield Action(
            "satisfy",
            "Satisfy",
            partial(_satisfy, now),
            "f",
            lasts=True,
            floats=True,
            words="Satisfy a character",
        )
    yield from _open_actions(now) if turn.revealed else _sealed_actions(now)
    if turn.mendable:
        yield Action("mend", "Mend a bid", partial(_mend, now), "b", words="Correct a bid")
    if state.held_out:
        yield Action("cancel", "Nobody takes it", moves.Cancel(), "k")
    yield Action(
        "ability",
        "Ability",
        partial(_ability, now),
        "g",
        lasts=True,
        floats=True,
        words="Carry out an ability or event",
    )


def _sealed_actions(now: Situation[State]) -> Iterator[Action]:
    due, in_turn = now.state.hands_due, partial(Action, key="enter", in_place=True, by_turn=True)
    for seat in due:
        yield in_turn(
            f"opening:{seat}", "That is my hand", partial(_opening, now, seat), seat=seat, is_main=True
        )
    for seat in () if due else now.players.seats:
        is_in = seat in now.state.turn.ready
        yield in_turn(
            f"bid:{seat}",
            "Bid",
            partial(_bid, now, seat),
            seat=seat,
            is_main=not is_in,
            words="Change my bid" if is_in else "",
        )
    is_leader = now.viewer == now.state.leader
    yield Action(
        "countries",
        "Countries",
        partial(_countries, now),
        "c",
        for_host=not is_leader,
        words="Name the two countries",
    )
    if now.state.turn.number == 1 and not now.state.turn.ready:
        name = partial(_leader, now)
        yield Action("leader", "Who leads", name, "h", for_host=not is_leader, words="Say who leads")
        for index, seat in enumerate(now.players.present if now.viewer is None else [now.viewer]):
            if seat not in due:
                opening = Action(f"opening:{seat}", "Opening hands", partial(_opening, now, seat), "o", seat)
                opening = (
                    opening
                    if now.viewer is None
                    else replace(opening, place="menu", words="Compare our opening hands")
                )
                yield replace(opening, key="", place="block") if index else opening


def _open_actions(now: Situation[State]) -> Iterator[Action]:
    turn, chooser = now.state.turn, now.state.turn.chooser
    if chooser is None:
        for seat in sorted(seat for group in turn.ties for seat in group):
            yield Action(
                f"place:{seat}",
                "Goes next",
                moves.Place(seat=seat),
                str(seat + 1),
                seat,
                is_main=True,
                words="I go next" if now.viewer == seat else f"{now.players[seat]} goes next",
            )
        if turn.event_undecided:
            yield Action(
                "event", "Whose event", partial(_event, now), "j", words="Say whose event counts"
            ).as_job_of(now, now.state.leader)
    elif turn.choosers_left == 1:
        yield Action(
            "pick:rest",
            "Take the rest",
            partial(_pick, now, chooser, turn.middle),
            "enter",
            chooser,
            is_main=True,
        )
    else:
        for key, card in turn.slots.items():
            if card in turn.middle:
                yield Action(
                    f"pick:{key}", card or "A country", partial(_pick, now, chooser, [card]), key, chooser
                )
        if turn.may_pass:
            yield Action("pass", "Pass", moves.Pass(seat=chooser), "k", chooser, words="Pass: I take no card")


def _keyed(names: Iterable[str]) -> Stakes:
    return gathered(Stake(_FACES[name]) for name in names)


def _bid(now: Situation[State], seat: int, ask: Answers) -> Reaction:
    names = ask.cards(Cards(f"{now.players[seat]}'s bid", _BID_CARDS, least=1))
    return play(moves.Bid(seat=seat, cards=_keyed(names)))


def _mend(now: Situation[State], ask: Answers) -> Reaction:
    return _bid(now, ask_whose(ask, now, "Whose bid is wrong?"), ask)


def _opening(now: Situation[State], seat: int, ask: Answers) -> Reaction:
    field = Cards(f"{now.players[seat]}'s five cards", _BID_CARDS[:-1], least=OPENING_HAND)
    hand = _keyed(ask.cards(field, lambda names: names and open_with(now.state, seat, _keyed(names))))
    return play(moves.Opening(seat=seat, cards=hand))


def _leader(now: Situation[State], ask: Answers) -> Reaction:
    return play(moves.Leader(seat=ask.seat("Who leads?", now.players)))


def _event(now: Situation[State], ask: Answers) -> Reaction:
    return play(moves.EventCounts(seat=ask.seat("Whose event counts?", now.players, now.state.turn.events)))


def _countries(now: Situation[State], ask: Answers) -> Reaction:
    first, second = _name_countries(
        now, ask, ["Which is the first country?", "Which is the second country?"], ()
    )
    return play(moves.Reveal(countries=(first, second)))


def _pick(now: Situation[State], seat: int, cards: Sequence[str | None], ask: Answers) -> Reaction:
    questions = [f"Which {which} does {now.players[seat]} take?" for which in ("country", "other country")]
    named = iter(_name_countries(now, ask, questions[: cards.count(None)], now.state.turn.countries))
    return play(moves.Pick(seat=seat, cards=tuple(card or next(named) for card in cards)))


def _name_countries(
    now: Situation[State], ask: Answers, questions: Sequence[str], besides: Collection[str]
) -> list[str]:
    """From the deck's countries, if it has any, or else typed; one typed answer may name them all."""
    named: list[str] = []

    def is_free(name: str) -> bool:
        return name not in (*besides, *named) and not now.state.character(name)

    listed = sorted({card.face for card in now.moment.deck if kind_of(face_of(card)) == COUNTRY})
    while len(named) < len(questions):
        text, free = questions[len(named)], {name: name for name in listed if is_free(name)}
        if free and (name := ask.choice(text, free | {"Another one: type its name": ""})):
            named.append(name)
            continue
        stand_in = next(filter(is_free, (f"Country {number}" for number in count(1))))
        typed = parse_items(ask.words(f"{text} With no name, it is {stand_in}."), comments=False)
        named += map(country_name, typed or [stand_in])
    if len(named) > len(questions):
        raise Refusal("too-many", f"That is {len(named)} countries; a name with a comma needs quotes")
    return named


def _wanting(now: Situation[State]) -> list[Character]:
    """The newest first."""
    waiting = (each for each in reversed([*now.state.characters]) if not each.satisfied)
    return [each for each in waiting if now.viewer in (None, each.seat) and each.seat not in now.players.left]


def _satisfy(now: Situation[State], ask: Answers) -> Reaction:
    labels = {f"{each.name}, with {now.players[each.seat]}": each for each in _wanting(now)}
    character = ask.choice("Who gets an item that they like?", labels)
    return play(moves.Satisfy(seat=character.seat, country=character.name))


def _ability(now: Situation[State], ask: Answers) -> Reaction:
    changes = {each.name: partial(_change, now, each) for each in now.state.characters}
    changes |= {"A new character": partial(_new_character, now), "A new leader": partial(_leader, now)}
    return ask.choice("What does the ability or event change?", changes)(ask)


def _change(now: Situation[State], character: Character, ask: Answers) -> Reaction:
    name, owner = character.name, character.seat
    changes: dict[str, Move] = {"It is satisfied": moves.Satisfy(seat=owner, country=name)}
    if character.satisfied:
        changes = {"It loses its item": moves.Unsatisfy(seat=owner, country=name)}
    if owner in now.players.left:
        changes = {}
    for seat in (other for other in now.players.present if other != owner):
        changes[f"It goes to {now.players[seat]}"] = moves.Give(seat=seat, country=name)
    changes["It is discarded"] = moves.Discard(country=name)
    return play(ask.choice(f"{name}, with {now.players[owner]}", changes))


def _new_character(now: Situation[State], ask: Answers) -> Reaction:
    (name,) = _name_countries(now, ask, ["Which country?"], ())
    return play(moves.Give(seat=ask.seat(f"Who gets {name}?", now.players), country=name))


def open_round(now: Situation[State]) -> OpenRound | None:
    turn = now.state.turn
    return OpenRound(f"The rest of turn {turn.number} is not played.", None, drop=()) if turn.ready else None


def mends(past: Past[State], seat: int | None) -> Iterator[Mend]:
    if seat is None:
        return
    for index in past.indexes:
        move, before = past.moves[index], past.states[index]
        if isinstance(move, moves.CountryMove) and not isinstance(move, moves.TurnUp):
            owner = character.seat if (character := before.character(move.country)) else None
            if seat in (move.seat, owner):
                yield _true_instead(f"Strike out '{move.in_words(past.players)}'", [], index, (index,))
    for character in past.states[past.end].held_by(seat):
        if not character.satisfied:
            satisfied = moves.Satisfy(seat=seat, country=character.name)
            yield _true_instead(f"{character.name} was satisfied", [satisfied], past.end)


def _true_instead(label: str, made: Sequence[Move], at: int, replaces: Collection[int] = ()) -> Mend:
    return Mend(label, lambda _: made, at, replaces)
