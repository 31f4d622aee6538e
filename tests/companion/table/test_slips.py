"""No idle press, mashed button or timer costs a card, a turn or a round."""

import json
import re
from random import Random

import pytest

from companion.table.events import Status
from companion.table.requests import Accepted, PhoneChanged, Sender
from scoring import Refusal
from scoring.cards import Card
from scoring.demo_script import Pile
from scoring.games import GAMES
from scoring.views import MEND, Ledger
from tests.support.heap_of_trouble import HeapTable
from tests.support.matches import some_games
from tests.support.process import companion
from tests.support.random_play import random_answer
from tests.support.virtual_time import TimedTable, of_kind
from tests.support.whale_tale import full_pile

EVERYONE = ("Ana", "Ben", "Cy")


def notes(events):
    return " ".join(event["text"] for event in of_kind(events, "note"))


def counting_wheedle(home, **options):
    pile = Pile(Card(good) for good, copies in GAMES["wheedle"].box.census.items() for _ in range(copies))
    table = TimedTable(home, "wheedle", pile.deck, **options)
    table.enter("stop Ana", "centre: Wood")
    return table, pile


def whale_tale(home, **options):
    pile = full_pile()
    return TimedTable(home, "whale-tale", pile.deck, **options), pile


def test_only_the_masher_is_barred_until_he_lets_go(home):
    table = TimedTable(home, "any-game", players=("Max", "Dad"))
    events = [event for _ in range(15) for event in table.press("Max") + table.wait(0.3)]
    assert (table.shown.armed, [seat.barred for seat in table.shown.seats]) == (True, [True, False])
    events += table.press("Dad") + table.wait(3) + table.press("Max") + table.wait(0.1)
    assert [verdict["first"] for verdict in of_kind(events, "verdict")] == ["Max", "Dad", "Max"]


def test_on_a_shared_reader_only_the_named_players_press_is_done(home):
    table, pile = counting_wheedle(home, readers=(), shared=True)
    table.tap(None, *pile.take("Gold"))
    assert "it is Ana's turn" in notes(table.press("Cy"))
    assert table.stored.match.state.done == set()


def test_a_press_out_of_turn_on_a_shared_reader_bids_nothing_and_lays_nothing(home):
    heap, (whale, _) = HeapTable(home, readers=(), shared=True), whale_tale(home, readers=(), shared=True)
    whale.enter("fluke")
    assert [of_kind(table.press("Cy"), "pad") for table in (heap, whale)] == [[], []]


def test_presses_never_score_a_round_with_no_card_in_it(home):
    table, pile = counting_wheedle(home)
    for name in EVERYONE:
        table.press(name)
    table.tap("Ben", *pile.take("Grain", 3))
    table.press("Ben")
    assert (table.pad.table["round"], table.prompt) == (1, "Ana and Cy: tap your cards, then press")


@pytest.mark.parametrize("flukes", [1, 5])
def test_a_slow_player_on_the_shared_reader_loses_no_lay(home, flukes):
    table, pile = whale_tale(home, readers=(), shared=True)
    table.enter(*["fluke"] * flukes)
    for name, face in zip(EVERYONE, ("Seal", "Crab", "Bird"), strict=True):
        table.wait(22)
        table.tap(None, *pile.take(face))
        assert not of_kind(table.press(name), "verdict")
    assert table.pad.totals == (5, 5, 5)


def test_a_late_tap_on_ones_own_reader_opens_the_scoring_again(home):
    table, pile = whale_tale(home)
    table.enter("fluke")
    table.wait(22)
    table.tap("Cy", *pile.take("Seal"))
    assert (table.pad.totals, of_kind(table.press("Cy"), "verdict")) == ((0, 0, 5), [])


def test_a_final_count_takes_any_colours_from_the_picker_as_from_taps(home):
    table, _ = whale_tale(home, readers=())
    table.enter(*["fluke"] * 5, "arm")
    table.take("lay:0", "Minke L2", "Sei L3", "")
    assert table.pad.table["areas"]["Ana"] == ["Minke L2", "Sei L3"]


def test_colours_are_learnt_from_lays_and_a_contradiction_is_asked_about(home):
    table, _ = whale_tale(home)
    table.enter("fluke", "lay Ana: Fin L2, Crab", "fluke")
    assert table.pad.table["pairs"]["Fin"] == "Crab"
    assert "Do Fin and Seal really match?" in table.enter("lay Ben: Fin R1, Seal")[0]["said"]
    table.take("clash", "No: Ben takes back the Seal")
    assert (table.pad.table["areas"]["Ben"], table.pad.warnings) == (["Fin R1"], ())
    table.enter("lay Ben: Seal")
    table.take("clash", "Yes: the earlier lay was the slip")
    assert (table.pad.table["pairs"]["Fin"], table.pad.warnings) == ("Seal", ())


def test_kingmakers_choices_show_their_cost(home):
    table, _ = whale_tale(home, rules=["kingmaker"])
    table.enter("lay Ben: 3 Shark", "orca Ana", *(f"ready {name}" for name in EVERYONE))
    table.take("choose")
    assert table.reply.labels == ("Shark of Ben: Ben -25",)


def test_an_item_and_a_character_satisfy_in_mid_bid(home):
    table = HeapTable(home)
    table.enter("give Cy: Peru", "reveal: Denmark, Japan", "bid Ana: 1", "bid Ben: 1")
    table.bid("Cy", "Pebble", "Peru", "Whisky")
    assert (table.facts["characters"]["Cy"], table.facts["bids"]["Cy"]) == ({"Peru": True}, ["2"])


def test_the_reveal_warns_of_a_bid_that_a_waiting_character_likes(home):
    table = HeapTable(home)
    table.enter("give Cy: Denmark")
    assert "Denmark" not in str(of_kind(table.bid("Cy", "Whisky"), "pad")[0]["said"])
    assert "Cy bid an item that Denmark likes" in table.enter("bid Ana: 1", "bid Ben: 1")[-1]["said"]


def test_two_countries_in_one_answer_are_two(home):
    table = TimedTable(home, "heap-of-trouble")
    table.take("countries", "Norway, Finland")
    assert table.pad.table["middle"] == ["Norway", "Finland", "Leadership"]


def test_a_long_press_does_not_reach_into_a_scored_round(home):
    table, _ = counting_wheedle(home)
    table.enter("hand Ben: 5 Grain", "score")
    table.wait(4)
    assert of_kind(table.press("Ben", hold=1.5), "error")[0]["code"] == "round-over"


def take_with_answers_by_lot(table, offer, chance):
    answers = []
    table.take(offer)
    while not isinstance(table.reply, Accepted | Refusal):
        answers.append(random_answer(table.reply, chance))
        table.take(offer, *answers)


def misbehave(table, chance):
    """A child mashes, holds, dawdles, presses out of turn, taps anything, and hits keys."""
    name, deck = chance.choice(table.players), table.stored.deck.cards
    match chance.choice(["mash", "hold", "dawdle", "tap", "undo", "key"]):
        case "mash":
            for _ in range(chance.randint(1, 8)):
                table.press(name), table.wait(0.3)
        case "hold":
            table.press(name, hold=chance.choice([1.5, 5]))
        case "dawdle":
            table.wait(30)
        case "tap" if deck:
            table.tap(name, chance.choice(deck))
        case "undo":
            table.enter(*["undo"] * chance.randint(1, 12))
        case "key" if offers := [
            offer for offer in table.shown.view.offers if offer.key and offer.key not in "er"
        ]:
            take_with_answers_by_lot(table, chance.choice(offers).id, chance)


SCORED_BY_CHANCE = {
    name: each for name, each in some_games().items() if name not in ("canasta", "cribbage", "skull-king")
}


@pytest.mark.parametrize("game", SCORED_BY_CHANCE.values(), ids=SCORED_BY_CHANCE)
def test_after_any_episode_with_a_child_the_score_before_it_comes_back_in_one_step(home, game):
    chance, upsets = Random(game.name), 0
    script = game.demo()
    table = TimedTable(home, game.name, script.deck, script.players)
    has_ledger = any(isinstance(block, Ledger) for block in table.shown.view.blocks)
    for _ in range(10):
        for _ in range(8):
            if table.shown.armed and not table.shown.scene.race_aside and chance.random() < 0.5:
                table.press(chance.choice(table.players)), table.wait(0.3)
            if offers := [
                each
                for each in table.shown.view.offers
                if (each.place == "bar" or (has_ledger and each.seat is not None)) and each.id != "finish"
            ]:
                take_with_answers_by_lot(table, chance.choice(offers).id, chance)
        before = table.pad
        for _ in range(6):
            misbehave(table, chance)
        if table.pad.totals != before.totals:
            upsets += 1
            table.take("restore")
            totals = ", ".join(f"{player.name} {player.total}" for player in before.players)
            table.take(
                "restore", next(label for label in table.reply.labels if label.startswith(f"{totals} ("))
            )
            assert table.pad.totals == before.totals
    assert upsets


def test_who_left_and_who_joined_is_kept_through_a_renaming_and_counted_in_the_statistics(home):
    table = TimedTable(home, "whale-tale")
    table.enter("leave Ben", "join Di", "join Ben", "leave Cy", "lay Di: Seal", "rule-on: monopoly")
    assert [seat.barred for seat in table.shown.seats] == [False, False, True, False]
    table.table.close()
    companion("rename", "Di", "Dina"), companion("rename", "Ben", "Bo")
    run = companion("resume", "--headless", stdin="undo\nend\n")
    assert json.loads(run.stdout.splitlines()[-1])["winners"] == ["Dina"]
    assert "rules:" not in companion("export").stdout
    standings = json.loads(companion("stats", "--json").stdout)["standings"]
    assert {each["player"]: (each["left"], each["joined"]) for each in standings} == {
        "Ana": (0, 0), "Bo": (0, 0), "Cy": (1, 0), "Dina": (0, 1)
    }  # fmt: skip


def test_the_buzzer_waits_until_everyone_is_ready(home):
    table = TimedTable(home, "whale-tale", gathers=True)
    table.press("Ana"), table.press("Ben")
    assert (table.shown.armed, table.shown.scene.waiting_for, table.stored.match.listing()) == (
        False,
        {2},
        [],
    )
    table.press("Cy")
    assert (table.shown.armed, table.stored.match.listing()) == (True, [])


def test_a_steady_beat_is_barred_like_mashing(home):
    table = TimedTable(home, "snap")
    for _ in range(12):
        table.press("Ana"), table.wait(1)
    assert sum(line.startswith("buzz") for line in table.stored.match.listing()) == 2


@pytest.mark.parametrize("game", some_games().values(), ids=some_games())
def test_each_seat_is_told_its_own_task_in_no_keyboards_words(home, game):
    chance, script = Random(game.name), game.demo()
    table = TimedTable(home, game.name, players=script.players, readers=())
    phones = [Sender(name, "player", seat, name) for seat, name in enumerate(script.players)]
    for phone in phones:
        table.request(PhoneChanged(phone.seat, phone.name, Status("up")), phone)
    for _ in range(30):
        for phone in phones:
            task = table.table.snapshot(phone).task
            assert task
            assert not re.search(r"\bkey|Enter alone|\btap", task)
            assert table.pad.finished or not task.startswith(tuple(f"{name}:" for name in script.players))
        if table.shown.armed and chance.random() < 0.5:
            table.press(chance.choice(script.players)), table.wait(0.5)
        elif offers := [
            each
            for each in table.shown.view.offers
            if each.place != "menu" and each.id not in ("finish", MEND)
        ]:
            take_with_answers_by_lot(table, chance.choice(offers).id, chance)
