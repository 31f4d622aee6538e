"""The box as decks see it: the rulebook lists no digit and few colours, so enrolment asks."""

from collections.abc import Mapping, Sequence

from scoring.cards import Box, Card, Question
from scoring.games.whale_tale import cards
from scoring.games.whale_tale.cards import COPIES, SPECIES, read_piece, read_whole_piece
from scoring.games.whale_tale.colours import Colours
from scoring.games.whale_tale.items import colour_word
from scoring.games.whale_tale.moves import Pair, Palette
from scoring.moves import Move
from scoring.refusal import Refusal

COLOUR, DIGIT = "colour", "digit"


def _colours_in(deck: Sequence[Card]) -> dict[str, str]:
    found = {read_piece(card.face).name: card.details[COLOUR] for card in deck if card.details.get(COLOUR)}
    return {species: found[species] for species in SPECIES if species in found}


class WhaleBox(Box):
    columns = (COLOUR,)

    def __init__(self) -> None:
        tails = {f"{whale} {side}": COPIES[whale] // 2 for whale in cards.WHALES for side in cards.SIDES}
        counted = {name: COPIES[name] for name in (*cards.NON_WHALES, cards.ORCA, cards.FLUKE)}
        super().__init__(
            {**tails, **counted, **{name: None for name in cards.ACTIONS if name not in counted}}
        )

    def read(self, card: Card) -> Card:
        colour = card.details.get(COLOUR)
        return Card(
            read_whole_piece(card.face).face, card.uid, {COLOUR: colour_word(colour)} if colour else {}
        )

    def kind(self, card: Card) -> str:
        return read_piece(card.face)._replace(digit=None).face

    def questions(self, kind: str, deck: Sequence[Card]) -> tuple[Question, ...]:
        """A colour is asked for with the first card of a species, and never again."""
        piece, questions = read_piece(kind), []
        if piece.side and piece.name != cards.BOWHEAD:
            digits = tuple(map(str, cards.DIGITS[piece.side]))
            questions.append(
                Question(DIGIT, f"which digit is on this {cards.SIDES[piece.side]} tail?", digits)
            )
        first = all(read_piece(card.face).name != piece.name for card in deck)
        if first and piece.name in SPECIES and Colours().name(piece.name) is None:
            questions.append(self._colour_question(piece.name, _colours_in(deck)))
        return tuple(questions)

    def _colour_question(self, species: str, known: Mapping[str, str]) -> Question:
        """Once every whale has its colour, a non-whale's is one of those."""
        whales = [whale for whale in cards.PAIRED_WHALES if not Colours().differ(whale, species)]
        taken = {known.get(other) for other in cards.NON_WHALES}
        listed = species in cards.NON_WHALES and all(whale in known for whale in whales)
        choices = tuple(known[whale] for whale in whales if known[whale] not in taken) if listed else ()
        return Question(COLOUR, "what colour is the card?", choices, optional=True)

    def answered(self, kind: str, answers: Mapping[str, str], deck: Sequence[Card]) -> Card:
        colour = answers.get(COLOUR) or _colours_in(deck).get(read_piece(kind).name, "")
        card = self.read(Card(kind + answers.get(DIGIT, ""), details={COLOUR: colour}))
        self.check(card, deck)
        return card

    def check(self, card: Card, deck: Sequence[Card]) -> None:
        name, colour = read_piece(card.face).name, card.details.get(COLOUR)
        if name in cards.ACTIONS and sum(other.face == name for other in deck) >= COPIES[name]:
            raise Refusal("too-many", f"one {name} too many: the game has {COPIES[name]} at most")
        if not colour or name not in SPECIES:
            return
        published = Colours()
        for other, theirs in _colours_in(deck).items():
            if theirs == colour and published.differ(name, other):
                raise Refusal("bad-colour", f"{other} is {theirs}, so {name} cannot be {colour} too")
            if theirs != colour and other in (name, published.partners.get(name)):
                raise Refusal("bad-colour", f"{other} is {theirs}, so this {name} cannot be {colour}")

    def opening(self, deck: Sequence[Card]) -> tuple[Move, ...]:
        known = _colours_in(deck)
        partners, published = Colours(names=tuple(known.items())).partners, Colours().partners
        new = (whale for whale in cards.PAIRED_WHALES if whale in partners and whale not in published)
        pairs = [Pair(whale=whale, other=partners[whale]) for whale in new]
        return (Palette(colours=tuple(known.items())), *pairs) if known else ()
