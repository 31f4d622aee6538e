"""Enrolling a deck: it names a card, takes a tap, and moves on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual import work

from companion.audio.cues import Sound
from companion.dashboard import big_text
from companion.dashboard.dialogs.basic import choose
from companion.dashboard.dialogs.fields import answer_fields
from companion.dashboard.drawing import Rows, cell, flow
from companion.dashboard.screens.device_screen import DeviceSaid, DeviceScreen
from companion.dashboard.shortcut import Shortcut
from companion.decks.deck import Deck
from companion.decks.enrolment import Enrolment
from companion.decks.questions import describe_card
from companion.decks.store import DeckStore
from companion.seating import SavedTable
from hardware.device import KEYBOARD, Device
from hardware.drivers import driver_of
from hardware.pool import DevicePool
from hardware.signals import Connected, Disconnected, Remarked, TagArrived, TagUnusable
from scoring.actions import Answers, Unanswered
from scoring.cards import Card
from scoring.refusal import Refusal, printable
from scoring.views.offers import Field

_NO_READER = "No reader is set up. One that types like a keyboard needs none: just tap."


class EnrolScreen(DeviceScreen):
    heading = "Enrol a deck: put a sticker on each card, and tap it on any reader"

    def __init__(self, deck_store: DeckStore, deck: Deck, readers: Sequence[Device]) -> None:
        super().__init__()
        self._enrolment, self._readers = Enrolment(deck_store, deck), readers
        self._pool = DevicePool(self.sink)
        self._asking = False

    def on_mount(self) -> None:
        for reader in self._readers:
            self._pool.add(reader)
        self._say("Waiting for a reader…" if self._readers else _NO_READER)

    def on_unmount(self) -> None:
        self._pool.close()

    def reader_typed(self, text: str) -> None:
        if not any(driver_of(reader).is_typed for reader in self._readers):
            self._readers = [*self._readers, KEYBOARD]
            self._pool.add(KEYBOARD)
            with self.showing_refusals():
                if not (
                    table := SavedTable.load(self.shell.home)
                ).readers:  # so that the next match asks for taps
                    replace(table, shared_readers=(str(KEYBOARD),)).save(self.shell.home)
        self._pool.type_in(text)

    def actions(self) -> Sequence[Shortcut]:
        enrolment = self._enrolment
        return [
            Shortcut(
                "s",
                "Cancel" if enrolment.replacing else "Skip",
                partial(self._do, enrolment.skip, "Skipped."),
            ),
            Shortcut("u", "Undo", partial(self._do, enrolment.undo, "Taken back.")),
            Shortcut("r", "Replace a lost sticker", self._replace),
            Shortcut("enter", "Finish", self.shell.go_home),
        ]

    def on_device_said(self, message: DeviceSaid) -> None:
        match message.signal:
            case Connected():
                self._say("The reader is ready.")
            case Disconnected(problem) | TagUnusable(problem) | Remarked(problem):
                self._say(printable(problem))
            case TagArrived(uid) if self._enrolment.replacing:
                if (
                    self._do(partial(self._enrolment.tap_to_replace, uid), "")
                    and not self._enrolment.replacing
                ):
                    self._say("The new sticker is in the deck.")
            case TagArrived(uid) if not self._asking:
                self._take(uid)

    def _take(self, uid: str) -> None:
        enrolment, deck = self._enrolment, self._enrolment.deck
        if not self._do(partial(enrolment.check_unused, uid), "") or (kind := enrolment.wanted) is None:
            return
        if printed := enrolment.printed_card:
            self._do(partial(enrolment.add, printed, uid), f"{uid} is {printed.face}.")
        elif deck.box.questions(kind, deck.cards):
            self._asking = True
            self._ask_and_add(kind, uid)
        else:
            self._do(lambda: enrolment.add(deck.box.answered(kind, {}, deck.cards), uid), f"{uid} is {kind}.")

    @work
    async def _ask_and_add(self, kind: str, uid: str) -> None:
        async def attempt(answers: tuple[str, ...]) -> Card | Field | Refusal:
            try:
                return describe_card(self._enrolment.deck, kind, Answers(answers))
            except Unanswered as unanswered:
                return unanswered.field
            except Refusal as refusal:
                return refusal

        if isinstance(card := await answer_fields(self, attempt), Card):
            self._do(partial(self._enrolment.add, card, uid), f"{uid} is {card.face}.")
        self._asking = False

    async def _replace(self) -> None:
        faces = [(card.face, card) for card in self._enrolment.deck.tagged().distinct_cards()]
        if card := await choose(self, "Which card has a new sticker?", faces):
            self._do(partial(self._enrolment.begin_replacing, card), "")

    def _do(self, change: Callable[[], object], notice: str) -> bool:
        try:
            change()
        except Refusal as refusal:
            self.shell.beep(Sound.REFUSAL)
            self._say(f"✗ {refusal.message}")
            return False
        if notice or self._enrolment.replacing:
            self.shell.beep(Sound.TAP)
        self._say(notice)
        return True

    def _say(self, notice: str) -> None:
        self.show(self._enrolment.prompt, notice)

    def draw(self, width: int, height: int) -> Rows:
        enrolment, deck = self._enrolment, self._enrolment.deck.tagged()
        word = "New sticker" if enrolment.replacing else enrolment.wanted or "Done!"
        rows = [
            Text(),
            *(cell(row, width, "center") for row in big_text.big(word, width, max(1, height // 8)) or [word]),
        ]
        tally = f" {len(deck.cards)} enrolled"
        length = width - 4 - len(tally)
        filled = round(enrolment.progress * length)
        rows += [Text(), Text.assemble("  ", "█" * filled, ("░" * (length - filled), "dim"), tally), Text()]
        counts = deck.counts()
        kinds = (
            Text(
                f"{kind} {counts[kind]}/{copies or '?'}",
                "bold reverse" if kind == enrolment.wanted else "dim",
            )
            for kind, copies in deck.box.census.items()
        )
        return rows + [Text("  ") + row for row in flow(kinds, width - 4, "  ")]
