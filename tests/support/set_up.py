"""Set-up without its screen."""

import queue
from dataclasses import astuple

from companion.devices.setup import DeviceScanner, SeatClaims
from companion.home.seating import SavedSeat, SavedTable
from hardware.device import Connected
from hardware.discovery import Sockets


def claims_on(*seats, last_players=()):
    """Starting from a saved table, whose seats are as in its file."""
    return SeatClaims(SavedTable(tuple(SavedSeat(**seat) for seat in seats), last_players=last_players))


def seats_of(claims):
    """Each seat's button, its board's id, and its reader."""
    return list(map(astuple, claims.table.seats))


class SetUp:
    """The scanner and the claims, joined as the screen joins them."""

    def __init__(self, *seats):
        self.claims, self._jobs = claims_on(*seats), queue.SimpleQueue()
        self.scanner = DeviceScanner(
            self.claims.table.devices,
            lambda *heard: self._jobs.put((self.claims.hear, heard)),
            print,
            lambda *names: self._jobs.put((self.claims.rename_port, names)),
            Sockets(),
        )

    def until(self, condition):
        while not condition():
            job, arguments = self._jobs.get(timeout=15)
            job(*arguments)

    def working(self):
        return {
            d.address.rpartition("/")[2] for d, up in self.claims.reports.items() if isinstance(up, Connected)
        }
