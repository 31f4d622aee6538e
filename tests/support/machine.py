"""What holds for every game, whatever legal and illegal lines are thrown at it."""

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from scoring import Refusal, replay
from scoring.match.record import Record, write_record
from tests.support.matches import as_stored, enter, new_match, reloaded, view_of

NAMES = ("Ana", "Ben", "Cy", "Di")
_MOST_BATCHES = 8
_COMMON = (
    "undo", "undo {name}", "redo", "restore", "remove {number}", "leave Di", "rule-on: ask-on-photo-finish",
    "arm", "handicap Ana: 100", "race Ben: photo finish", "nonsense",
)  # fmt: skip
# Each step draws one seed. Drawn one by one, Hypothesis' small values would keep a match in its first round.
chances = st.randoms(use_true_random=True)


def run(machine, matches, steps, reaching=frozenset()):
    """Plays batches until those milestones are reached, since each version of Hypothesis draws its own.

    Seeds do not shrink, so that is not tried.
    """
    reached = set()
    for batch in range(_MOST_BATCHES):
        run_state_machine_as_test(
            seed(batch)(lambda: machine(reached)),
            settings=settings(max_examples=matches, stateful_step_count=steps, phases=[Phase.generate]),
        )
        if reaching <= reached:
            return
    pytest.fail(f"no match reached {reaching - reached}")


class MatchMachine(RuleBasedStateMachine):
    """A game's test gives `line`, which may look at `self.match` to favour legal ones."""

    game = ""
    rule_sets = ((),)
    openings = ((),)

    def __init__(self, reached):
        super().__init__()
        self.reached, self.match = reached, None

    @classmethod
    def run(cls, matches, bursts, reaching=frozenset()):
        run(cls, matches, bursts + 1, reaching)

    def line(self):
        raise NotImplementedError

    def milestones(self):
        return ()

    def one_of(self, *templates, **options):
        """A template, with each {blank} drawn from the options of that name."""
        options = {"name": NAMES, "number": range(len(self.match.steps) + 2), **options}
        drawn = {blank: self.chance.choice(values) for blank, values in options.items()}
        return self.chance.choice(templates).format(**drawn)

    @initialize(chance=chances)
    def begin(self, chance):
        rules = chance.choice(self.rule_sets)
        self.match = new_match(self.game, players=NAMES, rules=rules)
        self.taken = [f"game: {self.game}", f"players: {', '.join(NAMES)}", f"rules: {', '.join(rules)}"]
        self.take(*chance.choice(self.openings))

    @rule(chance=chances)
    def play_a_burst(self, chance):
        self.chance = chance
        for _ in range(6):
            self.attempt(self.line())
        self.attempt(self.one_of(*_COMMON))
        self.attempt(self.one_of("correct {number}: ") + self.line())

    @invariant()
    def holds(self):
        self.check()
        self.reached.update(self.milestones())

    def teardown(self):
        if self.match:
            self.attempt("end")
            self.check()

    def take(self, *lines):
        enter(self.match, *lines)
        self.taken += lines

    def attempt(self, line):
        match = self.match
        before, entries, secrets = match.state, len(match.log.entries), self.secrets()
        try:
            self.take(line)
        except Refusal as refusal:
            self.check_refused(line, refusal, before, entries)
            return
        if line.split()[0] in ("undo", "redo"):
            return
        after, revealed = match.state, self.secrets() < secrets
        self.take("undo")
        # Undoing a reveal voids its bids, so it goes back further than one move.
        assert match.state == before or (revealed and not self.secrets())
        self.take("redo")
        assert match.state == after

    def secrets(self):
        return len(self.match.steps) - len(self.match.public_moves())

    def check_refused(self, line, refusal, state_before, entries_before):
        assert (self.match.state, len(self.match.log.entries)) == (state_before, entries_before)
        if refusal.code == "conflict":  # a record follows changes its own way
            with pytest.raises(Refusal) as in_a_record:
                replay("\n".join([*self.taken, line]))
            assert (in_a_record.value.message, in_a_record.value.line) == (
                refusal.message,
                len(self.taken) + 1,
            )

    def check(self):
        match, pad = self.match, self.match.pad()
        assert match.finished or view_of(match).scene.prompt

        by_round = [[sum(line.points for line in own) for own in seats] for seats in pad.rounds().values()]
        summed = tuple(sum(points[seat] for points in by_round) for seat in range(len(pad.players)))
        assert summed == match.progress()[-1] == as_stored(pad).totals

        replayed = replay(write_record(Record(match)))
        assert replayed.players == pad.players
        assert replayed == pad or self.secrets()

        stored = reloaded(match)
        assert (stored.outdated, stored.state) == (None, match.state)
        if match.finished:
            assert replay("\n".join(self.taken)) == pad
