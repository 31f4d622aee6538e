"""Asking about sides: who is in a team, and who has won."""

from collections.abc import Iterator
from functools import partial

from scoring.actions import Action, Answers
from scoring.games.sheet.moves import Team, Winner
from scoring.games.sheet.state import EVERYONE, Teams
from scoring.inputs import Reaction, play
from scoring.moves import Move
from scoring.players import Players
from scoring.text import fold


def who_won(
    players: Players, teams: Teams, leaders: tuple[int, ...] | None, by_totals: Move, ask: Answers
) -> Move:
    """`leaders` would win by the totals; None where those do not decide."""
    results: dict[str, Move | None] = {}
    if leaders is not None:
        results[f"By the totals: {players.listed(leaders) or 'nobody'}"] = by_totals
    results |= {
        name if fold(name).startswith("team") else f"Team {name}": Winner(seats=_present(players, seats))
        for name, seats in teams.members.items()
    }
    results |= {players[seat]: Winner(seats=(seat,)) for seat in players.present}
    results |= {"Everyone wins": Winner(groups=EVERYONE[:1]), "Nobody wins": Winner()}
    if len(players.present) > 2:
        results["Several players…"] = None
    result = ask.choice("Finish the match. Who won?", results)
    return result or Winner(seats=_several("Who won?", players, ask))


def team_offers(players: Players, teams: Teams) -> Iterator[Action]:
    if len(players.present) > 1:
        yield Action("team", "Make a team", partial(_make_team, players), place="menu", for_host=True)
    if teams.members:
        yield Action("no-team", "Break up a team", partial(_break_up, teams), place="menu", for_host=True)


def _make_team(players: Players, ask: Answers) -> Reaction:
    members = _several("Who is in the team?", players, ask)
    name = ask.words("The team's name", suggested_name(players, members))
    return play(Team(name=name, members=members))


def suggested_name(players: Players, members: tuple[int, ...]) -> str:
    names = " & ".join(players[seat] for seat in members)
    return names if len(members) > 1 and len(names) <= 30 else f"{players[members[0]][:30].strip()}'s team"


def _break_up(teams: Teams, ask: Answers) -> Reaction:
    return play(Team(name=ask.word("Which team?", teams.members), members=()))


def _several(question: str, players: Players, ask: Answers) -> tuple[int, ...]:
    chosen = [ask.seat(question, players)]
    while others := {players[seat]: seat for seat in players.present if seat not in chosen}:
        options: dict[str, int | None] = {"That is all": None, **others}
        if (seat := ask.choice(f"{players.listed(chosen)}, and who else?", options)) is None:
            break
        chosen.append(seat)
    return tuple(sorted(chosen))


def _present(players: Players, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat in players.present)
