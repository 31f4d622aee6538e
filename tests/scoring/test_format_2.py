"""What a game file of format 2 can say, and what a mistake in one gets."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Refusal, replay
from scoring.card_sums import deadwood
from scoring.games import GAMES, described_game
from scoring.inputs import Moment
from tests.support.matches import enter, match_of_file, new_match, refusal
from tests.support.pencil import DECK, least_deadwood, number

ROOT = Path(__file__).parents[2]
HEAD = 'format = 2\ntitle = "A"\n'


def match_of(text, *lines, players=("Ana", "Ben")):
    return match_of_file(HEAD + text, *lines, players=players)


def test_the_manuals_game_explains_every_point():
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/game-files.md").read_text("utf-8"), re.DOTALL)[1]
    match = match_of_file(text, "enter Ana: ships 4, coins 7, captain", players=["Ana", "Ben"])
    assert refusal(match, "score").message.startswith("Ben has not given coins")
    lines = enter(match, "enter Ben: coins 0", "score").pad().players[0].lines
    assert [(line.label, line.points) for line in lines] == [
        ("ships", 4),
        ("treasure: coins 7", 2),
        ("captain's share: captain yes", 5),
    ]


@given(st.lists(st.sampled_from([card for card in DECK if number(card) <= 6]), max_size=11, unique=True))
def test_deadwood_is_the_least_that_any_melds_leave(hand):
    kinds = GAMES["gin-rummy"].sheet.cards
    assert deadwood(tuple(kinds[card] for card in hand)) == Fraction(least_deadwood(hand))


def test_a_deck_may_have_fewer_ranks_more_packs_and_jokers():
    text = 'deck = { ranks = "9 10 J", packs = 2, jokers = 1 }\n'
    text += '[cards]\njokers = 50\nothers = 1\n[points]\nheld = "hand"'
    match = match_of(text, "hand Ana: 2 9H, joker", "hand Ben: JS 10C")
    assert [refusal(match, f"hand Ben: {card}").code for card in ("9H", "2H")] == ["too-many", "unknown-card"]
    assert enter(match, "score").pad().totals == (52, 2)


def test_a_bound_that_follows_from_a_later_answer_holds_when_the_round_is_scored():
    text = '[asks]\ndealt = { per = "table" }\nbid = { is = "points", most = "dealt" }'
    match = match_of(text, "enter Ana: bid 5", "enter Ben: bid 1", "enter: dealt 3")
    assert "Ana's bid must be a whole number from 0 to 3" in refusal(match, "score").message


def test_a_team_line_that_differs_between_partners_is_refused():
    text = 'teams = 2\n[asks]\nx = "number"\n[values]\ny = "x"\n[team_points]\nwon = "10 * y"'
    lines = (f"enter {name}: x {n}" for n, name in enumerate("ABCD"))
    assert "team(" in refusal(match_of(text, *lines, players="ABCD"), "score").message


def test_a_blank_is_never_a_0_that_cannot_be():
    match = match_of('[asks]\nlevel = { per = "table", least = 1 }\n[points]\np = "level"', "zero")
    assert refusal(match, "score").code == "incomplete"


def test_a_tied_lead_plays_on():
    text = '[asks]\nx = "points"\n[ends]\ntotal = 5\nplay_on_if_tied = true'
    match = match_of(text, "enter Ana: x 5", "enter Ben: x 5", "score")
    assert not match.finished
    assert enter(match, "enter Ben: x 1", "score").pad().winners == ("Ben",)


def test_end_points_count_once_however_it_ends_and_the_ranking_says_why():
    text = """[asks]
    x = "points"
    gems = "number"
    [carries]
    hoard = "hoard + gems"
    [end_points]
    rich = "3 * most(hoard)"
    [ends]
    ranking = ["hoard", "score"]"""
    rounds = ("enter Ana: x 9, gems 0", "enter Ben: gems 1", "score") * 2
    pad = match_of(text, *rounds, "end").pad()
    assert (pad.totals, pad.winners, pad.players[1].lines[-1].label) == (
        (18, 3),
        ("Ben",),
        "wins on hoard: 2",
    )


def test_an_ending_that_cannot_be_worked_out_does_not_keep_the_match_open():
    pad = match_of('[asks]\nx = "points"\n[end_points]\nodd = "1 / score"', "end").pad()
    assert (pad.finished, "divides by zero" in pad.warnings[0]) == (True, True)


def test_the_setup_may_be_shown_in_each_round():
    match = match_of('setup = "Deal {round + 2} each."\n[asks]\nx = "points"', "enter Ana: 1", "score")
    assert match.game.view(match.state, Moment(), 0).blocks[0].phrases[0].text == "Deal 4 each."


MISTAKES = [
    ('[asks]\ncoins = "number"\n[points]\ntax = "coins * 10% + 1"', 6, "write ten percent as 0.1"),
    ('[asks]\ncoins = "number"\n[points]\ntax = "coins * 10%"', 6, "write ten percent as 0.1"),
    ('[asks]\na = "number"\n[points]\nb = "sum(a)"', 6, "total(a) for all players"),
    ('[asks]\na = "number"\n[points]\nb = "frobnicate(a)"', 6, "here there are abs, floor"),
    ('[asks]\ncoins = "number"\n[points]\nb = "zebra"', 6, "here there are coins"),
    ('[asks]\ncoins = "number"', 4, "nothing uses it"),
    ('[asks]\ncoins = "numbr"', 4, "nearest is 'number'"),
    ("[asks]\ncoins = 3", 4, "what kind of answer"),
    ('[asks]\nscore = "points"', 4, "is taken"),
    ('[asks]\na = { after = "b" }\nb = "points"', 4, "a line above"),
    ('[asks]\na = "cards"', 4, "no cards"),
    ('[asks]\na = "points"\n[points]\na = "2 * a"', 6, "scores already"),
    ('[points]\na = "1"\nb = "a"', 5, "name it in [values]"),
    ('[values]\na = "b"\nb = "1"', 4, "below its line"),
    ('[asks]\na = "points"\n[checks]\n"a > 0" = "true"', 6, "message first"),
    ('deck = "standard"\n[points]\na = "runs(hand)"', 5, "runs(3, hand)"),
    ('deck = "standard"\n[points]\na = "flush(crib)"', 5, "unknown pile"),
    ('[asks]\ns = ["a", "b"]\n[points]\np = "s == \'a\' or \'b\'"', 6, "is a word, so compare it"),
    ('[asks]\ns = ["a", "b"]\n[points]\np = "s == b"', 6, "a word needs quotes"),
    ('[asks]\na = "number"\n[points]\np = "5 if a = 1 else 0"', 6, "compare with =="),
    ('[asks]\na = "number"\n[team_points]\np = "team(a)"', 5, "teams = 2"),
    ('teams = 2\n[asks]\na = "number"\n[team_points]\np = "a"', 7, "write team(a)"),
    ("[asks]\na = { min = 1 }", 4, "write least"),
    ('[ends]\nwhen = "2"', 4, "this is a test"),
    ('deck = "standard"\n[points]\np = "2 * 7D"', 5, "seven_of_diamonds"),
    (
        '[cards]\nA = { suit = "red" }\nB = { suit = "red" }\nC = { suit = "rde" }\n[points]\np = "red"',
        6,
        "no other card has the suit",
    ),
    ('deck = "standard"\n[asks]\ncrib = "cards"\n[points]\np = "crib * hearts"', 7, "count(CARDS, crib)"),
    ("[carries]\na = { start = 1 }", 4, "next ="),
    ("[ends]\nat_once = true", 4, "needs a total"),
    ('[[rows]]\nname = "a"', 3, "under [asks]"),
]


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES, ids=[cause for _, _, cause in MISTAKES])
def test_a_mistake_gets_its_line_and_a_hint(text, line, cause):
    with pytest.raises(Refusal) as refused:
        described_game("test", HEAD + text)
    assert (refused.value.line, cause in refused.value.message) == (line, True), refused.value.message


def test_a_part_of_format_2_asks_for_its_line():
    with pytest.raises(Refusal, match="format = 2"):
        described_game("test", 'title = "A"\n[asks]\na = "points"')


def test_a_copy_with_a_percent_sign_keeps_its_old_meaning():
    file = 'title = "A"', "[[rows]]", 'name = "coins"', 'points = "coins + 10% + 1"'
    lines = "game: a", "players: Ana", *(f"file: {line}" for line in file), "enter Ana: coins 3", "score"
    assert replay("\n".join(lines)).totals == (3,)


@pytest.mark.parametrize(("name", "totals"), [("cribbage", (12, 29)), ("spades", (-67, 152, -67, 152))])
def test_a_stored_sample_keeps_its_totals(name, totals):
    assert replay((ROOT / f"tests/fixtures/game-file-2/{name}.match").read_text("utf-8")).totals == totals


def test_a_buzzer_games_end_counts_points_that_were_added_or_taken_away():
    def right(name):
        return ["ask", f"buzz {name}", "right"]

    match = new_match("quiz", "play-to: 3", *right("Ana") * 2, "points Ana: -2", *right("Ana"))
    assert not match.finished
    assert enter(match, "points Ben: 2", *right("Ben")).pad().winners == ("Ben",)


def test_the_deal_goes_round_the_table_whoever_comes_or_goes():
    match = match_of(
        'dealer = true\n[asks]\nx = "points"\n', *["points Ana: 1", "score"] * 2, players=("Ana", "Ben", "Cy")
    )
    dealers = []
    for line in ("leave Ben", "points Ana: 1", "score", "join Di: 0", "points Ana: 1", "score", "leave Cy"):
        dealers.append(enter(match, line).pad().table["dealer"])
    assert dealers == ["Cy", "Cy", "Ana", "Ana", "Ana", "Cy", "Di"]


def test_a_blank_beside_a_teams_or_a_hands_formula_is_weighed_like_any_other():
    teams = 'teams = 2\n[asks]\na = "points"\n[team_points]\nx = "10 if team(a) > 2 else 0"\n'
    assert match_of(teams, "enter A: a 3", "score", players="ABCD").pad().totals == (13, 0, 13, 0)
    cards = 'deck = "standard"\n[asks]\na = "points"\nb = "points"\nhand = "cards"\n'
    cards += '[points]\nx = "a + b + count(hearts, hand)"\n'
    assert match_of(cards, "enter Ana: a 3", "hand Ana: 2H", "hand Ben:", "score").pad().totals == (7, 0)
