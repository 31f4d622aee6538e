"""Other apps' histories and spreadsheets, coming in and going out again."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import process
from tests.support.commands import (
    answer,
    exported,
    exported_seats,
    plays,
    printed,
    refused,
    stored_pad,
)
from tests.support.dashboard import dashboard, driving, piloted
from tests.support.faults import failing_commits
from tests.support.in_process import companion
from tests.support.process import ROOT

SAMPLES = ROOT / "tests/fixtures/histories"
BGSTATS, BGG, CSV = (SAMPLES / name for name in ("bgstats.json", "bgg.xml", "plays.csv"))
RECORD = ROOT / "tests/fixtures/records/wheedle-shared-win.match"


@pytest.fixture
def file_of(tmp_path):
    """A path as it is; text or bytes under a name that says nothing."""

    def file_of(content):
        if isinstance(content, Path):
            return content
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "file"

    return file_of


@pytest.fixture
def bring(file_of):
    return lambda content, *flags: answer("import", file_of(content), *flags).files[0]


@pytest.fixture
def refusal(file_of):
    def refusal(content):
        run = companion("import", file_of(content))
        assert (run.returncode, run.stdout) == (1, "")
        return run.stderr

    return refusal


def shown_dates():
    """In the order of the plays' arrival."""
    return [line[6:22].strip() for line in sorted(printed("history").splitlines())]


def counts(report):
    return report.added, report.updated, report.skipped, report.doubtful


def results():
    return [(play.title, list(zip(play.players, play.totals, strict=True)), play.winners) for play in plays()]


def test_bg_stats_plays_arrive_as_recorded(bring):
    report = bring(BGSTATS)
    nobody = [("Ana", None), ("Anonymous player", None), ("Anonymous player (2)", None), ("Gran", None)]
    assert results() == [
        ("Harbour", [("Ana", 208), ("Ben", 13.5)], ["Ben"]),
        ("Golf", [("Ana", -3), ("Ben", 27), ("ben (2)", None)], ["Ana"]),
        ("Rescue: The Long Night", nobody, []),
        ("Harbour", [("Ana", 2), ("Ben", 5), ("Zoë", 2)], ["Ana", "Zoë"]),
        ("Wheedle", [("Ana", 25)], ["Ana"]),
        ("Harbour", [], []),
    ]
    first, golf, rescue, teams, *_ = plays()
    cooperative = {row["id"] for row in exported_seats() if row["cooperative"] == "yes"}
    assert (shown_dates()[0], first.minutes, first.location) == ("2021-03-05 19:30", 45, "The cabin")
    assert (first.comment, first.written[0]) == ('Close,\nand "loud".', "70+74+64")
    assert [*first.teams, *teams.teams] == [None, None, "Team 2", "Team 1", "Team 2"]
    assert (golf.highest_wins, teams.highest_wins, teams.counted, rescue.id in cooperative) == (
        False,
        False,
        False,
        True,
    )
    named = {row["player"] for row in exported_seats() if row["player"] and row["anonymous"] == "no"}
    assert (golf.written[2], named) == ("--", {"Ana", "Ben", "ben (2)", "Zoë"})
    assert counts(report) == (6, 0, 0, 1)
    assert "'27+' is an open sum, taken as 27; ben (2)'s score '--' cannot be read" in report.doubts[0]
    assert "rename --merge" in report.notes[0]


def test_a_score_sheet_becomes_the_pad_and_a_title_joins_the_game_of_that_name(bring):
    bring(BGSTATS), bring(RECORD)
    lines = answer("history", 5).players[0].lines
    assert [(line.label, line.points) for line in lines] == [("Goods", 30), ("Fines", -5)]
    (game,) = answer("stats", "--game=wheedle").games
    assert (game.game, game.title, game.highest_wins, game.played) == ("wheedle", "Wheedle", True, 2)


def test_every_imported_play_can_be_shown_exported_renamed_and_deleted_but_not_resumed(bring):
    bring(BGSTATS), bring(BGG)
    printed("rename", "Ana", "Anna")
    for play in plays():
        assert play.title in printed("history", play.id).splitlines()[0]
        assert all(exported(kind, play.id) for kind in ("csv", "html", "bgstats"))
        assert [(p["name"], p["total"]) for p in stored_pad(play.id)["players"]] == list(
            zip(play.players, play.totals, strict=True)
        )
        assert "has only its result" in refused("resume", play.id, "--headless")
        assert "no unfinished match" in refused("resume", "--headless")
        printed("delete", play.id, "--yes")
    assert plays() == []


def test_joined_bgg_pages_arrive_with_their_quantities(bring):
    report = bring(BGG)
    assert results() == [
        ("Harbour", [("Ana", 208), ("Ben", 13.5)], ["Ben"]),
        ("Patience", [], []),
        ("Patience", [], []),
        ("Golf", [("ana", 4), ("Zoë", 9), ("Zoë (2)", None)], ["ana"]),
        ("Harbour", [], []),
    ]
    first, _, _, golf, undated = plays()
    assert (shown_dates()[0], first.comment, golf.highest_wins) == (
        "2021-03-05",
        "Tea & cake",
        False,
    )
    assert (shown_dates()[4], undated.finished, undated.counted) == ("no date", False, False)
    assert counts(report) == (5, 0, 0, 2)


@pytest.mark.parametrize("files", [(BGSTATS, BGG), (BGG, BGSTATS)])
def test_a_play_that_bg_stats_posted_to_bgg_arrives_once(bring, files):
    assert [bring(file).skipped for file in files] == [0, 1]


@pytest.mark.parametrize("file", [BGSTATS, BGG, CSV, RECORD])
def test_importing_again_adds_nothing_however_the_file_was_saved(bring, file):
    added = bring(file).added
    printed("rename", "Ana", "Anna")
    text = file.read_text(encoding="utf-8")
    for again in (
        file,
        text.replace("\n", "\r\n").encode("utf-16"),
        text.encode("utf-8-sig"),
        text.encode("cp1252"),
    ):
        assert counts(bring(again)) == (0, 0, added, 0)


def edited(change):
    export = json.loads(BGSTATS.read_text(encoding="utf-8"))
    change(export["plays"][0], export)
    return json.dumps(export)


def test_a_play_that_was_edited_in_its_app_is_updated_under_todays_names(bring):
    bring(BGSTATS)
    printed("rename", "Ben", "Benjamin")
    newer = edited(lambda play, _: play["playerScores"][1].update(score="14"))
    report = bring(newer)
    assert counts(report) == (0, 1, 5, 0)
    assert report.updates == [
        "match 1, Harbour of 2021-03-05: it was Ana 208, ★ Benjamin 13.5, and is now Ana 208, ★ Benjamin 14"
    ]
    assert results()[0] == ("Harbour", [("Ana", 208), ("Benjamin", 14)], ["Benjamin"])
    assert counts(bring(newer)) == (0, 0, 6, 0)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda play, _: play.update(comments="Later"), "another comment"),
        (lambda play, _: play.update(playDate="2021-03-06 19:30:00"), "another date"),
        (lambda play, _: play.update(ignored=True), "another way of counting"),
        (lambda play, _: play["playerScores"].pop(0), "is now ★ Ben 13.5"),
        (
            lambda play, export: play["playerScores"][0].update(
                playerRefId=next(each["id"] for each in export["players"] if each["name"] == "Zoë")
            ),
            "is now Zoë 208",
        ),
    ],
)
def test_any_edit_is_taken_and_said(bring, change, said):
    bring(BGSTATS)
    (update,) = bring(edited(change)).updates
    assert said in update


def test_an_older_export_or_backup_never_undoes_an_edit(bring, tmp_path):
    def state(day, score):
        def change(play, _):
            play["modificationDate"], play["playerScores"][1]["score"] = f"2022-01-0{day} 10:00:00", score

        return edited(change)

    bring(state(1, "10"))
    companion("backup", tmp_path / "old.zip")
    assert bring(state(2, "20")).updated == 1
    for older in (state(1, "10"), tmp_path / "old.zip"):
        assert "is an earlier state of match 1, which stays" in bring(older).doubts[0]
    assert plays()[0].totals == [208, 20]


def test_a_bot_fills_its_seat_and_is_in_no_figure(bring):
    def change(play, export):
        ana = next(each for each in export["players"] if each["name"] == "Ana")
        ana["metaData"] = '{"isNpc":1}'

    assert "Bots fill their seats, but have no statistics: Ana." in bring(edited(change)).notes
    found = answer("stats")
    assert plays()[0].players == ["Ana", "Ben"]
    assert "Ana" not in {row.player for row in found.overall} | {x.record_holder for x in found.games}


def test_missing_pages_of_bgg_are_said(bring):
    text = BGG.read_text(encoding="utf-8")
    assert bring(text.replace('total="5"', 'total="4"')).notes == []
    (note,) = bring(text.replace('total="5"', 'total="250"')).notes
    assert "4 of the 250 plays" in note


def test_play_files_have_ids_of_their_own(bring):
    for name in ("Ana", "Ben"):
        scores = [{"playerRefId": 1, "winner": True}]
        play = {"gameRefId": 1, "playDate": "2024-01-01 10:00:00", "playerScores": scores}
        bring(
            json.dumps(
                {"players": [{"id": 1, "name": name}], "games": [{"id": 1, "name": "Go"}], "plays": [play]}
            )
        )
    assert [play.winners for play in plays()] == [["Ana"], ["Ben"]]


def test_a_local_date_is_the_same_on_the_wall_in_any_zone(bring, monkeypatch):
    with monkeypatch.context() as abroad:
        abroad.setenv("TZ", "NZST-12")
        time.tzset()
        bring(BGSTATS), bring(CSV)
        seen = printed("history", 1).splitlines()[1][:16], plays()[0].started[11:]
    time.tzset()
    assert seen == ("2021-03-05 19:30", "07:30:00+00:00")
    assert bring(CSV).added == 0


TWO_PLAYS = [
    ("Harbour", [("Ana", 31), ("Ben", 28.5)], ["Ben"]),
    ("Golf", [("Ana", 3), ("Ben", 9)], ["Ana"]),
]


@pytest.mark.parametrize(
    "text",
    [
        "date,game,player,score,won\n2024-03-15,Harbour,Ana,31,\n,,Ben,28.5,x\n"
        "2024-04-02,Golf,Ana,3,x\n,,Ben,9,\n",
        "#,Date,Game,Name,Points,Place\n1,15 Mar 2024,Harbour,Ana,31,2\n2,15 Mar 2024,Harbour,Ben,28.5,1\n"
        "3,2 Apr 2024,Golf,Ana,3,1st\n4,2 Apr 2024,Golf,Ben,9,2nd\n",
        "Our games\n\nDate;Game;Ana;Ben;Cy;Winner\n"
        "15.03.2024;Harbour;31;28,5;;Ben\n;;;;;\n2.4.24;Golf;3;9;-;ana\n",
        "Game\tDate\tPlayer 1\tScore 1\tPlayer 2\tScore 2\tWinner\n"
        "Harbour\t3/15/2024\tAna\t31\tBen\t28.5\tBen\nGolf\t4/2/2024\tAna\t3\tBen\t9\tAna\n",
        'date,game name,players,scores,winners\n45366,Harbour,"Ana, Ben","31, 28.5",Ben\n'
        "45384,Golf,Ana & Ben,3;9,Ana\n",
        "date,game,player 1 name,player 1 score,player 1 win,player 2 name,player 2 score,player 2 win\n"
        "15/03/2024,Harbour,Ana,31,0,Ben,28.5,1\n02/04/2024,Golf,Ana,3,1,Ben,9,0\n",
    ],
    ids=["a row a player", "ranks", "a column a player", "numbered columns", "lists", "numbered wins"],
)
def test_spreadsheets_as_people_keep_them(bring, text):
    assert bring(text).doubts == []
    assert results() == TWO_PLAYS
    assert shown_dates() == ["2024-03-15", "2024-04-02"]


def test_a_name_that_repeats_begins_the_evenings_next_play(bring):
    bring(CSV)
    assert [play.totals for play in plays()] == [[31, 28.5], [12, 1250], [-3, 9]]


@pytest.mark.parametrize(
    "sheet",
    [
        "date,game,Ana,Ben\n2024-01-01,Go,3,5\n2024-01-02,Go,4,gave up\n",
        "date,game,Ana,Ben,winner\n2024-01-01,Go,3,5,ben\n2024-01-02,Go,4,ill,Ana\n2024-01-03,Go,4,ill,Ana\n",
    ],
)
def test_a_player_with_as_many_words_as_scores_still_has_a_seat(bring, sheet):
    bring(sheet)
    first = plays()[0]
    assert (first.players, first.totals, first.winners) == (["Ana", "Ben"], [3, 5], ["Ben"])


def test_with_no_winners_the_best_score_wins_and_that_is_said(bring):
    report = bring("date,game,Ana,Ben,Weather\n2024-01-01,Go,3,5,rain\n2024-01-01,Go,3,5,rain\n")
    assert [play.winners for play in plays()] == [["Ben"], ["Ben"]]
    assert report.notes == [
        "These columns are not read: 'Weather'.",
        "These columns are read as players: Ana and Ben.",
        "No column names the winners, so the highest score wins.",
    ]


QUANTITIES = [
    "date,game,quantity\n2024-01-01,Go,{}\n",
    '<plays><play id="1" date="2024-01-01" quantity="{}"><item name="Go"/></play></plays>',
]


@pytest.mark.parametrize("text", QUANTITIES, ids=["csv", "xml"])
def test_a_quantity_is_never_cut_in_silence_and_counts_towards_the_limit(bring, refusal, text, monkeypatch):
    report = bring(text.format(1_001))
    assert counts(report) == (1000, 0, 0, 1)
    assert "its quantity of 1,001 is taken as 1,000" in report.doubts[0]
    monkeypatch.setattr("companion.history.formats.arrivals.MOST_PLAYS", 2)
    assert "2 plays at most" in refusal(text.format(3))


def test_a_date_that_could_be_either_is_never_guessed(bring, refusal):
    text = "date,game\n01/02/2024,Go\n"
    assert re.search(r":2: '01/02/2024' may have .* --dates dmy", refusal(text))
    bring(text, "--dates=mdy")
    assert shown_dates() == ["2024-01-02"]


def test_every_play_goes_out_as_csv_and_comes_back(bring, tmp_path, monkeypatch):
    bring(BGSTATS), bring(BGG), bring(RECORD)
    bring('date,game,player,score,notes\n2024-01-01,=1+1,-Al,1.25,"+x\ngame: y"\n')
    companion("play", "any-game", "--players=Ana", "--headless", stdin="race Ana: lot\npoints Ana: 2\n")
    before = [companion(command, "--json").stdout for command in ("history", "stats")]
    sheet = printed("export", "--all", "--format", "csv")
    assert ",'=1+1,'-Al," in sheet
    assert counts(bring(sheet)) == (0, 0, 13, 0)
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    assert "13 added" in companion("import", tmp_path / "file").stdout

    def facts(listing):
        return [
            play | {"number": 0, "source": "", "started": str(play["started"])[:19]}
            for play in json.loads(listing)
        ]

    def by_id(listed):
        return {play["id"]: play for play in listed}

    assert by_id(facts(companion("history", "--json").stdout)) == by_id(facts(before[0]))
    assert companion("stats", "--json").stdout == before[1]


LAUGHS = '<?xml version="1.0"?><!DOCTYPE plays [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><plays>&b;</plays>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LAUGHS, "declares a document type or entities"),
        ("<plays>&b;</plays>", ":1: this XML is cut short or broken: undefined entity"),
        (BGG.read_bytes()[:-30], ":24: this XML is cut short"),
        ("<?xml version='1.0'?><items/>", "has no <plays>"),
        (BGSTATS.read_bytes()[:-200], "this JSON is cut short"),
        ('{"game": "wheedle"}', "no BG Stats export"),
        ('{"plays": [{}, 7]}', "item 2 of 'plays'"),
        ("[" * 100_000, "nested too deeply"),
        ('date,game\n2024-01-01,Go\n2024-01-02,"Go\n2024-01-03,Go\n', ":3: a quote"),
        ("date,game\n2024-01-01,Go, again\n", ":2: this row has more cells"),
        ("date,game\n13/01/2024,Go\n01/13/2024,Go\n", ":3: .* different orders"),
        ("uid,card\n", "this is no record"),
        ("", "this file is empty"),
        (b"PK\x03\x04...", "cut short or damaged"),
        (b" " * 50_000_001, "50,000,000 bytes at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_whole_with_its_cause(home, refusal, content, message):
    assert re.search(message, refusal(content))
    assert not home.data.exists()


def test_a_fault_in_mid_import_stores_nothing(bring, refusal):
    bring(RECORD)
    with failing_commits("database or disk is full", from_plays=1 + 6):
        assert "disk is full" in refusal(BGSTATS)
    assert [play.title for play in plays()] == ["Wheedle"]
    assert bring(BGSTATS).added == 6


def test_one_play_by_two_ways_is_doubted(bring):
    bring(BGSTATS)
    (doubt,) = bring("date,game,Ben,Ana\n2021-03-05,harbour,13.5,208\n").doubts
    assert "the same day, players and scores as match 1" in doubt


def test_a_play_that_another_companion_deletes_between_two_files_arrives_again(tmp_path):
    os.mkfifo(slow := tmp_path / "slow.json")
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(process.companion, "import", BGSTATS, slow, "--json")
        with slow.open("wb") as second_file:  # which waits until the first is stored
            printed("delete", "2", "--yes")
            second_file.write(BGSTATS.read_bytes())
    assert [file["added"] for file in json.loads(importing.result().stdout)["files"]] == [6, 1]


def test_the_command_takes_many_files_and_counts_and_a_dry_run_changes_nothing(home):
    files = (BGSTATS, "nowhere.csv", BGG, RECORD, BGSTATS)
    in_all = "11 added, 7 skipped, 3 doubtful; 1 file refused."
    dry = companion("import", "--dry-run", *files)
    assert dry.stdout.splitlines()[-1] == f"Dry run, so nothing is stored: {in_all}"
    assert not home.data.exists()
    run = companion("import", *files)
    assert (run.returncode, run.stderr) == (1, "nowhere.csv: No such file or directory\n")
    assert run.stdout.splitlines() == [*dry.stdout.splitlines()[:-1], f"Done: {in_all}"]
    before = home.database.read_bytes()
    assert json.loads(companion("import", "--dry-run", "--json", CSV).stdout)["added"] == 3
    assert home.database.read_bytes() == before


def test_a_long_import_shows_its_progress(tmp_path):
    (tmp_path / "long.csv").write_text("date,game\n" + "2024-01-01,Go\n" * 4_000)
    lines = companion("import", tmp_path / "long.csv").stderr.splitlines()
    assert lines == ["long.csv: 2,000 of 4,000 plays", "long.csv: 4,000 of 4,000 plays"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@given(data=st.data(), value=VALUES)
def test_any_value_anywhere_in_an_export_is_refused_or_loses_no_play(file_of, data, value):
    export = json.loads(BGSTATS.read_text(encoding="utf-8"))
    scores = [score for play in export["plays"] for score in play["playerScores"]]
    item = data.draw(st.sampled_from([*(each for listed in export.values() for each in listed), *scores]))
    item[data.draw(st.sampled_from(sorted(item)))] = value
    told = json.loads(companion("import", file_of(json.dumps(export)), "--dry-run", "--json").stdout)
    assert told["refused"] or told["added"] + told["updated"] + told["skipped"] == 6


@piloted
async def test_an_imported_result_is_offered_for_no_rematch(home, bring):
    bring(BGSTATS), bring(BGG)
    async with driving(dashboard(home)) as screen:
        await screen.see("New match")
        assert ("Rematch" in screen.text, "Resume" in screen.text) == (False, False)
