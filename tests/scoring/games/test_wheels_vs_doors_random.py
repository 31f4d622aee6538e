from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from scoring.games.wheels_vs_doors.cards import Hand
from tests.support.machine import NAMES, MatchMachine, names
from tests.support.matches import enter, new_match
from tests.support.wheels_vs_doors import GAME, holdings

sides, kinds, tags = st.sampled_from("AB"), st.sampled_from(["Wheel", "Door"]), st.integers(1, 6)
counts = st.sampled_from([9, 0, 10, 1, 3, 11])
anything = st.one_of(
    st.sampled_from(["next", "start", "both", "answer: A", "answer: equal"]),
    st.builds(
        "{} {}: {} wheels, {} doors".format, st.sampled_from(["holds", "gain", "lose"]), names, counts, counts
    ),
    st.builds("bet {}: {} {}".format, names, st.integers(0, 6), sides),
    st.builds("back {}: {}".format, names, sides),
    st.builds("done {}".format, names),
    st.builds("vs: {}, VS 2, {}".format, sides, tags),
    st.builds("{} {}: {}, {}".format, st.sampled_from(["card", "draw", "return"]), names, kinds, tags),
)


def items(hand):
    return f"{hand.wheels} wheels, {hand.doors} doors"


class WheelsMachine(MatchMachine):
    game = GAME
    rules_on = st.sampled_from([(), (), ("light",)])
    reached: set

    def lines(self):
        return st.integers(0, 4).flatmap(lambda draw: anything if draw == 4 else self.timely())

    def timely(self):
        state = self.match.state
        if state.to_open:
            hands = st.sampled_from([Hand(10, 0), Hand(0, 10), Hand(9, 1), Hand(2, 1), Hand()]).map(items)
            return st.builds("holds {}: {}".format, st.just(NAMES[state.to_open[0]]), hands)
        if "light" in self.match.game.rules:
            return st.just("next") | st.builds("card {}: {}, {}".format, names, kinds, tags)
        if state.answer:
            seat = state.to_settle[0]
            whole, single = ("gain", "draw") if state.right(seat) else ("lose", "return")
            lines = [f"{whole} {NAMES[seat]}: {items(hand)}" for hand in state.settlements(seat)]
            return st.sampled_from(lines) | st.builds(
                f"{single} {NAMES[seat]}: {{}}, {{}}".format, kinds, tags
            )
        if state.to_bet:
            return st.builds(
                f"bet {NAMES[state.to_bet[0]]}: {{}} {{}}".format, st.integers(1, state.cap), sides
            )
        return st.builds("answer: {}".format, st.sampled_from(["A", "B", "equal"]))

    @rule(data=st.data())
    def play_on(self, data):
        """Enough lines in turn to get from the first bet to the answer."""
        for _ in range(len(NAMES) + 1):
            self.attempt(data.draw(self.timely()))

    @invariant()
    def the_total_is_the_larger_holding_and_none_is_negative(self):
        pad, state = self.match.pad(), self.match.state
        assert pad.totals == tuple(map(max, holdings(pad)))
        assert min(map(min, holdings(pad))) >= 0
        assert all(team.chips <= state.cap for team in state.teams)
        phases = {"settling": state.answer, "twelve": state.target == 12, "higher cap": state.cap > 3}
        phases["won"] = pad.finished and self.match.listing()[-1] != "end"
        self.reached.update(phase for phase, now in phases.items() if now)


def test_random_play_holds_in_every_phase():
    WheelsMachine.reached = set()
    run_state_machine_as_test(WheelsMachine, settings=settings(max_examples=35, stateful_step_count=30))
    assert WheelsMachine.reached == {"settling", "twelve", "higher cap", "won"}


def test_whole_matches_agree_with_moving_real_cards():
    """The other side of this test keeps a list of cards for each team, and shares nothing with the game."""
    for seed in range(60):
        chance = Random(seed)
        teams = NAMES[: chance.randint(2, 4)]
        cards = {team: chance.choices(["wheel", "door"], k=3) for team in teams}
        match = new_match(GAME, *(f"holds {team}: {', '.join(cards[team])}" for team in teams), players=teams)
        question, target, top = 0, 10, []
        while len(top) != 1:
            assert not match.finished
            cap = min(5, 3 + question // len(teams))
            bets = {
                team: (chance.randint(1, cap if cards[team] else 3), chance.choice("AAB")) for team in teams
            }
            enter(
                match, *(f"bet {team}: {chips} {side}" for team, (chips, side) in bets.items()), "answer: A"
            )
            for team, (chips, side) in chance.sample(list(bets.items()), len(bets)):
                if side == "A":
                    cards[team] += (drawn := chance.choices(["wheel", "door"], k=chips))
                    enter(match, f"gain {team}: {', '.join(drawn)}")
                elif lost := cards[team][:chips]:
                    del cards[team][:chips]
                    enter(match, f"lose {team}: {', '.join(lost)}")
            best = {team: max(own.count("wheel"), own.count("door")) for team, own in cards.items()}
            there = [team for team in teams if best[team] >= target]
            top = [team for team in there if all(len(cards[team]) >= len(cards[rival]) for rival in there)]
            question, target = question + 1, 12 if len(top) > 1 else target
            assert match.pad().totals == tuple(best.values())
        assert match.pad().winners == tuple(top)
