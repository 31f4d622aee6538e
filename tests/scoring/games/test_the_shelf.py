"""A whole match of each of twenty games, against totals that are worked out here with no formula."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from scoring import replay
from scoring.games import GAMES
from scoring.inputs import Moment
from tests.support.matches import enter, new_match, record_of, refusal, view_of
from tests.support.pencil import DECK, cribbage_count, least_deadwood, number, pips
from tests.support.random_play import NAMES

COURSES = {}


class Table:
    """A course enters each round here, and says what it must come to."""

    def __init__(self, game, chance):
        self.chance, self.size = chance, chance.choice(GAMES[game].player_counts[:5])
        self.seats, self.totals = range(self.size), [0] * self.size
        self.match = new_match(game, players=NAMES[: self.size])

    def say(self, verb, seat, *items):
        enter(self.match, f"{verb} {'' if seat is None else NAMES[seat]}: {', '.join(items) or 'nothing'}")

    def hand(self, seat, cards, worth):
        """By its cards, or by a figure."""
        self.say(*(("hand", seat, *cards) if self.chance.random() < 0.7 else ("figure", seat, str(worth))))

    def deal(self, deck, sizes):
        pile = self.chance.sample(deck, len(deck))
        return [[pile.pop() for _ in range(size)] for size in sizes]

    def one_is_out(self, deck):
        out = self.chance.randrange(self.size)
        return out, self.deal(deck, [0 if seat == out else self.chance.randint(1, 6) for seat in self.seats])

    def tricks(self, dealt):
        taken = Counter(self.chance.choices(self.seats, k=dealt))
        return [taken[seat] for seat in self.seats]

    def score(self, gains):
        self.totals = [total + gain for total, gain in zip(self.totals, gains, strict=True)]
        enter(self.match, "score")
        assert self.match.finished or list(self.match.pad().totals) == self.totals

    def best(self, pick=max, key=None):
        keys = [key(seat) if key else self.totals[seat] for seat in self.seats]
        return [seat for seat in self.seats if keys[seat] == pick(keys)]


def course(play):
    COURSES[play.__name__.strip("_").replace("_", "-")] = play
    return play


@course
def cribbage(table):
    dealer = -1
    while True:
        dealer = (dealer + 1) % table.size
        *hands, crib, (starter,) = table.deal(DECK, [4] * (table.size + 1) + [1])
        order = [(dealer + step + 1) % table.size for step in table.seats]
        pegged = [table.chance.randint(0, 9) if table.totals[s] < 109 or s == 0 else 0 for s in table.seats]
        table.say("enter", None, f"starter {starter}")
        table.say("pile", dealer, "crib", *crib)
        for seat in table.seats:
            table.say("hand", seat, *hands[seat])
            if pegged[seat]:
                table.say("enter", seat, f"pegged {pegged[seat]}")
        gains = [0] * table.size
        for seat, points in (
            (dealer, 2 * (starter[0] == "J")),
            *((seat, pegged[seat]) for seat in order),
            *((seat, cribbage_count(hands[seat], starter)) for seat in order),
            (dealer, cribbage_count(crib, starter, is_crib=True)),
        ):
            gains[seat] += points
            if table.totals[seat] + gains[seat] >= 121:
                table.score(gains)
                return [seat]
        table.score(gains)


@course
def gin_rummy(table):
    won, low_cards = [0, 0], [card for card in DECK if number(card) <= 6]
    while max(table.totals) < 100:
        hands, knocker = table.deal(low_cards, [10, 10]), table.chance.randrange(2)
        wood = list(map(least_deadwood, hands))
        own, others = wood[knocker], wood[1 - knocker]
        if own > 10:
            continue
        table.say("enter", knocker, "knocked yes")
        for seat in (0, 1):
            table.hand(seat, hands[seat], wood[seat])
        if own == 0 or own < others:
            winner, points = knocker, others - own + 25 * (own == 0)
        else:
            winner, points = 1 - knocker, own - others + 25
        won[winner] += 1
        table.score([points * (seat == winner) for seat in (0, 1)])
    table.totals = [total + 100 * (total >= 100) + 25 * won[seat] for seat, total in enumerate(table.totals)]
    return table.best()


@course
def spades(table):
    bags = [0, 0]
    while table.totals[0] == table.totals[1] or all(-200 < total < 500 for total in table.totals):
        tricks, gains = table.tricks(13), [0, 0]
        bids = [max(0, own + table.chance.choice([-2, -1, 0, 0, 1])) for own in tricks]
        for seat in table.seats:
            table.say("enter", seat, f"bid {bids[seat]}", f"tricks {tricks[seat]}")
        for side in (0, 1):
            own = [(bids[seat], tricks[seat]) for seat in (side, side + 2)]
            contract, taken = sum(bid for bid, _ in own), sum(won for bid, won in own if bid)
            over = max(0, taken - contract) + sum(won for bid, won in own if not bid)
            penalties, bags[side] = divmod(bags[side] + over, 10)
            nils = sum(-100 if won else 100 for bid, won in own if not bid)
            gains[side] = (10 if taken >= contract else -10) * contract + over + nils - 100 * penalties
        table.score(gains * 2)
        assert list(table.match.pad().table["carried"]["bags"].values()) == bags * 2
    return table.best()


def _bidding(table, dealt):
    tricks = table.tricks(dealt)
    bids = [table.chance.choice([own, own, table.chance.randint(0, dealt)]) for own in tricks]
    for row, values in (("bid", bids), ("tricks", tricks)):
        for seat in table.seats:
            table.say("enter", seat, f"{row} {values[seat]}")
    return zip(bids, tricks, strict=True)


@course
def wizard(table):
    for dealt in range(1, 60 // table.size + 1):
        table.score(
            [20 + 10 * won if bid == won else -10 * abs(bid - won) for bid, won in _bidding(table, dealt)]
        )
    return table.best()


@course
def skull_king(table):
    for dealt in range(1, 11):
        gains = []
        for seat, (bid, won) in enumerate(_bidding(table, dealt)):
            if bonus := table.chance.choice([0, 0, 10, 30]):
                table.say("enter", seat, f"bonus {bonus}")
            if bid == won:
                gains.append((20 * bid or 10 * dealt) + bonus)
            else:
                gains.append(-10 * (abs(bid - won) if bid else dealt))
        table.score(gains)
    return table.best()


@course
def skyjo(table):
    deck = [str(value) for value in [*[-2] * 5, *[0] * 5, *list(range(-1, 13)) * 10]]
    while max(table.totals) < 100:
        hands, closer = table.deal(deck, [3] * table.size), table.chance.randrange(table.size)
        sums = [sum(map(int, hand)) for hand in hands]
        table.say("enter", closer, "closed yes")
        for seat in table.seats:
            table.hand(seat, hands[seat], sums[seat])
        if sums[closer] > 0 and any(sums[seat] <= sums[closer] for seat in table.seats if seat != closer):
            sums[closer] *= 2
        table.score(sums)
    return table.best(min)


@course
def phase_10(table):
    values = {str(n): 5 if n < 10 else 10 for n in range(1, 13)} | {"Skip": 15, "Wild": 25}
    made = [0] * table.size
    while max(made) < 10:
        out, hands = table.one_is_out([*values] * 4)
        sums = [sum(values[card] for card in hand) for hand in hands]
        for seat in table.seats:
            table.hand(seat, hands[seat], sums[seat])
            if seat == out or table.chance.random() < 0.7:
                table.say("enter", seat, "made yes")
                made[seat] += 1
        table.score(sums)
    return table.best(min, lambda seat: (made[seat] < 10, table.totals[seat]))


def _winner_takes_all(table, values, deck, target, doubles=False):
    while max(table.totals) < target:
        out, hands = table.one_is_out(deck)
        sums = [sum(values[card] for card in hand) for hand in hands]
        for seat in table.seats:
            table.hand(seat, hands[seat], sums[seat])
        if is_doubled := doubles and table.chance.random() < 0.3:
            table.say("enter", out, "rummy yes")
        table.score([sum(sums) * (1 + is_doubled) * (seat == out) for seat in table.seats])
    return table.best()


@course
def uno(table):
    values = {str(n): n for n in range(1, 10)} | dict.fromkeys(("Skip", "Reverse", "Draw Two"), 20)
    values |= dict.fromkeys(("Wild", "Wild Draw Four"), 50)
    return _winner_takes_all(table, values, [*values] * 4, 500)


@course
def rummy(table):
    return _winner_takes_all(table, {card: pips(card) for card in DECK}, DECK, 100, doubles=True)


@course
def rummy_500(table):
    def worth(cards):
        return sum(15 if card[0] == "A" else pips(card) for card in cards)

    while max(table.totals) < 500 or len(table.best()) > 1:
        piles, gains = table.deal(DECK, [6, 2] * table.size), []
        for seat, melds, hand in zip(table.seats, piles[::2], piles[1::2], strict=True):
            table.say(
                *(("pile", seat, "melds", *melds) if seat % 2 else ("enter", seat, f"melds {worth(melds)}"))
            )
            table.hand(seat, hand, worth(hand))
            if is_low := "AS" in melds:
                table.say("enter", seat, "low aces 1")
            gains.append(worth(melds) - 14 * is_low - worth(hand))
        table.score(gains)
    return table.best()


@course
def canasta(table):
    values = {
        card: 20 if number(card) < 3 else 5 if number(card) < 8 else 10 for card in DECK if card[0] != "3"
    }
    values |= {"Joker": 50}
    sides = 2 if table.size in (4, 6) else table.size
    while max(table.totals) < 5000:
        out = table.chance.randrange(table.size)
        piles = table.deal([*values] * 2, [*(2 * (seat != out) for seat in table.seats), *[9] * sides])
        worths, gains = [sum(values[card] for card in pile) for pile in piles], []
        threes = Counter(table.chance.choices(range(sides), k=4))
        for side in range(sides):
            members = range(side, table.size, sides)
            has_melded = out in members or table.chance.random() < 0.8
            natural, mixed = (table.chance.randint(0, 1), 1) if has_melded else (0, 0)
            table.say("pile", members[-1], "melds", *piles[table.size + side] * has_melded)
            counts = f"natural canastas {natural}", f"mixed canastas {mixed}", f"red threes {threes[side]}"
            table.say("enter", side, *counts)
            for seat in members:
                table.hand(seat, piles[seat], worths[seat])
            red = 800 if threes[side] == 4 else 100 * threes[side]
            laid = worths[table.size + side] + 500 * natural + 300 * mixed + red if has_melded else -red
            gains.append(laid + 100 * (out in members) - sum(worths[seat] for seat in members))
        table.score(gains * (table.size // sides))
    return table.best()


@course
def euchre(table):
    while max(table.totals) < 10:
        maker, taken, is_alone = (
            table.chance.randrange(4),
            table.chance.randint(0, 5),
            table.chance.random() < 0.4,
        )
        table.say("enter", maker, "maker yes", f"alone {'yes' if is_alone else 'no'}", f"tricks {taken}")
        table.say("enter", (maker + 1) % 4, f"tricks {5 - taken}")
        own = 0 if taken < 3 else 1 if taken < 5 else 4 if is_alone else 2
        table.score([own if (seat - maker) % 2 == 0 else 2 * (taken < 3) for seat in table.seats])
    return table.best()


@course
def golf(table):
    for _ in range(9):
        hands = table.deal(DECK, [6] * table.size)
        sums = [sum({2: -2, 13: 0}.get(number(card), pips(card)) for card in hand) for hand in hands]
        for seat in table.seats:
            table.hand(seat, hands[seat], sums[seat])
        table.score(sums)
    return table.best(min)


@course
def flip_7(table):
    deck = ["0", *(str(n) for n in range(13) for _ in range(n)), "+2", "+4", "+6", "+8", "+10", "x2"]
    while max(table.totals) < 200 or len(table.best()) > 1:
        gains = []
        for seat, hand in enumerate(table.deal(deck, [table.chance.randint(2, 7) for _ in table.seats])):
            numbers = [int(card) for card in hand if card.isdigit()]
            points = sum(numbers) * (1 + ("x2" in hand)) + sum(int(card) for card in hand if card[0] == "+")
            gains.append(0 if len(set(numbers)) < len(numbers) else points + 15 * (len(numbers) == 7))
            table.hand(seat, hand, gains[-1])
        table.score(gains)
    return table.best()


@course
def five_crowns(table):
    values = {str(n): n for n in range(3, 11)} | {"Jack": 11, "Queen": 12, "King": 13, "Joker": 50}
    for wild in list(values)[:-1]:
        _, hands = table.one_is_out([*values] * 6)
        sums = [sum(20 if card == wild else values[card] for card in hand) for hand in hands]
        for seat in table.seats:
            table.hand(seat, hands[seat], sums[seat])
        table.score(sums)
    return table.best(min)


@course
def dutch_blitz(table):
    while max(table.totals) < 75:
        counts = [(table.chance.randint(5, 30), table.chance.randint(0, 10)) for _ in table.seats]
        for seat, (played, left) in enumerate(counts):
            table.say("enter", seat, f"played {played}", f"left {left}")
        table.score([played - 2 * left for played, left in counts])
    return table.best()


def _split(points, seats, gains):
    for seat in seats:
        gains[seat] += int(points / len(seats))


@course
def sushi_go(table):
    nigiri = {"Egg": 1, "Salmon": 2, "Squid": 3}
    deck = ["Tempura", "Sashimi", "Dumpling", "Pudding"] * 10 + ["Maki 1", "Maki 2", "Maki 3", *nigiri] * 5
    puddings = [0] * table.size
    for _ in range(3):
        hands, gains, rolls = table.deal(deck, [12 - table.size] * table.size), [], []
        for seat, hand in enumerate(hands):
            dipped = [hand.pop()] if hand[-1] in nigiri else []
            table.say("hand", seat, *hand), table.say("pile", seat, "on wasabi", *dipped)
            held = Counter(hand)
            sets = (
                held["Tempura"] // 2 * 5
                + held["Sashimi"] // 3 * 10
                + sum(range(min(5, held["Dumpling"]) + 1))
            )
            gains.append(sets + sum(nigiri.get(card, 0) for card in hand + dipped * 3))
            rolls.append(sum(int(card[-1]) for card in hand if "Maki" in card))
            puddings[seat] += held["Pudding"]
        ranks = sorted(set(rolls) - {0}, reverse=True)
        first, second = ([seat for seat in table.seats if [rolls[seat]] == ranks[n : n + 1]] for n in (0, 1))
        _split(6, first, gains), _split(3, second if len(first) == 1 else [], gains)
        table.score(gains)
    if len(set(puddings)) > 1:
        _split(6, table.best(max, puddings.__getitem__), table.totals)
        _split(-6 * (table.size > 2), table.best(min, puddings.__getitem__), table.totals)
    return table.best(max, lambda seat: (table.totals[seat], puddings[seat]))


@course
def yahtzee(table):
    gains = []
    for seat in table.seats:
        upper = [face * table.chance.randint(2, 4) for face in range(1, 7)]
        boxes = dict(zip(("ones", "twos", "threes", "fours", "fives", "sixes"), upper, strict=True))
        boxes |= {
            name: table.chance.randint(5, 30) for name in ("three of a kind", "four of a kind", "chance")
        }
        fixed = {"full house": 25, "small straight": 30, "large straight": 40, "yahtzee": 50}
        boxes |= {name: table.chance.choice([0, points]) for name, points in fixed.items()}
        extra = table.chance.randint(0, 2) if boxes["yahtzee"] else 0
        table.say(
            "enter", seat, *(f"{box} {points}" for box, points in boxes.items()), f"extra yahtzees {extra}"
        )
        gains.append(sum(boxes.values()) + 35 * (sum(upper) >= 63) + 100 * extra)
    table.score(gains)
    return table.best()


@course
def farkle(table):
    turns_left = None
    while turns_left != 0:
        gains = [0] * table.size
        for seat in table.seats:
            if turns_left != 0:
                gains[seat] = table.chance.choice([0, 500, 1050, 3000])
                if turns_left is not None:
                    turns_left -= 1
                elif table.totals[seat] + gains[seat] >= 10_000:
                    turns_left = table.size - 1
            table.say("enter", seat, f"banked {gains[seat]}")
        table.score(gains)
    return table.best()


@course
def _7_wonders(table):
    gains, coins = [], [table.chance.randint(0, 20) for _ in table.seats]
    for seat in table.seats:
        plain = {name: table.chance.randint(0, 18) for name in ("wonder", "civilian", "commerce", "guilds")}
        plain["military"] = table.chance.randint(-6, 18)
        symbols, wilds = [table.chance.randint(0, 4) for _ in range(3)], table.chance.randint(0, 2)
        counted = zip(
            ("tablets", "compasses", "gears", "wilds", "coins"), (*symbols, wilds, coins[seat]), strict=True
        )
        table.say("enter", seat, *(f"{name} {value}" for name, value in (*plain.items(), *counted)))
        ways = (
            [n + way.count(kind) for kind, n in enumerate(symbols)] for way in product(range(3), repeat=wilds)
        )
        science = max(sum(n * n for n in way) + 7 * min(way) for way in ways)
        gains.append(sum(plain.values()) + coins[seat] // 3 + science)
    table.score(gains)
    return table.best(max, lambda seat: (table.totals[seat], coins[seat]))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", COURSES)
def test_a_whole_match(game, seed):
    table = Table(game, Random(seed))
    winners = COURSES[game](table)
    pad = table.match.pad()
    assert (pad.finished, list(pad.totals), list(pad.winning_seats), pad.warnings) == (
        True,
        table.totals,
        winners,
        (),
    )


def test_there_are_twenty():
    assert len(COURSES.keys() & GAMES.keys()) == 20


def two(game, *lines):
    return new_match(game, *lines, players=NAMES[:2])


def test_cribbage_counts_any_hand_and_crib():
    chance = Random(29)
    decks = [DECK, [card for card in DECK if card[-1] in "HS" and number(card) > 3], DECK[:13] + DECK[17::13]]
    for _ in range(300):
        starter, *cards = chance.sample(chance.choice(decks), 13)
        own, crib, other = cards[:4], cards[4:8], cards[8:]
        hands = (
            f"hand Ana: {' '.join(own)}",
            f"hand Ben: {' '.join(other)}",
            f"pile Ana: crib, {' '.join(crib)}",
        )
        dealers = cribbage_count(own, starter) + cribbage_count(crib, starter, True) + 2 * (starter[0] == "J")
        totals = two("cribbage", f"enter: starter {starter}", *hands, "score").pad().totals
        assert totals == (dealers, cribbage_count(other, starter))


def test_cribbage_explains_each_point_and_takes_figures_too():
    lines = (
        "enter: starter 5H",
        "hand Ben: 5S 5D 5C JH",
        "figure Ana: 4",
        "enter Ana: crib 2, pegged 3",
        "score",
    )
    ana, ben = (
        [(line.label, line.points) for line in each.lines] for each in two("cribbage", *lines).pad().players
    )
    assert ben == [("fifteens: 8 ways", 16), ("pairs: 6 pairs", 12), ("his nobs: 1 card", 1)]
    assert ana == [("pegged", 3), ("worked out at the table", 4), ("crib, worked out at the table", 2)]


def test_cribbage_needs_nothing_after_the_winning_count():
    match = two("cribbage", "points Ana: 119", "points Ben: 119", "score", "enter: starter 5H")
    assert refusal(enter(match, "hand Ben: 5S 5D 5C JH"), "score").code == "incomplete"
    assert enter(match, "hand Ana: 10S 2D 8C 9H", "score").pad().totals == (126, 119)


@pytest.mark.parametrize(
    ("game", "lines", "cause"),
    [
        ("cribbage", ["pile Ben: crib, 2H 3H 4H 5H"], "crib is the dealer's, and Ana deals"),
        ("cribbage", ["hand Ana: 2H 3H 4H"], "hand takes 4 cards, not 3"),
        ("cribbage", ["enter: starter 5H", "hand Ana: 2H 3H 4H 5H"], "the starter has 1"),
        ("cribbage", ["figure Ana: 19"], "not 19"),
        (
            "cribbage",
            ["hand Ana: 2H 3H 4H 5H", "figure Ben: 0", "enter Ana: crib 0", "score"],
            "not given starter",
        ),
        ("gin-rummy", ["figure Ana: 4", "figure Ben: 9", "score"], "one player must have knocked"),
        (
            "gin-rummy",
            ["figure Ana: 11", "figure Ben: 20", "enter Ana: knocked", "score"],
            "10 deadwood at most",
        ),
        ("skyjo", ["figure Ana: 4", "figure Ben: 9", "score"], "must have closed"),
        ("uno", ["figure Ana: 0", "score"], "exactly one player must have no cards"),
        ("skull-king", ["enter Ana: bid 2"], "bid must be 0 or 1, not 2"),
        ("yahtzee", ["enter Ana: full house 3"], "full house must be 0 or 25, not 3"),
        ("farkle", ["enter Ana: banked 450"], "from 500"),
    ],
)
def test_what_cannot_be_is_refused(game, lines, cause):
    assert cause in refusal(two(game, *lines[:-1]), lines[-1]).message


def test_the_tiles_show_bids_the_dealer_and_what_is_carried():
    match = new_match("spades", "enter Ben: bid 4", players=NAMES[:4])
    notes = match.game.view(match.state, Moment(), 2).scene.notes
    assert (notes[0], notes[1]) == ("deals · bags 0", "bid 4 · bags 0")


def test_a_sealed_bid_shows_nowhere_until_all_are_in():
    match = two("skull-king", "enter Ana: bid 1")
    assert (match.listing(), match.game.view(match.state, Moment(), 1).scene.notes[0]) == (
        ["enter Ana: •••"],
        "bid is in",
    )
    enter(match, "enter Ben: bid 0")
    assert (match.listing()[0], match.game.view(match.state, Moment(), 1).scene.notes[0]) == (
        "enter Ana: bid 1",
        "bid 1",
    )


def test_bids_that_were_shown_stay_in_the_record_of_a_match_that_ends_there():
    match = two("skull-king", "enter Ana: bid 1, tricks 1", "enter Ben: bid 0, tricks 0", "end")
    assert replay(record_of(match)).totals == match.pad().totals == (20, 10)


def test_a_player_who_has_entered_nothing_is_not_shown_to_have_gone_out():
    def went_out(match):
        (row,) = (row for row in view_of(match).blocks[0].rows if row.label == "went out")
        return [cell.text or cell.note for cell in row.cells]

    match = new_match("uno", "hand Ana: nothing", "done Ana", "figure Ben: 77")
    assert went_out(match)[2] == ""
    assert went_out(enter(match, "figure Cy: 3"))[0] == "+80"
