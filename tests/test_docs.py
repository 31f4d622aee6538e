"""The commands that the docs show, run in order, and the links between the pages."""

import re
import shlex
import subprocess

import pytest

from hardware.virtual.board import VirtualBoard
from hardware.virtual.pn532 import VirtualPn532
from tests.support.bootloader import NewUno
from tests.support.in_process import companion
from tests.support.photos import GOODS, hand_of, laid_out
from tests.support.process import COMMAND, ROOT
from tests.support.terminal import Terminal

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
ON_SCREEN = re.compile(r"companion( --speak| (demo|play|resume|setup|deck enrol)\b(?!.*--headless).*)?$")
SHELL_LINE = re.compile(r'(?:echo "(.*)" \| )?companion ([^|<>]*)(?:> (\S+))?')


def blocks(page, kind):
    return re.findall(
        rf"^ *```{kind}\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.+)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def commands(page):
    lines = (line.partition(" #")[0].strip() for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if re.search(r"(^|\| )(companion|make)\b", line)]


def run_as_a_shell_would(line, folder):
    echoed, arguments, output = SHELL_LINE.fullmatch(line).groups("")
    run = companion(*shlex.split(arguments), stdin=echoed, cwd=folder)
    if output:
        (folder / output).write_text(run.stdout, encoding="utf-8")
    return run


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_on_a_page_work(page, tmp_path):
    for kind, name in (("match", "night.match"), ("csv", "deck.csv")):
        (tmp_path / name).write_text(blocks(ROOT / "docs/formats.md", kind)[0], encoding="utf-8")
    (tmp_path / "harbour.toml").write_text(blocks(ROOT / "docs/game-files.md", "toml")[0], encoding="utf-8")
    if page.name == "photos.md":
        (tmp_path / "goods.jpg").write_bytes(laid_out(list(GOODS.values())[:3]))
        (tmp_path / "hand.jpg").write_bytes(hand_of(GOODS, ["Bricks"] * 2))
    with (
        VirtualBoard(tmp_path / "b", "b", 8) as board,
        VirtualPn532(tmp_path / "r") as reader,
        NewUno(tmp_path / "u") as blank,
    ):
        for shown in commands(page):
            # No command from the docs may reach a real port.
            line = shown.replace("/dev/ttyACM0", blank.port if " flash " in shown else board.port).replace(
                "/dev/ttyUSB0", reader.port
            )
            line = line.replace("harbour.toml", shlex.quote(str(tmp_path / "harbour.toml")))
            assert not re.search("/dev/(?!pts/)", line)
            if line.startswith("make"):  # CI runs the quick targets itself
                subprocess.run([*line.split(), "--dry-run"], cwd=ROOT, check=True, capture_output=True)
            elif shown == "companion flash":  # it would take any board that is plugged in meanwhile
                assert "Name the board's port" in run_as_a_shell_would(line, tmp_path).stderr
            elif shown == "companion serve":
                with Terminal([*COMMAND, "serve", "--listen", "127.0.0.1:0"]) as screen:
                    screen.written("Scan this")
                    screen.send("\x03")
                    assert screen.process.wait(15) == 130  # ended by Ctrl+C
            elif ON_SCREEN.match(shown):
                with Terminal([*COMMAND, *shlex.split(line)[1:]]) as screen:
                    screen.written("Menu|Finish|Table Companion|referee")
                    screen.send("\x03")
                    assert screen.process.wait(15) == 0, shown
            else:
                run = run_as_a_shell_would(line, tmp_path)
                assert (run.returncode, run.stderr) == (0, ""), shown


def test_the_python_example_runs():
    (example,) = blocks(ROOT / "docs/contributing/headless.md", "python")
    names = {}
    exec(example, names)
    assert names["pad"].totals == (7, 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r'(?:\]\(|src=")([^)#:"]*)(?:#([^)"]+))?[)"]', page.read_text(encoding="utf-8"))
    assert [file for file, _ in links if not (page.parent / file).exists()] == []
    targets = ((page.parent / (file or page.name), anchor) for file, anchor in links if anchor)
    assert [f"{target.name}#{anchor}" for target, anchor in targets if anchor not in anchors(target)] == []
