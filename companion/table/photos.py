"""Counting photographed cards, and naming their stickers, on the table's thread."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.camera.photo import Photo
from companion.decks.deck import read_marker
from companion.decks.stickers import Sticker, identify_sticker, with_named
from companion.table.corrections import Corrections
from companion.table.events import Event, Scanned
from companion.table.photo_questions import (
    LineAnswers,
    Settled,
    advice_for,
    cards_to_count,
    own_cards,
    with_the_rest,
)
from companion.table.referee import Referee
from companion.table.requests import (
    Accepted,
    CountPhoto,
    NameSticker,
    OpenQuestions,
    PhotoLine,
    Reply,
    Sender,
)
from companion.table.writer import MatchWriter
from scoring.actions import Answers, Unanswered
from scoring.cards import Card, tag_by_hand
from scoring.match.log import COMPUTER, Author
from scoring.match.occasions import Occasion, end_of, occasion_of, stale
from scoring.match.photos import (
    Showing,
    count_photo,
    counted_for_others,
    photo_subject,
    showings,
)
from scoring.notation import Line
from scoring.text import Refusal, listed, plural

_WAITING = "Nothing is counted until the questions are answered"
_ADDS_NONE = "That photograph adds no card."


class PhotoCounter:
    def __init__(
        self, referee: Referee, writer: MatchWriter, corrections: Corrections, tell: Callable[[Event], None]
    ) -> None:
        self._referee, self._writer, self._tell = referee, writer, tell
        self._stored = writer.stored
        self._corrections = corrections
        self._added = 0
        self._passed_over: list[Showing] = []  # stickers that were said to be old, and so made no move

    def subject(self, seat: int | None) -> str | None:
        """What this seat is asked to photograph."""
        if seat is None or self._stored.match.outdated or not self._stored.match.game.box.census:
            return None
        return photo_subject(self._stored.match.positions[-1], self._referee.moment(), seat)

    def subjects_of_others(self, sender: Sender) -> tuple[tuple[int, str], ...]:
        """The host's phone may photograph for those who have none, but not their secrets."""
        if sender.role != "host" or sender.seat is not None or self._referee.scene.sealed:
            return ()
        players, phones = self._stored.match.game.players, self._referee.moment().phones
        return tuple(
            (seat, subject.replace("your", f"{players[seat]}'s"))
            for seat in players.present
            if seat not in phones and (subject := self.subject(seat))
        )

    def entered(self, seat: int | None) -> tuple[str, ...]:
        match = self._stored.match
        if seat is None:
            return ()
        return tuple(
            face for face, _ in match.game.cards_entered(match.game.visible(match.state, None), seat)
        )

    def count(self, sender: Sender, photo: CountPhoto) -> Reply:
        deck = self._stored.deck
        found = [deck.find_marker(marker) for marker in dict.fromkeys(photo.markers)]
        if None in found:
            raise Refusal("unknown-marker", "One of those stickers is on no card of this match's deck")
        added = [self._bare(deck.box.read(card)) for card in photo.added]
        match, cards, by = (
            self._stored.match,
            [*filter(None, found), *added],
            sender.author(photo.serial, photo.seat),
        )
        now = occasion_of(match)
        seen = photo.occasion or now
        try:
            if photo.occasion and (seen.round != now.round or match.finished):
                self._count_late(sender, by, seen, photo, cards)
            else:
                settled = self._settled(len(match.positions) - 1, photo, cards)
                self._count(photo.seat, settled, by, photo.offer)
                self._note_passed_over(now.round, photo.seat, settled)
        except Unanswered as unanswered:
            return unanswered.field
        return Accepted()

    def _settled(self, index: int, photo: CountPhoto, cards: Sequence[Card]) -> Settled:
        """A phone's questions, as the match stood after so many steps."""
        position, ask = self._stored.match.positions[index], Answers(photo.answers)
        own = self._own_cards(index, photo.seat, cards, ask)
        settled = cards_to_count(position, photo.seat, own, ask, self._bare)
        return with_the_rest(position, photo.seat, settled, self._stored.deck.cards, ask)

    def _own_cards(self, index: int, seat: int, cards: Sequence[Card], ask: Answers) -> Sequence[Card]:
        match = self._stored.match
        shown = [*showings(match, index), *self._passed_over]
        return own_cards(match.positions[index], seat, cards, shown, ask)

    def _note_passed_over(self, number: int, seat: int, settled: Settled) -> None:
        counted = {card.tag for card in settled.cards}
        stickers = {card.tag for card in settled.shown if card.marker is not None}
        self._passed_over += (Showing(number, seat, tag) for tag in stickers - counted)

    def _count_late(
        self, sender: Sender, by: Author, seen: Occasion, photo: CountPhoto, cards: Sequence[Card]
    ) -> None:
        match = self._stored.match
        if (index := end_of(match, seen)) is None or match.game.masked_verbs:
            raise stale(match, seen)
        moment = replace(self._referee.moment(), quiet=0.0)
        then, settled = match.positions[index], self._settled(index, photo, cards)
        counted = count_photo(
            then, moment, photo.seat, settled.cards, photo.offer, settled.are_more, first=settled.taken_back
        )
        moves = [move for move in counted.reaction.moves if move.nature != "event"]
        if counted_for_others(then, photo.seat, counted.cards) or not moves:
            raise stale(match, seen)
        self._corrections.enter_late(index, moves, sender, by, seen)

    def count_line(self, line: PhotoLine) -> Reply:
        """A stray from another deck is left out, but a card of ours with no sure name holds up the whole."""
        match, photo = self._stored.match, line.photo
        seat = None if line.player is None else match.game.players.seat(line.player)
        if isinstance(photo, Refusal):
            raise photo
        deck, stickers = self._stored.deck, [found.sticker for found in photo.found]
        if blanks := [sticker.marker for sticker in stickers if deck.find_blank(sticker.marker)]:
            advice = _WAITING if line.is_attended else self._asking_for(blanks)
            raise OpenQuestions("unnamed-sticker", advice, photo, line)
        if line.is_attended and (photo.doubtful or photo.needs_counting):
            raise OpenQuestions("doubtful-card", _WAITING, photo, line)
        if photo.doubtful:
            raise OpenQuestions("doubtful-card", self._doubting(photo), photo, line)
        cards = [card for sticker in stickers if (card := deck.find_marker(sticker.marker))]
        cards += [self._bare(each.card) for each in photo.cards if each.card]
        left_out = self._left_out([sticker for sticker in stickers if not deck.find_marker(sticker.marker)])
        if not cards:
            raise Refusal("no-cards", f"That photograph shows no card of this deck. {left_out}".rstrip(". "))
        seat = self._referee.scene.tapper if seat is None else seat
        has_stickers = any(card.marker is not None for card in cards)
        ask, can_answer = LineAnswers(line.words, line.answers or ()), line.is_attended or bool(line.words)
        try:
            if seat is not None and line.is_attended:  # a script's photograph moves a card, as a tap does
                cards = [*self._own_cards(len(match.positions) - 1, seat, cards, ask)]
            settled = cards_to_count(
                match.positions[-1], seat, cards, ask, self._bare, can_answer, is_a_hand="held" in line.words
            )
            if seat is not None and (can_answer or not has_stickers):
                settled = with_the_rest(match.positions[-1], seat, settled, deck.cards, ask, can_answer)
        except Unanswered as unanswered:
            if line.answers is not None:
                return unanswered.field
            code, advice = ("doubtful-card", _WAITING) if line.is_attended else advice_for(unanswered.field)
            raise OpenQuestions(code, advice, photo, line) from None
        if fewer := len(cards) - len(settled.cards):
            left_out = f"{plural(fewer, 'card')} not added, as you answered. {left_out}"
        number = match.positions[-1].round
        self._count(seat, settled, COMPUTER if seat is None else Author(seat), "", line.line, left_out)
        if seat is not None:
            self._note_passed_over(number, seat, settled)
        return Accepted()

    def name(self, request: NameSticker) -> Reply:
        """It tells nobody else, since the card may be part of a secret."""
        deck = self._stored.deck
        if (card := deck.find_marker(request.marker)) is None:
            try:
                card = identify_sticker(deck, request.marker, Answers(request.answers))
            except Unanswered as unanswered:
                return unanswered.field
            self._writer.change_deck(with_named(deck, request.marker, card))
        return Accepted(text=card.face)

    def name_by_line(self, parsed: Line, line: int | None) -> None:
        deck = self._stored.deck
        if parsed.player is None or not 0 < len(parsed.items) <= 1 + len(deck.box.columns):
            usage = ", ".join(("CARD", *map(str.upper, deck.box.columns)))
            raise Refusal("syntax", f"write it like this: sticker 12: {usage}")
        face, *details = parsed.items
        card = Card(face, details=dict(zip(deck.box.columns, details, strict=False)))
        self._writer.change_deck(with_named(deck, read_marker(parsed.player), card))
        self._tell(self._writer.commit(line, "The sticker is named."))

    def _count(
        self,
        seat: int | None,
        settled: Settled,
        by: Author,
        offer: str,
        line: int | None = None,
        remark: str = "",
    ) -> None:
        referee, game, cards = self._referee, self._stored.match.game, settled.cards
        if seat is not None and seat not in game.players.present:
            raise Refusal("has-left", "That player is not in the match")
        if not referee.in_play:
            raise Refusal("finished", "The match is over: only undo and corrections are taken")
        if not (cards or settled.taken_back):
            self._tell(self._writer.commit(line, _ADDS_NONE))
            return
        counted = count_photo(
            self._stored.match.positions[-1],
            referee.moment(),
            seat,
            cards,
            offer,
            settled.are_more,
            hands_in=by.who == "host",
            first=settled.taken_back,
        )
        reaction, scans = counted.reaction, []
        if not (counted.cards or reaction.moves or reaction.note):
            if len(cards) == len(settled.shown) or not self.subject(seat):
                raise Refusal("out-of-phase", f"Those cards are not asked for now. {referee.scene.prompt}")
            self._tell(self._writer.commit(line, _ADDS_NONE))
            return
        if referee.scene.sealed:
            said = ""
        else:
            scans = [Scanned(seat, game.label(card)) for card in counted.cards]
            who = "" if seat is None else f"{game.players[seat]}: "
            said = f"{who}{plural(len(counted.cards), 'card')} counted from a photograph."
            if settled.taken_back:
                said = f"{who}the earlier count is put right."
            elif passed_by := len(cards) - len(counted.cards):
                said += f" {passed_by} more changed nothing. {reaction.note}".rstrip()
        referee.follow_photo(reaction, by, scans, line, f"{said} {remark}".strip())

    def _bare(self, card: Card) -> Card:
        """A card with no sticker could be any of its kind, so it gets a tag that no other card has."""
        self._added += 1
        return replace(card, alias=tag_by_hand(len(self._stored.match.log.entries) * 100_000 + self._added))

    def _asking_for(self, blanks: Sequence[int]) -> str:
        if self._referee.scene.sealed:
            return "Nothing is counted: that photograph has a sticker that is not named yet"
        numbers = listed(map(str, blanks))
        which = f"sticker {numbers} is" if len(blanks) == 1 else f"stickers {numbers} are"
        return f"Nothing is counted: {which} not named yet. Write 'sticker {blanks[0]}: CARD'"

    def _doubting(self, photo: Photo) -> str:
        if self._referee.scene.sealed:
            return "Nothing is counted: that photograph has a card that is not known for sure"
        guesses = [photo.cards[index].card for index in photo.doubtful]
        which = listed(f"perhaps {card.face}" if card else "one that is not taught" for card in guesses[:8])
        doubt = f"{plural(len(guesses), 'card')} not known for sure ({which})"
        return f"Nothing is counted: {doubt}. Take it again, or teach the deck"

    def _left_out(self, strays: Sequence[Sticker]) -> str:
        if not strays:
            return ""
        if self._referee.scene.sealed:
            return "Stickers that are not this deck's are left out."
        return f"Left out: {'; '.join(f'sticker {stray.marker}, {stray.text}' for stray in strays)}."
