"""The command line and the headless stream."""

import json
import subprocess

import pytest

from tests.support.in_process import companion
from tests.support.process import COMMAND, ROOT, Headless

PLAY = ("play", "wheedle", "--headless", "--players")


def test_every_line_of_notation_gets_one_answer_with_its_number():
    lines = [
        "stop Ana",
        "",
        "# a comment",
        "hand Anna: Fish",
        "x" * 100_000,
        "hand Ana: 10 Gold",
        "undo",
        "undo",
        "deal",
    ]
    run = companion(*PLAY, "Ana,Ben,Cy", stdin="\n".join(lines))
    events = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(event["event"], event.get("line"), event.get("code")) for event in events] == [
        ("ready", None, None),
        ("pad", 1, None),
        ("error", 4, "unknown-player"),
        ("error", 5, "limit"),
        ("error", 6, "too-many"),
        ("pad", 7, None),
        ("error", 8, "nothing-to-undo"),
        ("pad", 9, None),
    ]
    assert (run.returncode, run.stderr) == (0, "")


def test_keep_running_outlives_stdin():
    with Headless(
        "play", "any-game", "--players=Ana", "--keep-running", "--all-events", "--waits=0.1"
    ) as table:
        table.send("race Ana: certain")
        table.process.stdin.close()
        table.expect("prompt", guarded=True)
        assert table.expect("prompt", guarded=False)
        table.process.terminate()


def test_a_reader_that_hangs_up_ends_it_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, *PLAY, "A,B,C"], stdin=pipe, stdout=pipe, stderr=pipe, cwd=ROOT
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        process.stdin.write(b"deal\n")
        process.stdin.flush()
        assert (process.wait(15), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("play", "weedle"), "the nearest is 'wheedle'"),
        ((*PLAY, "Ana,Ben"), "3 to 6 players"),
        ((*PLAY, "Ana,Ben,\x1b[2JCy"), "control character: '\\x1b[2JCy'"),
        ((*PLAY, "Ana,Ben,Cy", "--rule=strict"), "the nearest is 'strict-stop'"),
        ((*PLAY, "Ana,Ben,Cy", "--button=Anna=COM3"), "the nearest is 'Ana'"),
        ((*PLAY, "Ana,Ben,Cy", "--deck=nowhere.csv"), "nowhere.csv: no such file"),
        (("play", "wheedle", "--players=Ana,Ben,Cy"), "needs a terminal"),
        (("replay", "nowhere.match"), "nowhere.match: No such file"),
        (("replay", "tests"), "tests: Is a directory"),
        (
            ("replay", "tests/fixtures/records/wheedle-too-many.match"),
            "wheedle-too-many.match:6: That would make 8 Sheep",
        ),
        (("resume", "--headless"), "no unfinished match"),
        (("export", "--format=pdf"), "unknown format"),
        (("export", "7"), "no stored match '7'"),
        (("--frobnicate",), "No such option"),
    ],
)
def test_refused_input_is_one_line_and_changes_nothing(arguments, message, home):
    run = companion(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert message in run.stderr
    assert not home.data.exists()


def test_a_broken_saved_table_is_named_and_left_alone(home):
    home.config.mkdir()
    home.saved_table.write_text('{\n"seats": [,]}')
    assert companion(*PLAY, "A,B,C").stderr.startswith(f"{home.saved_table}:2: this is not JSON")
    assert companion(*PLAY, "A,B,C", "--button=A=nowhere").returncode == 0
    assert home.saved_table.read_text() == '{\n"seats": [,]}'
