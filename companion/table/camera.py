"""Reading photographs for a match, away from the table's thread. Nothing in here changes the match."""

import os
import re
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from companion.camera import need_camera
from companion.camera.deck_camera import DeckCamera
from companion.camera.photo import Photo, load_photo
from companion.decks.faces import TaughtFaces
from companion.decks.store import DeckStore
from companion.history.matches import StoredMatch
from companion.home import Home
from companion.home.files import about, path_in_line, typed_path
from companion.table.photo_questions import split_answers
from companion.table.requests import Enter, PhotoLine, Request
from scoring.notation import parse_line
from scoring.text import Refusal

_PHOTO_LINE = re.compile(r'(\s*photo(?![^\s:])(?:"[^"]*"|[^:"#])*)(?::(.*))?', re.IGNORECASE)


def is_photo_line(text: str) -> bool:
    return _PHOTO_LINE.match(text) is not None


class TableCamera(DeckCamera):
    def __init__(self, home: Home, stored: StoredMatch, queue: Callable[[Request], None]) -> None:
        super().__init__(DeckStore(home, warn=lambda _: None), lambda: stored.deck, stored.match.game.box)
        self._has_secrets, self._queue = bool(stored.match.game.masked_verbs), queue

    @property
    def shown_faces(self) -> TaughtFaces:
        """A face that appeared during a sealed bid would give it away, so it waits for the next match."""
        return self.faces.without(self.learnt_in_play if self._has_secrets else ())

    def route(self, request: Request) -> None:
        """A `photo` line joins the table's queue only once its file is read."""
        what = request.what
        if type(what) is Enter and request.sender.role == "owner" and is_photo_line(what.text):
            threading.Thread(target=self._read_line, args=(request, what), name="photo", daemon=True).start()
        else:
            self._queue(request)

    def _read_line(self, request: Request, line: Enter) -> None:
        player, words = None, frozenset[str]()
        photo: Photo | Refusal
        try:
            need_camera()
            parts = _PHOTO_LINE.match(line.text)
            if not (parts and (head := parse_line(parts[1])) and (name := (parts[2] or "").strip())):
                raise Refusal("syntax", "write it like this: photo Ana: FILE")
            name, words = split_answers(name)
            player = head.player
            path = _file_named(name)
            with about(path):
                photo = self.read(load_photo(path), is_reviewed=False)
        except Refusal as refusal:
            photo = refusal
        except (ValueError, RuntimeError):
            photo = Refusal("file", "that cannot be a file's name")
        except Exception as fault:  # or the line's sender would wait for ever
            photo = Refusal("bad-photo", f"that photograph could not be read: {fault!r}")
        read = PhotoLine(line.text, line.line, line.is_attended, player=player, photo=photo, words=words)
        self._queue(replace(request, what=read))


def _file_named(text: str) -> Path:
    """As typed; or in quotes, before a comment, or escaped as when a file is dropped on a terminal."""
    spellings = [text, text.partition(" #")[0].strip()]
    paths = [*(path_in_line(each.strip('"“”')) for each in spellings), *map(typed_path, spellings)]
    return next((path for path in paths if os.path.isfile(path)), paths[0])
