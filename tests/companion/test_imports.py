"""Other apps' histories and spreadsheets, coming in and going out again."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.history.exporting import FORMATS
from companion.history.formats.bgstats import read_bgstats
from companion.history.formats.cells import read_date, read_score
from companion.history.formats.spreadsheet.answers import Answers
from companion.history.formats.text import play_lines
from companion.history.importing import Importer
from companion.history.rows import summary_text
from companion.history.statistics import Statistics
from companion.history.store import Store
from scoring import Refusal
from tests.support.in_process import companion
from tests.support.process import ROOT

SAMPLES = ROOT / "tests/fixtures/histories"
BGSTATS, BGG, CSV = (SAMPLES / name for name in ("bgstats.json", "bgg.xml", "plays.csv"))
RECORD = ROOT / "tests/fixtures/records/wheedle-shared-win.match"


@pytest.fixture
def store(home):
    with Store(home, pytest.fail) as store:
        yield store


@pytest.fixture
def bring(home, store, tmp_path):
    """Imports a path, or text or bytes under a name that says nothing."""
    importer = Importer(home, store.database)

    def bring(content, **options):
        if isinstance(content, str | bytes):
            (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
            content = tmp_path / "file"
        return importer.take(content, **options)

    return bring


def plays(store):
    return sorted(store.history(), key=lambda play: play.number)


def results(store):
    return [
        (play.title, list(zip(play.players, play.totals, strict=True)), play.winners) for play in plays(store)
    ]


def test_bg_stats_plays_arrive_as_recorded(store, bring):
    report = bring(BGSTATS)
    nobody = [("Ana", None), ("Anonymous player", None), ("Anonymous player (2)", None), ("Gran", None)]
    assert results(store) == [
        ("Harbour", [("Ana", 208), ("Ben", 13.5)], ["Ben"]),
        ("Golf", [("Ana", -3), ("Ben", 27), ("ben (2)", None)], ["Ana"]),
        ("Rescue: The Long Night", nobody, []),
        ("Harbour", [("Ana", 2), ("Ben", 5), ("Zoë", 2)], ["Ana", "Zoë"]),
        ("Wheedle", [("Ana", 25)], ["Ana"]),
        ("Harbour", [], []),
    ]
    first, golf, rescue, teams, *_ = plays(store)
    assert (first.when, first.minutes, first.location) == ("2021-03-05 19:30", 45, "The cabin")
    assert (first.comment, first.seats[0].written) == ('Close,\nand "loud".', "70+74+64")
    assert [seat.team for seat in (*first.seats, *teams.seats)] == ["", "", "Team 2", "Team 1", "Team 2"]
    assert (golf.highest_wins, teams.highest_wins, teams.counted, rescue.cooperative) == (
        False,
        False,
        False,
        True,
    )
    assert (golf.seats[2].written, store.players()) == ("--", ["Ana", "Ben", "ben (2)", "Zoë"])
    assert str(report) == "6 added, 0 skipped, 1 doubtful"
    assert "'27+' is an open sum, taken as 27; ben (2)'s score '--' cannot be read" in report.doubts[0]
    assert "rename --merge" in report.notes[0]


def test_a_score_sheet_becomes_the_pad_and_a_title_joins_the_game_of_that_name(store, bring):
    bring(BGSTATS), bring(RECORD)
    lines = store.view("5").pad.players[0].lines
    assert [(line.label, line.points) for line in lines] == [("Goods", 30), ("Fines", -5)]
    assert astuple(Statistics(store.history()).games[1].figures)[:4] == ("wheedle", "Wheedle", True, 2)


def test_every_imported_play_can_be_shown_exported_renamed_and_deleted_but_not_resumed(store, bring):
    bring(BGSTATS), bring(BGG)
    store.rename("Ana", "Anna")
    for play in plays(store):
        past = store.view(play.id)
        assert play.title in play_lines(past)[0]
        assert all(FORMATS[kind](past) for kind in ("csv", "html", "bgstats"))
        assert [(p["name"], p["total"]) for p in json.loads(FORMATS["json"](past))["players"]] == list(
            zip(play.players, play.totals, strict=True)
        )
        with pytest.raises(Refusal, match="has only its result"):
            store.load(play.id)
        assert store.latest() is None
        store.delete(play.id)
    assert store.history() == []


def test_joined_bgg_pages_arrive_with_their_quantities(store, bring):
    report = bring(BGG)
    assert results(store) == [
        ("Harbour", [("Ana", 208), ("Ben", 13.5)], ["Ben"]),
        ("Patience", [], []),
        ("Patience", [], []),
        ("Golf", [("ana", 4), ("Zoë", 9), ("Zoë (2)", None)], ["ana"]),
        ("Harbour", [], []),
    ]
    first, _, _, golf, undated = plays(store)
    assert (first.when, first.comment, golf.highest_wins) == ("2021-03-05", "Tea & cake", False)
    assert (undated.when, undated.finished, undated.counted) == ("no date", False, False)
    assert str(report) == "5 added, 0 skipped, 2 doubtful"


@pytest.mark.parametrize("files", [(BGSTATS, BGG), (BGG, BGSTATS)])
def test_a_play_that_bg_stats_posted_to_bgg_arrives_once(bring, files):
    assert [bring(file).counts["skipped"] for file in files] == [0, 1]


@pytest.mark.parametrize("file", [BGSTATS, BGG, CSV, RECORD])
def test_importing_again_adds_nothing_however_the_file_was_saved(store, bring, file):
    added = bring(file).counts["added"]
    store.rename("Ana", "Anna")
    text = file.read_text(encoding="utf-8")
    for again in (
        file,
        text.replace("\n", "\r\n").encode("utf-16"),
        text.encode("utf-8-sig"),
        text.encode("cp1252"),
    ):
        assert str(bring(again)) == f"0 added, {added} skipped, 0 doubtful"


def edited(change):
    export = json.loads(BGSTATS.read_text(encoding="utf-8"))
    change(export["plays"][0], export)
    return json.dumps(export)


def test_a_play_that_was_edited_in_its_app_is_updated_under_todays_names(store, bring):
    bring(BGSTATS)
    store.rename("Ben", "Benjamin")
    newer = edited(lambda play, _: play["playerScores"][1].update(score="14"))
    report = bring(newer)
    assert str(report) == "0 added, 1 updated, 5 skipped, 0 doubtful"
    assert report.updates == [
        "match 1, Harbour of 2021-03-05: it was Ana 208, ★ Benjamin 13.5, and is now Ana 208, ★ Benjamin 14"
    ]
    assert results(store)[0] == ("Harbour", [("Ana", 208), ("Benjamin", 14)], ["Benjamin"])
    assert str(bring(newer)) == "0 added, 6 skipped, 0 doubtful"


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


def test_an_older_export_or_backup_never_undoes_an_edit(store, bring, tmp_path):
    def state(day, score):
        def change(play, _):
            play["modificationDate"], play["playerScores"][1]["score"] = f"2022-01-0{day} 10:00:00", score

        return edited(change)

    bring(state(1, "10"))
    companion("backup", tmp_path / "old.zip")
    assert bring(state(2, "20")).counts["updated"] == 1
    for older in (state(1, "10"), tmp_path / "old.zip"):
        assert "is an earlier state of match 1, which stays" in bring(older).doubts[0]
    assert plays(store)[0].totals == (208, 20)


def test_a_bot_fills_its_seat_and_is_in_no_figure(store, bring):
    def change(play, export):
        ana = next(each for each in export["players"] if each["name"] == "Ana")
        ana["metaData"] = '{"isNpc":1}'

    assert "Bots fill their seats, but have no statistics: Ana." in bring(edited(change)).notes
    found = Statistics(store.history())
    assert plays(store)[0].players == ("Ana", "Ben")
    assert "Ana" not in {row.player for row in found.overall()} | {
        x.figures.record_holder for x in found.games
    }


def test_missing_pages_of_bgg_are_said(bring):
    text = BGG.read_text(encoding="utf-8")
    assert bring(text.replace('total="5"', 'total="4"')).notes == []
    (note,) = bring(text.replace('total="5"', 'total="250"')).notes
    assert "4 of the 250 plays" in note


def test_play_files_have_ids_of_their_own(store, bring):
    for name in ("Ana", "Ben"):
        scores = [{"playerRefId": 1, "winner": True}]
        play = {"gameRefId": 1, "playDate": "2024-01-01 10:00:00", "playerScores": scores}
        bring(
            json.dumps(
                {"players": [{"id": 1, "name": name}], "games": [{"id": 1, "name": "Go"}], "plays": [play]}
            )
        )
    assert [play.winners for play in plays(store)] == [["Ana"], ["Ben"]]


def test_a_local_date_is_the_same_on_the_wall_in_any_zone(store, bring, monkeypatch):
    with monkeypatch.context() as abroad:
        abroad.setenv("TZ", "NZST-12")
        time.tzset()
        bring(BGSTATS), bring(CSV)
        seen = plays(store)[0].when, plays(store)[0].started.hour
    time.tzset()
    assert seen == ("2021-03-05 19:30", 7)
    assert bring(CSV).counts["added"] == 0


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
def test_spreadsheets_as_people_keep_them(store, bring, text):
    assert bring(text).doubts == []
    assert results(store) == TWO_PLAYS
    assert [play.when for play in plays(store)] == ["2024-03-15", "2024-04-02"]


def test_a_name_that_repeats_begins_the_evenings_next_play(store, bring):
    bring(CSV)
    assert [play.totals for play in plays(store)] == [(31, 28.5), (12, 1250), (-3, 9)]


@pytest.mark.parametrize(
    "sheet",
    [
        "date,game,Ana,Ben\n2024-01-01,Go,3,5\n2024-01-02,Go,4,gave up\n",
        "date,game,Ana,Ben,winner\n2024-01-01,Go,3,5,ben\n2024-01-02,Go,4,ill,Ana\n2024-01-03,Go,4,ill,Ana\n",
    ],
)
def test_a_player_with_as_many_words_as_scores_still_has_a_seat(store, bring, sheet):
    bring(sheet)
    first = plays(store)[0]
    assert (first.players, first.totals, first.winners) == (("Ana", "Ben"), (3, 5), ["Ben"])


def test_with_no_winners_the_best_score_wins_and_that_is_said(store, bring):
    report = bring("date,game,Ana,Ben,Weather\n2024-01-01,Go,3,5,rain\n2024-01-01,Go,3,5,rain\n")
    assert [play.winners for play in plays(store)] == [["Ben"], ["Ben"]]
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
def test_a_quantity_is_never_cut_in_silence_and_counts_towards_the_limit(bring, text, monkeypatch):
    report = bring(text.format(1_001))
    assert str(report) == "1000 added, 0 skipped, 1 doubtful"
    assert "its quantity of 1,001 is taken as 1,000" in report.doubts[0]
    monkeypatch.setattr("companion.history.formats.arrivals.MOST_PLAYS", 2)
    with pytest.raises(Refusal, match="2 plays at most"):
        bring(text.format(3))


def test_a_date_that_could_be_either_is_never_guessed(store, bring):
    text = "date,game\n01/02/2024,Go\n"
    with pytest.raises(Refusal, match=r":2: '01/02/2024' may have .* --dates dmy"):
        bring(text)
    bring(text, answers=Answers().plus("dates", "mdy"))
    assert plays(store)[0].day == "2024-01-02"


def test_every_play_goes_out_as_csv_and_comes_back(store, bring, tmp_path, monkeypatch):
    bring(BGSTATS), bring(BGG), bring(RECORD)
    bring('date,game,player,score,notes\n2024-01-01,=1+1,-Al,1.25,"+x\ngame: y"\n')
    companion("play", "any-game", "--players=Ana", "--headless", stdin="race Ana: lot\npoints Ana: 2\n")
    before = [companion(command, "--json").stdout for command in ("history", "stats")]
    exported = companion("export", "--all", "--format", "csv").stdout
    assert ",'=1+1,'-Al," in exported
    assert str(bring(exported)) == "0 added, 13 skipped, 0 doubtful"
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    assert "13 added" in companion("import", tmp_path / "file").stdout

    def facts(listing):
        return [
            play | {"number": 0, "source": "", "started": str(play["started"])[:19]}
            for play in json.loads(listing)
        ]

    def by_id(plays):
        return {play["id"]: play for play in plays}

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
def test_a_bad_file_is_refused_whole_with_its_cause(home, bring, content, message):
    with pytest.raises(Refusal, match=message):
        bring(content)
    assert not home.data.exists()


def test_a_fault_in_mid_import_stores_nothing(store, bring):
    def fail_after_the_last(done, plays):
        if done == plays:
            raise sqlite3.OperationalError("database or disk is full")

    with pytest.raises(Refusal, match="disk is full"):
        bring(BGSTATS, progress=fail_after_the_last)
    assert store.history() == []
    assert bring(BGSTATS).counts["added"] == 6


def test_one_play_by_two_ways_is_doubted(bring):
    bring(BGSTATS)
    (doubt,) = bring("date,game,Ben,Ana\n2021-03-05,harbour,13.5,208\n").doubts
    assert "the same day, players and scores as match 1" in doubt


def test_a_play_that_another_companion_deletes_between_two_files_arrives_again(bring):
    bring(BGSTATS)
    companion("delete", "2", "--yes")
    assert bring(BGSTATS).counts["added"] == 1


def test_the_command_takes_many_files_and_counts_and_a_dry_run_changes_nothing(home):
    files = (BGSTATS, "nowhere.csv", BGG, RECORD, BGSTATS)
    counts = "11 added, 7 skipped, 3 doubtful; 1 file refused."
    dry = companion("import", "--dry-run", *files)
    assert dry.stdout.splitlines()[-1] == f"Dry run, so nothing is stored: {counts}"
    assert not home.data.exists()
    run = companion("import", *files)
    assert (run.returncode, run.stderr) == (1, "nowhere.csv: No such file or directory\n")
    assert run.stdout.splitlines() == [*dry.stdout.splitlines()[:-1], f"Done: {counts}"]
    before = home.database.read_bytes()
    assert json.loads(companion("import", "--dry-run", "--json", CSV).stdout)["added"] == 3
    assert home.database.read_bytes() == before


def test_a_long_import_shows_its_progress(tmp_path):
    (tmp_path / "long.csv").write_text("date,game\n" + "2024-01-01,Go\n" * 4_000)
    lines = companion("import", tmp_path / "long.csv").stderr.splitlines()
    assert lines == ["long.csv: 2,000 of 4,000 plays", "long.csv: 4,000 of 4,000 plays"]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        *[("007", 7), ("−5", -5), ("13,5", 13.5), ("1 250", 1250), ("1,250.5", 1250.5), ("1.250,5", 1250.5)],
        *[
            ("0.1+0.2", 0.3),
            ("2*(4+1)-3", 7),
            ("5--3", 8),
            ("9/2", 4.5),
            ("3x-2", -6),
            ("=4+4", 8),
            ("12.0", 12),
            ("-3.1E+01", -31),
            ("(10/3)*3", 10),
            ("1'250", 1250),
            ("２８．５", 28.5),
        ],
        *[
            (junk, None)
            for junk in (
                "--",
                "1,250",
                "12.450",
                "17, 22",
                "1 2",
                "1/0",
                "9**9",
                "nan",
                "1e9",
                "2(3)",
                "(3)",
                "1.2.3",
                "9" * 500,
            )
        ],
    ],
)
def test_scores_as_they_are_written(text, total):
    score = read_score(text)
    assert (score.total, type(score.total), bool(score.doubt)) == (total, type(total), total is None)


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-05 19:30",
        "2024/3/5 7:30 PM",
        "5.3.2024, 19:30:00",
        "Tuesday, March 5th, 2024 19:30",
        "45356.8125",
        "5. März 2024, 19:30 Uhr",
        "mar. 5 mars 2024 à 19h30",
        "05/03/2024 19h30",
        "Tue Mar 05 19:30:00 2024",
    ],
)
def test_dates_as_they_are_written(text):
    assert f"{read_date(text).started:%Y-%m-%d %H:%M}" == "2024-03-05 19:30"


@pytest.mark.parametrize(
    "text", ["31 February 2024", "13/13/2024", "March 2024", "5 March", "yesterday", "0 May 2024"]
)
def test_no_part_of_a_date_is_made_up(text):
    assert read_date(text) is None


@given(st.text("0123456789+-*/().,: TZx", max_size=24) | st.text(max_size=8))
def test_any_score_is_a_number_or_is_kept(text):
    score, when = read_score(text), read_date(text)
    assert score.total is not None or (score.written and score.doubt) or not score.written
    assert score.total is None or abs(score.total) <= 10**9
    assert when is None or 1970 <= when.started.year <= 3000


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@given(st.data(), VALUES)
def test_any_value_anywhere_in_an_export_is_refused_or_loses_no_play(data, value):
    export = json.loads(BGSTATS.read_text(encoding="utf-8"))
    scores = [score for play in export["plays"] for score in play["playerScores"]]
    item = data.draw(st.sampled_from([*(each for listed in export.values() for each in listed), *scores]))
    item[data.draw(st.sampled_from(sorted(item)))] = value
    with suppress(Refusal):
        arrivals = read_bgstats(json.dumps(export)).arrivals
        assert len([summary_text(arrival.packed.summary) for arrival in arrivals]) == 6
