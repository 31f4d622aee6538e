"""Playing any game through its views alone, as a front end does."""

from contextlib import suppress
from dataclasses import is_dataclass
from functools import reduce

from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from scoring.cards import Card
from scoring.inputs import Moment, Reaction, Won
from scoring.match.match import Position
from scoring.moves import Leave
from scoring.text import Refusal
from scoring.views import THAT_IS_ALL, YES, Cards, Choice, Confirm, Link, Number, Words
from tests.support.machine import chances, run
from tests.support.matches import new_match, take_offer

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", *(f"Guest {n}" for n in range(9, 17)))
_IMPOSSIBLE = ("out-of-range", "bad-number", "check")
DECKS = {"heap-of-trouble": (Card("Peru", "01"), Card("Chad", "02"), Card("Fiji", "03"))}


def random_answer(field, chance):
    """One that the field itself allows."""
    match field:
        case Choice(_, labels):
            return chance.choice(labels)
        case Number(_, most):
            return str(chance.randint(0, min(most, 10)))
        case Words(allowed=allowed) if allowed:
            return chance.choice(allowed)
        case Words(_, value, keypad):
            return str(chance.choice([chance.randint(0, 26)] * 3 + [0, 10, 500])) if keypad else value
        case Confirm():
            return YES
        case Cards(_, options, chosen, least):
            allowed = [option.face for option in options if option.allowed]
            enough = len(chosen) >= least and chance.random() < 0.4
            return THAT_IS_ALL if enough or not allowed else chance.choice(allowed)


def links_in(value):
    if isinstance(value, Link):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from links_in(part)
    elif is_dataclass(value):
        yield from links_in(tuple(vars(value).values()))


def random_match(game, chance):
    names = NAMES[: chance.choice(game.player_counts)]
    return new_match(
        game.name, players=names, rules=[rule for rule in game.house_rules if chance.random() < 0.4]
    )


def moves_of(match, moment, viewer, link, chance):
    """What the offer comes to, with any further answers drawn by lot."""
    actions = match.game.actions_for(match.game.seen_by(match.state, moment, viewer))
    answers, asked = [*link.answers], None
    try:
        while not isinstance(taken := take_offer(actions, link.offer, answers), Reaction):
            answers.append(random_answer(asked := taken, chance))
        reduce(Position.after, taken.moves, match.positions[-1])
    except Refusal as refusal:
        if isinstance(asked, Words) and refusal.code in _IMPOSSIBLE:  # a keypad has any number
            return ()
        raise
    return taken.moves


def random_moment(match, chance):
    decks = [(), DECKS.get(match.game.name, ())]
    return Moment(quiet=chance.choice([0, 0, 0, 60]), deck=chance.choice(decks))


def take_a_step(match, moment, chance):
    """Somebody takes an offer, wins a race or leaves."""
    game = match.game
    if len(game.players.present) > 2 and chance.random() < 0.02:
        with suppress(Refusal):
            match.play([Leave(seat=chance.choice(game.players.present))])
        return
    view = game.view(match.state, moment, viewer := chance.choice([None, None, *game.players.seats]))
    weights = [
        1 if offer.place == "block" or offer.id in ("finish", "close", "orca") else 8 for offer in view.offers
    ]
    if not view.offers or (view.scene.race and chance.random() < 0.3):
        out = view.scene.race.locked_out if view.scene.race else ()
        won = Won(chance.choice([seat for seat in game.players.present if seat not in out]))
        moves = game.react(game.situation(match.state, moment), won).moves if view.scene.race else ()
    else:
        moves = moves_of(match, moment, viewer, Link(chance.choices(view.offers, weights)[0].id), chance)
    if moves:
        match.play(moves, lambda after: after.game.sequel(after.state, moment))


def play_at_random(match, chance, steps):
    """Yields the moment before each step, until the match is over."""
    for _ in range(steps):
        if match.finished:
            return
        yield (moment := random_moment(match, chance))
        take_a_step(match, moment, chance)


def in_random_play(game, check, matches, steps):
    """A state machine plays the game, and calls `check(match, moment, chance)` before each step."""

    class Machine(RuleBasedStateMachine):
        @initialize(chance=chances)
        def begin(self, chance):
            self.match = random_match(game, chance)

        @rule(chance=chances)
        def step(self, chance):
            if not self.match.finished:
                check(self.match, moment := random_moment(self.match, chance), chance)
                take_a_step(self.match, moment, chance)

    run(lambda _: Machine(), matches, steps)
