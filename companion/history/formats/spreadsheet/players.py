"""Finding the players of a sheet that has their names in its headings."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from companion.history.formats.cells import read_score
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Choice
from companion.history.formats.spreadsheet.given_names import is_a_given_name
from companion.history.formats.spreadsheet.plan import Survey
from companion.history.formats.spreadsheet.strangers import strangers
from companion.history.formats.spreadsheet.words import (
    Role,
    is_mark,
    is_number,
    names_in,
    plain,
    player_in,
)
from companion.history.summary import key_of
from scoring.text import listed

# The keys of the names in the history. It is read only if a heading needs it.
KnownPlayers = Callable[[], Collection[str]]
_UNVOUCHED = "may be something other than a player"


def find_the_players(survey: Survey, known_players: KnownPlayers) -> None:
    """No column holds the players' names, so they are in the headings, or the sheet has only winners."""
    sheet, is_given = survey.sheet, bool(survey.answers["players"])
    winners = {key_of(name) for cell in survey.cells(Role.WINNER) for name in (cell, *names_in(cell))}
    unknown = [n for n in survey.having(None) if survey.samples[n] and not survey.numbers_the_rows(n)]
    names = Counter(key_of(player_in(sheet.headings[index])) for index in unknown)
    # Such as 'Ana won', and 'Ana rank' beside her score.
    of_wins = [
        index
        for index in unknown
        if (role := survey.headings[index].role) == Role.WON
        or (role == Role.RANK and names[key_of(player_in(sheet.headings[index]))] > 1)
    ]
    # 'Losing score' and '2nd place score' are nobody's own.
    unknown = [n for n in unknown if n not in of_wins and not survey.headings[n].owner.startswith("#")]
    marked = [n for n in unknown if survey.share(n, lambda c: is_mark(c) and not c[0].isdecimal()) >= 0.5]
    scored = [
        n
        for n in unknown
        if n not in marked
        and survey.share(n, lambda cell: re.search(r"\d", cell) and (is_number(cell) or len(cell) < 10))
    ]
    have_won = [index for index in unknown if key_of(player_in(sheet.headings[index])) in winners]
    outcomes = [n for n in marked if survey.share(n, lambda cell: cell.lower() in words.WON | words.LOST)]
    found = [] if is_given else sorted({*(scored or marked), *have_won, *outcomes})
    doubts = {}
    if found:
        doubts = strangers(sheet, found, _row_by_row(survey, Role.GAME), _row_by_row(survey, Role.WINNER))
        for index in (index for index in unknown if index not in found and _may_have_played(survey, index)):
            doubts[index] = "may be a player with no scores"
        for index in (index for index in found if index not in have_won):
            if index in marked and (scored or index not in outcomes):
                doubts.setdefault(index, "holds marks, not scores")
            elif index in scored and survey.share(index, is_number) < 0.5:
                doubts.setdefault(index, "is mostly no score")
        if any(index not in scored + marked for index in have_won):
            doubts |= {n: "may be a player's too" for n in unknown if n not in found}
        for index in survey.having(Role.RANK) if scored else ():
            if not survey.headings[index].owner and index not in survey.chosen:
                doubts[index] = "is nobody's place, so it may be a player's name"
        for index in _unvouched(survey, found, have_won, known_players):
            doubts.setdefault(index, _UNVOUCHED)
    if doubts and not survey.answers["others"]:
        _ask_for_the_players(survey, [*survey.having(Role.POINTS), *found], doubts)
    for index in found:
        survey.roles[index] = Role.IGNORE if index in doubts else Role.POINTS
    players = {plain(player_in(sheet.headings[index])) for index in survey.having(Role.POINTS)}
    for index in of_wins:
        heading = survey.headings[index]
        survey.roles[index] = heading.role if heading.owner in players else None
    _account_beside_the_headings(survey, winners, set(map(key_of, map(player_in, sheet.headings))))


def _unvouched(survey: Survey, found: list[int], have_won: list[int], known: KnownPlayers) -> list[int]:
    """Numbers cannot show that a column is a person's. A win can, and so can a familiar name."""
    if len(found) == 2 and set(found) & set(have_won) and len(survey.sheet.rows) < 3:
        return []  # the other is whom the winner beat, and has hardly had a chance
    names = {index: player_in(survey.sheet.headings[index]) for index in found if index not in have_won}
    unusual = {index: name for index, name in names.items() if not is_a_given_name(name)}
    players = known() if unusual else ()
    return [index for index, name in unusual.items() if key_of(name) not in players]


def _may_have_played(survey: Survey, index: int) -> bool:
    has_marks = survey.share(index, lambda cell: cell.lower() in words.NO_SCORE | {"x"})
    return bool(has_marks) and words.may_be_a_name(survey.sheet.headings[index])


def _row_by_row(survey: Survey, role: Role) -> list[str]:
    columns = survey.having(role)
    return [",".join(row.cells[index] for index in columns) for row in survey.sheet.rows]


def _ask_for_the_players(survey: Survey, found: list[int], doubts: dict[int, str]) -> None:
    sheet, choices = survey.sheet, []
    everyone = sorted({*found, *doubts})
    scoring = [
        n for n in everyone if survey.share(n, lambda cell: read_score(cell, ".").total is not None) > 0.5
    ]
    offered = ([index for index in found if index not in doubts], scoring, everyone)
    for columns in dict.fromkeys(map(tuple, offered)):
        if 0 < len(columns) <= 40:
            labels = [sheet.labels[index] for index in columns]
            choices.append(Choice(f"The players are {listed(labels)}", "players", ",".join(labels)))
    choices.append(Choice("Type the players' headings, with commas between", "players", "A,B,C", True))
    if all(index in doubts for index in found):
        choices.append(Choice("None of them is a player", "others", "ignore"))
    strange = [index for index, reason in doubts.items() if reason == _UNVOUCHED]
    found_odd = [f"{sheet.named([n])} {reason}" for n, reason in doubts.items() if n not in strange][:4]
    reasons = "; ".join([*found_odd, f"{sheet.named(strange)} {_UNVOUCHED}"] if strange else found_odd)
    survey.inquiry.ask(f"Which columns are players? {reasons}.", choices, sheet.line)


def _ask_who_played(survey: Survey) -> None:
    """The sheet says something of players, and names none under a heading that we know."""
    sheet = survey.sheet
    unread = [n for n in survey.having(None, Role.IGNORE) if survey.samples[n] and n not in survey.chosen]
    results = [n for n in survey.having(Role.SCORE, Role.SCORES, Role.RANK) if survey.samples[n]]
    results += [n for n in unread if words.speaks_of_winning(sheet.headings[n])]
    if not set(results) - survey.chosen.keys() or survey.answers["others"]:
        return
    worded = [n for n in unread if n not in results and survey.holds_words(n)]
    worded.sort(key=lambda index: len(survey.samples[index]))  # people come back more often than decks do
    choices = [survey.choice(index, Role.PLAYER) for index in worded[:4]]
    choices.append(Choice("Keep the plays with no players", "others", "ignore"))
    text = f"The column {sheet.named(results[:1])} is about a player, but which column names the players?"
    survey.inquiry.ask(text, choices, sheet.line)


def _account_beside_the_headings(survey: Survey, winners: set[str], headings: set[str]) -> None:
    has_players, has_winners = bool(survey.having(Role.POINTS)), bool(survey.having(Role.WINNER, Role.WON))
    unclear = {}
    if not (has_players or has_winners):
        _ask_who_played(survey)
    for index in (n for n in range(len(survey.roles)) if n not in survey.chosen and survey.samples[n]):
        role, heading = survey.roles[index], survey.sheet.headings[index]
        has_names = survey.share(index, lambda c: (winners | headings) & set(map(key_of, names_in(c))) - {""})
        if has_players and role in (Role.SCORE, Role.SCORES, Role.WINNING, Role.TEAM, Role.RANK):
            if survey.having(Role.PLAYER) or (role == Role.RANK and survey.headings[index].owner):
                continue
            survey.roles[index] = Role.IGNORE
        elif not has_winners and not has_players and role in (Role.SCORE, Role.SCORES, Role.RANK):
            survey.roles[index] = Role.IGNORE
        elif not has_players and role in (None, Role.IGNORE) and has_names:
            unclear[index] = "may name more players", Role.PLACE
        elif role is None and not survey.numbers_the_rows(index) and not words.is_aside(heading):
            if not has_players and survey.share(index, lambda c: not is_number(c) and not is_mark(c)):
                unclear[index] = "may name players", Role.PLAYERS
            elif not has_winners and (has_names or words.speaks_of_winning(heading)):
                unclear[index] = "may say who won", Role.WINNER
    survey.leave_out(unclear)
