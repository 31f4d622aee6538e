"""The screens that are fed by devices: setting up the table, and enrolling a deck."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Static

from companion.audio import Sound
from companion.dashboard import big_text
from companion.dashboard.canvas import ActionBar, KeyFooter, Shortcut
from companion.dashboard.dialogs import Drawing, ask, choose
from companion.dashboard.drawing import Rows, beside, cell, clickable, flow, name_badge, shares
from companion.dashboard.offer_dialogs import answer_fields, attempted
from companion.dashboard.shell import AppScreen
from companion.decks.deck import Deck
from companion.decks.enrolment import Enrolment, describe_card
from companion.decks.mending import StickerId
from companion.decks.store import DeckStore
from companion.devices.setup import DeviceScanner, SeatClaims
from companion.home.seating import SavedTable
from firmware_bridge.events import ButtonDown
from hardware.device import (
    KEYBOARD,
    Connected,
    Device,
    Disconnected,
    Remarked,
    Signal,
    TagArrived,
    TagUnusable,
)
from hardware.discovery import Sockets, guesses
from hardware.drivers import driver_of, is_reader
from hardware.pool import DevicePool
from hardware.specs import parse_button, parse_reader
from scoring.actions import Answers
from scoring.text import Refusal, printable
from scoring.views import Field

T = TypeVar("T")


class DeviceSaid(Message):
    def __init__(self, device: Device, signal: Signal) -> None:
        super().__init__()
        self.device, self.signal = device, signal


class DeviceScreen(AppScreen):
    DEFAULT_CSS = """
    DeviceScreen Drawing { height: 1fr; }
    DeviceScreen .prompt {
        padding: 1 1; background: $foreground; color: $background; text-style: bold; text-align: center;
    }
    DeviceScreen .notice { text-align: center; min-height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.go_home", "Finish (all is saved)")]
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.drawing = Drawing(self.draw, self.picked)
        self._prompt, self._notice = Static(classes="prompt"), Static(classes="notice")
        self._bar = ActionBar(self.actions)

    @property
    def expects_reader(self) -> bool:
        return True

    def draw(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def actions(self) -> Sequence[Shortcut]:
        raise NotImplementedError

    def picked(self, value: int) -> None:
        """Something in the drawing was clicked."""

    def compose(self) -> ComposeResult:
        yield Static(self.heading, classes="heading")
        yield from (self._prompt, self.drawing, self._notice, self._bar, KeyFooter())

    def sink(self, device: Device, signal: Signal) -> None:
        """For device threads."""
        self.post_message(DeviceSaid(device, signal))

    def show(self, prompt: str, notice: str) -> None:
        self._prompt.update(Text(prompt))
        self._notice.update(Text(notice))
        self.drawing.redraw()
        self._bar.redraw()

    def on_key(self, event: events.Key) -> None:
        if self._bar.run_key(event.key):
            event.stop()  # or it would reach the bindings of the screen that comes next


class SetupScreen(DeviceScreen):
    heading = "Set up the table"

    def __init__(self, table: SavedTable, ports: Sequence[str] = (), devices: Sequence[Device] = ()) -> None:
        super().__init__()
        self._claims, self._saved = SeatClaims(table), table
        self._chosen_ports, self._named = ports, devices
        self._scanner: DeviceScanner | None = None
        self.sockets = Sockets()

    def on_mount(self) -> None:
        self._scanner = DeviceScanner(
            [*self._saved.devices, *self._named],
            self.sink,
            partial(self.call_later, self._ask_kind),
            partial(self.call_later, self._rename_port),
            self.sockets,
        )
        for port in self._chosen_ports:
            self._scanner.choose(port)
        self.set_interval(0.5, self._update)
        self._update()

    def on_unmount(self) -> None:
        if self._scanner:
            self._scanner.close()

    def reader_typed(self, text: str) -> None:
        if self._scanner:
            self._scanner.type_in(text)

    def _rename_port(self, old: str, new: str) -> None:
        self._do(partial(self._claims.rename_port, old, new))

    def on_device_said(self, message: DeviceSaid) -> None:
        if isinstance(message.signal, ButtonDown | TagArrived):
            self.shell.beep(Sound.PRESS if isinstance(message.signal, ButtonDown) else Sound.TAP)
        self._do(partial(self._claims.hear, message.device, message.signal))

    def actions(self) -> Sequence[Shortcut]:
        claims = self._claims
        label = "Share the free readers" if len(claims.free_readers()) > 1 else "Share the free reader"
        sharing = [Shortcut("s", label, partial(self._do, claims.share_free_readers))]
        return [
            Shortcut("a", "Add a port", self._add_port),
            Shortcut("down", "Next seat", partial(self._do, claims.move_on)),
            Shortcut("up", "Back", partial(self._do, partial(claims.move_on, -1))),
            *(sharing if claims.free_readers() else ()),
            Shortcut("x", "Clear seat", partial(self._do, claims.clear_seat)),
            Shortcut("c", "Clear all", partial(self._do, claims.clear_all)),
            Shortcut("u", "Undo", partial(self._do, claims.undo)),
            Shortcut("enter", "Finish", self.shell.go_home),
        ]

    def picked(self, value: int) -> None:
        self._do(partial(self._claims.move_on, value - self._claims.seat))

    def _do(self, change: Callable[[], None]) -> None:
        change()
        if self._claims.table != self._saved:
            self._saved = self._claims.table
            with self.showing_refusals():
                self._saved.save(self.shell.home)
        self._update()

    def _update(self) -> None:
        self.show(self._claims.prompt, printable(self._claims.notice))

    async def _add_port(self) -> None:
        assert self._scanner is not None
        ports = [
            (printable(f"{port.path} ({port.description})"), port.name) for port in self._scanner.untouched()
        ]
        port = await choose(
            self, "Which port? A few bytes will be sent to it.", [*ports, ("Another one…", "")]
        )
        if port == "":
            port = await ask(self, "The port's name")
        if port:
            self._scanner.choose(port)

    @work
    async def _ask_kind(self, port: str) -> None:
        title = (
            f"Nothing known answers on {printable(port)}.\n"
            "A new Arduino needs 'companion flash' first. A PN532 needs both switches off, and its TXD and "
            "RXD crossed with the adapter's. For those, press Esc and unplug it.\nOr is it one of these?"
        )
        if self._scanner and (device := await choose(self, title, guesses(port))):
            self._scanner.open(device)

    def draw(self, width: int, height: int) -> Rows:
        claims, widths = self._claims, [12, *shares(width - 13, 2)]
        rows = beside([[Text()], [Text("button", "dim")], [Text("reader", "dim")]], widths)
        for index, seat in enumerate(claims.seats):
            badge = Text("▶ " if index == claims.seat else "  ") + name_badge(index, f"Seat {index + 1}", 10)
            button = (
                self._state(parse_button(seat.button)[0], seat.button, widths[1])
                if seat.button
                else Text("-")
            )
            reader = (
                self._state(parse_reader(seat.reader), seat.reader, widths[2]) if seat.reader else Text("-")
            )
            rows.append(clickable(beside([[badge], [button], [reader]], widths)[0], index))
        rows += [
            Text("  shared     ") + self._state(parse_reader(s), s, width)
            for s in claims.table.shared_readers
        ]
        rows.append(Text())
        for device, report in claims.reports.items():
            if not isinstance(report, Connected):
                rows.append(Text(printable(f"  ✗ {report.detail}")))
            elif device in claims.unseated():
                rows.append(
                    Text(
                        printable(
                            f"  ✓ {'reader' if is_reader(device) else 'buttons'}, no seat yet: {device}"
                        )
                    )
                )
        if self._scanner:
            rows += [Text(printable(f"  … trying {port}")) for port in self._scanner.probing]
            rows += [
                cell(printable(f"  ? not tried: {p.path} ({p.description})"), width, style="dim")
                for p in self._scanner.untouched()
                if p.usb_ids
            ]
        return rows

    def _state(self, device: Device, spec: str, width: int) -> Text:
        report = self._claims.report_of(device)
        mark = "…" if report is None else "✓" if isinstance(report, Connected) else "✗"
        # Ports differ at their ends.
        return Text(printable(f"{mark} {spec if len(spec) < width - 2 else '…' + spec[3 - width :]}"))


_NO_READER = "No reader is set up. One that types like a keyboard needs none: just tap."


class EnrolScreen(DeviceScreen):
    heading = "Enrol a deck: put a sticker on each card, and tap it on any reader"

    def __init__(self, deck_store: DeckStore, deck: Deck, readers: Sequence[Device]) -> None:
        super().__init__()
        self._enrolment, self._readers = Enrolment(deck_store, deck), readers
        self._pool = DevicePool(self.sink)
        self._asking = False
        self._tapped: str | None = None  # the latest tag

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
                table = SavedTable.load(self.shell.home)
                if not table.readers:  # so that the next match asks for taps
                    replace(table, shared_readers=(str(KEYBOARD),)).save(self.shell.home)
        self._pool.type_in(text)

    def actions(self) -> Sequence[Shortcut]:
        enrolment = self._enrolment
        return [
            Shortcut(
                "s",
                "Cancel" if enrolment.replacing or enrolment.exchanging else "Skip",
                partial(self._do, enrolment.skip, "Skipped."),
            ),
            Shortcut("u", "Undo", partial(self._do, enrolment.undo, "Taken back.")),
            Shortcut("w", "On the wrong card", self._mend),
            Shortcut("r", "Lost sticker", self._replace),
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
            case TagArrived(uid) if self._enrolment.exchanging:
                self._tell(partial(self._enrolment.tap_to_exchange, uid))
            case TagArrived(uid) if not self._asking:
                self._tapped = uid
                self._take(uid)

    def _take(self, uid: str) -> None:
        enrolment, deck = self._enrolment, self._enrolment.deck
        if known := deck.find(uid):
            printed_too = "" if known.marker is None else f", with printed sticker {known.marker}"
            self.shell.beep(Sound.REFUSAL if enrolment.wanted else Sound.TAP)
            self._say(
                f"That tag is enrolled already, as {known.face}{printed_too}. If that is wrong, press w."
            )
        elif (kind := enrolment.wanted) is None:
            self._say("That tag is not in the deck. If it takes the place of a lost one, press r.")
        elif printed := enrolment.printed_card:
            self._do(partial(enrolment.add, printed, uid), f"{uid} is {printed.face}.")
        elif deck.box.questions(kind, deck.cards):
            self._asking = True
            self._ask_and_add(kind, uid)
        else:
            self._do(lambda: enrolment.add(deck.box.answered(kind, {}, deck.cards), uid), f"{uid} is {kind}.")

    @work
    async def _ask_and_add(self, kind: str, uid: str) -> None:
        if card := await self._ask(partial(describe_card, self._enrolment.deck, kind)):
            self._do(partial(self._enrolment.add, card, uid), f"{uid} is {card.face}.")

    async def _mend(self) -> None:
        """The card that was tapped last, or with none a printed sticker."""
        enrolment, sticker = self._enrolment, await self._sticker_to_mend()
        if sticker is not None and (found := await self._ask(partial(enrolment.ask_right_card, sticker))):
            self._tell(partial(enrolment.mend, sticker, *found))

    async def _sticker_to_mend(self) -> StickerId | None:
        deck = self._enrolment.deck
        if self._tapped and deck.find(self._tapped):
            return self._tapped
        printed = [
            (f"{card.marker} {card.face}", card.marker) for card in deck.cards if card.marker is not None
        ]
        if printed:
            return await choose(self, "Which printed sticker? For an NFC one, Esc and tap it first.", printed)
        self._say("Tap the card first, and then press w.")
        return None

    async def _ask(self, asking: Callable[[Answers], T]) -> T | None:
        """Taps are passed by meanwhile."""

        async def attempt(answers: tuple[str, ...]) -> T | Field | Refusal:
            return attempted(asking, answers)

        self._asking = True
        try:
            return await answer_fields(self, attempt)
        finally:
            self._asking = False

    def _tell(self, change: Callable[[], str]) -> None:
        try:
            self._say(change())
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> None:
        self.shell.beep(Sound.REFUSAL)
        self._say(f"✗ {refusal.message}")

    async def _replace(self) -> None:
        faces = [(card.face, card) for card in self._enrolment.deck.tagged().distinct_cards()]
        if card := await choose(self, "Which card has a new sticker?", faces):
            self._do(partial(self._enrolment.begin_replacing, card), "")

    def _do(self, change: Callable[[], object], notice: str) -> bool:
        try:
            change()
        except Refusal as refusal:
            self._refuse(refusal)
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
        word = "Find it" if enrolment.exchanging else word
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
