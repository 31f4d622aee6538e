"""Giving each column its role, by its heading, its cells and the user's answers."""

import re
from collections.abc import Callable

from companion.history.formats.cells import read_clock, read_date, read_score
from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Choice, Inquiry
from companion.history.formats.spreadsheet.grid import Sheet
from companion.history.formats.spreadsheet.plan import Plan, Survey
from companion.history.formats.spreadsheet.players import KnownPlayers, find_the_players
from companion.history.formats.spreadsheet.words import (
    MEANINGS,
    Role,
    is_bare_number,
    is_mark,
    is_number,
    names_in,
    plain,
    player_in,
)
from companion.history.summary import key_of
from scoring.text import Refusal, quoted

FLAGS = (Role.COOPERATIVE, Role.FINISHED, Role.INCOMPLETE, Role.COUNTED, Role.UNCOUNTED)
_SINGLE = (
    *(Role.DATE, Role.TIME, Role.GAME, Role.PLAYERS, Role.SCORES, Role.WINNING, Role.LOCATION, Role.MINUTES),
    *(Role.QUANTITY, Role.SCORING, *FLAGS),
)
# Words for more players. Beside one player's name, "player" is more likely to describe that one.
_COMPANY = {
    True: "partner|partenaire|mate|guest",
    False: "partner|partenaire|mate|guest|player|spieler|joueur|other|andere|autre",
}


def make_plan(sheet: Sheet, inquiry: Inquiry, known_players: KnownPlayers) -> Plan:
    survey = Survey(sheet, inquiry)
    survey.chosen = _choices(survey)
    survey.roles = [survey.chosen.get(index) or _role(survey, index) for index in range(len(sheet.headings))]
    if survey.is_ours:
        return survey.plan()
    _find_the_date(survey)
    _settle_the_names(survey)
    seats = [survey.headings[index].owner for index in survey.having(Role.PLAYER)]
    if seats and all(owner.startswith(words.OPPONENT) for owner in seats) and not _has_named_winners(survey):
        inquiry.ask("It names only the opponents.", [Choice("Type whose sheet it is", "me", "NAME", True)])
    _settle_rivals(survey)
    if survey.having(*words.NAMING) and not survey.having(Role.POINTS):
        _account_for_the_rest(survey)
    else:
        find_the_players(survey, known_players)
    if not survey.having(Role.GAME) and not inquiry.answers["game"]:
        choices = [
            survey.choice(index, Role.GAME)
            for index in survey.having(None, Role.IGNORE)
            if index not in survey.chosen and _may_name_the_game(survey, index)
        ]
        inquiry.ask(
            "No column names the game.",
            [Choice("Type the game's title", "game", "TITLE", True), *choices[:3]],
        )
    return survey.plan()


def _may_name_the_game(survey: Survey, index: int) -> bool:
    heading = plain(survey.sheet.headings[index])
    return (
        survey.holds_words(index)
        and survey.headings[index].role != Role.IGNORE
        and not re.search(r"\d|\bids?$|player|spieler|joueur", heading)
        and (index < 3 or bool(re.search("game|spiel|jeu|name|nom|tit[elr]", heading)))
    )


def _choices(survey: Survey) -> dict[int, Role]:
    chosen = {}
    for label in filter(None, map(str.strip, survey.answers["players"].split(","))):
        index = survey.sheet.column(label)
        holds_names = survey.samples[index] and not survey.share(index, lambda c: is_number(c) or is_mark(c))
        chosen[index] = _naming_role(survey, index) if holds_names else Role.POINTS
    columns = survey.answers.each("column")
    return chosen | {survey.sheet.column(label): Role(role) for label, role in columns.items()}


def _naming_role(survey: Survey, index: int) -> Role:
    role = survey.headings[index].role
    return role if role in words.NAMING else Role.PLACE if role == Role.WINNER else Role.PLAYER


def _role(survey: Survey, index: int) -> Role | None:
    """The one in its heading, if its cells bear that out."""
    role, spelt = survey.headings[index].role, plain(survey.sheet.headings[index])
    if survey.is_ours:
        return role if role and not survey.headings[index].owner else Role.IGNORE
    if not survey.samples[index]:  # an empty seat keeps its place, so that the others keep their scores
        is_a_seat = role in (Role.PLACE, Role.SCORE) or (role == Role.PLAYER and survey.headings[index].owner)
        return role if is_a_seat or not survey.sheet.rows else Role.IGNORE
    if role in words.NAMING and survey.answers["players"]:
        return Role.IGNORE
    example = quoted(survey.samples[index][0])

    def mostly(test: Callable[[str], object]) -> bool:
        return survey.share(index, test) >= 0.5

    def always(test: Callable[[str], object]) -> bool:
        return survey.share(index, test) == 1

    match role:
        case Role.DATE if not mostly(_is_date):
            if spelt in ("day", "tag", "jour", "spieltag", "played", "started", "when"):
                return Role.IGNORE if _has_another_date(survey, index) else _unread_dates(survey, index)
            return _unread_dates(survey, index)
        case Role.TIME if mostly(_is_date):
            return Role.DATE
        case Role.TIME if not mostly(lambda cell: (clock := read_clock(cell)) and clock.hour > 4):
            survey.ask(index, f"may be a time of day or a length, as in {example}", Role.MINUTES, role)
        case Role.GAME if always(
            lambda cell: re.fullmatch(r"(?i)(game|spiel|partie)? ?#?\d{1,3}(\.0)?", cell)
        ):
            if survey.answers["game"] or any(each.role == Role.GAME for each in _others(survey, index)):
                return Role.PLAY
            choices = [Choice("They number the plays of one game: type its title", "game", "TITLE", True)]
            text = f"The column {survey.sheet.named([index])} holds numbers such as {example}."
            survey.inquiry.ask(text, [*choices, survey.choice(index, role)], survey.sheet.line)
        case Role.PLAYERS if always(lambda cell: re.fullmatch(r"\d+(\.0)?", cell)):
            return Role.IGNORE  # how many, not who
        case Role.PLAYERS if spelt == "spieler" and not survey.share(index, lambda c: names_in(c)[1:]):
            return Role.PLAYER
        case Role.PLAYER | Role.PLAYERS | Role.PLACE if always(lambda c: is_number(c) or is_mark(c)):
            if role == Role.PLACE and always(words.rank_in):
                return Role.RANK
            if role == Role.PLAYER and survey.headings[index].owner and not _with_heading(survey, Role.SCORE):
                return None  # scores, under a heading such as 'Player 3' or 'Black'
            survey.ask(index, f"holds {example}, which is no name", role, Role.POINTS)
        case Role.TEAM if survey.headings[index].owner and not _with_heading(survey, *words.NAMING):
            return None if always(is_number) else Role.PLAYER
        case Role.RANK if not mostly(words.rank_in):
            if spelt != "place":
                return None
            if mostly(lambda cell: cell[:1].isdecimal()):
                survey.ask(
                    index, f"may be a location or a finishing place, as in {example}", Role.LOCATION, role
                )
            return Role.LOCATION
        case Role.WON if not always(is_mark):
            return Role.WINNER if survey.headings[index].owner.isdecimal() else None
        case Role.SCORE | Role.WINNING if not survey.share(index, lambda cell: re.search(r"\d", cell)):
            return None
        case Role.MINUTES if re.search(
            r"(?i)\b(h|hrs?|hours?|std|s|secs?|seconds)\b", survey.sheet.headings[index]
        ):
            return Role.COMMENT
        case Role.QUANTITY if not always(lambda cell: re.fullmatch(r"[1-9]\d*(\.0)?", cell)):
            survey.ask(index, "has a cell that is no count of plays", role)
        case Role.SCORING if not always(lambda cell: cell.lower().startswith(words.HIGHEST + words.LOWEST)):
            return None
        case _ if role in FLAGS and not always(is_mark):
            return Role.IGNORE
    return role


def _others(survey: Survey, index: int) -> list[words.Heading]:
    return survey.headings[:index] + survey.headings[index + 1 :]


def _with_heading(survey: Survey, *roles: Role) -> list[int]:
    return [index for index, heading in enumerate(survey.headings) if heading.role in roles]


def _has_another_date(survey: Survey, index: int) -> bool:
    return any(each.role in (Role.DATE, Role.TIME) for each in _others(survey, index))


def _unread_dates(survey: Survey, index: int) -> Role:
    example = next(cell for cell in survey.samples[index] if not _is_date(cell))
    keep = Choice("Keep the plays without those dates", "column", f"{survey.sheet.labels[index]}=date")
    column = survey.sheet.named([index])
    text = f"Most of {column} cannot be read as a day with its year, such as {quoted(example)}."
    survey.inquiry.ask(text, [keep, survey.choice(index, Role.IGNORE)], survey.sheet.line)
    return Role.DATE


def _find_the_date(survey: Survey) -> None:
    for index in [] if survey.having(Role.DATE) else survey.having(None):
        if (
            survey.share(index, lambda cell: len(cell) > 5 and not is_bare_number(cell) and _is_date(cell))
            >= 0.5
        ):
            if index:
                survey.ask(index, "holds dates", Role.DATE)
            survey.roles[index] = Role.DATE
            return


def _settle_the_names(survey: Survey) -> None:
    """What a heading means depends on how the sheet names its players."""
    winners = {key_of(name) for cell in survey.cells(Role.WINNER) for name in names_in(cell)}
    seats = survey.having(Role.PLAYER, Role.PLACE)
    owners = {survey.headings[index].owner for index in seats}
    owners |= {owner.lstrip("#") for owner in owners}
    for index, (role, heading) in enumerate(zip(survey.roles, survey.headings, strict=True)):
        if index in survey.chosen:
            continue
        if role not in words.NAMING and not seats and key_of(survey.sheet.headings[index]) in winners:
            survey.roles[index] = None if role != Role.WINNER else role  # a player called Host, or Min
        elif role == Role.WINNER and len(seats) > 1 and len(survey.having(role, Role.WON)) > 1:
            survey.roles[index] = Role.WON if survey.share(index, is_mark) == 1 else role
        elif role in words.OF_A_SEAT and heading.owner not in {"", *owners}:
            is_numbered = heading.owner.isdecimal() and (
                len(seats) > 1 or (survey.having(Role.WINNER) and seats)
            )
            survey.roles[index] = role if is_numbered else None
    if survey.having(Role.PLAYERS) and not seats and not survey.having(Role.SCORES):
        for index in survey.having(Role.SCORE):
            survey.roles[index] = Role.SCORES if index not in survey.chosen else Role.SCORE
    for index in survey.having(Role.SCORES) if seats and not survey.having(Role.PLAYERS) else ():
        if (
            index not in survey.chosen
            and survey.share(index, lambda c: read_score(c, ".").total is not None) > 0.5
        ):
            survey.roles[index] = Role.SCORE


def _settle_rivals(survey: Survey) -> None:
    """Of several columns for one role, one stays: the user's, or the one that has the role's own name."""
    is_one_seat = len(survey.having(Role.PLAYER)) == 1 and not survey.having(Role.PLACE)
    for role in (*_SINGLE, Role.WINNER, *(words.OF_A_SEAT if is_one_seat else ())):
        rivals = [index for index in survey.having(role) if survey.samples[index] or index in survey.chosen]
        if role == Role.WINNER:
            rivals = [index for index in rivals if not survey.headings[index].owner]
        if len(survey.having(role)) < 2 or not rivals:
            continue
        chosen = [index for index in rivals if index in survey.chosen]
        exact = [index for index in rivals if plain(survey.sheet.headings[index]) == role != Role.SCORE]
        if len(chosen) > 1 and role in _SINGLE:
            raise Refusal("syntax", f"{survey.sheet.named(chosen)} cannot both be {MEANINGS[role]}")
        if not chosen and len(exact) != 1 and len(rivals) > 1 and role != Role.LOCATION:
            text = f"{survey.sheet.named(rivals)} may each be {MEANINGS[role]}."
            survey.inquiry.ask(text, [survey.choice(n, role) for n in rivals[:10]], survey.sheet.line)
        for index in survey.having(role):
            if index not in (chosen or (exact or rivals)[:1]) and (role != Role.WINNER or index in rivals):
                survey.roles[index] = Role.IGNORE
    players = survey.having(Role.PLAYER)
    bare = [index for index in players if not survey.headings[index].owner and index not in survey.chosen]
    if bare and (survey.having(Role.PLAYERS) or len({plain(survey.sheet.headings[n]) for n in bare}) > 1):
        survey.ask(
            bare[-1], "may be no player's name, since another column names them", Role.PLAYER, Role.GAME
        )


def _account_for_the_rest(survey: Survey) -> None:
    """Beside columns of names, an unknown one is harmless unless it could supply what they lack."""
    names = {key_of(name) for cell in survey.cells(*words.NAMING, Role.WINNER) for name in names_in(cell)}
    names = {name for name in names if not is_mark(name) and not is_number(name)}
    has_scores = any(survey.samples[index] for index in survey.having(Role.SCORE, Role.SCORES))
    has_winners = survey.having(Role.WINNER, Role.WON, Role.RANK, Role.PLACE)
    is_one_seat = len(survey.having(*words.NAMING)) == 1 and survey.having(Role.PLAYER)
    unclear = {}
    for index in survey.having(None):
        heading = survey.sheet.headings[index]
        has_marks, has_numbers = survey.share(index, is_mark) == 1, survey.share(index, is_number) >= 0.5
        has_names = survey.share(index, lambda cell: names.intersection(map(key_of, names_in(cell))))
        if words.is_aside(heading) or survey.numbers_the_rows(index):
            continue
        if key_of(player_in(heading)) in names and not has_scores:
            unclear[index] = "may hold a player's scores", Role.POINTS
        elif not has_winners and (
            words.speaks_of_winning(heading) or has_names or (has_marks and is_one_seat)
        ):
            unclear[index] = (
                "may say who won",
                Role.RANK if has_numbers and not has_marks else Role.WINNER,
            )
        elif has_numbers and not has_marks and not has_scores:
            unclear[index] = "may hold scores", Role.SCORE
        elif not has_winners and is_one_seat and _ranks_the_rows(survey, index):
            unclear[index] = "may say who won", Role.RANK
        elif (has_names and not is_one_seat) or (
            not has_numbers and not has_marks and re.search(_COMPANY[bool(is_one_seat)], plain(heading))
        ):
            unclear[index] = "may name more players", Role.PLAYER
    survey.leave_out(unclear)


def _ranks_the_rows(survey: Survey, index: int) -> bool:
    ranks = set(map(words.rank_in, survey.samples[index]))
    return len(ranks) > 1 and ranks == set(range(1, len(ranks) + 1))


def _has_named_winners(survey: Survey) -> bool:
    """Apart from the opponents."""
    winners = survey.cells(Role.WINNER, Role.PLACE, Role.POINTS) - survey.cells(Role.PLAYER)
    return any(not is_mark(cell) and cell.lower() not in words.DRAW for cell in winners)


def _is_date(cell: str) -> bool:
    return any(read_date(cell, order) for order in ("dmy", "mdy", "ymd"))
