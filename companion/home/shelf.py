"""Every game that can be played here: built in, from other packages, and the user's own files."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from inspect import isabstract
from itertools import count
from pathlib import Path
from typing import Any, Literal

from companion.home import Home
from companion.home.files import about, path_in_line, read_text, write_new
from scoring import limits
from scoring.actions import Answers, Unanswered
from scoring.game import Game
from scoring.games import GAMES, RESERVED, described_game, find_game, plain_name
from scoring.notation import parse_items
from scoring.players import checked_name
from scoring.text import Refusal, Vocabulary, quoted
from scoring.views import Field

GROUP = "table_companion.games"
_FACTS = ("name", "title", "player_counts", "moves", "reminder")


@cache
def plugins() -> Mapping[str, Callable[[], Any]]:
    """By name, what loads each. None can take a reserved name."""
    from importlib.metadata import entry_points

    return {
        point.name: point.load
        for point in entry_points(group=GROUP)
        if point.name not in RESERVED and point.name == plain_name(point.name)
    }


def load_plugin(name: str) -> type[Game[Any]]:
    try:
        game = plugins()[name]()
    except (Exception, SystemExit) as fault:  # somebody else's code, which must block only its own game
        cause = f"{type(fault).__name__}: {fault}"
        raise Refusal("plugin", f"the package that has {name} cannot be loaded: {cause[:200]}") from None
    if not (isinstance(game, type) and issubclass(game, Game)) or isabstract(game):
        raise Refusal("plugin", f"the entry point {name} is not a complete Game class")
    if not all(hasattr(game, fact) for fact in _FACTS) or game.name != name:
        raise Refusal("plugin", f"the class of {name} must have that name, and {', '.join(_FACTS[1:])}")
    return game


def installed_game(name: str) -> type[Game[Any]]:
    """A built-in game, or another package's."""
    return load_plugin(name) if name not in RESERVED and name in plugins() else find_game(name)


_SUFFIXES = (".toml.txt", ".toml")  # Notepad adds the .txt unasked
_TAKEN_BY_WINDOWS = {"con", "prn", "aux", "nul"} | {
    f"{port}{n}" for port in ("com", "lpt") for n in range(10)
}
Source = Literal["built-in", "file", "package"]


@dataclass(frozen=True)
class Shelved:
    """A game, or why it cannot be played."""

    name: str
    source: Source
    game: type[Game[Any]] | None
    problem: str = ""
    path: Path | None = None


def is_game_file(text: str) -> bool:
    return text.lower().endswith(_SUFFIXES)


def name_of_file(path: Path) -> str:
    """No file can take a reserved name."""
    suffix = next((suffix for suffix in _SUFFIXES if path.name.lower().endswith(suffix)), path.suffix)
    name = plain_name(path.name[: len(path.name) - len(suffix)])
    return f"own-{name}" if name in (*RESERVED, "standard", *_TAKEN_BY_WINDOWS) else name


def read_game_file(path: Path) -> type[Game[Any]]:
    with about(path):
        return described_game(name_of_file(path), read_text(path))


def _title_in(path: Path) -> str | None:
    try:
        return read_game_file(path).title
    except Refusal:
        return None


class Shelf:
    """Nothing is read before it is asked for, so a broken file blocks only its own game."""

    def __init__(self, home: Home) -> None:
        self.folder = home.games

    def find(self, text: str, beside: Path | None = None) -> type[Game[Any]]:
        """By name, by title or by file. A file is looked for `beside` a record first."""
        if is_game_file(text):
            path = path_in_line(text)
            with about(path):
                if beside and (beside.parent / path).exists():
                    path = beside.parent / path
            return read_game_file(path)
        name = plain_name(text)
        if name in RESERVED:
            return GAMES[name]
        if own := self._files().get(name):
            return read_game_file(own)
        if name in plugins():
            return load_plugin(name)
        if name in GAMES:
            return GAMES[name]
        shelved = self.games()
        by_title = (each.game for each in shelved if each.game and plain_name(each.game.title) == name)
        if game := next(by_title, None):
            return game
        return self.find(Vocabulary("game", {each.name: each.name for each in shelved})[text])

    def games(self) -> list[Shelved]:
        return list(self._shelved())

    def playable(self) -> list[type[Game[Any]]]:
        return [each.game for each in self._shelved() if each.game]

    def add(self, path: Path, replace: bool = False) -> type[Game[Any]]:
        """A copy goes on the shelf if it has no mistake. What it replaces is kept beside it."""
        game = read_game_file(path)
        assert game.game_file
        return self.put(game.name, game.game_file, replace)

    def put(self, name: str, text: str, replace: bool = False) -> type[Game[Any]]:
        path = self.path_for(name)
        game = described_game(name_of_file(path), text)
        with about(path):
            self.folder.mkdir(parents=True, exist_ok=True)
            if path.exists():
                if path.read_bytes() == text.encode():
                    return game
                if not replace and _title_in(path) not in (None, game.title):
                    raise Refusal("game-exists", f"another game is on the shelf as {quoted(game.name)}")
                asides = (path.with_name(f"{path.name}.old-{number}") for number in count(1))
                path.rename(next(aside for aside in asides if not aside.exists()))
        write_new(path, text)
        return game

    def path_for(self, name: str) -> Path:
        own = name_of_file(Path(f"{plain_name(name)}.toml"))
        return self._files().get(own, self.folder / f"{own}.toml")

    def _files(self) -> dict[str, Path]:
        try:
            paths = sorted(self.folder.iterdir(), reverse=True)
        except OSError:
            return {}
        files = {
            name_of_file(path): path for path in paths if is_game_file(path.name) and path.name[0] != "."
        }
        return dict(sorted(files.items()))

    def _shelved(self) -> Iterator[Shelved]:
        files = self._files()
        for name in GAMES:
            if name not in files and name not in plugins():
                yield Shelved(name, "built-in", GAMES[name])
        for name, path in files.items():
            yield _tried(name, "file", partial(read_game_file, path), path)
        for name in sorted(plugins().keys() - files.keys()):
            yield _tried(name, "package", partial(load_plugin, name))


def _tried(
    name: str, source: Source, load: Callable[[], type[Game[Any]]], path: Path | None = None
) -> Shelved:
    try:
        return Shelved(name, source, load(), path=path)
    except Refusal as refusal:
        return Shelved(name, source, None, refusal.message, path)


_WINS = {"The highest total": "highest", "The lowest total": "lowest", "The table says who won": "named"}
_ENDS = {
    "When the table likes": "",
    "After one round": "once",
    "After several rounds": "rounds",
    "When someone reaches a total": "total",
}


def make_game(shelf: Shelf, answers: Iterable[str]) -> type[Game[Any]] | Field:
    """The next thing to ask, or with all the answers the game, which is then on the shelf."""
    try:
        title, text = _ask(shelf, Answers(answers))
    except Unanswered as unanswered:
        return unanswered.field
    return shelf.put(title, text)


def _ask(shelf: Shelf, ask: Answers) -> tuple[str, str]:
    title = checked_name(ask.words("What is the game called?"), "a title")
    if shelf.path_for(title).exists():
        raise Refusal("game-exists", f"{quoted(title)} is on the shelf already")
    names = ask.words("What is scored? Name the rows, as in: ships, coins. Leave it empty for one figure")
    rows = [f'{_string(checked_name(name, "a row"))} = "points"' for name in parse_items(names, False)]
    rows = ["\n[asks]", *(rows or ['points = "points"'])]
    head = ["format = 2", f"title = {_string(title)}"]
    described_game(title, "\n".join([*head, *rows]))  # refuses rows that are alike, or too many
    head.append(f'wins = "{ask.choice("Who wins?", _WINS, "123")}"')
    ends = ask.choice("When does it end?", _ENDS, "1234")
    if ends == "once":
        head.append("\n[ends]\nrounds = 1")
    elif ends:
        question, most = (
            ("How many rounds?", limits.ROUNDS) if ends == "rounds" else ("Which total?", limits.POINTS)
        )
        if not (number := ask.number(question, most, 3 if ends == "rounds" else 100)):
            raise Refusal("bad-number", "it must be 1 or more")
        head.append(f"\n[ends]\n{ends} = {number}")
    return title, "\n".join([*head, *rows]) + "\n"


def _string(text: str) -> str:
    """With no control character in it, JSON's spelling is TOML's too."""
    return json.dumps(text, ensure_ascii=False)
