"""Telling the match in the system's own voice. Text reaches it on stdin, never on a command line."""

import re
import shutil
from collections.abc import Sequence

from companion.audio.cues import words_for
from companion.audio.speaker import Speaker
from companion.table import events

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
