"""Beeps and speech, for players who are looking at their cards or cannot read yet."""

import io
import math
import re
import shutil
import subprocess
import tempfile
import threading
import wave
from array import array
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from pathlib import Path

from companion.table import events
from firmware_bridge import system


class Sound(Enum):
    """Each is a run of notes in hertz. The earlier one wins when a batch calls for several."""

    VERDICT = (784, 1175, 1175)
    ALARM = (880, 660, 880, 660, 880)
    REFUSAL = (220, 165)
    PRESS = (660,)
    TAP = (1320,)


def sound_for(batch: Sequence[events.Event]) -> Sound | None:
    wanted = set()
    for event in batch:
        match event:
            case events.Ruled():
                wanted.add(Sound.VERDICT)
            case events.Noted(alarm=True):
                wanted.add(Sound.ALARM)
            case events.Refused():
                wanted.add(Sound.REFUSAL)
            case events.Touched(kind="press" | "tap" as kind):
                wanted.add(Sound[kind.upper()])
    return next((sound for sound in Sound if sound in wanted), None)


def words_for(batch: Sequence[events.Event], before: events.Snapshot | None, after: events.Snapshot) -> str:
    sentences = []
    for event in batch:
        match event:
            case events.Ruled(verdict) if call := after.scene.call:
                close = "Photo finish. " if len(verdict.contenders) > 1 else ""
                sentences.append(f"{close}{call.word.capitalize()}! {after.seats[call.seat].name}.")
            case events.Moved(said=said):
                sentences.append(said)
            case events.Refused(refusal):
                sentences.append(f"{refusal.message}.")
    if before is None or before.scene.prompt != after.scene.prompt:
        sentences.append(after.scene.prompt)
        if after.pad.finished:
            sentences += [f"{player.name}, {player.total}." for player in after.pad.players]
    return " ".join(filter(None, sentences))


_RATE, _NOTE_SECONDS = 16_000, 0.07


def tone(sound: Sound) -> bytes:
    """Each note swells and fades, so that it does not click."""
    length = int(_RATE * _NOTE_SECONDS)
    samples = array(
        "h",
        (
            int(12_000 * math.sin(math.pi * i / length) * math.sin(math.tau * hertz * i / _RATE))
            for hertz in sound.value
            for i in range(length)
        ),
    )
    output = io.BytesIO()
    with wave.open(output, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return output.getvalue()


Command = Callable[[bytes], list[str]]


class Speaker:
    """Feeds each input to a fresh run of a command. Past `backlog` waiting, the oldest is dropped.

    If a command fails or outlasts `longest_run` seconds, the next one takes over.
    """

    def __init__(self, *commands: Command, backlog: int, longest_run: float = 30) -> None:
        self.failed = False  # no command took the latest input
        self._commands = deque(commands)
        self._longest_run = longest_run
        self._waiting: deque[bytes] = deque(maxlen=backlog)
        self._changed = threading.Condition()
        self._running: subprocess.Popen[bytes] | None = None
        self._closed = False
        threading.Thread(target=self._run, name="speaker", daemon=True).start()

    def send(self, data: bytes, interrupt: bool = False) -> None:
        with self._changed:
            if interrupt:
                self._silence()
            self._waiting.append(data)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._silence()
            self._changed.notify()

    def _silence(self) -> None:
        self._waiting.clear()
        if running := self._running:
            self._running = None
            running.kill()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                data = self._waiting.popleft()
            self.failed = not self._play(data)

    def _play(self, data: bytes) -> bool:
        for _ in range(len(self._commands)):
            with suppress(OSError):
                if self._closed or self._succeeds(self._commands[0](data), data):
                    return True
            self._commands.rotate(-1)
        return False

    def _succeeds(self, command: list[str], data: bytes) -> bool:
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as process:
            self._running = process
            with suppress(subprocess.TimeoutExpired):
                process.communicate(data, self._longest_run)
            process.kill()
        was_interrupted = self._running is not process
        return was_interrupted or process.returncode == 0


_LONGEST_RUN = 3
PLAYERS = system.sound_players()


class Beeper:
    def __init__(self, bell: Callable[[], None]) -> None:
        self._bell = bell
        commands = [partial(self._command, player) for player in PLAYERS if shutil.which(player[0])]
        self._speaker = Speaker(*commands, backlog=1, longest_run=_LONGEST_RUN) if commands else None
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def play(self, sound: Sound) -> None:
        if self._speaker:
            # Even after a failure, so that the tones come back when the sound server does.
            self._speaker.send(sound.name.encode(), interrupt=sound is Sound.VERDICT)
            if not self._speaker.failed:
                return
        elif system.plays_sound_itself():
            with suppress(OSError):
                if system.start_sound(self._file(sound)):
                    return
        self._bell()

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
        if self._folder:
            self._folder.cleanup()

    def _command(self, player: list[str], name: bytes) -> list[str]:
        return [*player, str(self._file(Sound[name.decode()]))]

    def _file(self, sound: Sound) -> Path:
        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="companion-sounds-", ignore_cleanup_errors=True
        )
        path = Path(self._folder.name) / f"{sound.name}.wav"
        if not path.exists():
            path.write_bytes(tone(sound))
        return path


NO_VOICE = (
    "--speak needs a voice: install espeak-ng (on Debian or a Raspberry Pi: sudo apt install espeak-ng)"
)
_SAPI = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech;"
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
_VOICES = (
    ["say", "-f", "-"],
    ["espeak-ng", "-b", "1", "--stdin"],
    ["espeak", "-b", "1", "--stdin"],
    ["powershell", "-NoProfile", "-Command", _SAPI],
)


class Narrator:
    def __init__(self, command: list[str]) -> None:
        self._speaker = Speaker(lambda _: command, backlog=2)
        self._before: events.Snapshot | None = None

    @classmethod
    def find(cls) -> "Narrator | None":
        return next((cls(command) for command in _VOICES if shutil.which(command[0])), None)

    def hear(self, batch: Sequence[events.Event]) -> None:
        if not batch or not isinstance(shown := batch[-1], events.Shown):
            return
        words, self._before = words_for(batch, self._before, shown.snapshot), shown.snapshot
        if words:
            # Both espeak and say take what stands in double brackets as commands.
            data = re.sub(r"[\[\]]", " ", words).encode() + b"\n"
            self._speaker.send(data, interrupt=any(isinstance(event, events.Ruled) for event in batch))

    def close(self) -> None:
        self._speaker.close()
