from random import Random

from tests.support.machine import NAMES, MatchMachine
from tests.support.matches import enter, new_match
from tests.support.wheels_vs_doors import GAME, holdings

ANY_LINE = (
    *("next", "start", "both", "answer: A", "answer: equal", "bet {name}: {chips} {side}"),
    *("back {name}: {side}", "done {name}", "vs: {side}, VS 2, {tag}"),
    *(f"{verb} {{name}}: {{wheels}} wheels, {{doors}} doors" for verb in ("holds", "gain", "lose")),
    *(f"{verb} {{name}}: {{kind}}, {{tag}}" for verb in ("card", "draw", "return")),
)
COUNTS = (0, 1, 3, 9, 10, 11)
CARDS = {"kind": ("Wheel", "Door"), "tag": range(1, 7)}


def items(hand):
    return f"{hand.wheels} wheels, {hand.doors} doors"


class WheelsMachine(MatchMachine):
    game = GAME
    rule_sets = ((), (), ("light",))
    openings = ((), (), (), ("holds Ana: 10 wheels", "holds Ben: 10 doors", "next"))

    def line(self):
        if self.chance.random() < 0.8:
            return self.timely()
        return self.one_of(*ANY_LINE, chips=range(7), side="AB", wheels=COUNTS, doors=COUNTS, **CARDS)

    def timely(self):
        state = self.match.state
        if state.to_open:
            hands = ["{} wheels, {} doors".format(*hand) for hand in ((9, 1), (2, 1), (0, 3), (0, 0))]
            return self.one_of(f"holds {NAMES[state.to_open[0]]}: {{hand}}", hand=hands)
        if "light" in self.match.game.rules:
            return self.one_of("next", "card {name}: {kind}, {tag}", **CARDS)
        if state.answer:
            seat = state.to_settle[0]
            whole, single = ("gain", "draw") if state.right(seat) else ("lose", "return")
            hands = [items(hand) for hand in state.settlements(seat)]
            lines = (f"{whole} {{name}}: {{hand}}", f"{single} {{name}}: {{kind}}, {{tag}}")
            return self.one_of(*lines, name=[NAMES[seat]], hand=hands, **CARDS)
        if state.to_bet:
            bet = f"bet {NAMES[state.to_bet[0]]}: {{chips}} {{side}}"
            return self.one_of(bet, chips=range(1, state.cap + 1), side="AB")
        return self.one_of("answer: A", "answer: B", "answer: equal")

    def check(self):
        super().check()
        pad, state = self.match.pad(), self.match.state
        assert pad.totals == tuple(map(max, holdings(pad)))
        assert min(map(min, holdings(pad))) >= 0
        assert all(team.chips <= state.cap for team in state.teams)

    def milestones(self):
        state = self.match.state
        phases = {"settling": state.answer, "twelve": state.target == 12, "higher cap": state.cap > 3}
        return [phase for phase, now in (*phases.items(), ("won", state.winners)) if now]


def test_random_play_holds_in_every_phase():
    WheelsMachine.run(matches=12, bursts=7, reaching={"settling", "twelve", "higher cap", "won"})


def test_whole_matches_agree_with_moving_real_cards():
    """The other side of this test keeps a list of cards for each team, and shares nothing with the game."""
    for seed in range(30):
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
