"""What a photograph of cards means: their taps, one after another, gathered into one entry."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scoring.cards import Card, is_by_hand
from scoring.inputs import Moment, Press, Reaction, Tap
from scoring.match.match import Match, Position
from scoring.moves import Done, Move
from scoring.text import Refusal


@dataclass(frozen=True)
class Counted:
    reaction: Reaction
    cards: tuple[Card, ...]  # those whose taps were taken


@dataclass(frozen=True)
class Showing:
    """A seat has shown the card with this tag."""

    round: int
    seat: int
    tag: str


def photo_subject(position: Position, moment: Moment, seat: int) -> str | None:
    """What the game asks this seat to show, if it asks for cards at all."""
    game = position.game
    if position.finished or seat in game.players.left:
        return None
    moment = replace(_with_camera(position, moment, seat), sharing=frozenset({seat}))
    return game.photo_subject(game.seen_by(position.state, moment, seat), seat)


def maybe_entered(position: Position, seat: int | None, cards: Sequence[Card], typed_too: bool) -> list[Card]:
    """Those that look like cards of this round: a face may be the same card, or one of its copies.

    Unless `typed_too`, it is only about cards with no sticker that were photographed both times.
    """
    game, box = position.game, position.game.box
    unknown = [card for card in not_known(position, cards) if typed_too or is_by_hand(card.tag)]
    entered = game.cards_entered(position.state, seat) if seat is not None else ()
    faces = Counter(face for face, tag in entered if (tag or typed_too) and is_by_hand(tag))
    return first_of([card for card in unknown if box.census.get(box.kind(card)) != 1], faces)


def first_of(cards: Sequence[Card], counts: Counter[str]) -> list[Card]:
    """So many of each face, as far as there are."""
    return [card for face, count in counts.items() for card in [c for c in cards if c.face == face][:count]]


def not_known(position: Position, cards: Sequence[Card]) -> list[Card]:
    """All but those whose sticker shows that they are entered."""
    known = {tag for seat in position.game.players.present for tag in _known_tags(position, seat)}
    return [card for card in cards if card.tag not in known]


def not_own(position: Position, seat: int | None, cards: Sequence[Card]) -> list[Card]:
    """All but those whose sticker shows that they are entered for this seat."""
    known = _known_tags(position, seat)
    return [card for card in cards if card.tag not in known]


def counted_for_others(position: Position, seat: int, cards: Sequence[Card]) -> list[tuple[str, Card]]:
    """Those whose sticker shows that they are entered for another seat or for the table, each after whom."""
    game = position.game
    others = (other for other in game.players.present if other != seat)
    owners = {tag: game.players[other] for other in others for tag in _known_tags(position, other)}
    owners |= {tag: place for place, tag in game.cards_shared(position.state) if not is_by_hand(tag)}
    return [(owners[card.tag], card) for card in cards if card.tag in owners]


def showings(match: Match, end: int) -> Iterator[Showing]:
    """In so many of the first steps. A game may forget a tag, as when a count is typed over it."""
    for step, position in zip(match.steps[:end], match.positions, strict=False):
        move = step.move
        if move.seat is not None and not move.masked and (tag := getattr(move, "tag", "")):
            yield Showing(position.round, move.seat, tag)


def shown_elsewhere(
    position: Position, seat: int, cards: Sequence[Card], shown: Iterable[Showing]
) -> list[tuple[str, Card]]:
    """Of those that no sticker shows as entered, the ones that may still lie where they were last shown."""
    game, now = position.game, position.round
    holders = game.holders_of_old_cards(position.state, seat)
    latest = {each.tag: each for each in sorted(shown, key=lambda each: each.round) if each.round <= now}
    shared = {tag for _, tag in game.cards_shared(position.state)}
    # A sticker that may be on one of the seat's own laid cards is asked about as such.
    own_faces = {face for face, tag in game.cards_lying(position.state, seat) if is_by_hand(tag)}
    own_faces |= _replaceable(position, seat, are_more=False).keys() & game.faces_retaken(
        position.state, seat
    )
    return [
        (game.players[last.seat], card)
        for card in not_known(position, cards)
        if card.marker is not None and card.tag not in shared and (last := latest.get(card.tag))
        if last.seat in holders or (last.round == now and last.seat != seat)
        if last.seat != seat or card.face not in own_faces
    ]


def maybe_lying(position: Position, seat: int | None, cards: Sequence[Card]) -> list[Card]:
    """Those that look like entered cards which a retake does not replace: older ones, or ones with a tag."""
    if seat is None:
        return []
    game, state, unknown = position.game, position.state, not_known(position, cards)
    lying = game.cards_lying(state, seat)
    tagged = _maybe_bare({*lying, *game.cards_entered(state, seat)}, cards)
    untagged = Counter(face for face, tag in lying if is_by_hand(tag))
    further = Counter(card.face for card in unknown) - _replaceable(position, seat, are_more=False)
    return first_of(unknown, further & (tagged + untagged))


def _maybe_bare(entered: Iterable[tuple[str, str]], cards: Sequence[Card]) -> Counter[str]:
    """The faces of those that were entered by a tag, and may be among the cards with no sticker in view."""
    shown, bare = {card.tag for card in cards}, Counter(card.face for card in cards if is_by_hand(card.tag))
    return Counter(face for face, tag in entered if not is_by_hand(tag) and tag not in shown) & bare


def surely_entered(
    position: Position, seat: int | None, cards: Sequence[Card], are_more: bool
) -> Counter[str]:
    """The faces of those that are known by their stickers, or that a retake shows again."""
    known = _known_tags(position, seat)
    unknown = Counter(card.face for card in not_known(position, cards))
    retaken = unknown & _replaceable(position, seat, are_more)
    return Counter(card.face for card in cards if card.tag in known) + retaken


def lying_unseen(position: Position, seat: int, seen: Counter[str]) -> tuple[Counter[str], bool]:
    """Of the faces that a retake may put right, the cards not `seen`, and whether any may be older."""
    game, state = position.game, position.state
    lying = Counter(face for face, _ in game.cards_lying(state, seat)) + _replaceable(position, seat, False)
    latest = Counter(game.faces_retaken(state, seat))
    unseen = Counter({face: count for face, count in (lying - seen).items() if face in latest})
    return unseen, any(lying[face] > latest[face] for face in unseen)


def not_shown_again(position: Position, seat: int, cards: Sequence[Card], typed_too: bool) -> Counter[str]:
    """If these repeat some of the cards that were entered in this round, the rest of those."""
    earlier = [
        (face, tag) for face, tag in position.game.cards_entered(position.state, seat) if tag or typed_too
    ]
    tags, faces = {card.tag for card in cards}, Counter(card.face for card in not_known(position, cards))
    alike = Counter(face for face, tag in earlier if is_by_hand(tag)) + _maybe_bare(earlier, cards)
    rest = Counter(face for face, tag in earlier if tag not in tags) - (alike & faces)
    return rest if rest.total() < len(earlier) else Counter()


def count_photo(
    position: Position,
    moment: Moment,
    seat: int | None,
    cards: Sequence[Card],
    offer: str = "",
    are_more: bool = False,
    hands_in: bool = False,
    first: Sequence[Move] = (),
) -> Counted:
    """If one tap is refused, so is the whole. `offer` is the one that the player had open, if any.

    Unless they `are_more`, the cards take the place of those like them that were entered with no sticker.
    For a player who has nothing to press, it `hands_in` the hand too. The moves `first` go before the cards.
    """
    game, moment = position.game, _with_camera(position, moment, seat)
    moment = replace(moment, sealed={other: taps for other, taps in moment.sealed.items() if other != seat})
    moves = list[Move]()
    position = _play(position, moment, first, moves) if first else position
    known, by_hand = _known_tags(position, seat), _replaceable(position, seat, are_more)
    taken: list[Card] = []
    note, was_asked = "", False
    for happened in game.photographed(game.situation(position.state, moment), seat, cards, offer):
        is_asked = seat is not None and photo_subject(position, moment, seat) is not None
        if position.finished or (was_asked and not is_asked):
            raise Refusal("too-many", "That photograph has more cards than are asked for")
        was_asked = is_asked
        if isinstance(happened, Tap) and happened.card.tag not in known:
            happened = replace(happened, typed=by_hand[happened.card.face] > 0, is_new=True)
            by_hand[happened.card.face] -= 1
        reaction = game.react(game.situation(position.state, moment), happened)
        if reaction.moves:
            position = _play(position, moment, reaction.moves, moves)
        if reaction.sealed is not None:
            moment = replace(moment, sealed=reaction.sealed)
        if isinstance(happened, Tap) and (reaction.moves or reaction.sealed is not None):
            taken.append(happened.card)
        note = reaction.note or note
    tags = {card.tag for card in taken}
    if hands_in and seat is not None and tags & {tag for _, tag in game.cards_entered(position.state, seat)}:
        pressed = game.react(game.situation(position.state, moment), Press(seat)).moves
        if pressed == (Done(seat=seat),):
            _play(position, moment, pressed, moves)
    return Counted(Reaction(tuple(moves), note, moment.sealed), tuple(taken))


def _known_tags(position: Position, seat: int | None) -> set[str]:
    """Of the seat's cards that were entered by a sticker or a tap."""
    game, state = position.game, position.state
    cards = () if seat is None else (*game.cards_entered(state, seat), *game.cards_lying(state, seat))
    return {tag for _, tag in cards if not is_by_hand(tag)}


def _replaceable(position: Position, seat: int | None, are_more: bool) -> Counter[str]:
    """The faces that were typed, or photographed with no sticker, and that a retake takes the place of."""
    entered = () if seat is None or are_more else position.game.cards_entered(position.state, seat)
    return Counter(face for face, tag in entered if is_by_hand(tag))


def _with_camera(position: Position, moment: Moment, seat: int | None) -> Moment:
    """The camera stands for the seat's own reader. At a table with no reader, it stands for everyone's."""
    own = frozenset(() if seat is None else (seat,))
    tapping = moment.tapping | own if moment.tapping else frozenset(position.game.players.present)
    return replace(moment, tapping=tapping, sharing=moment.sharing - own)


def _play(position: Position, moment: Moment, moves: Sequence[Move], made: list[Move]) -> Position:
    """With the moves that the live table would add before and after."""
    pending = [*position.game.prelude(position.state, moves[0], moment), *moves]
    while pending:
        made.append(pending.pop(0))
        position = position.after(made[-1])
        if not pending and not position.finished and (more := position.game.sequel(position.state, moment)):
            pending.append(more)
    return position
