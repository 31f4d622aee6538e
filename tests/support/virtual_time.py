"""The real table and store in virtual time, fed with signals, for tests that read like play."""

from random import Random

from companion.audio import sound_for, words_for
from companion.decks.deck import Deck
from companion.decks.store import DeckStore
from companion.headless import event_json
from companion.history.store import Store
from companion.home.seating import ButtonSpot, Seating
from companion.new_matches import reopen
from companion.table.events import Noted, Shown
from companion.table.requests import Enter, Options, Request, Sender, Take
from companion.table.table import DeviceSignal, Table
from companion.table.writer import begin_match
from firmware_bridge.events import ButtonDown, ButtonUp
from hardware.device import Connected, Device, TagArrived
from hardware.pool import DevicePool
from scoring.cards import Card
from tests.support.matches import new_match

OWNER = Sender("a test")
SHARED = Device("pn532", "shared")


class TimedTable:
    """Every seat has a plain button, and `readers` names those with a reader. Each act returns its events.

    With None for `cards`, it plays with the home's stored deck.
    """

    def __init__(
        self,
        home,
        game,
        cards=(),
        players=("Ana", "Ben", "Cy"),
        rules=(),
        readers=None,
        shared=False,
        gathers=False,
    ):
        self.home, self.players, self.now, self.gathers = home, players, 1000.0, gathers
        readers = players if readers is None else readers
        self.seating = Seating(
            tuple(ButtonSpot(Device("plain", name)) for name in players),
            tuple(Device("pn532", name) if name in readers else None for name in players),
            (SHARED,) if shared else (),
        )
        match = new_match(game, players=players, rules=rules)
        deck = DeckStore(home).usual(game) if cards is None else Deck(game=game, cards=tuple(cards))
        self._open(begin_match(home, match, deck, tuple(range(len(players)))))

    def _open(self, stored):
        options = Options(gathers=self.gathers, lots=Random(1), clock=lambda: self.now)
        self.stored = stored
        self.table = Table(self.home, stored, self.seating, DevicePool(lambda *_: None), options)
        self.batches = []
        for device in self.seating.devices:
            self.signal(device, Connected())

    def resume(self):
        """A match in which nothing is entered is not stored, so it is begun again."""
        self.table.close()
        with Store(self.home, print) as store:
            self._open(reopen(self.home, store, self.stored.id) if self.stored.is_played else self.stored)

    def do(self, job=None):
        outcome, request = self.table.handle(job), job if isinstance(job, Request) else None
        batch = self.table.batch_for(request.sender if request else OWNER, outcome, request)
        self.batches.append(batch)
        self.reply, names = outcome.reply, self.stored.match.game.players.names
        return [event_json(names, event) for event in batch if not isinstance(event, Shown)]

    def signal(self, device, signal):
        return self.do(DeviceSignal(device, signal))

    def request(self, what, sender=OWNER):
        return self.do(Request(0, sender, what))

    def take(self, offer, *answers, sender=OWNER):
        return self.request(Take(offer, answers), sender)

    def wait(self, seconds):
        events, end = [], self.now + seconds
        while (deadline := self.table.deadline) is not None and deadline <= end:
            self.now = max(self.now, deadline)
            events += self.do()
        self.now = end
        return events + self.do()

    def enter(self, *lines):
        return [event for line in lines for event in self.request(Enter(line, 1))]

    def tap(self, name, *cards):
        """With no name, on the shared reader."""
        reader = Device("pn532", name) if name else SHARED
        return [event for card in cards for event in self.signal(reader, TagArrived(card.uid))]

    def enrol(self, uid, choice):
        """Ana taps a tag that the deck does not know, and says which card it is on."""
        return self.tap("Ana", Card("", uid)) + self.take("enrol", choice)

    def down(self, name):
        return self.signal(Device("plain", name), ButtonDown(len(self.batches), 0, self.now))

    def up(self, name):
        return self.signal(Device("plain", name), ButtonUp(0, self.now))

    def press(self, name, hold=0.1):
        return self.down(name) + self.wait(hold) + self.up(name)

    @property
    def shown(self):
        return self.table.snapshot(OWNER)

    @property
    def warnings(self):
        told = (event for batch in self.batches for event in batch)
        return [event.text for event in told if isinstance(event, Noted) and event.warning]

    @property
    def prompt(self):
        return self.shown.scene.prompt

    @property
    def pad(self):
        return self.shown.pad


def of_kind(events, kind):
    return [event for event in events if event["event"] == kind]


def heard_aloud(batch, before, shown):
    return sound_for(batch), words_for(batch, before, shown)
