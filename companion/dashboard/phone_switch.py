"""The dashboard's part in the phones: their switch, news of them, and the matches that the host starts."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

from textual.message import Message

from companion.dashboard.dialogs import confirm
from companion.dashboard.shell import Shell
from scoring.text import Refusal

if TYPE_CHECKING:
    from companion.phones.roster import LateNews, Opener, SeatRequest
    from companion.phones.server import PhoneServer


class PhonesChanged(Message, bubble=False):
    """The server's status is new."""


class PhoneSwitch:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._asked: set[SeatRequest] = set()
        self._told: set[LateNews] = set()

    def open(self) -> None:
        """At the start: phones are on if the command line or the remembered switch says so."""
        asked = self._shell.application.phones is not None
        if (asked or self._is_remembered_here()) and (phones := self._start()):
            awaited = any(place.seat is not None and not place.held for place in phones.status.places)
            if asked and (awaited or not phones.status.places or self._shell.application.table is None):
                self.show(until_seated=True)

    def _is_remembered_here(self) -> bool:
        remembered = self._shell.preferences.phones_at
        try:
            return bool(remembered) and remembered == self._shell.application.network()
        except Refusal as refusal:
            self._shell.alert(refusal.message)
            return False

    def show(self, until_seated: bool = False) -> None:
        from companion.dashboard.screens.phones import PhonesScreen

        phones = self._shell.application.phones
        if phones and not any(isinstance(screen, PhonesScreen) for screen in self._shell.screen_stack):
            self._shell.push_screen(PhonesScreen(phones, self.switch_off, until_seated))

    def offer(self) -> None:
        """A stray key must not open a port."""

        async def ask() -> None:
            question = "Let phones on this network take seats? That opens a port, whenever you are on it."

            if await confirm(self._shell, question, "Turn phones on"):
                self.switch_on()

        self._shell.run_worker(ask())

    def switch_on(self) -> None:
        if self._start():
            self._shell.prefer(phones_at=self._shell.application.network())
            self.show()

    def switch_off(self) -> None:
        self._shell.application.stop_phones()
        self._shell.prefer(phones_at="")
        self._tell_screens()

    def _start(self) -> "PhoneServer | None":
        try:
            phones = self._shell.application.start_phones()
        except Refusal as refusal:
            self._shell.alert(refusal.message)
            return None
        phones.watch(lambda: self._shell.call_later(self._changed), self._ask_for_match)
        self._shell.call_later(self._changed)
        return phones

    def _changed(self) -> None:
        if phones := self._shell.application.phones:
            before, self._asked = self._asked, set(phones.status.requests)
            # No dialog, which would swallow the keys of a race, or take a stray Enter for a yes.
            for request in self._asked - before:
                text = f"A phone asks for {request.name}'s seat. The host can answer it, or F3."
                self._shell.notify(text, timeout=15, markup=False)
            told, self._told = self._told, set(phones.status.late)
            for news in self._told - told:
                way = " Answer on the host's phone, or open that match here." if news.offer else ""
                self._shell.notify(news.text + way, severity="warning", timeout=60, markup=False)
        self._tell_screens()

    def _tell_screens(self) -> None:
        for screen in self._shell.screen_stack:
            screen.post_message(PhonesChanged())

    def _ask_for_match(self, opener: "Opener") -> Future[None]:
        """Runs on the server's thread."""
        begun: Future[None] = Future()
        begun.set_running_or_notify_cancel()
        self._shell.call_later(self._begin, opener, begun)
        return begun

    def _begin(self, opener: "Opener", begun: Future[None]) -> None:
        try:
            self._shell.show_table(self._shell.application.open_next(opener))
        except Refusal as refusal:
            begun.set_exception(refusal)
        else:
            begun.set_result(None)
