"""What every game's views owe to any front end, in random play."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from random import Random

import pytest
from pydantic import TypeAdapter

from scoring import Refusal
from scoring.cards import Card
from scoring.games import GAMES
from scoring.inputs import Moment
from scoring.views import MEND, Link, View
from tests.support.matches import enter, new_match, reloaded, with_moves
from tests.support.random_play import in_random_play, links_in, moves_of, play_at_random, random_match

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
SECRETIVE = {name: game for name, game in GAMES.items() if any(move.masked for move in game.moves)}
VIEWS = TypeAdapter(View)


@every_game
def test_each_offer_and_link_is_accepted_and_each_view_survives_json(game):
    def check(match, moment, chance):
        viewer = chance.choice([None, *match.game.players.seats])
        view = match.game.view(match.state, moment, viewer)
        assert VIEWS.validate_json(VIEWS.dump_json(view)) == view
        assert match.positions[-1].totals == match.pad().totals
        assert len({offer.id for offer in view.offers}) == len(view.offers)
        assert all(offer.seat in (None, viewer) for offer in view.offers if viewer is not None)
        links = [
            link
            for link in links_in(view.blocks)
            if (viewer is None and not match.game.players.left) or view.offer(link.offer)
            if link.offer != MEND  # the table's, and not the game's
        ]
        offers = chance.sample(view.offers, min(5, len(view.offers)))
        for link in [*(Link(offer.id) for offer in offers), *chance.sample(links, min(3, len(links)))]:
            moves = moves_of(match, moment, viewer, link, chance)
            reduce(lambda position, move: position.after(move), moves, match.positions[-1])

    in_random_play(game, check, matches=4, steps=40)


@every_game
def test_offers_alone_play_a_match_to_its_winners(game):
    match = random_match(game, chance := Random(1))
    for moment in play_at_random(match, chance, 5000):
        assert match.game.view(match.state, moment, None).offers
        assert match.positions[-1].totals == match.pad().totals
    assert match.pad().winners or match.pad().named


@pytest.mark.parametrize("game", SECRETIVE.values(), ids=SECRETIVE)
def test_a_seats_secrets_show_in_no_other_view(game):
    """A twin of the match has other sealed moves and other secret taps, for one seat."""

    def check(match, moment, chance):
        moves, keeper = [step.move for step in match.steps], chance.choice(match.game.players.present)
        for index in match.game.sealed(match.state, moves):
            line = moves[index].in_words(match.game.players)
            if moves[index].seat == keeper and (moves[index].verb != "enter" or re.search(r"bid \d", line)):
                offer = "enter:bid" if moves[index].verb == "enter" else moves[index].verb
                (moves[index],) = moves_of(match, moment, keeper, Link(f"{offer}:{keeper}"), chance)
        twin = with_moves(match, moves)
        tapped = replace(moment, sealed={keeper: (Card("3", "04", {"coins": "3"}),)})
        for viewer in {None, chance.choice(match.game.players.seats)} - {keeper}:
            assert match.game.visible(twin.state, viewer) == match.game.visible(match.state, viewer)
            assert match.game.view(twin.state, tapped, viewer) == match.game.view(match.state, moment, viewer)

    in_random_play(game, check, matches=7, steps=30)


@every_game
def test_a_match_with_moves_removed_stands_as_one_played_without_them(game):
    def check(match, _, chance):
        if chance.random() < 0.2:
            with suppress(Refusal):
                enter(match, f"remove {chance.randint(1, len(match.steps) + 1)}")
            assert [each.state for each in match.positions] == [
                each.state for each in reloaded(match).positions
            ]

    in_random_play(game, check, matches=4, steps=30)


def test_a_seat_sees_its_own_sealed_bid():
    match = new_match("heap-of-trouble", "bid Ben: 3, 2")
    seen = [
        "3 + 2 = 5" in repr(match.game.view(match.state, Moment(confidants=frozenset({1})), seat))
        for seat in (0, 1, None)
    ]
    assert seen == [False, True, False]
