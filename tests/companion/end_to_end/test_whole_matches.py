"""Whole matches by taps and presses alone, each in a process of its own on emulated devices."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from scoring import replay
from scoring.cards import Card
from scoring.demo_script import Pause, Pile, Push, Rush, Script, Show
from scoring.games import GAMES
from tests.support.emulated import emulated_process
from tests.support.heap_of_trouble import Cards
from tests.support.in_process import companion
from tests.support.whale_tale import full_pile
from tests.support.wheels_vs_doors import holdings, new_pile

ANA, BEN, CY = range(3)
RED, BLUE = range(2)
PLAYERS = ("Ana", "Ben", "Cy")
DONE = (Push(ANA), Push(BEN), Push(CY))


def wheedle():
    pile = Pile(Card(good) for good, copies in GAMES["wheedle"].box.census.items() for _ in range(copies))
    grain, sheep, gold = pile.take("Grain", 5), pile.take("Sheep", 4), pile.take("Gold", 5)
    wood, fish = pile.take("Wood"), pile.take("Fish")
    acts = (
        Push(CY),  # a stray press: it is Ana's deal
        *(Push(ANA), Rush({BEN: 0, CY: 15}), Show({ANA: wood})),
        Show({ANA: sheep[:1]}),  # Ben's card, on the wrong reader
        Show({ANA: grain, BEN: sheep, CY: gold}),
        *(Show({BEN: fish}), Push(BEN, long=True)),  # a correction: that Fish would make his STOP false
        *(*DONE, Pause(), Push(BEN)),  # each caller is asked whether so few cards are all
        *(Push(BEN), Rush({CY: 0}), Show({BEN: gold[:1]}), Show({CY: grain[:2], ANA: gold[1:]})),
        *(*DONE, Pause(), Push(CY)),
        *(Push(CY), Rush({ANA: 0, BEN: 30}), Show({CY: fish}), Show({ANA: grain}), *DONE, Pause(), Push(ANA)),
    )
    return Script(PLAYERS, pile.deck, acts)


def whale_tale():
    pile = full_pile()

    def cards(*faces):
        return [pile.take(face)[0] for face in faces]

    crabs = cards("Crab", "Crab")
    acts = (
        Rush({CY: 0}),  # a stray press, which no card follows
        *(Rush({BEN: 0, CY: 20}), Show({ANA: cards("Gray L3")}), Show({BEN: cards("Fluke")})),
        Show({ANA: crabs[:1]}),  # Cy's card, on the wrong reader
        Show({CY: crabs[:1]}),
        Show({ANA: cards("Sei L3", "Sei R0", "Shark"), BEN: cards("Bowhead L", "Bowhead R"), CY: crabs[1:]}),
        Show({CY: cards("Fin R5")}),
        Push(CY, long=True),  # a correction: that tail would feed Ben's Bowhead
        *DONE,
        *(Show({ANA: cards("Net")}), Show({CY: cards("Block")}), Show({BEN: cards("Block")})),
        Show({ANA: crabs[:1]}),
        *(Show({CY: cards("Fluke")}), Show({BEN: cards("Krill"), CY: cards("Seal", "Seal", "Seal")}), *DONE),
        *(Rush({ANA: 0}), Show({CY: cards("Orca")}), Push(BEN), *DONE),
    )
    return Script(PLAYERS, pile.deck, acts)


def wheels_vs_doors():
    pile = new_pile()
    a, b, wheels, doors = pile.take("VS 2"), pile.take("VS 4"), pile.take("Wheel", 10), pile.take("Door", 6)

    def bet(seat, card, chips):
        return (Show({seat: card}), *[Push(seat)] * chips)

    acts = (
        Show({RED: wheels[:3], BLUE: doors[:3]}),
        Push(BLUE),  # a stray press: no VS card is out yet
        *(Show({RED: a + b}), *bet(BLUE, b, 2), *bet(RED, a, 3), Show({RED: a})),
        Show({RED: doors[:1]}),  # a card that Blue gives back, on the wrong reader
        *(Show({BLUE: doors[:2]}), Show({RED: wheels[3:6]})),
        *(Show({BLUE: b + a}), *bet(RED, a, 1), *bet(BLUE, b, 1), Show({BLUE: a + b})),  # equal
        *(Show({RED: a + b}), *bet(BLUE, b, 4), Push(BLUE, long=True)),  # a correction: one chip fewer
        *(*bet(RED, b, 4), Show({RED: b}), Show({RED: wheels[6:], BLUE: doors[3:]})),
    )
    return Script(("Red", "Blue"), pile.deck, acts)


def heap_of_trouble():
    cards = Cards()

    def taps(seat, *faces):
        return Show({seat: cards(*faces)})

    def bids(*hands):
        return Show({seat: cards(*hand) for seat, hand in enumerate(hands)}), *DONE

    acts = (
        taps(BEN, "Leadership", "Denmark", "Japan"),
        *bids(["Whisky", "Pebble"], ["Crown"], ["Nothing"]),
        Push(ANA),  # the leader lets her go first
        Push(CY),  # a stray press
        taps(BEN, "Denmark"),  # Ana's pick, on the wrong reader
        *(taps(ANA, "Japan"), Push(ANA, long=True)),  # a correction: she meant the other one
        taps(ANA, "Denmark", "Whisky", "Denmark"),
        *(taps(BEN, "Japan", "Pebble", "Japan"), taps(CY, "Leadership", "Peru", "Chad")),
        *bids(["Pebble"], ["Event"], ["Crown"]),
        *(Push(BEN), Push(CY), taps(BEN, "Leadership"), taps(CY, "Chad")),
        *(taps(ANA, "Peru", "Crown", "Peru"), taps(BEN, "Fiji", "Oman")),
        *bids(["Crown", "Crown"], ["Whisky"], ["Pebble"]),
        taps(ANA, "Oman", "Pebble", "Oman"),
    )
    return Script(PLAYERS, cards.deck, acts)


SCRIPTS = {
    "wheedle": wheedle,
    "whale-tale": whale_tale,
    "wheels-vs-doors": wheels_vs_doors,
    "heap-of-trouble": heap_of_trouble,
}


def play(folder, game):
    script = SCRIPTS[game]()
    waits = 0.3 if game == "whale-tale" else 0.1  # its cards must be laid before a countdown ends
    environment = os.environ | {"COMPANION_HOME": str(folder / "home")}
    with emulated_process(folder, game, script, waits, leisure=waits, env=environment) as (table, hands, _):
        hands.perform(script.acts)
        assert table.finish() == 0
    return table, folder / "home"


@pytest.fixture(scope="module")
def matches(tmp_path_factory):
    """They are played side by side, since most of their time is spent waiting for hands."""
    with ThreadPoolExecutor(len(SCRIPTS)) as pool:
        return {game: pool.submit(play, tmp_path_factory.mktemp(game), game) for game in SCRIPTS}


@pytest.fixture
def played(matches, monkeypatch):
    """A game's events, and the pad that its stored record replays to. Every form of the pad must agree."""

    def played(game):
        table, home = matches[game].result()
        monkeypatch.setenv("COMPANION_HOME", str(home))
        pad = replay(companion("export", "--format", "record").stdout)
        assert json.loads(companion("export", "--format", "json").stdout) == pad.as_json()
        assert pad.as_json().items() <= table.all("pad")[-1].items()
        return table, pad

    return played


def test_wheedle(played):
    table, pad = played("wheedle")
    assert [verdict["first"] for verdict in table.all("verdict")] == ["Ben", "Cy", "Ana"]
    assert (table.all("error"), pad.totals, pad.winners) == ([], (21, 9, 0), ("Ana",))


def test_whale_tale(played):
    table, pad = played("whale-tale")
    assert [verdict["first"] for verdict in table.all("verdict")] == ["Cy", "Ben", "Ana"]
    assert (table.all("error"), pad.totals, pad.winners) == ([], (35, 35, 25), ("Ben",))


def test_wheels_vs_doors(played):
    table, pad = played("wheels-vs-doors")
    said = {event["said"] for event in table.all("pad")}
    assert {"That door counts for Blue, not Red.", "Took back: Blue's bet: 4 B"} <= said
    assert (table.all("error"), holdings(pad), pad.winners) == ([], [(10, 0), (0, 4)], ("Red",))


def test_heap_of_trouble(played):
    table, _ = played("heap-of-trouble")
    assert [error["code"] for error in table.all("error")] == ["out-of-turn"]
    last = table.all("pad")[-1]
    assert last["table"]["characters"] == {
        "Ana": {"Denmark": True, "Peru": True, "Oman": True},
        "Ben": {"Japan": True},
        "Cy": {"Chad": False},
    }
    assert (last["winners"], last["warnings"]) == (["Ana"], [])
