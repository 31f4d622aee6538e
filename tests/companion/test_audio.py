"""Beeps and speech."""

import io
import os
import shutil
import sys
import threading
import wave
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import audio
from companion.audio import Narrator, Sound, tone
from tests.support.in_process import companion
from tests.support.needs import need_program
from tests.support.systems import pretend_system
from tests.support.virtual_time import TimedTable


def test_a_race_sounds_and_is_spoken(home):
    table = TimedTable(home, "wheedle")
    table.enter("deal")
    before, table.batches = table.shown, []
    table.press("Ben")
    batch = [event for batch in table.batches for event in batch]
    assert list(filter(None, map(audio.sound_for, table.batches))) == [Sound.PRESS, Sound.VERDICT]
    assert audio.words_for(batch, before, table.shown) == "Stop! Ben. Ana: tap the centre card"


def test_each_sound_is_a_wav_file_of_its_notes():
    for sound in Sound:
        with wave.open(io.BytesIO(tone(sound))) as file:
            assert file.getnframes() / file.getframerate() == pytest.approx(0.07 * len(sound.value))


def test_the_real_voice_takes_a_name_as_text_and_is_not_waited_for(home, tmp_path, monkeypatch):
    """The voice writes to a pipe that is read only after `hear` has returned."""
    espeak, sound = need_program("espeak-ng", "espeak-ng"), tmp_path / "sound"
    os.mkfifo(sound)
    (tmp_path / "espeak-ng").write_text(f'#!{shutil.which("sh")}\nexec {espeak} "$@" --stdout > {sound}\n')
    (tmp_path / "espeak-ng").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    table, narrator = TimedTable(home, "wheedle", players=("--help $(x)", "Ben", "Cy")), Narrator.find()
    narrator.hear(table.batches[0])
    spoken = sound.read_bytes()
    narrator.close()
    assert spoken.startswith(b"RIFF")
    assert len(spoken) > 50_000


def test_with_no_voice_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = companion("play", "any-game", "--players=Ana", "--headless", "--speak")
    assert (run.returncode, "install espeak-ng" in run.stderr) == (0, True)


BROKEN = [sys.executable, "-c", "raise SystemExit(1)"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_when_a_player_fails_the_next_one_plays_that_very_tone(tmp_path, monkeypatch):
    os.mkfifo(loudspeaker := tmp_path / "loudspeaker")
    working = [
        sys.executable,
        "-c",
        "import sys; open(sys.argv[1], 'wb').write(open(sys.argv[2], 'rb').read())",
    ]
    monkeypatch.setattr(audio, "PLAYERS", [["not-installed"], BROKEN, [*working, str(loudspeaker)]])
    bells = []
    sounds = audio.Beeper(lambda: bells.append(1))
    for sound in (Sound.TAP, Sound.PRESS):
        sounds.play(sound)
        assert loudspeaker.read_bytes() == tone(sound)
    sounds.close()
    assert bells == []


def test_when_every_player_fails_the_bell_rings(monkeypatch):
    monkeypatch.setattr(audio, "PLAYERS", [BROKEN])
    rung = threading.Event()
    sounds = audio.Beeper(rung.set)
    for _ in range(200):
        sounds.play(Sound.TAP)
        if rung.wait(0.1):
            break
    sounds.close()
    assert rung.is_set()


def test_windows_needs_no_player(monkeypatch):
    played, bells = [], []
    winsound = SimpleNamespace(SND_FILENAME=1, SND_ASYNC=2, SND_NODEFAULT=4)
    winsound.PlaySound = lambda path, _: played.append(Path(path).read_bytes())
    monkeypatch.setitem(sys.modules, "winsound", winsound)
    pretend_system(monkeypatch, "win32")
    sounds = audio.Beeper(lambda: bells.append(1))
    sounds.play(Sound.VERDICT)
    sounds.close()
    assert (played, bells) == ([tone(Sound.VERDICT)], [])
