"""The occasion on which a request was made, and where in the match its answer belongs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.match.deeds import in_words
from scoring.match.log import Step
from scoring.match.match import Match
from scoring.moves import Done, Move, NotDone, Race
from scoring.text import Refusal


@dataclass(frozen=True)
class Occasion:
    """Every view carries one, and every request gives it back."""

    mark: int  # the log's length
    round: int
    event: int  # the id of the latest event, or -1


def occasion_of(match: Match) -> Occasion:
    event = next((step.id for step in reversed(match.steps) if _is_event(step)), -1)
    return Occasion(len(match.log.entries), match.positions[-1].round, event)


def end_of(match: Match, occasion: Occasion) -> int | None:
    """The index of the move that ended the occasion. None if it has not ended, or has been undone."""
    steps, positions = match.steps, match.positions
    began = next((i + 1 for i in reversed(range(len(steps))) if steps[i].id == occasion.event), None)
    if began is None and occasion.event >= 0:
        return None
    for index in range(began or 0, len(positions) - 1):
        before, after = positions[index], positions[index + 1]
        is_over = after.round != before.round or after.finished
        if before.round == occasion.round and (is_over or _is_event(steps[index])):
            return index
    return None


def steps_since(match: Match, occasion: Occasion) -> list[Step]:
    """Those that the request's author had not seen."""
    return (
        [step for step in match.steps if step.id >= occasion.mark]
        if occasion.mark < len(match.log.entries)
        else []
    )


def entered_by_others(match: Match, occasion: Occasion, seat: int | None, device: str) -> list[int]:
    """The indexes of what other devices have entered for this seat unseen. Rounds part them, if any."""
    return [
        index
        for index, (step, before) in enumerate(zip(match.steps, match.positions, strict=False))
        if step.id >= occasion.mark
        and (before.round == occasion.round or not match.game.round_word)
        and step.move.seat == seat
        and step.by.device != device
        and step.move.nature != "event"
        and not isinstance(step.move, Done | NotDone)
    ]


def is_repeat(match: Match, occasion: Occasion, moves: Sequence[Move]) -> bool:
    """Whether all that these moves add was added since, by an entry that their author had not seen."""
    added = Counter(move for move in moves if move.nature == "addition")
    return bool(added) and added <= Counter(step.move for step in steps_since(match, occasion))


def stale(match: Match, occasion: Occasion) -> Refusal:
    """Why a request can no longer be taken."""
    now, since = match.positions[-1], steps_since(match, occasion)
    events = [step for step in since if _is_event(step) and not isinstance(step.move, Race)]
    if now.finished:
        reason = "the match is over"
    elif now.game.round_word and now.round != occasion.round:
        word = now.game.round_word
        reason = f"it was for {word} {occasion.round}, and this is {word} {now.round}"
    elif news := (events[:1] or [step for step in since if step.move.seat is None][:1] or since[-1:]):
        reason = news_of(match, news)
    else:
        reason = "the table has moved on"
    return Refusal("stale", f"That is not counted: {reason}")


def news_of(match: Match, steps: Sequence[Step]) -> str:
    who = steps[0].by.who
    author = match.game.players[who] if isinstance(who, int) else f"the {who}"
    return f"{author} has entered '{in_words(match, steps)}' meanwhile"


def _is_event(step: Step) -> bool:
    return step.move.nature == "event" and not step.given


def counted_already() -> Refusal:
    return Refusal("stale", "That is counted already")
