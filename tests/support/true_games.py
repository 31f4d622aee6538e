"""The true course of a game on the table, and its totals by a model that shares nothing with the product's.

A course is a list of steps. Each has the facts that someone must report while the screens show that step.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

GOODS = {
    "Bricks": 5,
    "Grain": 5,
    "Wood": 5,
    "Sheep": 7,
    "Fish": 7,
    "Piglets": 7,
    "Coffee": 7,
    "Herbs": 9,
    "Gold": 9,
}


@dataclass(eq=False)
class Fact:
    """With no seat it is an event, which anyone who is offered it may report."""

    offer: str
    answers: tuple = ()
    seat: int | None = None
    slip: tuple | None = None  # the answers of someone who mistypes it
    cell: tuple = ()  # where it is put right on the pad: the round, and how its entry's label begins
    mended: tuple | None = None  # the answers there, if they differ
    after: tuple = ()  # facts that must have been sent first


@dataclass
class Step:
    is_over: Callable  # given how often each verb stands in the match's listing, and the pad
    facts: list = field(default_factory=list)
    presser: int | None = None


@dataclass
class Course:
    steps: list
    totals: list
    verbs: Counter = field(default_factory=Counter)  # how often each must stand in the end


class Writer:
    def __init__(self, count):
        self.course = Course([], [0] * count)

    def step(self, verb, facts=(), presser=None):
        """It is over once the verb stands one more time."""
        self.course.verbs[verb] += 1
        wanted = self.course.verbs[verb]
        self.course.steps.append(Step(lambda verbs, _: verbs[verb] >= wanted, list(facts), presser))

    def round(self, facts, points):
        """The host may close it as soon as everyone has sent something, whether or not that has arrived."""
        self.step("score", [*facts, Fact("score", after=tuple(facts))])
        self.course.totals = [total + own for total, own in zip(self.course.totals, points, strict=True)]


def figure(offer, seat, value, cell, slip=None):
    slip = value + 1 if slip is None else slip
    return Fact(offer, (str(value),), seat, (str(slip),), cell)


def any_game(chance, count):
    writer = Writer(count)
    for number in range(1, 5):
        points = [chance.randint(-9, 40) for _ in range(count)]
        writer.round(
            [figure(f"points:{s}", s, own, (number, "The points")) for s, own in enumerate(points)], points
        )
    return writer.course


def _hands(chance, number, hands, worth):
    """Each by its cards, or by a figure."""
    return [
        Fact(f"hand:{seat}", (*hand, ""), seat, cell=(number, "The cards"))
        if chance.random() < 0.5
        else figure(
            f"figure:{seat}",
            seat,
            worth[seat],
            (number, "What the cards"),
            worth[seat] // 2 + bool(worth[seat]),
        )
        for seat, hand in enumerate(hands)
    ]


def hearts(chance, count):
    writer = Writer(count)
    for number in (1, 2, 3):
        takers = chance.sample(range(count), chance.choice([1, 2, count]))
        hands = [[] for _ in range(count)]
        for card in ["QS", *(f"{rank}H" for rank in [*range(2, 11), *"JQKA"])]:
            hands[chance.choice(takers)].append(card)
        worth = [len(hand) + 12 * ("QS" in hand) for hand in hands]
        writer.round(
            _hands(chance, number, hands, worth), [26 - own for own in worth] if 26 in worth else worth
        )
    return writer.course


def crazy_eights(chance, count):
    writer = Writer(count)
    for number in (1, 2, 3):
        out, pile = chance.randrange(count), [(rank, suit) for rank in range(2, 8) for suit in "SHDC"]
        chance.shuffle(pile)
        held = [[] if seat == out else [pile.pop()] for seat in range(count)]
        worth = [sum(rank for rank, _ in hand) for hand in held]
        hands = [[f"{rank}{suit}" for rank, suit in hand] for hand in held]
        writer.round(
            _hands(chance, number, hands, worth), [sum(worth) * (seat == out) for seat in range(count)]
        )
    return writer.course


def oh_hell(chance, count):
    writer = Writer(count)
    for number in (1, 2, 3):
        bids, tricks = (
            [chance.randint(0, 2) for _ in range(count)],
            Counter(chance.choices(range(count), k=4)),
        )
        facts = [
            figure(f"enter:{row}:{seat}", seat, values[seat], (number, row))
            for row, values in (("bid", bids), ("tricks", tricks))
            for seat in range(count)
        ]
        writer.round(facts, [tricks[seat] + 10 * (bids[seat] == tricks[seat]) for seat in range(count)])
    return writer.course


def spades(chance, count):
    writer, bags = Writer(count), [0, 0]
    for number in (1, 2):
        bids, tricks = (
            [chance.randint(2, 3) for _ in range(count)],
            Counter(chance.choices(range(count), k=13)),
        )
        facts = [
            figure(f"enter:{row}:{seat}", seat, values[seat], (number, row))
            for row, values in (("bid", bids), ("tricks", tricks))
            for seat in range(count)
        ]
        points = []
        for side in (0, 1):
            bid, taken = (values[side] + values[side + 2] for values in (bids, tricks))
            penalty, bags[side] = divmod(bags[side] + max(0, taken - bid), 10)
            points.append(9 * bid + taken - 100 * penalty if taken >= bid else -10 * bid)
        writer.round(facts, points * 2)
    return writer.course


def yatzy(chance, count):
    writer, facts, points = Writer(count), [], []
    for seat in range(count):
        boxes = {
            name: face * chance.randint(3, 5) for face, name in enumerate(("fours", "fives", "sixes"), 4)
        }
        facts += [figure(f"enter:{name}:{seat}", seat, own, (1, name), 0) for name, own in boxes.items()]
        points.append(sum(boxes.values()) + 50 * (sum(boxes.values()) >= 63))
    writer.round(facts, points)
    return writer.course


def judged(chance, count, asks, wrong_costs):
    writer = Writer(count)
    for _ in range(4):
        if asks:
            writer.step("ask", [Fact("ask")])
        pressers = chance.sample(range(count), chance.randint(1, 2) if asks else 1)
        for seat in pressers:
            is_right = seat == pressers[-1] and (asks or chance.random() < 0.5)
            writer.step("buzz", presser=seat)
            writer.step(verdict := "right" if is_right else "wrong", [Fact(verdict)])
            writer.course.totals[seat] += 1 if is_right else -wrong_costs
    return writer.course


def wheedle(chance, count):
    writer = Writer(count)
    for number in range(1, 4):
        pile = [good for good, copies in GOODS.items() for _ in range(copies)]
        centre, caller = pile.pop(chance.randrange(len(pile))), chance.randrange(count)
        facts, points = [], []
        for seat, good in enumerate(chance.sample(sorted(GOODS), count)):
            held = chance.randint(1, pile.count(good))
            own = -held if good == centre else held * (2 if held == GOODS[good] else 2 * held > GOODS[good])
            own += (5 if 2 * held > GOODS[good] else -5) * (seat == caller)
            points.append(own)
            if chance.random() < 0.4:
                facts.append(figure(f"points:{seat}", seat, own, (number, "The points")))
                continue
            cards = figure(f"count:{seat}:{good}", seat, held, (number, "The cards"), held - 1)
            cards.mended = (*[good] * held, "")
            facts += [cards, Fact("done", seat=seat, after=(cards,))]
        writer.step("deal", [Fact("deal")])
        writer.step("stop", presser=caller)
        writer.step("centre", [Fact("centre", (centre,))])
        writer.round(facts, points)
    return writer.course


def whale_tale(chance, count):
    writer, areas = Writer(count), [Counter() for _ in range(count)]
    stock, lays = (
        Counter(dict.fromkeys(("Bird", "Crab", "Krill", "Penguin", "Seal", "Shark", "Squid"), 4)),
        [],
    )
    writer.step("fluke", [Fact("fluke")])
    for number in (1, 2, 3):
        lays = []
        for seat in chance.sample(range(count), 2):
            species = chance.choice(sorted(+stock))
            laid = chance.randint(1, min(3, stock[species]))
            stock[species] -= laid
            areas[seat][species] += laid
            cards = (*[species] * laid, "")
            lays.append(Fact(f"lay:{seat}", cards, seat, cards[1:], (1, f"Fluke {number}:")))
        # A set of three is safe, and so the Net takes fewer, or the fourth.
        caught = sorted({name for area in areas for name, held in area.items() if held not in (0, 3)})
        if not caught or chance.random() < 0.4:
            writer.step("fluke", [*lays, Fact("fluke", after=tuple(lays))])
            continue
        actor, species = chance.randrange(count), chance.choice(caught)
        writer.step("action", [*lays, Fact("action", ("Net",), actor, after=tuple(lays))])
        writer.step("net", [Fact("choose", (species,), actor)])
        writer.step("fluke", [Fact("fluke")])
        for area in areas:
            area[species] = 3 if area[species] >= 3 else 0
    writer.course.totals = [sum((0, 5, 10, 25, 30)[held] for held in area.values()) for area in areas]
    return writer.course


def _wheels(count):
    return f"{count} wheel{'s' * (count != 1)}"


def wheels_vs_doors(chance, count):
    writer = Writer(count)
    hands = [[wheels := chance.randint(0, 3), 3 - wheels] for _ in range(count)]
    opening = [Fact(f"holds:{seat}", (_wheels(hand[0]),), seat) for seat, hand in enumerate(hands)]
    writer.course.steps.append(Step(lambda _, pad: not pad.warnings, opening))
    for number in (1, 2):
        answer, bets, dues = chance.choice("AB"), [], []
        for seat, hand in enumerate(hands):
            side, chips = chance.choice("AB"), chance.randint(1, 3)
            bets.append(Fact(f"bet:{seat}", (side, f"{chips} chip{'s' * (chips > 1)}"), seat))
            is_right, held = side == answer, [0] * hand[0] + [1] * hand[1]
            moved = (
                chance.choices((0, 1), k=chips) if is_right else chance.sample(held, min(chips, len(held)))
            )
            for kind in moved:
                hand[kind] += 1 if is_right else -1
            if moved:
                dues.append(
                    Fact(f"{'gain' if is_right else 'lose'}:{seat}", (_wheels(moved.count(0)),), seat)
                )
        writer.step("answer", [*bets, Fact("answer", (f"{answer} has more",))])
        writer.course.steps.append(Step(lambda _, pad, number=number: pad.table["question"] > number, dues))
    writer.course.totals = [max(hand) for hand in hands]
    return writer.course


def heap_of_trouble(chance, count):
    writer = Writer(count)
    for number in (1, 2):
        money = chance.sample(range(1, 9), count)
        coins = [["3 coins"] * (own // 3) + ["1 coin"] * (own % 3) for own in money]
        bids = [Fact(f"bid:{seat}", (*own, ""), seat) for seat, own in enumerate(coins)]
        writer.course.steps.append(
            Step(lambda _, pad, number=number: pad.table["turn"] > number or pad.table["bids"], bids)
        )
        first, second, third, *_ = sorted(range(count), key=lambda seat: -money[seat])
        land, isle = f"Land {number}", f"Isle {number}"
        writer.step("pick", [Fact("pick:1", (land,), first)])
        writer.step("satisfy", [Fact("satisfy", (land,), first)])
        writer.step("pick", [Fact("pick:2", (isle,), second)])
        writer.step("pick", [Fact("pick:rest" if count == 3 else "pick:3", (), third)])
        writer.course.totals[first] += 1
    return writer.course


COURSES = {
    "any-game": any_game,
    "hearts": hearts,
    "crazy-eights": crazy_eights,
    "oh-hell": oh_hell,
    "spades": spades,
    "yatzy": yatzy,
    "quiz": lambda chance, count: judged(chance, count, asks=True, wrong_costs=0),
    "snap": lambda chance, count: judged(chance, count, asks=False, wrong_costs=1),
    "wheedle": wheedle,
    "whale-tale": whale_tale,
    "wheels-vs-doors": wheels_vs_doors,
    "heap-of-trouble": heap_of_trouble,
}
