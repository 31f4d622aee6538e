"""Short tones through the system's player, or the terminal's bell where none works."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.audio.cues import Sound
from companion.audio.speaker import Speaker
from firmware_bridge import system

_LONGEST_RUN = 3
_PLAYERS = system.sound_players()


class Beeper:
    def __init__(self, bell: Callable[[], None]) -> None:
        self._bell = bell
        commands = [partial(self._command, player) for player in _PLAYERS if shutil.which(player[0])]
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
            from companion.audio.tones import tone

            path.write_bytes(tone(sound))
        return path
