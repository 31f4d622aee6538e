"""People's own spreadsheets: the importer is sure, or it asks."""

import json
import shlex
import shutil
from datetime import date, datetime

import pytest

from tests.support import commands
from tests.support.in_process import companion
from tests.support.process import COMMAND, ROOT
from tests.support.sheets import listing, xlsx
from tests.support.terminal import Terminal

SAMPLES = ROOT / "tests/fixtures/sheets"
D, GO = "2026-03-15", "2026-03-15,Go"
ANA_WINS, BEN_WINS = f"{D} Go: ★ Ana 31, Ben 28", f"{D} Go: Ana 31, ★ Ben 28"


@pytest.fixture
def bring(tmp_path):
    """A slash between spaces ends a line."""

    def bring(content, flags="", name="plays.csv"):
        data = content if isinstance(content, bytes) else f"{content}\n".replace(" / ", "\n").encode()
        (tmp_path / name).write_bytes(data)
        return companion("import", tmp_path / name, *shlex.split(flags))

    return bring


SURE = {
    "a row for each player": (
        f"date,game,player,score,winner,team / {GO},Ana,31,yes,Red",
        f"{D} Go: ★ Ana (Red) 31",
    ),
    "a column for each player": (f"date,game,Ana,Ben,winner / {GO},31,28,Ben", BEN_WINS),
    "numbered columns": (f"date,game,player 1,score 1,player 2,score 2 / {GO},Ana,31,Ben,28", ANA_WINS),
    "lists": (f"date,game,players,scores,winners / {GO},Ana & Ben,31;28,Ana", ANA_WINS),
    "a rare name that has won": (
        f"date,game,Ana,Zyx,Oma,winner / {GO},31,28,30,Zyx",
        f"{D} Go: Ana 31, ★ Zyx 28, Oma 30",
    ),
    "the winner's only opponent": (f"date,game,Qi,Zyx,winner / {GO},31,28,Qi", f"{D} Go: ★ Qi 31, Zyx 28"),
    "a shared place as its average": (
        f"date,game,player,score,place / {GO},Ana,31,1.0 / {GO},Ben,28,2.5 / {GO},Cy,28,2.5",
        f"{ANA_WINS}, Cy 28",
    ),
    "a table of four": (
        f"date,game,player,score / {GO},Ana,31 / {GO},Ben,28 / {GO},Cy,1 / {GO},Di,2",
        f"{ANA_WINS}, Cy 1, Di 2",
    ),
    "a numbered table": (
        f"table,date,game,player,score / 1,{GO},Ana,31 / 1,{GO},Ben,28 / 1,{GO},Cy,1 / 1,{GO},Di,2",
        f"{ANA_WINS}, Cy 1, Di 2",
    ),
    **{
        f"places such as 1{mark}2": (
            f"date,game,player,score,place / {GO},Ana,31,1{mark}2 / {GO},Ben,28,2{mark}2"
            f" / {GO},Ana,28,2{mark}2 / {GO},Ben,31,1{mark}2",
            f"{ANA_WINS} / {D} Go: Ana 28, ★ Ben 31",
        )
        for mark in ("_", "/", " of ")
    },
    "a tick box": (f"Date,Game,Ana,Ben,Snacks,Rained / {GO},31,28,TRUE,TRUE", ANA_WINS),
    "ids and years": (f"Nr,Date,Game,Ana,Ben,Year,BGG ID,Total / 1,{GO},31,28,1995,13,59", ANA_WINS),
    "places": (f"Date,Game,1st place,Score,2nd place,Score / {GO},Ana,31,Ben,28", ANA_WINS),
    "places alone": (f"Date,Game,2nd place,1st place,3rd place / {GO},Ana,Ben,", f"{D} Go: ★ Ben, Ana"),
    "winner and loser": (f"Date,Game,Loser,Loser score,Winner,Winner score / {GO},Ben,28,Ana,31", ANA_WINS),
    "scores out of order": (f"Date,Game,P1,P2,Score 2,Score 1 / {GO},Ana,Ben,28,31", ANA_WINS),
    "named scores": (f'Date,Game,Players,Scores,Winner / {GO},Ana+Ben,"Ben: 28, Ana: 31",Ben', BEN_WINS),
    "scores in headings": (f"Date,Game,Ana's score,Ben's score,Ana faction / {GO},31,28,Cats", ANA_WINS),
    "ranks beside scores": (f"Date,Game,Ana score,Ana rank,Ben score,Ben rank / {GO},31,2,28,1", BEN_WINS),
    "a date above its plays": (f"Date,Game,Ana,Ben / {D},,, / ,Go,31,28 / DATE,GAME,ANA,BEN", ANA_WINS),
    "a row of dashes": (f"Date,Game,Ana,Ben / ,,-,- / {GO},31,28", ANA_WINS),
    "two winners and two losers": (
        f"Date,Game,Winner 1,Winner 2,Loser 1,Loser 2 / {GO},A,B,Cy,Di",
        f"{D} Go: ★ A, ★ B, Cy, Di",
    ),
    "wins beside scores": (f"Date,Game,Ana,Ben / {GO},31,28 / {GO},L,W", f"{ANA_WINS} / {D} Go: Ana, ★ Ben"),
    "one table with a location": (
        f"date,game,player,score,where / {GO},Ana,31, / {GO},Ben,28, / {GO},Cy,1,Pub / {GO},Di,2,Pub",
        f"{ANA_WINS} / {D} Go: Cy 1, ★ Di 2",
    ),
    "wins and losses": (f"Date,Game,Ana,Ben,Cy / {GO},L,W,", f"{D} Go: Ana, ★ Ben"),
    "chess": (f"Date,Game,White,Black,Result / {GO},Ana,Ben,0-1", f"{D} Go: Ana, ★ Ben"),
    "KeepScore": (
        "Start time,Last modified,Game duration,Number of players,Number of rounds,Game name,"
        "Player(s) with the most points,Player(s) with the least points,Ana,Ben"
        f" / {D} 19:00:00,{D} 20:00:00,01:00:00,2,5,Go,Ana,Ben,31,28",
        f"{D} 19:00 Go: ★ Ana 31, Ben 28",
    ),
    "German": (
        "Datum;Spiel;Spieler;Punkte;Sieger / 15. März 2026;Go;Ana;31;FALSCH / ;;Ben;28;WAHR",
        BEN_WINS,
    ),
    "French": (
        "Date;Jeu;Ana;Ben / mar. 3 nov. 2026 19h30;Go;1 250;2,5",
        "2026-11-03 19:30 Go: ★ Ana 1250, Ben 2.5",
    ),
    "thousands, shown by a half": (
        f"date;game;Ana;Ben / {D};1830;12.450;980,5",
        f"{D} 1830: ★ Ana 12450, Ben 980.5",
    ),
    "a third": (f"date,game,Ana,Ben / {GO},(10/3)*3,10", f"{D} Go: ★ Ana 10, ★ Ben 10"),
    "a row of totals": (f"Date,Game,Ana,Ben / {GO},31,28 / Total,,31,28", ANA_WINS),
    "a game on the shelf": (f"Date,Game,Ana,Ben / {D},Hearts,31,28", f"{D} Hearts: Ana 31, ★ Ben 28"),
    "a heading on two lines": (f'Our nights, 2026 / Date,"Game\nname",Ana,Ben / {GO},31,28', ANA_WINS),
    "two locations": (
        f"date,game,player,score,where / {GO},Ana,31,A / {GO},Cy,1,B / {GO},Ben,28,A / {GO},Di,2,B",
        f"{ANA_WINS} / {D} Go: Cy 1, ★ Di 2",
    ),
}


@pytest.mark.parametrize(("sheet", "plays"), SURE.values(), ids=SURE)
def test_a_sheet_with_one_reading_needs_no_flag(bring, sheet, plays):
    assert bring(sheet).stdout.endswith(" 0 skipped, 0 doubtful.\n")
    assert listing() == plays.split(" / ")


TWO_TABLES = f"date,game,player,score,won / {GO},Ana,31,x / {GO},Ben,28, / {GO},Cy,31,x / {GO},Di,2,"
# Each with the flag that the refusal must name, and the plays that then come in.
UNSURE = {
    "places in a code": (
        f"date,game,player,score,place / {GO},Ana,31,1:2 / {GO},Ben,28,2:2",
        "--column place=ignore",
        ANA_WINS,
    ),
    "a place of 0": (
        f"match,date,game,player,score,place / 1,{GO},Ana,31,1 / 1,{GO},Ben,28,2"
        f" / 0,{GO},Cy,,0 / 0,{GO},Di,,0",
        "--odd-rows skip",
        ANA_WINS,
    ),
    "one game": (f"Date,Ana,Ben / {D},31,28", "--game Go", ANA_WINS),
    "numbered games": (f"Game,Date,Ana,Ben / 1,{D},31,28", "--game Go", ANA_WINS),
    "years": (f"Date,Game,Ana,Ben,Erschienen / {GO},31,28,1995", "--players Ana,Ben", ANA_WINS),
    "numbers like scores": (f"Date,Game,Ana,Ben,Cake / {GO},31,28,33", "--players Ana,Ben", ANA_WINS),
    "among the players": (
        f"Date,Game,Ana,Cake,Ben,Winner / {GO},31,30,28,Ana",
        "--players Ana,Ben",
        ANA_WINS,
    ),
    "a solo log with a target": (
        f"Date,Game,Ana,Par,Winner{f' / {GO},31,28,Ana' * 3}",
        "--players Ana",
        " / ".join([f"{D} Go: ★ Ana 31"] * 3),
    ),
    "a result for three": (
        f"Date,Game,P1,P2,Opponent,Result / {GO},Ana,Ben,Cy,won",
        "--result first",
        f"{D} Go: ★ Ana, Ben, Cy",
    ),
    "rare names": (f"Date,Game,Qi,Zyx / {GO},31,28", "--players Qi,Zyx", f"{D} Go: ★ Qi 31, Zyx 28"),
    "winners alone, beside a count": (
        f"Date,Game,Winner,Cake / {GO},Ana,33",
        "--others ignore --losers none",
        f"{D} Go: ★ Ana",
    ),
    "an unnamed loser's score": (
        f"Date,Game,Winner,Winning Score,Losing Score / {GO},Ana,31,28",
        "--losers none",
        f"{D} Go: ★ Ana 31",
    ),
    "winners who always meet": (
        f"Date,Game,Winner / {GO},Ana / {D},Chess,Ben",
        "--losers others",
        f"{D} Go: ★ Ana, Ben / {D} Chess: ★ Ben, Ana",
    ),
    "players under an unknown heading": (
        f"Match,Date,Game,Owner,Place / 7,{GO},Ana,2 / 7,{GO},Ben,1",
        "--column Owner=player",
        f"{D} Go: Ana, ★ Ben",
    ),
    "a newcomer at the top of a play": (
        f"date,game,player,score,won / {GO},Ana,31,x / {GO},Ben,28, / {GO},Cy,40,x / {GO},Ana,2,",
        "--rows by-winners",
        f"{ANA_WINS} / {D} Go: ★ Cy 40, Ana 2",
    ),
    "numbered rounds": (
        f"Date,Game,RoundId,Ana,Ben / {GO},1,31,28 / {GO},2,31,28",
        "--rounds plays",
        f"{ANA_WINS} / {ANA_WINS}",
    ),
    "titles far to the right": (
        f"Date,Ana,Ben,Winner,ourName / {D},31,28,Ana,Go",
        "--column ourName=game",
        ANA_WINS,
    ),
    "one's own results": (f"Date,Game,Opponent,Result / {GO},Ben,lost", "--me Ana", f"{D} Go: Ana, ★ Ben"),
    "a figure among unknown headings": (
        f"Tarih,Oyun,Ana,Ben,12 / {GO},31,28,",
        "--column Oyun=game",
        ANA_WINS,
    ),
    "a count": (f"Date,Game,Ana,Ben,Bottles / {GO},31,28,2", "--players Ana,Ben", ANA_WINS),
    "set apart": (f"Date,Game,Ana,Ben,Winner,Cake / {GO},31,28,Ana,30", "--players Ana,Ben", ANA_WINS),
    "beats the winner": (f"Date,Game,Ana,Ben,Par,Winner / {GO},31,28,40,Ana", "--players Ana,Ben", ANA_WINS),
    "parts of scores": (
        f"Date,Game,Ana,Ana eggs,Ben,Ben eggs / {GO},31,20,28,21",
        "--players Ana,Ben",
        ANA_WINS,
    ),
    "mostly words": (
        f"date,game,Ana,Ben / {GO},31,28 / {GO},4,ill / {GO},5,away",
        "--players Ana,Ben",
        f'{ANA_WINS} / {D} Go: Ana 4, Ben "ill" / {D} Go: Ana 5, Ben "away"',
    ),
    "thousands": (
        f"date;game;Ana;Ben / {GO.replace(',', ';')};12.450;980",
        "--decimal comma",
        f"{D} Go: ★ Ana 12450, Ben 980",
    ),
    "day or month": (
        "date,game,Ana,Ben / 03/04/2026,Go,31,28",
        "--dates mdy",
        ANA_WINS.replace(D, "2026-03-04"),
    ),
    "year first": ("date,game,Ana,Ben / 26-03-15,Go,31,28", "--dates ymd", ANA_WINS),
    "no year": (
        "date,game,Ana,Ben / 15 March,Go,31,28",
        "--column date=date",
        ANA_WINS.replace(D, "no date"),
    ),
    "two winners": (TWO_TABLES, "--rows winner-first", f"{ANA_WINS} / {D} Go: ★ Cy 31, Di 2"),
    "a shared win": (TWO_TABLES, "--rows together", f"{ANA_WINS}, ★ Cy 31, Di 2"),
    "a gap": (
        f"date,game,player,score / {GO},Ana,31 / {GO},Ben,28 /  / {GO},Cy,1 / {GO},Di,2",
        "--rows gaps",
        f"{ANA_WINS} / {D} Go: Cy 1, ★ Di 2",
    ),
    "either play's player": (
        f"date,game,player,score / {GO},Ana,31 / {GO},Ben,28 / {GO},Cy,1 / {GO},Ben,2",
        "--rows 2",
        f"{ANA_WINS} / {D} Go: Cy 1, ★ Ben 2",
    ),
    "ids of players": (
        f"id,date,game,player,score / 1,{GO},Ana,31 / 2,{GO},Ben,28 / 1,{D},Chess,Ana,",
        "--column id=ignore",
        f"{ANA_WINS} / {D} Chess: Ana",
    ),
    "places under names": (f"Date,Game,Ana,Ben,Cy / {GO},2,1,3", "--cells places", f"{D} Go: Ana, ★ Ben, Cy"),
    "ones and zeros": (f"Date,Game,Ana,Ben / {GO},0,1", "--cells wins", f"{D} Go: Ana, ★ Ben"),
    "zeros for the absent": (f"Date,Game,Ana,Ben,Cy,Di / {GO},31,28,0,0", "--zeros absent", ANA_WINS),
    "either end": (
        f"Date,Game,Ana,Ben / {D},Uno,31,28",
        "--scoring Uno=lowest",
        BEN_WINS.replace("Go", "Uno"),
    ),
    "an unknown winner": (
        f"Date,Game,Ana,Ben,Winner / {GO},31,28,Anna",
        "--odd-rows keep",
        f"{D} Go: Ana 31, Ben 28",
    ),
    "a winner apart": (f"Date,Game,Winner,Opponent / {GO},Ana,Ben", "--result added", f"{D} Go: Ben, ★ Ana"),
    "won, but who": (
        f"Date,Game,Players,Result / {GO},Ana & Ben,lost",
        "--result first",
        f"{D} Go: Ana, ★ Ben",
    ),
    "an unknown heading": (
        f"Date,Game,Ana,Ben,Ganador / {GO},31,28,Ben",
        "--column Ganador=winner",
        BEN_WINS,
    ),
    "unknown scores": (
        f"Date,Game,Name,Puntos / {GO},Ana,31 / {GO},Ben,28",
        "--column Puntos=score",
        ANA_WINS,
    ),
    "two scores": (
        f"Date,Game,Name,Points,Total / {GO},Ana,1,31 / {GO},Ben,2,28",
        "--column Total=score",
        ANA_WINS,
    ),
    "seats, not ranks": (
        f"Date,Game,Name,Score,Rank,Winner / {GO},Ana,31,1,Ben / {GO},Ben,28,2,Ben",
        "--column Rank=ignore",
        BEN_WINS,
    ),
    "one score": (
        f"Date,Game,Players,Winner,Score / {GO},Ana & Ben,Ben,28",
        "--column Score=winning",
        f"{D} Go: Ana, ★ Ben 28",
    ),
    "scores in names": (f'Date,Game,Players / {GO},"Ana (31), Ben (28)"', "--names scored", ANA_WINS),
    "spaces in lists": (
        f"Date,Game,Players,Winner / {GO},Ana Ben,Ben",
        "--names spaced",
        f"{D} Go: Ana, ★ Ben",
    ),
    "partners": (
        f"Date,Game,Team 1,Team 2,Score 1,Score 2 / {GO},A & B,Cy,31,28",
        "--names partners",
        f"{D} Go: ★ A (A & B) 31, ★ B (A & B) 31, Cy 28",
    ),
    "one's own log": (f"Date,Game,Opponent,Their score,My score / {GO},Ben,28,31", "--me Ana", ANA_WINS),
    "a date for the evening": (
        f"Date,Game,Ana,Ben / {GO},31,28 / ,Go,31,28",
        "--blanks above",
        f"{ANA_WINS} / {ANA_WINS}",
    ),
    "rounds": (
        f"Date,Game,Round,Ana,Ben / {GO},1,31,28 / {GO},2,31,28",
        "--rounds plays",
        f"{ANA_WINS} / {ANA_WINS}",
    ),
    "both sides' rows": (
        f"Date,Game,Player,Score,Opponent,Opponent score / {GO},Ana,31,Ben,28 / {GO},Ben,28,Ana,31",
        "--odd-rows skip",
        ANA_WINS,
    ),
    "a row of units": (
        f"Date,Game,Player,Score / (day),,,(points) / {GO},Ana,31 / {GO},Ben,28",
        "--odd-rows skip",
        ANA_WINS,
    ),
    "a late repeat": (
        f"date,game,player,score / {GO},Ana,31 / {GO},Ben,28 / {GO},Cy,1 / {GO},Ana,2",
        "--rows 2",
        f"{ANA_WINS} / {D} Go: Cy 1, ★ Ana 2",
    ),
    "places in one game": (
        f"Date,Game,Ana,Ben,Cy / {GO},31,28, / {D},Coup,1,2,3",
        "--cells mixed",
        f"{ANA_WINS} / {D} Coup: ★ Ana, Ben, Cy",
    ),
    "teams' scores": (
        f"Date,Game,P1,P2,P3,Score 1,Score 2,Winner / {GO},A,B,Cy,31,28,A",
        '--column "Score 2=ignore" --column "Score 1=ignore"',
        f"{D} Go: ★ A, B, Cy",
    ),
    "more players": (
        f"Date,Game,P1,P2,Others,Winner / {GO},A,B,Cy,A",
        "--column Others=player",
        f"{D} Go: ★ A, B, Cy",
    ),
    "an unknown game column": (f"Date,Juego,Ana,Ben / {GO},31,28", "--column Juego=game", ANA_WINS),
    "categories": (
        f"Date,Game,Category,Ana,Ben / {GO},Birds,31,28 / {GO},Eggs,31,28",
        "--rounds plays",
        f"{ANA_WINS} / {ANA_WINS}",
    ),
    "no headings": (f"{GO},31,28", "--headings Date,Game,Ana,Ben", ANA_WINS),
    "a play in each column": (
        f"Who,{D},{D} / Game,Go,Go / Ana,31,31 / Ben,28,28",
        "--turn yes",
        f"{ANA_WINS} / {ANA_WINS}",
    ),
}


@pytest.mark.parametrize(("sheet", "flag", "plays"), UNSURE.values(), ids=UNSURE)
def test_a_sheet_with_two_readings_is_refused_until_a_flag_settles_it(home, bring, sheet, flag, plays):
    refused = bring(sheet)
    is_typed = flag.startswith(("--game", "--me", "--headings", "--rows 2", '--column "'))
    assert (refused.returncode, refused.stdout) == (1, "")
    assert (flag.split()[0] if is_typed else flag.split(" --")[0]) in refused.stderr
    assert not home.data.exists()
    assert bring(sheet, flag).stderr == ""
    assert listing() == plays.split(" / ")


@pytest.mark.parametrize("score", ['"17, 22"', "10-7", "31*"])
def test_a_score_that_cannot_be_read_makes_nobody_the_winner(bring, score):
    assert "1 doubtful" in bring(f"date,game,Ana,Ben / {GO},{score},10").stdout
    assert [(play.totals, play.winners) for play in commands.plays()] == [([None, 10], [])]


def test_a_second_table_is_never_read_under_the_first_ones_names(bring):
    sheet = f"Date,Game,Ana,Ben / {GO},31,28 / Date,Game,Cy,Di / {GO},5,6"
    assert ":3: another table begins here" in bring(sheet, "--odd-rows skip").stderr


def test_a_loser_alone_is_no_winner(bring):
    assert "it names no winner" in bring(f"Date,Game,Players,Loser / {GO},Ana & Ben & Cy,Ana").stdout
    bring(f"Date,Game,Loser / {GO},Ana")
    assert [play.winners for play in commands.plays()] == [[], []]


def test_an_odd_row_can_be_left_out_and_that_is_said(bring):
    sheet = f"Date,Ana,Ben / {D},31,28 / {D},31,28 / ,62,56"
    assert "Line 4 is left out" in bring(sheet, "--game Go --blanks unknown --odd-rows skip").stdout
    assert listing() == [ANA_WINS] * 2


def test_a_rare_name_is_sure_once_the_history_has_it(bring):
    bring(f"Date,Game,Players / {D},Chess,Qi & Zyx")
    assert "1 added" in bring(f"Date,Game,Qi,Zyx / {GO},31,28", name="other.csv").stdout


def test_a_title_is_scored_as_the_history_knows_it(bring):
    bring(f"Date,Game,Ana,Ben,Winner / {D},Racers,40,10,Ben")
    assert "the lowest score wins" in bring(f"Date,Game,Ana,Ben / {D},Racers,31,28", name="other.csv").stdout
    assert commands.plays()[1].winners == ["Ben"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--players Ana,Benn", "the nearest is 'Ben'"),
        ("--column Ana=boss", "--column takes date, time"),
        ("--column points", "needs HEADING=ROLE"),
        ("--column Ana=date --column Ben=date", "cannot both be the date"),
        ("--headings A,B", "names 2 columns, and the sheet has 4"),
        ("--ask", "needs a terminal"),
        ("--undo", "--undo alone"),
    ],
)
def test_a_slip_in_a_flag_is_named(bring, flags, message):
    assert message in bring(f"Date,Game,Ana,Ben / {GO},31,28", flags).stderr
    assert listing() == []


TYPED = [
    ["Date", "Game", "Ana", "Ben", "Snacks"],
    [date(2026, 2, 1), 1830, 12450, 980, True],
    [datetime(2026, 3, 4, 19, 30), "Harbour", 12.345, 28.5, False],
]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbooks_dates_and_numbers_need_no_guess(bring, kind):
    data = xlsx({"Plays": TYPED}) if kind == "xlsx" else (SAMPLES / f"plays.{kind}").read_bytes()
    assert "damaged" in bring(data[: len(data) // 3]).stderr
    assert bring(data).stderr == ""
    assert listing() == [
        "2026-02-01 1830: ★ Ana 12450, Ben 980",
        "2026-03-04 19:30 Harbour: Ana 12.345, ★ Ben 28.5",
    ]


def test_of_several_sheets_the_one_of_plays_is_read_or_asked_for(bring):
    assert "--sheet 2026" in bring(xlsx({"2025": TYPED, "2026": TYPED[:2]})).stderr
    assert "1 added" in bring(xlsx({"2025": TYPED, "2026": TYPED[:2]}), "--sheet 2026").stdout
    report = bring(xlsx({"About": [["Keep this tidy"]], "Plays": TYPED})).stdout
    assert "those of the sheet 'Plays', not 'About'" in report


def test_a_second_sheet_gives_the_plays_their_dates_by_their_ids_or_the_lack_is_said(bring):
    seats = [["GameID", "Player", "Score"], ["G2", "Ana", 31], ["G2", "Ben", 28]]
    plays = [["GameID", "Date", "Game"], ["G1", date(2026, 1, 1), "Chess"], ["G2", date(2026, 3, 15), "Go"]]
    assert (
        "'Games' adds 'Date' and 'Game'"
        in bring(xlsx({"Games": plays, "Seats": seats}), "--sheet Seats").stdout
    )
    assert listing() == [ANA_WINS]
    report = bring(xlsx({"Games": plays[:2], "Seats": seats}), "--sheet Seats --game Go", "other.xlsx").stdout
    assert "No column holds a date" in report


def test_an_error_in_a_workbook_is_no_absent_player(bring):
    assert "1 doubtful" in bring(xlsx({"Plays": [*TYPED[:2], [date(2026, 2, 2), "Go", "#REF!", 5]]})).stdout
    assert commands.plays()[1].written == ["#REF!", None]


def test_at_a_terminal_it_asks_and_remembers_for_those_headings(bring, tmp_path):
    sheet = "Date,Ana,Ben,Bottles,Pub / 03/04/2026,31,28,2,Crown"
    bring(sheet)
    steps = [
        *[("Which columns are players", "2"), ("Bottles 2", "b"), ("Which columns are players", "1")],
        *[("game's title", "Go"), ("The month comes first", "1")],
        *[("Enter imports", "c"), ("Which column", "5"), ("What is it", "17"), ("Enter imports", "")],
    ]
    with Terminal([*COMMAND, "import", str(tmp_path / "plays.csv")]) as screen:
        for shown, typed in steps:
            screen.written(shown)
            screen.forget()
            screen.send(f"{typed}\r")
        assert screen.process.wait(15) == 0
    assert listing() == [ANA_WINS.replace(D, "2026-04-03")]
    assert commands.plays()[0].location == "Crown"
    assert "Your earlier answers hold: --players Ana,Ben" in bring(sheet).stdout
    # Another file may be of another game, and its own dates count for more than an earlier answer.
    other = sheet.replace("03/04", "03/15")
    assert "--game" in bring(other, name="other.csv").stderr
    bring(other, "--game Go", name="other.csv")
    assert listing()[1] == ANA_WINS


def test_a_wide_sheets_plan_shows_the_column_that_is_asked_about(bring, tmp_path):
    bring(f"Date,Game,Ana,Ben,Cake{',Year' * 10} / {GO},31,28,4321{',1995' * 10}")
    with Terminal([*COMMAND, "import", str(tmp_path / "plays.csv")]) as screen:
        screen.written("4321")
        screen.written("10 more are not read")


@pytest.mark.parametrize("key", ["q\r", "\x04"])
def test_giving_up_stores_nothing(home, bring, tmp_path, key):
    bring(f"Date,Ana,Ben / {D},31,28")
    with Terminal([*COMMAND, "import", str(tmp_path / "plays.csv")]) as screen:
        screen.written("q stops")
        screen.send(key)
        assert screen.process.wait(15) == 1
    assert not home.data.exists()


def test_an_edited_row_updates_its_play_and_a_new_file_of_that_name_does_not(bring):
    first, head = "2026-03-01,Chess,7,5,Ana", "Date,Game,Ana,Ben,Winner"
    bring(f"{head} / {first} / {GO},13,28,Ben")
    assert (
        "it was Ana 13, ★ Ben 28, and is now Ana 31, ★ Ben 28"
        in bring(f"{head} / {first} / {GO},31,28,Ben").stdout
    )
    assert "1 updated" in bring(f"{head} / {first} / {GO},31,28,Ana").stdout
    assert "They stay: match 2." in bring(f"{head} / {first}").stdout
    assert "may be an edit of match 2; both are kept" in bring(f"{head} / {GO},5,6,Ben").stdout
    assert listing()[1:] == [ANA_WINS, f"{D} Go: Ana 5, ★ Ben 6"]


def test_an_average_just_below_nought_has_no_sign(bring):
    bring(f"Date,Game,Ana,Ben / {GO},10,-10.02")
    assert "Average: 0," in companion("stats").stdout


def test_places_go_out_and_come_back(bring, monkeypatch, tmp_path):
    bring(f"Date,Game,1st,2nd,3rd / {GO},Ana,Ben,Cy")
    exported = companion("export", "--all").stdout
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "elsewhere"))
    bring(exported)
    assert [play.ranks for play in commands.plays()] == [[1, 2, 3]]


def test_answers_and_a_journal_of_format_1_still_serve(home, bring):
    sheet = f"Date,Ana,Ben,Bottles / {D},31,28,2"
    home.config.mkdir()
    shutil.copy(SAMPLES / "sheets-format-1.json", home.sheet_answers)
    bring(sheet)
    assert listing() == [ANA_WINS]
    (entry,) = home.imports.iterdir()
    shutil.copy(SAMPLES / "import-format-1.json", entry)
    assert json.loads(companion("import", "--undo", "--json").stdout)["deleted"] == 1


def test_rows_that_are_kept_together_against_their_winners_are_doubted(bring):
    sheet = f"date,game,player,score,won / {GO},Ana,31,x / {GO},Ben,28, / {GO},Cy,40,x / {GO},Di,2,"
    assert (
        "may not be one whole play: its winners have different scores"
        in bring(sheet, "--rows together").stdout
    )


def test_winners_whose_opponents_are_not_known_get_no_win_rate(bring):
    bring(f"date,game,Ana,Ben / {GO},1,2", name="known.csv")
    assert "2 added" in bring(f"date,game,winner / {D},Chess,Ana / {D},Chess,", "--losers unknown").stdout
    assert "Chess" not in companion("stats").stdout


@pytest.mark.parametrize(("won", "doubt"), [("1", "have different scores"), ("0", "nobody wins it")])
def test_two_rows_that_are_kept_together_and_both_win_or_both_lose_are_doubted(bring, won, doubt):
    sheet = f"date,game,player,score,won / {GO},Ana,31,{won} / {GO},Ben,28,{won}"
    assert doubt in bring(sheet, "--rows together").stdout


def test_a_new_row_of_a_known_file_keeps_a_renamed_player_whole(bring):
    sheet = f"Date,Game,Ana,Ben / {GO},31,28"
    bring(sheet)
    commands.printed("rename", "Ben", "Benjamin")
    assert "1 added" in bring(f"{sheet} / {D},Chess,1,0", "--cells points").stdout
    assert [play.players for play in commands.plays()] == [["Ana", "Benjamin"]] * 2
    assert "0 added, 2 skipped" in bring(f"{sheet} / {D},Chess,1,0", "--cells points").stdout


@pytest.mark.parametrize(("cell", "word", "winners"), [("yes", "added", []), ("1", "number", ["Ana"])])
def test_an_answer_about_one_kind_of_result_does_not_crown_everyone_for_another(bring, cell, word, winners):
    report = bring(f"Date,Game,Players,Winner / {GO},Ana & Ben,{cell}", f"--result {word}").stdout
    assert (commands.plays()[0].winners, "1 doubtful" in report) == (winners, not winners)


def test_our_own_export_brings_back_a_player_whose_name_could_mean_nobody(bring, tmp_path):
    commands.play_headless("any-game", ["Ana", "NA", "Null"], "points Ana: 1", "end")
    exported = commands.printed("export", "--all")
    with commands.living_in(tmp_path / "elsewhere"):
        bring(exported)
        assert commands.plays()[0].players == ["Ana", "NA", "Null"]


def evening(*winners):
    """Plays that only their winners and notes tell apart. Each is a winner's name and a note."""
    return " / ".join(["Date,Game,Players,Winner,Note", *(f"{GO},Ana & Ben,{each}" for each in winners)])


def winners_and_notes():
    return [f"{play.winners[0]},{play.comment}" for play in commands.plays()]


@pytest.mark.parametrize(
    ("edited", "stored"),
    [
        ("Ben,b Ana,c", "Ana,a Ben,b Ana,c"),
        ("Ben,new Ana,a Ben,b Ana,c", "Ana,a Ben,b Ana,c Ben,new"),
        ("Ana,a Ana,b Ana,c", "Ana,a Ana,b Ana,c"),
    ],
)
def test_a_row_that_comes_or_goes_leaves_the_evenings_other_plays_alone(bring, edited, stored):
    bring(evening("Ana,a", "Ben,b", "Ana,c"))
    for _ in range(2):
        bring(evening(*edited.split()))
        assert winners_and_notes() == stored.split()


def test_another_file_may_hold_more_plays_of_an_evening_with_no_scores(bring):
    bring(evening("Ana,a"))
    assert "1 added, 1 skipped, 0 doubtful" in bring(evening("Ana,a", "Ben,b"), name="copy.csv").stdout
    assert "1 added, 0 skipped, 1 doubtful" in bring(evening("Ana,c"), name="later.csv").stdout
    assert winners_and_notes() == ["Ana,a", "Ben,b", "Ana,c"]


def test_a_play_whose_date_was_mended_is_linked_to_its_old_self(bring):
    head = "Date,Game,Ana,Ben / 2026-03-01,Chess,7,5"
    bring(f"{head} / 2026-03-14,Go,31,28")
    assert "may be an edit of match 2" in bring(f"{head} / {GO},31,28").stdout


def test_a_player_called_place_is_asked_about(bring):
    assert "--players Ana,Place,Ben" in bring(f"Date,Game,Ana,Place,Ben / {GO},31,35,28").stderr


def test_a_new_play_never_takes_the_place_of_one_that_was_removed(bring):
    head = "Date,Game,Ana,Ben / 2026-03-01,Chess,7,5"
    bring(f"{head} / {GO},31,28 / {GO},10,20")
    assert "1 added, 1 updated" in bring(f"{head} / {GO},10,21 / {GO},50,60").stdout
    assert [play.totals for play in commands.plays()] == [[7, 5], [31, 28], [10, 21], [50, 60]]


def test_a_mended_winner_is_told_by_its_note(bring):
    bring(evening("Ana,a", "Ana,b"))
    bring(evening("Ben,b"))
    assert winners_and_notes() == ["Ana,a", "Ben,b"]


def test_a_name_that_is_changed_here_and_in_the_sheet_doubles_no_play(bring):
    bring(f"Date,Game,Ana,Ben / {GO},31,28")
    commands.printed("rename", "Ben", "Benjamin")
    for report in ("0 added, 1 updated", "0 added, 1 skipped"):
        assert report in bring(f"Date,Game,Benjamin,Ana / {GO},28,31").stdout


def test_an_undated_play_that_another_file_has_by_chance_is_kept_but_a_copy_adds_nothing(bring):
    first = "Game,Ana,Ben / Go,31,28 / Go,11,12 / Go,13,14"
    bring(first)
    assert "0 added" in bring(first, name="copy.csv").stdout
    second = "Game,Ana,Ben / Go,21,22 / Go,23,24 / Go,31,28"
    assert "3 added, 0 skipped, 1 doubtful" in bring(second, name="second.csv").stdout
    assert "0 added" in bring(second, name="second.csv").stdout


@pytest.mark.parametrize(
    "sheet",
    [
        f"Date,Game,Ana,Ben,Ana won,Winner / {GO},28,31,1,Ben",
        f"Date,Game,Player,Score,Winner / {GO},Ana,31,Ben / {GO},Ben,28,Ana",
    ],
)
def test_a_sheet_that_disagrees_about_its_winner_makes_no_shared_win(bring, sheet):
    assert "name different winners" in bring(sheet).stderr


def test_a_renaming_in_both_places_leaves_each_of_an_evenings_plays_its_own(bring):
    bring(evening("Ana,a", "Ana,b", "Ana,c"))
    commands.printed("rename", "Ben", "Benjamin")
    assert "They stay: match 1." in bring(evening("Ana,c", "Ana,b").replace("Ben", "Benjamin")).stdout
    assert winners_and_notes() == ["Ana,a", "Ana,b", "Ana,c"]


def test_with_no_scores_another_winner_in_another_order_is_another_play(bring):
    bring(f"Date,Game,Players,Winner / {GO},Ana & Ben,Ana")
    assert "1 added, 0 skipped, 1 doubtful" in bring(f"Date,Game,Players,Winner / {GO},Ben & Ana,Ben").stdout


def numbered_evening(*plays):
    return " / ".join(
        ["Play id,Date,Game,Players,Winner", *(f"{n},{GO},Ana & Ben,{who}" for n, who in plays)]
    )


@pytest.mark.parametrize(
    ("edited", "winners"),
    [
        ([(1, "Ana"), (3, "Ana")], "Ana Ben Ana"),
        ([(1, "Ben"), (2, "Ben")], "Ben Ben"),
        ([(1, "Ben"), (2, "Ana")], "Ana Ben"),
    ],
    ids=["one goes and another comes", "a winner is mended", "they are numbered anew"],
)
def test_a_sheets_own_ids_tell_an_edit_from_another_play(bring, edited, winners):
    bring(numbered_evening((1, "Ana"), (2, "Ben")))
    bring(numbered_evening(*edited))
    assert [play.winners[0] for play in commands.plays()] == winners.split()


@pytest.mark.parametrize("name", ["Ben", "Benjamin"])
def test_a_renaming_is_still_known_after_its_import_is_taken_back(bring, name):
    bring(f"Date,Game,Ana,Ben / {GO},31,28")
    commands.printed("rename", "Ben", "Benjamin")
    bring(f"Date,Game,Ana,Benjamin / {GO},31,28")
    commands.printed("import", "--undo")
    bring(f"Date,Game,Ana,{name} / {GO},31,28")
    assert [play.players for play in commands.plays()] == [["Ana", "Benjamin"]]


@pytest.mark.parametrize(
    ("note", "notes"), [("a long night", ["a long night"]), ("quick", ["long night", "quick"])]
)
def test_with_no_scores_a_wholly_new_note_is_another_play(bring, note, notes):
    bring(evening("Ana,long night"))
    bring(evening(f"Ana,{note}"))
    assert [play.comment for play in commands.plays()] == notes
