"""`companion games`, titles, game files' decks, and games from other packages."""

import json
import re
import shutil
from contextlib import closing
from urllib.parse import unquote

import pytest

from companion.application import Application
from companion.table.requests import Enter, Options, Sender
from scoring import replay
from scoring.games import GAMES
from tests.support import process
from tests.support.commands import (
    answer,
    exported,
    play_headless,
    plays,
    printed,
    refused,
)
from tests.support.in_process import companion
from tests.support.process import ROOT, modules_loaded_by
from tests.support.saved import shelve
from tests.support.tables import reopen_match

HARBOUR = re.search(r"```toml\n(.*?)```", (ROOT / "docs/game-files-1.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.fixture
def harbour(tmp_path):
    path = tmp_path / "harbour.toml"
    path.write_text(HARBOUR, encoding="utf-8")
    return path


def play(game, *lines, flags=(), command="play", run=companion):
    """The last pad."""
    players = ["--players=Ana,Ben,Cy"] if command == "play" else []
    played = run(command, game, *players, "--headless", *flags, stdin="\n".join(lines))
    events = [json.loads(line) for line in played.stdout.splitlines()]
    assert (played.stderr, [event for event in events if event["event"] == "error"]) == ("", [])
    return events[-1]


def test_a_match_outlives_its_file(home, harbour, tmp_path):
    play(harbour, "enter Ana: coins 9", "hand Ben: Pearl", "score")
    harbour.write_text(HARBOUR.replace("// 3", "* 100"), encoding="utf-8")
    (record := tmp_path / "night.match").write_text(
        "game: harbour.toml\nplayers: A, B\nenter A: coins 1\nend"
    )
    assert "A: 100" in companion("replay", record).stdout
    harbour.unlink()
    pad = play("1", "enter Ana: coins 9", "end", command="resume")
    assert ([player["total"] for player in pad["players"]], pad["winners"]) == ([6, 5, 0], ["Ana"])
    assert replay(companion("export", "1").stdout).totals == (6, 5, 0)
    assert plays()[0].title == "Harbour"


def test_a_file_saved_by_notepad_is_added_listed_and_found_by_its_title(home, tmp_path):
    (saved := tmp_path / "My Game.toml.txt").write_bytes(HARBOUR.replace("\n", "\r\n").encode("utf-16"))
    assert companion("games", "add", saved).stdout.endswith("companion play my-game\n")
    listed = {game["name"]: game for game in json.loads(companion("games", "--json").stdout)}
    assert list(listed) == [*GAMES, "my-game"]
    assert (listed["my-game"]["title"], listed["my-game"]["players"]) == ("Harbour", [2, 5])
    assert printed("rules", "HARBOUR") == printed("rules", "my-game")
    assert (home.games / "my-game.toml").read_bytes() == HARBOUR.encode()


def test_adding_never_loses_an_earlier_file(home, harbour):
    assert printed("games", "add", harbour) == printed("games", "add", harbour)
    assert [file.name for file in home.games.iterdir()] == ["harbour.toml"]
    harbour.write_text(HARBOUR.replace("2, 5", "2, 6"))
    printed("games", "add", harbour)
    assert answer("games")[-1].players == [2, 6]
    harbour.write_text('title = "Other"')
    assert "another game" in refused("games", "add", harbour)
    printed("games", "add", harbour, "--replace")
    assert (answer("games")[-1].name, answer("games")[-1].title) == ("harbour", "Other")
    assert (home.games / "harbour.toml.old-1").read_text() == HARBOUR


def test_a_broken_file_blocks_only_its_own_game(home, harbour):
    printed("games", "add", harbour)
    (broken := home.games / "broken.toml").write_text('title = "B"\nwins = "lowst"')
    (home.games / "hearts.toml").write_bytes(b"\0\xff")
    for command in (("games", "check", broken), ("play", "broken", "--headless")):
        run = companion(*command)
        assert (run.returncode, run.stderr) == (
            1,
            f"{broken}:2: unknown word 'lowst'; the nearest is 'lowest'\n",
        )
    assert [each.name for each in answer("games") if each.problem] == ["broken", "own-hearts"]
    assert [printed("rules", name).split(",")[0] for name in ("harbour", "hearts")] == ["Harbour", "Hearts"]
    assert "the nearest is 'harbour'" in refused("rules", "harbor")


def test_a_game_is_made_by_asking_and_a_slip_is_asked_again(home):
    run = companion("games", "new", stdin="\nZoë's Game\nbirds, eggs\nlowest\n4\nlots\n50\n")
    assert (run.returncode, len(run.stderr.splitlines())) == (0, 2)
    pad = play("zoës-game", "enter Ana: birds 30, eggs 20", "enter Ben: eggs 1", "score")
    assert pad["winners"] == ["Cy"]
    assert companion("games", "new", stdin="Half\n").returncode == 1


def test_a_title_has_its_own_rules_statistics_and_identity(home):
    play("any-game", "points Ana: 5", "points Ben: 2.5", "end", flags=["--title=Golf", "--rule=lowest-wins"])
    assert play("any-game", "points Cy: 1", "points Ana: 2", "end", flags=["--title=golf"])["winners"] == [
        "Ben"
    ]
    play("any-game", "team Reds: Ana, Cy", "winner: reds", flags=["--title=Codenames"])
    codenames, *golf = answer("history")
    assert [(each.title, each.highest_wins, each.totals) for each in golf] == [
        ("Golf", False, [2, 0, 1]),
        ("Golf", False, [5, 2.5, 0]),
    ]
    assert (codenames.totals, codenames.winners) == ([None] * 3, ["Ana", "Cy"])
    assert codenames.teams == ["Reds", None, "Reds"]
    assert '"name":"Codenames","sourceGameId":"title:codenames"' in unquote(
        companion("export", "--format=bgstats").stdout
    )
    assert "Codenames" not in companion("stats", "--game=Golf").stdout


def test_a_rematch_keeps_the_title_and_the_teams(home):
    lines = ("team Reds: Ben, Di", "leave Ana", "winner: nobody")
    play_headless("any-game", ["Ana", "Ben", "Cy", "Di"], *lines, flags=["--title=Canasta"])
    with closing(Application(home, Options())) as application:
        reopen_match(application, "1")
        (table := application.rematch()).start()
        table.subscribe(Sender("the test")).submit(Enter("end"))
    assert (plays()[1].title, plays()[1].teams) == ("Canasta", ["Reds", None, "Reds"])


def test_one_standard_deck_serves_every_game_that_uses_it(home, tmp_path):
    (file := tmp_path / "blue.csv").write_text("uid,card\n04A1B2C3,queen of spades\n04A1B2C4,10h\n")
    printed("deck", "import", "hearts", file)
    shelve(home, "rummy", 'title = "Rummy"\ndeck = "standard"')
    for game in ("crazy-eights", "rummy"):
        deck = answer("deck", "check", game)
        assert ([card.card for card in deck.cards], len(vars(deck.missing))) == (["QS", "10H"], 50)
        assert [each.name for each in answer("deck", "list", game)] == ["blue"]
        told = play_headless(game, ["Ana", "Ben"], "04A1B2C3", flags=["--reader=Ana=keyboard"])
        assert [event["card"] for event in told if event["event"] == "scan"] == ["QS"]


def test_stickers_outlast_edits_to_their_game_file(home, tmp_path):
    shelve(home, "harbour", HARBOUR)
    (file := tmp_path / "harbour.csv").write_text("uid,card\n04A1B2C3,pearls\n04A1B2C4,storm\n")
    printed("deck", "import", "harbour", file)
    shelve(home, "harbour", HARBOUR.replace("Storm", "Gull"))
    deck = answer("deck", "check", "harbour")
    assert (len(deck.cards), vars(deck.missing)) == (2, {"Pearl": 5, "Gull": 4})
    (home.games / "harbour.toml").unlink()
    assert [deck.cards for deck in answer("deck", "list")] == [2]


PLUGIN = """
from scoring.games import GAMES

class Darts(GAMES["any-game"]):
    name, title = "darts", "Darts"
"""


def test_another_package_can_bring_a_game_and_its_matches_outlive_it(tmp_path, monkeypatch):
    (info := tmp_path / "site" / "darts-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: darts\nVersion: 1\n")
    points = "darts = darts:Darts\nfaulty = no_such_module:Game\nhearts = darts:Darts\n"
    (info / "entry_points.txt").write_text(f"[table_companion.games]\n{points}")
    (info.parent / "darts.py").write_text(PLUGIN)
    monkeypatch.setenv("PYTHONPATH", str(info.parent))  # so only other processes have the package
    listed = json.loads(process.companion("games", "--json").stdout)[len(GAMES) :]
    assert [(game["name"], bool(game["problem"])) for game in listed] == [("darts", False), ("faulty", True)]
    play("darts", "points Ben: 3*20", "end", run=process.companion)
    shown = companion("history", "1")
    assert (shown.returncode, "Darts: Ben wins" in shown.stdout, "3*20" in shown.stdout) == (0, True, True)


def test_a_built_in_game_starts_without_opening_the_shelf(home, harbour):
    printed("games", "add", harbour)
    imported = modules_loaded_by("play", "wheedle", "--players=A,B,C", "--headless")
    assert imported & {"companion.home.shelf", "tomllib", "scoring.games.sheet"} == {"companion.home.shelf"}


SAMPLE = ROOT / "tests/fixtures/game-file-1"


@pytest.mark.parametrize(
    ("number", "name", "totals", "winners"),
    [
        ("1", "orchard", (20, 2), ("Ana",)),
        ("2", "spades", (71, 40, 71, 40), ("Ben", "Di")),
        ("3", "picnic", (20, 4.5), ("Ana",)),
        ("4", "quiz", (0, 200, 0), ("Ben",)),
    ],
)
def test_what_the_first_format_of_game_files_stored_opens_whole(home, number, name, totals, winners):
    shutil.copytree(SAMPLE / "home", home.data)
    title = printed("history", number).partition(":")[0]  # with no warning that today's rules refuse it
    for record in (exported("record", number), (SAMPLE / f"{name}.match").read_text("utf-8")):
        assert (replay(record).totals, replay(record).winners) == (totals, winners)
    assert printed("rules", name).startswith(f"{title},")
    assert [card.card for card in answer("deck", "check", "picnic").cards] == [
        "Berry",
        "Ice Cream",
    ]


def test_a_file_goes_before_a_game_that_was_shipped_later(home):
    shelve(home, "spades", 'title = "Our Spades"')
    listed = [each for each in json.loads(companion("games", "--json").stdout) if each["name"] == "spades"]
    assert [(each["title"], each["source"]) for each in listed] == [("Our Spades", "file")]
    assert play("spades", "enter Ben: 3", "end")["winners"] == ["Ben"]
