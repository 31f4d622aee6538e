"""Choosing plays, and their figures: wins against the expected share, records, head-to-head and form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import accumulate, combinations
from operator import attrgetter, itemgetter

from companion.history.summary import (
    GENERIC_GAME,
    GENERIC_TITLE,
    Seat,
    Summary,
    key_of,
    known_player,
    player_names,
    titles,
)
from scoring.games import GAMES
from scoring.text import Refusal, Vocabulary, fold, quoted


@dataclass(frozen=True)
class Selection:
    """As the user wrote it. Empty means any."""

    game: str = ""
    player: str = ""
    since: str = ""
    until: str = ""
    words: str = ""
    location: str = ""  # any part of it

    def among(self, plays: Sequence[Summary]) -> list[Summary]:
        """Refuses a game or a player that none of the plays has, and a date that is none."""
        chosen = list(plays)
        if self.game:
            title = _title_keys(plays)[self.game]
            chosen = [play for play in chosen if key_of(play.title) == title]
        if self.player:
            player = key_of(known_player(plays, self.player))
            chosen = [play for play in chosen if player in [key_of(seat.name) for seat in play.seats]]
        if place := fold(self.location):
            chosen = [play for play in chosen if place in key_of(play.location)]
        if self.since:
            start = _period(self.since)[0]
            chosen = [play for play in chosen if play.dated != "unknown" and play.started >= start]
        if self.until:
            end = _period(self.until)[1]
            chosen = [play for play in chosen if play.dated != "unknown" and play.started < end]
        if self.since and self.until and start >= end:
            raise Refusal("bad-date", f"the range ends ({self.until}) before it starts ({self.since})")
        for word in fold(self.words).split():
            chosen = [play for play in chosen if _mentions(play, word)]
        return chosen

    def __str__(self) -> str:
        since, until = self.since and f"since {self.since}", self.until and f"until {self.until}"
        return ", ".join(
            filter(
                None,
                (self.game, self.player, self.location and f"at {self.location}", since, until, self.words),
            )
        )


def _title_keys(plays: Sequence[Summary]) -> Vocabulary[str]:
    """A game is known by its title, and by the name of its rules."""
    named = {game: key_of(game.replace("-", " ")) for game in GAMES}
    named |= {play.game: key_of(play.title) for play in plays} | {GENERIC_GAME: key_of(GENERIC_TITLE)}
    spaced = {game.replace("-", " "): key for game, key in named.items()}
    return Vocabulary("game", spaced | {title: key_of(title) for title in titles(plays)} | named)


def _mentions(play: Summary, word: str) -> bool:
    if word in key_of(play.title) or word in key_of(play.location):
        return True
    return any(word in key_of(seat.name) for seat in play.seats)


def _period(text: str) -> tuple[datetime, datetime]:
    """A year, a month or a day in local time, from its start to the start of the next."""
    found = re.fullmatch(r"(\d{4})(?:[-/.](\d\d?))?(?:[-/.](\d\d?))?", text.strip())
    try:
        if found is None:
            raise ValueError(text)
        start = datetime(int(found[1]), int(found[2] or 1), int(found[3] or 1))
        if found[3]:
            end = start + timedelta(days=1)
        elif found[2]:
            end = (start + timedelta(days=31)).replace(day=1)
        else:
            end = start.replace(year=start.year + 1)
        return start.astimezone(), end.astimezone()
    except (OSError, OverflowError, ValueError):
        raise Refusal(
            "bad-date", f"write a date as 2026, 2026-12 or 2026-12-25, not {quoted(text)}"
        ) from None


FORM_PLAYS = 10


@dataclass(frozen=True)
class Standing:
    """One player in one game. `expected_rate` is the win rate that chance alone would give."""

    player: str
    game: str
    played: int
    wins: int
    best: float | None
    races_won: int
    photo_finishes: int
    title: str
    highest_wins: bool
    win_rate: float | None
    expected_rate: float | None
    average: float | None
    left: int
    joined: int


@dataclass(frozen=True)
class Overall:
    """One player across all games."""

    player: str
    games: int
    played: int
    wins: int
    win_rate: float | None
    expected_rate: float | None


@dataclass(frozen=True)
class GameFigures:
    game: str
    title: str
    highest_wins: bool
    played: int
    average: float | None
    winning_average: float | None
    minutes: int | None
    record: float | None
    record_holder: str | None
    record_date: str | None


@dataclass(frozen=True)
class Duel:
    """How often `player` finished ahead of `opponent`, behind, or level."""

    player: str
    opponent: str
    game: str
    ahead: int
    behind: int
    level: int
    highest_wins: bool


@dataclass(frozen=True)
class Form:
    """The rates over a player's latest plays, as they stood after the play of each date."""

    dates: Sequence[datetime]
    win_rates: list[float]
    expected_rates: list[float]


@dataclass(frozen=True)
class GameStatistics:
    """Plays of one title that are won from the same end: lowest-wins and highest-wins share no figure."""

    figures: GameFigures
    standings: list[Standing]
    plays: list[Summary]


class Statistics:
    """A play counts once it is finished, and its races from the start. `plays` come newest first."""

    def __init__(self, plays: Sequence[Summary], selection: Selection | None = None) -> None:
        self.selection = selection or Selection()
        self.player = known_player(plays, self.selection.player) if self.selection.player else None
        self._plays = [play for play in reversed(self.selection.among(plays)) if play.counted]
        self._names = {key_of(name): name for name in player_names(self._plays[::-1])}
        self._all_plays = plays
        groups = defaultdict(list)
        for play in self._plays:
            groups[key_of(play.title), not play.highest_wins].append(play)
        games = (self._game(groups[group]) for group in sorted(groups))
        self.games = [game for game in games if game.figures.played or game.standings]
        self.games.sort(key=lambda game: -game.figures.played)
        self.played = sum(game.figures.played for game in self.games)

    @property
    def standings(self) -> list[Standing]:
        return [standing for game in self.games for standing in game.standings]

    def overall(self) -> list[Overall]:
        by_player = defaultdict(list)
        for standing in self.standings:
            if standing.played:
                by_player[standing.player].append(standing)
        table = []
        for player, own in by_player.items():
            played, wins = sum(each.played for each in own), sum(each.wins for each in own)
            expected = sum((each.expected_rate or 0) * each.played for each in own)
            games = len({each.game for each in own})
            table.append(Overall(player, games, played, wins, wins / played, expected / played))
        return sorted(table, key=lambda row: (-row.wins, -row.played, key_of(row.player)))

    def head_to_head(self, game: GameStatistics) -> list[Duel]:
        """A win comes before a place, and a place before any total. Partners are not opponents."""
        sign = 1 if game.figures.highest_wins else -1
        sides = self._sides
        leads: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for play in game.plays:
            if play.finished and not play.cooperative:
                seats = [(sides[seat.name], seat) for seat in play.seats if _counts(seat)]
                seats.sort(key=itemgetter(0))
                for ((rank, first), one), ((_, second), other) in combinations(seats, 2):
                    if (rank == 0 or not self.player) and (not one.team or one.team != other.team):
                        leads[first][second].append(_lead(one, other, sign))
        names, name = self._names, game.figures.game
        return [
            Duel(names[first], names[second], name, met.count(1), met.count(-1), met.count(0), sign > 0)
            for first, opponents in sorted(leads.items())
            for second, met in sorted(opponents.items())
        ]

    def form(self, players: Iterable[str]) -> dict[str, Form]:
        """For each player, a point for each dated play from the one that first fills the window."""
        results: dict[str, list[tuple[datetime, bool, float]]] = {key_of(player): [] for player in players}
        for play in self._plays if results else ():
            if play.finished and play.dated != "unknown":
                share = _share(play)
                for seat in play.seats:
                    if _counts(seat) and (key := key_of(seat.name)) in results:
                        results[key].append((play.started, seat.won, share))
        return {self._names[key]: _rolling(own) for key, own in results.items() if own}

    @cached_property
    def _sides(self) -> dict[str, tuple[int, str]]:
        """Each name's rank and key. A duel is told from the chosen player's side, or the longer known's."""
        plays = sorted(self._all_plays, key=attrgetter("number"))
        names = dict.fromkeys([seat.name for play in plays for seat in play.seats])
        keys = dict.fromkeys(map(key_of, [self.player or "", *names]))
        ranks = {key: rank for rank, key in enumerate(keys)}
        return {name: (ranks[key_of(name)], key_of(name)) for name in names}

    def _game(self, plays: list[Summary]) -> GameStatistics:
        figures = _figures(plays)
        tallies: dict[str, _Tally] = defaultdict(_Tally)
        for play in plays:
            share = _share(play) if play.finished else None
            for seat in play.seats:
                if not seat.anonymous:
                    tallies[key_of(seat.name)].add(seat, share)
        wanted = sorted(tallies.keys() & {key_of(self.player)} if self.player else tallies)
        standings = [tallies[key].standing(self._names[key], figures) for key in wanted]
        standings = [
            standing
            for standing in standings
            if standing.played or standing.races_won or standing.left or standing.joined
        ]
        return GameStatistics(figures, sorted(standings, key=attrgetter("wins"), reverse=True), plays)


def _is_whole(seat: Seat) -> bool:
    return not seat.left and not seat.joined


def _counts(seat: Seat) -> bool:
    """Part of a match is in no figure, and nor is a bot or someone with no name."""
    return _is_whole(seat) and not seat.anonymous


def _share(play: Summary) -> float:
    """One seat's chance of being among this play's winners."""
    wins = [seat.won for seat in play.seats if _is_whole(seat)]
    return sum(wins) / (len(wins) or 1)


def _whole_totals(seats: Iterable[Seat]) -> list[float]:
    return [seat.total for seat in seats if seat.total is not None and _counts(seat)]


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None


def _best(totals: list[float], highest_wins: bool) -> float | None:
    if not totals:
        return None
    return max(totals) if highest_wins else min(totals)


def _figures(plays: list[Summary]) -> GameFigures:
    title, highest_wins = plays[-1].title, plays[-1].highest_wins
    game = next((play.game for play in plays if play.game != GENERIC_GAME), None)
    finished = [play for play in plays if play.finished]
    seats = [seat for play in finished for seat in play.seats]
    totals = _whole_totals(seats)
    record = _best(totals, highest_wins)
    holder, day = (None, None) if record is None else _first_to_score(record, finished)
    minutes = _mean([length for play in finished if (length := play.minutes)])
    return GameFigures(
        game or (GENERIC_GAME if title == GENERIC_TITLE else title),
        title,
        highest_wins,
        len(finished),
        _mean(totals),
        _mean(_whole_totals([seat for seat in seats if seat.won])),
        None if minutes is None else round(minutes),
        record,
        holder,
        day,
    )


def _first_to_score(total: float, plays: list[Summary]) -> tuple[str, str]:
    seats = ((seat, play) for play in plays for seat in play.seats if seat.total == total)
    return next((seat.name, play.day) for seat, play in seats if _whole_totals([seat]))


class _Tally:
    """One player's plays of one game."""

    def __init__(self) -> None:
        self._played = self._wins = self._races = self._photo_finishes = self._left = self._joined = 0
        self._expected = 0.0
        self._totals: list[float] = []

    def add(self, seat: Seat, share: float | None) -> None:
        """An unfinished play has no share."""
        if not _is_whole(seat):
            if share is not None:
                self._left += seat.left
                self._joined += seat.joined
            return
        if seat.races_won:
            self._races += seat.races_won
            self._photo_finishes += seat.photo_finishes
        if share is None:
            return
        self._played += 1
        self._wins += seat.won
        self._expected += share
        if seat.total is not None:
            self._totals.append(seat.total)

    def standing(self, player: str, game: GameFigures) -> Standing:
        played = self._played
        return Standing(
            player,
            game.game,
            played,
            self._wins,
            _best(self._totals, game.highest_wins),
            self._races,
            self._photo_finishes,
            game.title,
            game.highest_wins,
            self._wins / played if played else None,
            self._expected / played if played else None,
            _mean(self._totals),
            self._left,
            self._joined,
        )


def _lead(one: Seat, other: Seat, sign: int) -> int:
    if one.won != other.won:
        return 1 if one.won else -1
    if one.rank and other.rank:
        return (one.rank < other.rank) - (one.rank > other.rank)
    if one.total is None or other.total is None or one.total == other.total:
        return 0
    return sign if one.total > other.total else -sign


def _rolling(results: list[tuple[datetime, bool, float]]) -> Form:
    window = min(FORM_PLAYS, (len(results) + 1) // 2)

    def means(values: Iterable[float]) -> list[float]:
        sums = [0, *accumulate(values)]
        return [(end - start) / window for start, end in zip(sums, sums[window:], strict=False)]

    dates, wins, shares = zip(*results, strict=True)
    return Form(dates[window - 1 :], means(wins), means(shares))
