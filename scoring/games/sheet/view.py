"""What a score sheet says: each seat's task and tile, and what each move did."""

from collections.abc import Mapping

from scoring.formulas import evaluate, shown
from scoring.games.sheet import piles, points
from scoring.games.sheet.answers import spelt_answer, spelt_hand
from scoring.games.sheet.controls import blanks, due, has_ledger
from scoring.games.sheet.description import Question, key_of
from scoring.games.sheet.moves import Ask, Buzz, Floor, Rewrite, Right, Score, Skip, Team, Wrong
from scoring.games.sheet.names import match_names
from scoring.games.sheet.state import NO_BUZZER, State
from scoring.inputs import Situation
from scoring.moves import NOTHING, Move, NotDone, Points, Tapped
from scoring.pad import added
from scoring.players import Players
from scoring.text import listed, plural
from scoring.views import (
    Call,
    RacePolicy,
    Scene,
)

Due = Mapping[int, tuple[int | None, Question]]


def scene(now: Situation[State]) -> Scene:
    players, state, sheet = now.players, now.state, now.state.sheet
    if state.over:
        return Scene("That is the end. Who won?", "The result", host_task="That is the end. Say who won")
    counting = piles.counting(players, state)
    tapper = now.moment.first_sharer(counting) if sheet.cards else None
    caller, cells = state.contest.caller, due(now) if has_ledger(state) else {}
    tasks = {seat: _writing_task(now, question) for seat, (_, question) in cells.items()}
    if sheet.is_plain:
        awaited = (seat for side in state.teams.sides(players) for seat in side if side[0] in blanks(now))
        tasks = dict.fromkeys(awaited, "Write your points for this round")
    timer = (sheet.buzzer.timer if sheet.buzzer and caller is not None else 0) or (
        sheet.timer if tasks else 0
    )
    return Scene(
        _buzzer_prompt(now) if sheet.buzzer else _counting_prompt(now, counting, tapper, cells),
        _progress(now),
        {seat: note for seat in players.present if (note := _tile_note(now, seat, cells))},
        frozenset(counting if _presses_hand_in(now) else tasks if now.moment.phones or sheet.turns else ()),
        race=_race(now),
        race_aside=not (sheet.buzzer or state.contest.was_used or _presses_hand_in(now)),
        call=None if caller is None else Call(caller, sheet.buzzer.call if sheet.buzzer else "FIRST"),
        tapper=tapper,
        deadline=timer if now.moment.quiet < timer else None,
        countdown=now.moment.quiet < timer,
        tasks=_buzzer_tasks(now) or tasks,
        host_task=_host_task(now),
    )


def _tile_note(now: Situation[State], seat: int, cells: Due) -> str:
    state, sheet, entries = now.state, now.state.sheet, now.state.entries
    held, sealed = entries.hand((seat,)).total(), state.sealed_keys(now.players)
    bids = [
        f"{each.name} {'is in' if each.key in sealed else spelt_answer(each, given)}"
        for each in sheet.bids
        if not (each.size or each.of_table) and (given := entries.answer(seat, each)) is not None
    ]
    doings = {
        "locked out": seat in state.contest.locked_out,
        "their turn": sheet.turns and seat in cells,
        "✓ done": seat in entries.done and seat not in cells,
        plural(held, "card"): held,
        "deals": sheet.dealer and seat == state.dealer(now.players) and not bids,
    }
    doing = next((words for words, holds in doings.items() if holds), "")
    values = state.carried_by(seat)
    carried = [f"{each.name} {shown(values[key_of(each.name)])}" for each in sheet.carried if each.is_shown]
    return " · ".join(filter(None, [*bids, doing, *carried])) or state.teams.name_of(seat)


def _writing_task(now: Situation[State], question: Question) -> str:
    sheet = now.state.sheet
    if question.task:
        return question.task
    if sheet.turns and len(sheet.questions) > 1:
        return "Your turn. When you have played, touch the box that you fill"
    if question.size:
        what = "your cards" if question.is_hand else f"the {question.name}"
        return f"Enter {what}" + (", or what they add up to" if question in sheet.with_figures else "")
    return f"{'Play the round. Then fill' if question.after else 'Fill'} in: {question.name}"


def _buzzer_tasks(now: Situation[State]) -> dict[int, str]:
    contest, policy = now.state.contest, now.state.sheet.buzzer
    if policy is None or (policy.asks and not contest.is_open):
        return {}
    if contest.caller is not None:
        return {contest.caller: "Give your answer"} if policy.asks else {}
    task = "Press if you know the answer" if policy.asks else f"Press to call {policy.call}"
    return {
        seat: "Sit this question out" if seat in contest.locked_out else task for seat in now.players.present
    }


def _host_task(now: Situation[State]) -> str:
    contest, policy = now.state.contest, now.state.sheet.buzzer
    if policy and contest.caller is not None:
        return _buzzer_prompt(now)
    if policy and policy.asks and contest.locked_out:
        return "If nobody else knows it, touch 'Nobody gets it'"
    is_between = policy and policy.asks and not contest.is_open and not has_ledger(now.state)
    return "Open a question, and then read it out" if is_between else ""


def _presses_hand_in(now: Situation[State]) -> bool:
    return bool(now.state.sheet.cards and now.moment.tapping)


def _progress(now: Situation[State]) -> str:
    state, sheet = now.state, now.state.sheet
    names = match_names(sheet, now.players, now.rules, state.round)
    last = sheet.last_round.value(names) if sheet.last_round else None
    parts = [] if last == 1 else [f"Round {state.round}" + ("" if last is None else f" of {shown(last)}")]
    if (target := points.target_of(now.players, now.rules, state)) is not None:
        parts.append(f"ends at {target}")
    return " · ".join(parts)


def _race(now: Situation[State]) -> RacePolicy | None:
    contest, policy = now.state.contest, now.state.sheet.buzzer
    if policy is None:
        return None if NO_BUZZER in now.rules or _presses_hand_in(now) else RacePolicy()
    if not policy.asks:
        return RacePolicy(policy.rearm, word=policy.call)
    if not contest.is_open:
        return None
    # The race that gave the floor stays open, to queue later presses. After an undo or a restart it is gone.
    return (
        RacePolicy(None, contest.locked_out, "I KNOW")
        if contest.caller in (None, *now.moment.pressers)
        else None
    )


def _buzzer_prompt(now: Situation[State]) -> str:
    contest, policy = now.state.contest, now.state.sheet.buzzer
    assert policy
    question = f"Question {contest.asked}, for {shown(contest.worth)}"
    if contest.caller is not None:
        name = now.players[contest.caller]
        return f"{question}: is {name} right?" if policy.asks else f"Was {name} right?"
    if not policy.asks:
        return "Press to call"
    if not contest.is_open:
        return f"Host: ask question {contest.asked + 1}. The buzzer is off until then"
    return f"{question}: {'the others may press' if contest.locked_out else 'press to answer'}"


def _counting_prompt(now: Situation[State], counting: list[int], tapper: int | None, cells: Due) -> str:
    sheet = now.state.sheet
    if sheet.is_plain:
        return "Press to buzz in" if _race(now) and now.state.contest.was_used else "Write down the points"
    if now.state.entries.begun and not blanks(now):
        if not points.outlook(now.players, now.rules, now.state).can_score:
            return "Everything is in, but something is wrong: see below the pad"
        return "Everything is in: check it, and score the round"
    if sheet.turns and cells:
        return f"It is {now.players.listed(cells)}'s turn"
    if bids := [question.name for _, question in cells.values() if question in sheet.bids]:
        return f"First, each player's {bids[0]}"
    if not sheet.cards:
        return "Fill in the pad, then score the round"
    if not now.moment.tapping or not counting:
        return "Give each player's cards, or their points; then score the round"
    if tapper is not None:
        pile = piles.pile_words(piles.open_pile(now.players, now.state, tapper))
        return f"{now.players[tapper]}: tap {pile} on the shared reader, then press"
    who = now.players.addressed(counting)
    if len(sheet.piles) > 1:
        return f"{who}: tap {', then '.join(map(piles.pile_words, sheet.piles))}. Press after each"
    return f"{who}: tap your cards, then press"


def announce(players: Players, before: State, move: Move, after: State) -> str:
    match move:
        case Tapped() if (
            (old := before.entries.find(move.tag)) and old.seat is not None and old.seat != move.seat
        ):
            return f"That {move.face} card moves from {players[old.seat]} to {players[move.seat]}."
        case Points():
            return f"{before.teams.name_of(move.seat) or players[move.seat]} scores {move.points}."
        case Rewrite(round=None) if move.seat not in before.entries.figures and move.working != NOTHING:
            return f"{before.teams.name_of(move.seat) or players[move.seat]} scores {evaluate(move.working)}."
        case NotDone():
            held = listed(spelt_hand(before.sheet, before.entries.hand((move.seat,)))) or "no cards"
            return f"{players[move.seat]} now has {held}: look at your cards again."
        case Rewrite():
            figure = NOTHING if move.working == NOTHING else evaluate(move.working)
            return f"{players[move.seat]} now has {figure} in round {move.round or before.round}."
        case Score() if before.sheet.is_plain:
            return f"Round {before.round} is closed."
        case Score():
            gains = (
                f"{players[seat]} {added(after.scored[-1].lines_of(after.teams.side_of(seat)))}"
                for seat in players.present
            )
            return f"Round {before.round}: {', '.join(gains)}."
        case Ask():
            return f"Question {after.contest.asked}, for {shown(after.contest.worth)}."
        case Buzz() | Floor() if before.contest.floor_is_free or isinstance(move, Floor):
            return f"{players[move.seat]} has the floor."
        case Right() | Wrong() if (seat := before.contest.caller) is not None:
            points = after.entries.judged[seat][-1].points
            change = f", and {'wins' if points > 0 else 'loses'} {abs(points)}" if points else ""
            return f"{players[seat]} is {move.verb}{change}."
        case Skip():
            return "Nobody gets it."
        case Team():
            return f"{move.name}: {players.listed(move.members) or 'nobody'}."
    return ""
