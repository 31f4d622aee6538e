"""What players can do on a score sheet: by a tap, by a press, or by taking an offer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from scoring import limits
from scoring.actions import Action, Answers, OpenRound, adjusting, ask_whose, confirmed
from scoring.formulas import SUM_KEYS, as_points, shown
from scoring.games.sheet import piles, points
from scoring.games.sheet.answers import allowed_numbers, bounds
from scoring.games.sheet.description import HAND, Question
from scoring.games.sheet.entering import bounded
from scoring.games.sheet.moves import (
    Ask,
    Buzz,
    Floor,
    PlayTo,
    Right,
    Score,
    Skip,
    Wrong,
    Zero,
    enter_move,
)
from scoring.games.sheet.rules import Rules
from scoring.games.sheet.sides import team_offers, who_won
from scoring.games.sheet.state import FIGURE, POINTS, UNSPOKEN, Side, State, rewriting, working_of
from scoring.inputs import Input, Press, Reaction, Situation, Tap, Timeout, Won, play
from scoring.moves import NOTHING, Done, End, Figure, Move, Points
from scoring.pad import added
from scoring.text import plural


def react(now: Situation[State], happened: Input) -> Reaction:
    state = now.state
    sheet = state.sheet
    match happened:
        case _ if state.over:
            return Reaction(note="The game is over: name the result.")
        case Won(seat):
            is_held = state.contest.caller is not None and sheet.buzzer and sheet.buzzer.asks
            return play(Floor(seat=seat) if is_held else Buzz(seat=seat))
        case Tap(int(seat)):
            return piles.tapped(now, seat, happened)
        case Timeout():
            return Reaction(note="Time is up.")
        case Tap():
            return Reaction(note="Everyone is done: undo a press to tap more cards.")
        case Press(seat) if sheet.cards and now.moment.tapping and seat in piles.counting(now.players, state):
            return piles.pressed(now, seat)
        case Press(seat) if sheet.buzzer:
            why = "no question is open" if state.contest.caller is None else "the floor is taken"
            return Reaction(note=f"Not yet, {now.players[seat]}: {why}.")
    return Reaction()


def sequel(now: Situation[State]) -> Move | None:
    state = now.state
    if state.contest.floor_is_free:
        waiting = (seat for seat in now.moment.pressers if seat not in state.contest.locked_out)
        return next((Buzz(seat=seat) for seat in waiting if seat in now.players.present), None)
    sheet = state.sheet
    if sheet.turns and any(each.blank == "needed" for each in sheet.questions):
        is_full = not blanks(now)
    else:
        is_full = not sheet.questions and state.entries.done.issuperset(now.players.present)
    if not (is_full and state.entries.has_workings):
        return None
    outlook = points.outlook(now.players, now.rules, state)
    return Score() if outlook.can_score and not outlook.warnings else None


def cell_id(seat: int | None, key: str) -> str:
    return f"{key.lstrip(':')}:{seat}" if key in (HAND, FIGURE, POINTS) else f"enter:{key}:{seat}"


def pile_id(seat: int | None, pile: Question) -> str:
    """That of the offer for its cards."""
    return cell_id(seat, HAND) if pile.is_hand else f"pile:{pile.key}:{seat}"


def has_ledger(state: State) -> bool:
    return bool(state.sheet.rows or state.sheet.cards) or state.sheet.is_plain


def blanks(now: Situation[State]) -> dict[int | None, list[str]]:
    """By seat, or None for the table, the keys of what has not been handed in."""
    sheet, entries = now.state.sheet, now.state.entries
    if sheet.is_plain:
        return {
            side[0]: [POINTS]
            for side in now.state.teams.sides(now.players)
            if entries.figures.keys().isdisjoint(side)
        }
    found: dict[int | None, list[str]] = defaultdict(list)
    if not (sheet.ends_at_once and points.outlook(now.players, now.rules, now.state).is_decided):
        for question in sheet.asked:
            for owner in now.state.owners(now.players, question):
                if _is_awaited(now, owner, question):
                    found[owner].append(question.key)
    return found


def _is_awaited(now: Situation[State], owner: int | None, question: Question) -> bool:
    """A phone is asked even for what may be blank, since nobody else sees it being forgotten."""
    sheet, entries = now.state.sheet, now.state.entries
    if points.is_lacking(now.state, owner, question):
        return True
    if question.size:
        cards = [card for card in entries.cards if (card.seat, card.pile) == (owner, question.pile)]
        is_closed = owner in entries.done if question.is_hand else (owner, question.key) in entries.closed
        if not is_closed and len(cards) < question.size[-1] and any(card.tag for card in cards):
            return True
    if entries.has(owner, question.key) or question.blank == "needed":
        return False
    if question.blank == "optional" and not question.is_hand:
        return owner in now.moment.phones and not sheet.turns
    return owner is not None or any(question.key in inputs.keys for inputs in sheet.inputs.values())


def due(now: Situation[State]) -> dict[int, tuple[int | None, Question]]:
    """By seat, the cell that it should fill next. The dealer fills the table's."""
    state, players, left_blank = now.state, now.players, blanks(now)
    asked = {question.key: question for question in state.sheet.asked}
    found: dict[int, tuple[int | None, Question]] = {}
    for question in asked.values():
        if not question.after or state.all_in(players, asked[question.after]):
            for owner in (owner for owner, keys in left_blank.items() if question.key in keys):
                found.setdefault(state.dealer(players) if owner is None else owner, (owner, question))
        else:
            break
    if state.sheet.turns and found:
        turn = max(sorted(found), key=lambda seat: len(left_blank.get(seat, ())))
        return {turn: found[turn]}
    return found


def actions(now: Situation[State]) -> Iterator[Action]:
    players, state = now.players, now.state
    if not state.over:
        yield from _judging(now)
        yield from _writing(now)
        if not state.sheet.is_plain:
            yield adjusting(now)
        yield Action(
            "play-to", "Set the total to play to", partial(_play_to, now), place="menu", for_host=True
        )
        if points.outlook(players, now.rules, state).can_score:
            label = "Score the round" if state.sheet.rows or state.sheet.cards else "Next round"
            for_host = bool(blanks(now)) or not has_ledger(state)
            yield Action(
                "score",
                label,
                partial(_score, now),
                "n",
                at_once=True,
                for_host=for_host,
                is_main=not for_host,
            )
    yield Action(
        "finish",
        "Name the result" if state.sheet.wins == "named" else "Finish",
        partial(_finish, now),
        "f",
        for_host=True,
        is_main=state.over,
        words="" if state.sheet.wins == "named" else "Finish the match",
    )
    yield from team_offers(players, state.teams)


def open_round(now: Situation[State]) -> OpenRound | None:
    """Finishing counts it by itself, unless a check warns of it."""
    state, outlook = now.state, points.outlook(now.players, now.rules, now.state)
    if not (state.entries.has_workings or (state.entries.figures and has_ledger(state))):
        return None

    def count(ask: Answers) -> Reaction:
        _ask_before_scoring(now, ask)
        return play(Score()) if outlook.warnings else Reaction()

    missing = f": {points.spelt_blanks(state, now.players, found)}" if (found := blanks(now)) else ""
    return OpenRound(f"Round {state.round} is not closed{missing}.", count if outlook.can_score else None)


def _finish(now: Situation[State], ask: Answers) -> Reaction:
    rules, unscored = Rules(now.players, now.rules), open_round(now)
    settled = unscored.settle(ask) if unscored else ()
    if (state := reduce(rules.apply, settled, now.state)).finished:
        return play(*settled)
    return play(*settled, who_won(now.players, state.teams, _leaders(now, rules.wound_up(state)), End(), ask))


def _play_to(now: Situation[State], ask: Answers) -> Reaction:
    return play(
        PlayTo(total=ask.number("To what total? 0 leaves it to the game", limits.POINTS, now.state.play_to))
    )


def _leaders(now: Situation[State], state: State) -> tuple[int, ...] | None:
    return (
        None
        if state.sheet.wins == "named"
        else points.leaders(now.players, state, points.scores(now.players, state))[0]
    )


def _judging(now: Situation[State]) -> Iterator[Action]:
    """These are the host's, so that nobody judges their own answer."""
    contest, policy = now.state.contest, now.state.sheet.buzzer
    if policy is None:
        if (seat := contest.caller) is not None:
            yield Action(
                "point",
                f"+1 {now.players[seat]}",
                Points(seat=seat, working="1"),
                "space",
                place="bar" if now.state.sheet.is_plain else "menu",
                for_host=True,
                words=f"A point for {now.players[seat]}",
            )
        return
    for_host = partial(Action, for_host=True)
    if contest.caller is not None:
        yield for_host("right", "Right", Right(), "space", is_main=True)
        yield for_host("wrong", "Wrong", Wrong(), "i", is_main=True)
    elif policy.asks:
        if not contest.is_open:
            key = "g" if has_ledger(now.state) else "enter"
            worth, words = (
                shown(contest.worth),
                f"Open a question, worth {plural(as_points(contest.worth), 'point')}",
            )
            yield for_host("ask", f"Ask for {worth}", Ask(worth=worth), key, is_main=True, words=words)
        if not contest.locked_out:
            yield for_host(
                "ask-worth",
                "Another worth",
                partial(_ask, shown(contest.worth)),
                "o",
                words="Open one with another worth",
            )
    if contest.is_open or contest.caller is not None:
        yield for_host("skip", "Nobody gets it", Skip(), "k")


def _ask(worth: str, ask: Answers) -> Reaction:
    return play(Ask(worth=ask.words("What is the question worth?", worth, SUM_KEYS)))


def _writing(now: Situation[State]) -> Iterator[Action]:
    state, sheet, viewer = now.state, now.state.sheet, now.viewer
    in_cell = partial(Action, place="block", lasts=True)
    for side in state.teams.sides(now.players) if sheet.is_plain else ():
        own = viewer if viewer in side else side[0]
        yield in_cell(
            f"points:{side[0]}", "Points", partial(_points, now, side), seat=own, words="Write the points"
        )
        if state.round > 1 and viewer is None:
            yield Action(
                f"amend:{side[0]}", "Change", partial(_amend, now, side), place="block", for_host=True
            )
    for question in sheet.asked:
        for owner in state.owners(now.players, question):
            if question.sealed or not state.holds_secret(now.players, owner):
                yield from _cell_offers(now, owner, question)
    for seat in now.players.present:
        if seat in state.entries.figures and not sheet.is_plain:
            yield in_cell(
                cell_id(seat, POINTS), "Adjustment", partial(_points, now, (seat,)), seat=seat, for_host=True
            )
    if label := sheet.hand.takes_all:
        yield Action(
            "take-all", label, partial(_take_all, now), "o", viewer, lasts=True, at_once=viewer is not None
        )
    if viewer is not None and not (sheet.is_plain or sheet.turns) and viewer in due(now):
        yield from _handing_in(now, viewer)
    if viewer is None and 0 in (sheet.hand.size or ()) and (empty := _empty_handed(now)):
        words = "Somebody has no cards"
        yield Action("no-cards", "No cards", partial(_no_cards, now, empty), "h", lasts=True, words=words)


def _empty_handed(now: Situation[State]) -> list[int]:
    """Those whose hand is awaited and has nothing in it."""
    awaited = (seat for seat, keys in blanks(now).items() if seat is not None and HAND in keys)
    return [seat for seat in awaited if not now.state.entries.hand((seat,))]


def _no_cards(now: Situation[State], empty: list[int], ask: Answers) -> Reaction:
    return play(Done(seat=ask.seat("Who has no cards?", now.players, empty)))


def _cell_offers(now: Situation[State], owner: int | None, question: Question) -> Iterator[Action]:
    sheet, viewer = now.state.sheet, now.viewer
    is_teams = (
        viewer is not None and owner is not None and owner == now.state.owner(now.players, viewer, question)
    )
    in_cell = partial(Action, place="block", lasts=True, seat=viewer if is_teams else owner)
    if question.size:
        words = "Choose the cards" if question.is_hand else f"Choose the {question.name}"
        does = partial(_hand_in, now, owner, question, partial(piles.ask_cards, now, owner, question))
        yield in_cell(
            pile_id(owner, question), "Cards" if question.is_hand else question.name, does, words=words
        )
    if question.is_hand and question in sheet.with_figures:
        does = partial(_hand_in, now, owner, question, partial(piles.ask_worth, now, owner or 0))
        yield in_cell(cell_id(owner, FIGURE), "Points", does, words="Write the points")
    elif not question.size or question in sheet.with_figures:
        words = (
            ""
            if sheet.turns and len(sheet.questions) > 1
            else f"{'Answer:' if question.yes_no else 'Enter'} {question.name}"
        )
        yield in_cell(
            cell_id(owner, question.key), question.name, partial(answer, now, owner, question), words=words
        )


def _take_all(now: Situation[State], ask: Answers) -> Reaction:
    return piles.take_all(now, ask_whose(ask, now, f"{now.state.sheet.hand.takes_all}: who?"), ask)


def _handing_in(now: Situation[State], seat: int) -> Iterator[Action]:
    """Nothing here writes a 0 for an answer that the file needs."""
    sheet, own = now.state.sheet, blanks(now).get(seat, [])
    held = now.state.entries.hand((seat,)).total()
    if HAND in own and held in (sheet.hand.size or ()):
        label = "That is my hand" if held else "I have no cards"
        yield Action("done", label, Done(seat=seat), seat=seat, lasts=True, is_main=bool(held))
    elif own and not any(each.key in own and each.blank == "needed" for each in sheet.asked):
        text = f"{points.spelt_blanks(now.state, now.players, {seat: own})}. Write 0 there?"
        yield Action(
            "zero", "The rest is 0", confirmed(text, "Write 0", Zero(seat=seat)), seat=seat, lasts=True
        )


def answer(now: Situation[State], seat: int | None, question: Question, ask: Answers) -> Reaction:
    text = question.name if seat is None else f"{now.players[seat]}: {question.name}"
    before = now.state.entries.answer(seat, question)
    before = None if before == UNSPOKEN else before
    if question.yes_no:
        given = ask.word(f"{text}?", ("no", "yes"), "ny")
    elif question.choices:
        given = ask.word(text, question.choices)
    else:
        limited = bounded(now.players, now.rules, now.state, seat, question)
        so_far, allowed = "" if before is None else shown(before), allowed_numbers(limited)
        hint = "in points" if question.size else "" if limited.numbers and allowed else bounds(limited)
        given = ask.words(f"{text} ({hint})" if hint else text, so_far, SUM_KEYS, allowed)
        given = so_far + given if given.startswith("+") else given
    if not given and before is None:
        return Reaction()
    # Beside a row "sevens 2", "sevens 2" would not be two sevens.
    plain = not any(other.key.startswith(f"{question.key}_") for other in now.state.sheet.questions)
    enter = enter_move(now.state.sheet)
    return play(enter(seat=seat, answers=(f"{question.name}{' ' if plain else ' = '}{given or NOTHING}",)))


def _hand_in(
    now: Situation[State],
    owner: int | None,
    pile: Question,
    asking: Callable[[Answers], Sequence[Move]],
    ask: Answers,
) -> Reaction:
    """On a player's own phone, giving the hand is handing it in."""
    given = asking(ask)
    if (
        owner is None
        or now.viewer != owner
        or not (given and pile.is_hand)
        or given[-1] == Figure(seat=owner, working=NOTHING)
    ):
        return play(*given)
    return play(*given, Done(seat=owner))


def _points(now: Situation[State], side: Side, ask: Answers) -> Reaction:
    """On a plain sheet, the figure that fills the row goes on to close the round."""
    written = ask_points(now, side, now.state.round, ask)
    return Reaction(
        tuple(written),
        then="score" if now.state.sheet.is_plain and written and list(blanks(now)) == [side[0]] else "",
    )


def _amend(now: Situation[State], side: Side, ask: Answers) -> Reaction:
    number = ask.choice("Which round?", {str(past): past for past in range(now.state.round - 1, 0, -1)})
    return play(*ask_points(now, side, number, ask))


def ask_points(now: Situation[State], side: Side, number: int, ask: Answers) -> list[Move]:
    state, past = now.state, None if number == now.state.round else number
    so_far = state.written_for(side, number)
    lines = [line for own in so_far.values() for line in own]
    name = (len(side) > 1 and state.teams.name_of(side[0])) or now.players[side[0]]
    value = str(added(lines)) if past and lines and not state.sheet.is_plain else working_of(lines)
    text = ask.words(f"{name}'s points in round {number}, or a sum such as 3+6-2", value, SUM_KEYS)
    return rewriting(so_far, text, past)


def _ask_before_scoring(now: Situation[State], ask: Answers) -> None:
    left_blank = [points.spelt_blanks(now.state, now.players, found)] if (found := blanks(now)) else []
    if amiss := [*left_blank, *points.outlook(now.players, now.rules, now.state).warnings]:
        ask.confirm(f"Something is amiss: {'; '.join(amiss)}.", "Score anyway")


def _score(now: Situation[State], ask: Answers) -> Reaction:
    """A finished match takes no more moves, so a tie is put to the table before that."""
    players, state = now.players, now.state
    _ask_before_scoring(now, ask)
    after = Rules(players, now.rules).apply(state, Score())
    leaders = _leaders(now, after) if after.finished else None
    if leaders and len(set(map(state.teams.side_of, leaders))) > 1:
        return play(who_won(players, state.teams, leaders, Score(), ask))
    return play(Score())
