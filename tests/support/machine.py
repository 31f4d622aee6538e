"""What holds for every game, whatever legal and illegal lines are thrown at it."""

import json

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.store import codec
from scoring import replay
from scoring.inputs import Moment
from scoring.match import Match
from scoring.pad import Pad
from scoring.record import Record, write_record
from scoring.refusal import Refusal
from tests.support.matches import enter, new_match

NAMES = ("Ana", "Ben", "Cy", "Di")
names = st.sampled_from(NAMES)
_COMMON = st.one_of(
    st.sampled_from(
        [
            "undo",
            "redo",
            "restore",
            "leave Di",
            "rule-on: ask-on-photo-finish",
            "arm",
            "handicap Ana: 100",
            "race Ben: photo finish",
            "nonsense",
        ]
    ),
    st.builds("undo {}".format, names),
    st.builds("remove {}".format, st.integers(0, 12)),
)


class MatchMachine(RuleBasedStateMachine):
    """A game's test sets `game`, and `lines`, which may look at `self.match` to favour legal ones."""

    game = ""
    rules_on = st.just(())

    def lines(self):
        raise NotImplementedError

    @initialize(data=st.data())
    def start(self, data):
        self.match = new_match(self.game, players=NAMES, rules=data.draw(self.rules_on))

    @rule(data=st.data())
    def play_a_few(self, data):
        for _ in range(4):
            self.attempt(data.draw(self.lines()))

    @rule(line=_COMMON)
    def work_on_the_log(self, line):
        self.attempt(line)

    @rule(data=st.data(), number=st.integers(1, 12))
    def correct(self, data, number):
        self.attempt(f"correct {number}: {data.draw(self.lines())}")

    @precondition(lambda self: len(self.match.steps) > 15)
    @rule()
    def end(self):
        self.attempt("end")

    def attempt(self, line):
        match = self.match
        before, entries, secrets = match.state, len(match.log.entries), self.secrets()
        try:
            enter(match, line)
        except Refusal:
            assert (match.state, len(match.log.entries)) == (before, entries)
            return
        if line.split()[0] in ("undo", "redo"):
            return
        after, revealed = match.state, self.secrets() < secrets
        enter(match, "undo")
        # Undoing a reveal voids its bids, so it goes back further than one move.
        assert match.state == before or (revealed and not self.secrets())
        enter(match, "redo")
        assert match.state == after

    def secrets(self):
        return len(self.match.steps) - len(self.match.public_moves())

    @invariant()
    def the_plot_and_the_rounds_end_at_the_totals(self):
        pad = self.match.pad()
        by_round = [[sum(line.points for line in own) for own in seats] for seats in pad.rounds().values()]
        summed = tuple(sum(points[seat] for points in by_round) for seat in range(len(pad.players)))
        assert (
            summed == self.match.progress()[-1] == Pad.from_json(json.loads(json.dumps(pad.as_json()))).totals
        )

    @invariant()
    def the_record_replays_to_the_same_pad(self):
        replayed, pad = replay(write_record(Record(self.match))), self.match.pad()
        assert replayed.players == pad.players
        assert replayed == pad or self.secrets()

    @invariant()
    def the_stored_log_gives_the_same_state(self):
        game = self.match.opening_game
        stored = Match(game, [codec.decode(game, codec.encode(entry)) for entry in self.match.log.entries])
        assert (stored.outdated, stored.state) == (None, self.match.state)

    @invariant()
    def there_is_a_prompt(self):
        assert self.match.finished or self.match.game.view(self.match.state, Moment(), None).scene.prompt
