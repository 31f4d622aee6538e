from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Refusal, replay
from scoring.games import GAMES
from scoring.match.commands import EntryHints
from scoring.match.record import Record, read_record, write_record
from scoring.notation import Line, parse_line
from scoring.text import fold, is_control, tidy
from tests.support.matches import new_match, refusal
from tests.support.random_play import NAMES

RECORD = "game: wheedle\nplayers: Zoë, Ben, Cy\nstop Zoë\ncentre: Bricks\nhand Zoë: 5 Grain, 7 Fish\nscore\n"
names = (
    st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from(',;:#"“” '), min_size=1, max_size=12)
    .map(tidy)
    .filter(lambda name: name and name == tidy(name) and not any(map(is_control, name)))
)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("  # only a comment", None),
        (",,,", None),
        ("score # done", Line("score")),
        ("hand  Mary Ann :5 Grain,,Fish ,", Line("hand", "Mary Ann", ("5 Grain", "Fish"))),
        ('stop "Al: #1, Jr"', Line("stop", "Al: #1, Jr")),
        ("stop “Al, Jr”", Line("stop", "Al, Jr")),
        ('stop Al "Ace" Lee', Line("stop", 'Al "Ace" Lee')),
        ("players: A; B;\tC", Line("players", None, ("A", "B", "C"))),
        (
            "players: Bob'); DROP TABLE players, Cy",
            Line("players", None, ("Bob'); DROP TABLE players", "Cy")),
        ),
    ],
)
def test_a_line_is_parsed(text, line):
    assert parse_line(text) == line


@given(st.none() | names, st.lists(names, max_size=4))
def test_a_written_line_parses_back(player, items):
    line = Line("verb", player, tuple(items))
    assert parse_line(str(line)) == line


@given(st.lists(names, min_size=2, max_size=2, unique_by=fold))
def test_any_names_survive_a_record(players):
    match = new_match("any-game", str(Line("points", players[1], ("3",))), players=players)
    assert replay(write_record(Record(match))) == match.pad()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hnad Ana: Fish", "unknown verb 'hnad'; the nearest is 'hand'"),
        ("stop Anna", "unknown player 'Anna'; the nearest is 'Ana'"),
        ("hand Ana: 3 Fsh", "unknown card 'Fsh'; the nearest is 'Fish'"),
        ("hand: Fish", "write it like this: hand Ana: 5 Grain, 7 Fish"),
        ("score Ana", "write it like this: score"),
        ('stop "Ana', "the quote in '\"Ana' is never closed"),
        ("stop \x1b[2J", "unknown player '\\x1b[2J'; the nearest is 'Cy'"),
        (f"hand Ana: {'9' * 1500} Fish", "a count can be 999 at most"),
        ("x" * 2001, "a line can have 2,000 characters at most"),
    ],
)
def test_a_refusal_names_its_cause(line, message):
    assert refusal(new_match("wheedle"), line).message == message


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.replace("\n", "\r\n"),
        RECORD.replace("\n", "\r"),
        RECORD.replace(",", ";"),
        RECORD.replace(", ", "\t"),
        RECORD.replace(" ", "\xa0 "),
        RECORD.replace("\n", ";;;\n\n"),
        RECORD.replace("stop Zoë", "STOP ZOE\u0308").replace("Fish", "fish").replace("game", "Game"),
        "\ufeffChristmas Eve, at Gran's\n\n" + RECORD,
        RECORD.replace("game: wheedle\nplayers: Zoë, Ben, Cy", "players: Zoë, Ben, Cy\ngame: wheedle"),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(saved):
    assert replay(saved) == replay(RECORD)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "no 'game:' line"),
        ("game: wheedle\nstop Ana", 1, "needs a 'players:' line"),
        ("game: wheedl\nplayers: A, B, C", 1, "the nearest is 'wheedle'"),
        ("game: wheedle\nplayers: A, B", 2, "3 to 6 players, not 2"),
        ("game: wheedle\nplayers: A, B, a", 2, "two players are called 'a'"),
        ("game: wheedle\nplayers: A, B, C\x07", 2, "control character"),
        (f"game: wheedle\nplayers: A, B, {'C' * 61}", 2, "60 characters at most"),
        ("game: wheedle\nrules: strict\nplayers: A, B, C", 2, "the nearest is 'strict-stop'"),
        ("date: 01/02/2026\n" + RECORD, 1, "write the date as 2026-12-25"),
        ("format: 3\n" + RECORD, 1, "newer release"),
        ("stop Ben\n" + RECORD, 1, "a move stands above"),
        (RECORD + "rules: strict-stop", 7, "above the first move"),
        (RECORD + "end\ndeal", 8, "finished"),
    ],
)
def test_a_bad_record_is_refused_at_its_line(text, line, words):
    with pytest.raises(Refusal, match=words) as refused:
        replay(text)
    assert refused.value.line == line


def test_a_record_keeps_its_id_and_date():
    record = read_record("id: night 1\ndate: 2026-03-01T19:30:00+01:00\n" + RECORD)
    again = read_record(write_record(record))
    assert (again.id, again.date.isoformat()) == ("night 1", "2026-03-01T19:30:00+01:00")


def test_a_match_past_its_limit_is_refused():
    with pytest.raises(Refusal, match="20,000 entries at most"):
        replay("game: any-game\nplayers: A\n" + "arm\n" * 20_001)


@pytest.mark.parametrize("name", GAMES)
def test_any_text_gives_a_pad_or_a_short_clean_refusal(name):
    names = NAMES[: min(max(3, GAMES[name].player_counts[0]), GAMES[name].player_counts[-1])]
    game, chance = new_match(name, players=names).game, Random(name)
    examples = [word for move in game.verbs.values() for word in move.usage.replace(":", " : ").split()]
    odd = ["Ana", "Ben", ",", '"', "#", "-1", "٣", "²", "0", "999", "undo", "correct 1 :", "remove"]

    def noise(length):
        return "".join(chr(chance.randrange(chance.choice([128, 0x2100, 0x20000]))) for _ in range(length))

    def line():
        words = chance.choices([*examples, *game.box.census, *odd * 2, *map(noise, range(4))], k=6)
        worded = " ".join([chance.choice(list(game.verbs)), *words[: chance.randint(0, 6)]])
        return worded if chance.random() < 0.8 else noise(chance.randint(0, 30))

    for _ in range(150):
        text = "\n".join([f"game: {name}", f"players: {', '.join(names)}", line(), line()])
        try:
            outcome = replay(text).game
        except Refusal as refused:
            outcome = name if refused.line and refused.message and len(refused.message) < 600 else refused
            outcome = refused if any(map(is_control, refused.message)) else outcome
        assert outcome == name, text


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("ha", "hand"),
        ("hand b", "hand ben"),
        ("hand Ben: 3 Go", "hand Ben: 3 Gold"),
        ("hand Ben: Fish, W", "hand Ben: Fish, Wood"),
        ("zz", None),
    ],
)
def test_the_last_word_is_completed(typed, whole):
    game = new_match("wheedle").game
    assert EntryHints.of(game, game.start()).complete(typed) == whole


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_usage_shows_its_own_verb(game):
    assert [parse_line(move.usage).verb for move in game.moves] == [move.verb for move in game.moves]
