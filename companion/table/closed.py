"""An entry that reaches the companion only after its match was closed. It goes where it was meant."""

from dataclasses import dataclass

from companion.history.matches import StoredMatch
from companion.home import Home
from companion.home.seating import Seating
from companion.table.corrections import offer_to_decide
from companion.table.events import Status
from companion.table.requests import CountPhoto, Options, PhoneChanged, Reply, Request, Sender, Take
from companion.table.table import Table
from hardware.pool import DevicePool
from scoring.pad import Pad
from scoring.text import Refusal


@dataclass(frozen=True)
class Served:
    reply: Reply
    pad: Pad
    waiting: str = ""  # the change that the host has yet to keep or drop
    offer: str = ""  # by which the host does


def serve_closed(
    home: Home, stored: StoredMatch, phones: dict[int, str], sender: Sender, entry: Take | CountPhoto
) -> Served:
    """At a table with no devices, and by its rules. `phones` are by seat, since a round waits for those."""
    table = Table(home, stored, Seating((), ()), DevicePool(lambda *_: None), Options())
    try:
        for seat, phone in phones.items():
            table.handle(
                Request(0, Sender("a phone", "player", seat), PhoneChanged(seat, phone, Status("down")))
            )
        _check_saved(table)
        reply = table.handle(Request(0, sender, entry)).reply
        _check_saved(table)
    finally:
        table.close()
    if not (proposals := stored.waiting.proposals):
        return Served(reply, stored.pad())
    return Served(reply, stored.pad(), proposals[0].what, offer_to_decide(proposals[0]))


def _check_saved(table: Table) -> None:
    if table.unsaved:
        raise Refusal("store", table.unsaved)
