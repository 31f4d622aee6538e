"""Races in virtual time: the real session and arbiter, against modelled boards, links and host jitter."""

import heapq
from functools import partial
from itertools import count
from random import Random

from companion.table.buzzer import timed_press
from firmware_bridge import protocol
from firmware_bridge.events import ButtonDown, Covered, Retimed
from firmware_bridge.session import BoardSession
from hardware.virtual.board_logic import BoardLogic
from hardware.virtual.usb_link import UsbLink
from scoring.arbitration import Arbiter, Coverage


class WanderingClock:
    """Off by up to 5,000 ppm. Every few seconds its rate takes a new slope of up to `wander` a second."""

    def __init__(self, chance, wander=50e-6):
        self.chance, self.wander = chance, wander
        self.start, self.reading = 0.0, chance.uniform(0, 4295)
        self.rate = chance.uniform(-5e-3, 5e-3)
        self.slope = self.length = 0.0

    def __call__(self, time):
        while time > self.start + self.length:
            self.reading = self._after(self.length)
            self.start += self.length
            self.rate += self.slope * self.length
            self.length = self.chance.uniform(1, 8)
            self.slope = self.chance.uniform(-self.wander, self.wander)
            if abs(self.rate + self.slope * self.length) > 5e-3:
                self.slope = -self.slope
        return self._after(time - self.start)

    def _after(self, span):
        return self.reading + span * (1 + self.rate) + self.slope * span**2 / 2


class SimulatedSeat:
    def __init__(self, number, adapter, chance, wander, bits):
        self.number = number
        self.logic = BoardLogic(f"{number + 1:x}", 1, WanderingClock(chance, wander), bits)
        self.link = UsbLink(adapter, chance)
        self.session = BoardSession(chance, adapter.uart)
        self.tamper = lambda line: line
        self.extra_outbound = 0.0
        self.timer = None
        self.written = self.read = 0.0
        self.events = []
        # What the two baselines know: round trips as (duration, midpoint, stamp), and the press.
        self.pings, self.trips, self.last_press = {}, [], None


class Simulation:
    def __init__(self, adapters, seed, wander=50e-6, bits=32):
        self.chance = Random(seed)
        self.now = 0.0
        self.agenda, self.order = [], count()
        self.arbiter = None
        self.seats = [
            SimulatedSeat(n, adapter, self.chance, wander, bits) for n, adapter in enumerate(adapters)
        ]
        for seat in self.seats:
            self.follow_due(seat)

    def at(self, time, action):
        heapq.heappush(self.agenda, (time, next(self.order), action))

    def run(self, seconds, until=lambda: False):
        end = self.now + seconds
        while self.agenda[0][0] <= end:
            self.now, _, action = heapq.heappop(self.agenda)
            action()
            if until():
                return
        self.now = end

    def jitter(self):
        """About 0.2 ms, and one time in fifty a heavy tail up to 100 ms."""
        if self.chance.random() < 0.02:
            return min(0.1, 1e-3 * self.chance.paretovariate(1))
        return self.chance.expovariate(1 / 2e-4)

    def follow_due(self, seat):
        due = max(seat.session.due, self.now)
        if seat.timer is None or due < seat.timer:
            seat.timer = due
            self.at(due + self.jitter(), partial(self.transmit, seat, due))

    def transmit(self, seat, timer):
        if seat.timer != timer:
            return
        seat.timer = None
        seat.written = max(seat.written, self.now + self.jitter())
        for byte in seat.session.transmit(self.now):
            seat.pings[byte - protocol.PING_BASE] = self.now
            arrival = seat.link.to_board(seat.written) + seat.extra_outbound
            self.at(arrival, lambda byte=byte: self.send(seat, seat.logic.receive(byte, self.now)))
        self.follow_due(seat)

    def send(self, seat, lines):
        for line in lines:
            seat.read = max(seat.read, seat.link.to_host(self.now, len(line)) + self.jitter())
            self.at(seat.read, partial(self.receive, seat, seat.tamper(line)))

    def receive(self, seat, line):
        self.note_for_baselines(seat, line)
        for event in seat.session.receive(line, self.now):
            seat.events = [*seat.events[-50:], event]
            if self.arbiter:
                self.hand_in(seat.number, event)
        self.follow_due(seat)

    def hand_in(self, number, event):
        match event:
            case ButtonDown():
                self.arbiter.press(event.number, timed_press(number, number, event), self.now)
                for seat in self.seats:
                    seat.session.sync(self.now)
                    self.follow_due(seat)
            case Retimed(press):
                self.arbiter.retime(press.number, timed_press(number, number, press))
            case Covered(since, through):
                self.arbiter.cover(number, Coverage(since, through))
        self.rule()

    def rule(self):
        if self.arbiter and not self.arbiter.rule(self.now) and (deadline := self.arbiter.deadline(self.now)):
            self.at(deadline, lambda: self.arbiter and self.arbiter.rule(self.now))

    def note_for_baselines(self, seat, line):
        fields = line.split(b"*")[0].split()
        if line.startswith(b"T ") and len(fields) == 5:
            sent = seat.pings[int(fields[1], 16)]
            seat.trips = [*seat.trips[-19:], (self.now - sent, (self.now + sent) / 2, int(fields[2], 16))]
        elif line.startswith(b"P ") and len(fields) == 4:
            seat.last_press = (self.now, int(fields[3], 16))

    def arm(self):
        self.arbiter = Arbiter(self.now, [0.0] * len(self.seats), self.chance, boards=range(len(self.seats)))

    def press(self, number, delay=0.0, hold=0.05):
        seat = self.seats[number]
        self.at(self.now + delay, lambda: self.send(seat, seat.logic.press(0, self.now)))
        if hold is not None:
            self.at(self.now + delay + hold, lambda: self.send(seat, seat.logic.release(0)))

    def verdict(self):
        self.run(3, until=lambda: self.arbiter.verdict)
        verdict, self.arbiter = self.arbiter.verdict, None
        self.run(0.15)
        return verdict

    def race(self, delays):
        """Arm, let each seat press after its delay in seconds, and return the verdict."""
        self.arm()
        start = self.chance.uniform(0.15, 0.45)
        for number, delay in delays.items():
            self.press(number, start + delay)
        return self.verdict()

    def first_by_arrival(self):
        return min(self.seats, key=lambda seat: seat.last_press[0]).number

    def first_by_fastest_round_trip(self):
        def estimate(seat):
            _, midpoint, stamp = min(seat.trips)
            return midpoint + ((seat.last_press[1] - stamp + 2**31) % 2**32 - 2**31) / 1e6

        return min(self.seats, key=estimate).number
