"""Reading game files, what they can say, and what a mistake in one gets."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import Refusal, replay
from scoring.games import GAMES, described_game
from scoring.inputs import Moment
from tests.support.matches import enter, match_of_file, new_match, record_of, refusal

ROOT = Path(__file__).parents[2]
HARBOUR = re.search(r"```toml\n(.*?)```", (ROOT / "docs/game-files-1.md").read_text("utf-8"), re.DOTALL)[1]


def match_of(text, *lines, players=("Ana", "Ben", "Cy"), rules=()):
    text = text if "title" in text else f'title = "Test"\n{text}'
    return match_of_file(text, *lines, players=players, rules=rules)


def lines_of(match, seat=0):
    return [(line.label, line.points) for line in match.pad().players[seat].lines]


def test_the_manuals_game_explains_every_point():
    answers = "enter Ana: ships 4, coins 2, gears 1, maps 2, stars 3"
    match = match_of(HARBOUR, answers, "enter Ana: Coins 3+4", "hand Ana: 2 pearls, Storm", "score")
    assert lines_of(match) == [
        ("2 Pearl", 10),
        ("1 Storm", -3),
        ("ships", 4),
        ("coins: 7", 2),
        ("science: gears 1, maps 2, stars 3", 21),
    ]
    assert refusal(match, "hand Ben: 7 Pearl").message == "That would make 7 Pearl; the game has 6"
    assert refusal(match, "enter Ben: shps 3").message == "unknown answer 'shps'; the nearest is 'ships'"
    assert refusal(match, "enter Ben: ships 1,5").code == "syntax"


def test_a_tie_goes_to_the_answers_summed_over_the_match():
    rounds = ("enter Ana: coins 5", "score", "enter Ben: coins 3", "score", "enter Ben: coins 1", "score")
    match = match_of(HARBOUR, *rounds)
    assert (match.pad().totals, match.pad().winners) == ((1, 1, 0), ("Ana",))
    assert lines_of(match)[-1] == ("wins the tie on coins: 5", 0)


def test_a_title_is_enough():
    match = match_of("", "enter Ana: points 2.5", "enter Ben: 3", "score", "points Ana: 1", "end")
    assert (match.pad().totals, match.pad().winners) == ((3.5, 3, 0), ("Ana",))


def test_finishing_counts_the_open_round():
    assert match_of(HARBOUR, "enter Ben: ships 3", "end").pad().winners == ("Ben",)


def test_a_named_game_waits_for_its_result():
    match = match_of('wins = "named"\nends = { rounds = 1 }', "enter Ana: 5", "score")
    assert (match.finished, refusal(match, "score").code) == (False, "out-of-phase")
    assert enter(match, "winner: everyone").pad().result == "Everyone wins"


def test_an_ending_may_depend_on_a_house_rule():
    text = 'ends = { total = "20 if long_game else 10" }\n[house_rules]\nlong-game = "to 20"'
    finished = [
        match_of(text, "enter Ana: 10", "score", rules=rules).finished for rules in ([], ["long-game"])
    ]
    assert finished == [True, False]


def test_the_dealer_moves_on_and_formulas_know_the_round_and_the_score():
    text = 'dealer = true\nrows = [{ name = "fee", points = "score + round * dealer" }]'
    match = match_of(text, "score", "score")
    assert (match.pad().totals, match.pad().table["dealer"]) == ((2, 2, 0), "Cy")


def test_answers_may_be_yes_or_no_or_chosen_and_have_any_name():
    text = """rows = [
      { name = "trump", per = "table", choices = ["Red", "No Trump"] },
      { name = "pass", yes_no = true, points = "-5 * pass" },
      { name = "1st place" },
      { name = "Tricks won", points = "tricks_won * (2 if trump == 'no trump' else 1)" },
    ]"""
    match = match_of(text, "enter Ana: pass, 1st place 3, tricks won 4, trump no trump", "score")
    assert lines_of(match) == [("pass", -5), ("1st place", 3), ("Tricks won: 4, trump No Trump", 8)]


def test_a_title_row_that_says_file_is_no_game_file():
    assert replay("File: night.match\ngame: any-game\nplayers: Ana\npoints Ana: 2").totals == (2,)


COPIES = dict(GAMES["wheedle"].box.census)
WHEEDLE = """
rows = [
  { name = "centre", per = "table", choices = "cards" },
  { name = "goods", each = "kind", points = "-count if kind == centre else 2 * count if count == copies else count * (2 * count > copies)" },
]
[cards]
""" + "\n".join(f"{good} = {{ copies = {copies} }}" for good, copies in COPIES.items())  # noqa: E501


@settings(max_examples=40)
@given(
    st.fixed_dictionaries({good: st.integers(0, n) for good, n in COPIES.items()}), st.sampled_from([*COPIES])
)
def test_wheedles_hand_scoring_can_be_stated_as_a_file(hand, centre):
    hand[centre] = min(hand[centre], COPIES[centre] - 1)  # one lies in the middle
    held = ", ".join(f"{count} {good}" for good, count in hand.items())
    match = match_of(WHEEDLE, f"hand Ana: {held}", f"enter: centre {centre}", "score")
    by_its_rules = new_match("wheedle", f"centre: {centre}", f"hand Ana: {held}", "score")
    wanted = [points for _, points in lines_of(by_its_rules) if points]
    assert sorted(points for _, points in lines_of(match)) == sorted(wanted)


def test_standard_cards_are_counted_by_suit_rank_set_and_run():
    names = ("hearts", "aces", "courts", "QS", "pairs", "triples", "run", "cards", "hand")
    rows = ", ".join(f'{{ name = "row {n}", points = "{name}" }}' for n, name in enumerate(names))
    values = 'A = 11\n"queen of spades" = 0\ncourts = 10\nothers = "number"'
    text = f'deck = "standard"\nrows = [{rows}]\n[cards]\n{values}'
    match = match_of(text, "hand Ana: AH AS AD 2H 3C 4H QS KH", "score")
    assert [points for _, points in lines_of(match)] == [4, 3, 2, 1, 1, 1, 4, 8, 52]


MISTAKES = [
    ("players = [2, 4]", 1, "title"),
    ('title = "A"\nplayer = [2, 4]', 2, "the nearest is 'players'"),
    ('title = "A"\n\nwins = "higest"', 3, "the nearest is 'highest'"),
    ('title = "A"\nwins = lowest', 2, 'need quotes: wins = "lowest"'),
    ('title = "A"\ndealer = True', 2, "small letters"),
    ('title = "A\nplayers = 2', 1, "never closed"),
    ('title = "A"\nplayers = [5, 2]', 2, "the fewest and the most"),
    ('title = "A"\n[ends]\nrounds = 3\nwins = "lowest"', 4, "belongs at the top"),
    ('title = "A"\n[ends]\nrounds = 0', 3, "more than 0"),
    ('title = "A"\n[ends]\ntotal = "9 / (players - 2)"', 3, "divides by zero"),
    ('title = "A"\n[rows]\nname = "a"', 2, "double brackets"),
    (
        'title = "A"\n[[rows]]\nname = "coins"\n[[rows]]\nname = "b"\npoints = "coin * 2"',
        6,
        "nearest is 'coins'",
    ),
    ('title = "A"\n# points = 1\n[[rows]]\nname = "points = 2"\npoints = "mni(1, 2)"', 5, "nearest is 'min'"),
    ('title = "A"\nrows = [\n { name = "a" },\n { name = "b", pionts = "a" },\n]', 4, "nearest is 'points'"),
    ('title = "A"\n[[rows]]\nname = "a"\n\n[[rows]]\nname = "A"', 5, "twice"),
    ('title = "A"\n[[rows]]\nname = "a"\npoints = 3', 4, '"3 * a"'),
    ('title = "A"\n[[rows]]\nname = "a"\npoints = "IF(a > 1, 2, 3)"', 4, "10 if bid == tricks else 0"),
    ('title = "A"\n[[rows]]\nname = "a"\npoints = "9**9**9"', 4, "a power"),
    ('title = "A"\n[[rows]]\nname = "a"\npoints = "a + 9**9**9"', 4, "a power"),
    ('title = "A"\ntie_break = ["coin"]\n[[rows]]\nname = "coins"', 2, "nearest is 'coins'"),
    ('title = "A"\n[cards]\nA = { copies = 1 }\nB = { copys = 1 }', 4, "nearest is 'copies'"),
    ('title = "A"\n[cards]\nRed Five = 3', 3, "needs quotes"),
    ('title = "A"\ndeck = "standard"\n[cards]\nharts = 1', 4, "nearest is 'hearts'"),
    ('title = "A"\n[[checks]]\nmessage = "x"', 2, "needs a line such as test"),
    ('title = "A\\u001b[2J"', 1, "control character"),
    ('title = "A"\nformat = 3\nnovelty = 1', 2, "newer release"),
    ('title = "A"\nrows = ' + "[" * 5000, 1, "too deeply"),
]


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES, ids=[cause for _, _, cause in MISTAKES])
def test_a_mistake_gets_its_line_and_its_cause(text, line, cause):
    with pytest.raises(Refusal) as refused:
        described_game("test", text)
    assert (refused.value.line, cause in refused.value.message) == (line, True), refused.value.message


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \r"),
        lambda text: re.sub(r'"(.*?)"', r"“\1”", text).replace(" = ", "\u00a0= ").replace("-3", "−3"),
        lambda text: (
            text.replace("title", "Title").replace("tie_break", "tie-break").replace("[[rows", "[[Rows")
        ),
    ],
    ids=["notepad", "old mac", "word", "capitals"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert described_game("test", saved(HARBOUR)).rule_sheet() == described_game("test", HARBOUR).rule_sheet()


def test_a_record_carries_its_file():
    match = match_of(HARBOUR + '\n# "odd": text, here\n', "enter Ana: coins 7", "hand Ben: Pearl", "score")
    record = record_of(match)
    assert replay(record) == match.pad()
    with pytest.raises(Refusal) as refused:
        replay(broken := record.replace("coins // 3", "coin // 3"))
    assert "coin // 3" in broken.splitlines()[refused.value.line - 1]


FILES = [HARBOUR, 'title = "W"' + WHEEDLE, *(game.game_file for game in GAMES.values() if game.game_file)]
_VALUES = [
    '""',
    "0",
    "-1",
    "1e400",
    "nan",
    "true",
    "[]",
    "[1]",
    "{}",
    '"a"',
    '["a", "a"]',
    "1979-05-27",
    "0.5",
]


@settings(max_examples=150)
@given(st.sampled_from(FILES), st.data())
def test_a_damaged_file_is_refused_at_a_line_or_can_be_played(text, data):
    values = list(re.finditer(r'(?<== )("[^"\n]+"|\[.*\]|[\w-]+)', text))
    start, end = data.draw(
        st.sampled_from([*values, *re.finditer(r"\w+|\W", text)][: 4 * len(values)])
    ).span()
    text = text[:start] + data.draw(st.sampled_from(_VALUES) | st.text(max_size=3)) + text[end:]
    try:
        game = described_game("test", text)
    except Refusal as refused:
        line = refused.line
    else:
        match, line = match_of_file(text, players=[f"P{n}" for n in range(game.player_counts[0])]), 1
        assert match.game.view(match.state, Moment(), None).offers
        assert enter(match, "points P0: 1", "end").pad().finished
    assert 1 <= line <= len(re.split(r"\r\n|\r|\n", text))


def test_rules_that_were_typed_too_wide_are_wrapped_anew_and_a_list_keeps_its_lines():
    prose = f"{'Deal ' * 15}every\ncard.\n\nwin a trick\nlose a trick"
    lines = described_game("test", f'title = "T"\nrules = """{prose}"""').reminder.split("\n")
    assert lines[1:5] == ["every card.", "", "win a trick", "lose a trick"]
