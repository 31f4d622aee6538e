"""What there is to play, and what has been played, as any front end lists it."""

import unicodedata
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from difflib import get_close_matches
from sqlite3 import Connection
from typing import Any, Self

from companion.history import rows
from companion.history.formats.statistics import (
    GAMES_IN_FULL,
    Table,
    duels_table,
    game_facts,
    games_table,
    overall_table,
    standings_table,
)
from companion.history.formats.text import seats_text
from companion.history.matches import PastPlay, StoredMatch
from companion.history.rows import PackedMatch
from companion.history.statistics import Selection, Statistics
from companion.history.store import Store
from companion.history.summary import (
    GENERIC_GAME,
    Seat,
    Summary,
    earlier_titles,
    key_of,
    microseconds,
)
from companion.home import Home
from companion.home.shelf import Shelf
from companion.new_matches import create_match, seated_as_before
from scoring import limits
from scoring.formulas import evaluate
from scoring.game import LOWEST_WINS, Game
from scoring.games import GAMES
from scoring.match.record import checked_title
from scoring.pad import best_seats
from scoring.players import Players
from scoring.text import Refusal, fold, plural, printable, tidy, whole_number

_PLAYS_LISTED = 50
_NEAR_MISS = 0.8


@dataclass(frozen=True)
class Playable:
    """A game on the shelf, or a title that is played on the plain pad."""

    game: str
    title: str
    least: int
    most: int
    house_rules: Mapping[str, str]
    is_plain: bool
    rules: tuple[str, ...] = ()  # those that it was last played with, if it is a title
    play_to: int = 0
    highest_wins: bool = True

    @property
    def player_counts(self) -> str:
        return (
            f"{self.least} to {self.most} players" if self.most > self.least else plural(self.most, "player")
        )

    def scored(self, highest_wins: bool, play_to: int) -> Self:
        """For a title on the plain pad."""
        rules = rules_where(self.rules, highest_wins)
        return replace(self, rules=rules, play_to=play_to, highest_wins=highest_wins)


def rules_where(rules: Sequence[str], highest_wins: bool) -> tuple[str, ...]:
    """The plain pad's house rules, with this end winning."""
    return (*(rule for rule in rules if rule != LOWEST_WINS), *([] if highest_wins else [LOWEST_WINS]))


def playables(home: Home, plays: Sequence[Summary]) -> list[Playable]:
    """The most recently played first, then the user's own, then the rest."""
    shelved = sorted(Shelf(home).games(), key=lambda each: each.source == "built-in")
    found = [playable(each.game) for each in shelved if each.game]
    plain = next(each for each in found if each.is_plain)
    shelf_titles = {key_of(each.title) for each in found}
    found += [
        replace(
            plain,
            title=title.text,
            rules=title.rules,
            play_to=title.play_to,
            highest_wins=LOWEST_WINS not in title.rules,
        )
        for key, title in earlier_titles(plays).items()
        if key not in shelf_titles
    ]
    recency = {key: rank for rank, key in enumerate(dict.fromkeys(key_of(play.title) for play in plays))}
    return sorted(found, key=lambda each: recency.get(key_of(each.title), len(recency)))


def playable(game: type[Game[Any]]) -> Playable:
    fewest, most = game.player_counts[0], game.player_counts[-1]
    highest_wins = game(Players(map(str, range(fewest)))).highest_wins
    is_plain = game.name == GENERIC_GAME
    return Playable(
        game.name, game.title, fewest, most, game.house_rules, is_plain, highest_wins=highest_wins
    )


def found_by(typed: str, games: Sequence[Playable]) -> list[Playable]:
    """The very title, then those that begin so, then those that hold the words; or else near misses."""
    wanted, keyed = _bare(typed), [(_bare(game.title), game) for game in games]
    found = [(key, game) for key, game in keyed if all(_bare(word) in key for word in typed.split())]
    if not found:
        near = get_close_matches(wanted, [key for key, _ in keyed], cutoff=_NEAR_MISS)
        found = [(key, game) for key, game in keyed if key in near]
    found.sort(key=lambda each: (each[0] != wanted, not each[0].startswith(wanted)))
    return [game for _, game in found]


def _bare(text: str) -> str:
    """Without accents, spaces and signs, which nobody types when searching."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", fold(text)))) or fold(text)


def titled(title: str, games: Sequence[Playable]) -> Playable | None:
    return next((game for game in games if key_of(game.title) == key_of(checked_title(title))), None)


def new_title(title: str) -> Playable:
    return replace(playable(GAMES[GENERIC_GAME]), title=checked_title(title))


def score_to_play_to(text: str) -> int:
    """0 for none."""
    return whole_number(tidy(text) or "0", "the score to play to", limits.POINTS)


def game_named(home: Home, name: str) -> type[Game[Any]]:
    """Unlike `Shelf.find`, it takes no file's path, so a phone may name it."""
    if (game := next((each for each in Shelf(home).playable() if each.name == name), None)) is None:
        raise Refusal("unknown-game", "That game is not on the list")
    return game


def new_match(
    home: Home, game: str, title: str, players: Sequence[str], rules: Sequence[str], play_to: int
) -> StoredMatch:
    chosen = game_named(home, game)
    title = title if game == GENERIC_GAME and title != chosen.title else ""
    seated = seated_as_before(home, players)
    return create_match(home, chosen, seated, rules, None, title=title, play_to=play_to)


@dataclass(frozen=True)
class Outcome:
    """A result that was reached with no pad. With no winners named, the scores decide."""

    title: str
    scores: tuple[tuple[str, str], ...]  # each player, with a sum or nothing
    winners: tuple[str, ...] = ()
    highest_wins: bool = True
    location: str = ""
    note: str = ""


def log_result(home: Home, store: Store, outcome: Outcome) -> Summary:
    players = Players(name for name, _ in outcome.scores)
    if not (title := checked_title(outcome.title)) or not 0 < len(players) <= limits.PLAYERS:
        raise Refusal("incomplete", f"A result needs a game, and 1 to {limits.PLAYERS} players")
    totals = [evaluate(text) if text.strip() else None for _, text in outcome.scores]
    winning = tuple(map(players.seat, outcome.winners))
    if not winning:
        if None in totals:
            raise Refusal("incomplete", "Give everyone's score, or say who won")
        winning = best_seats([(total or 0) * (1 if outcome.highest_wins else -1) for total in totals])
    game = next((each for each in Shelf(home).playable() if key_of(each.title) == key_of(title)), None)
    earlier = None if game else earlier_titles(store.history()).get(key_of(title))
    summary = Summary(
        uuid.uuid4().hex,
        game.name if game else GENERIC_GAME,
        game.title if game else title,
        datetime.now(UTC),
        tuple(Seat(name, totals[seat], seat in winning, seat) for seat, name in enumerate(players)),
        highest_wins=outcome.highest_wins,
        location=checked_title(outcome.location),
        comment=printable(tidy(outcome.note)),
        source="logged",
        play_to=earlier.play_to if earlier else 0,  # a title's next match goes by its latest play
    )

    def add(db: Connection) -> None:
        numbered = replace(summary, number=rows.next_number(db), touched=microseconds(summary.started))
        rows.write_packed(db, PackedMatch(numbered, [], {}))

    store.database.write(add)
    return summary


@dataclass(frozen=True)
class Page:
    """Something of the history to look at."""

    title: str
    remarks: Sequence[str] = ()
    tables: Sequence[Table] = ()
    plays: Sequence[tuple[str, str, str]] = ()  # each with its id, what was played, and how it went


def plays_page(plays: Sequence[Summary], words: str) -> Page:
    found = Selection(words=words).among(plays)
    remark = (
        f"The latest {_PLAYS_LISTED} of {len(found):,}"
        if found[_PLAYS_LISTED:]
        else plural(len(found), "play")
    )
    return Page("History", [remark], plays=list(map(listed_play, found[:_PLAYS_LISTED])))


def listed_play(play: Summary) -> tuple[str, str, str]:
    return play.id, f"{play.title}, {play.day}{'' if play.finished else ', unfinished'}", seats_text(play)


def play_page(play: PastPlay) -> Page:
    summary, word = play.summary, play.round_word
    tables = [
        Table(
            f"{player.name}: {player.total}",
            [word or "round", "for", "points"],
            [[str(line.round), line.label, str(line.points)] for line in player.lines[-200:]],
            (1,),
        )
        for player in play.pad.players
        if player.lines
    ]
    remarks = [summary.when, play.pad.result, summary.location, summary.comment]
    return Page(summary.title, list(filter(None, remarks)), tables)


def statistics_page(plays: Sequence[Summary], words: str) -> Page:
    statistics = Statistics(plays, Selection(words=words))
    games = statistics.games
    tables = [overall_table(statistics), games_table(statistics)] if len(games) > 1 else []
    for game in games if len(games) <= GAMES_IN_FULL else ():
        tables += [standings_table(game), duels_table(statistics, game)]
    remarks = [
        plural(statistics.played, "finished play"),
        *(game_facts(games[0].figures) if len(games) == 1 else ()),
    ]
    return Page(
        "Statistics",
        remarks,
        [replace(table, rows=table.rows[:_PLAYS_LISTED]) for table in tables if table.rows],
    )
