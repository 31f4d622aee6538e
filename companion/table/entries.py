"""Entries from many hands. Each counts once, and only as an answer to what its author was asked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.table.corrections import Corrections
from companion.table.menu import Menu
from companion.table.referee import Referee
from companion.table.requests import Accepted, Reply, Sender, Take
from scoring.actions import Action
from scoring.inputs import Reaction
from scoring.match.log import Author, Inserted, Played
from scoring.match.match import Match, Position
from scoring.match.occasions import (
    Occasion,
    counted_already,
    end_of,
    entered_by_others,
    is_repeat,
    news_of,
    occasion_of,
    stale,
    steps_since,
)
from scoring.moves import Done
from scoring.text import Refusal, capitalised
from scoring.views import YES, Confirm


class Entries:
    def __init__(self, referee: Referee, menu: Menu, corrections: Corrections, match: Match) -> None:
        self._referee, self._menu, self._corrections, self._match = referee, menu, corrections, match
        entries = (*match.log.entries, *(each.change for each in corrections.proposals))
        authors = (entry.by for entry in entries if isinstance(entry, Played | Inserted))
        self._counted: dict[str, set[int]] = defaultdict(set)  # by phone, the numbers of its requests
        for author in authors:
            self._counted[author.device].add(author.serial)

    def once(self, sender: Sender, serial: int, serve: Callable[[], Reply]) -> Reply:
        """A request that is sent again is not served again, and none can undo the work of a later one."""
        counted = self._counted[sender.device] if serial else set()
        if serial in counted:
            return Accepted()
        if serial < max(counted, default=0):
            raise Refusal("stale", "That is not counted: a later entry from this phone came first")
        if isinstance(reply := serve(), Accepted):
            counted.add(serial)
        return reply

    def take(self, sender: Sender, request: Take) -> Reply:
        match, now = self._match, occasion_of(self._match)
        seen = request.occasion or now
        by = sender.author(request.serial)
        if action := _find(self._menu.actions(sender, by, seen), request.offer):
            return self._follow(action, sender, request, seen)
        action = _find(self._offered(sender), request.offer)
        is_open = seen.round == now.round and not match.finished
        if is_open and action and seen.event == now.event:
            return self._follow(action, sender, request, seen)
        if action and action.floats and not match.finished:
            return self._follow(action, sender, request, seen)
        if answered := self._answered_by_another(sender, request, seen):
            return self._take_late(*answered, sender, request, seen)
        if (index := end_of(match, seen)) is not None:
            # The same offer may ask something else by now, so what counts is how it was then.
            then = _find(self._offered(sender, match.positions[index]), request.offer)
            if not (is_open and action) or action.timely or (then and then.timely):
                return self._take_late(index, then, sender, request, seen)
        elif action and action.timely and seen.event > now.event:  # its occasion has been undone
            raise stale(match, seen)
        if is_open and action and (action.lasts or action.seat is not None):
            return self._follow(action, sender, request, seen, events_too=action.lasts)
        raise stale(match, seen)

    def _answered_by_another(
        self, sender: Sender, request: Take, seen: Occasion
    ) -> tuple[int, Action] | None:
        """Where somebody has answered for this player what is asked only once, and the offer as it was."""
        match = self._match
        for index in entered_by_others(match, seen, sender.seat, sender.device)[:1]:
            before, after = (
                _find(self._offered(sender, each), request.offer)
                for each in match.positions[index : index + 2]
            )
            if before and before.lasts and before.in_place and not after:
                return index, before
        return None

    def _offered(self, sender: Sender, position: Position | None = None) -> Iterator[Action]:
        actions = self._referee.actions(sender.seat, position)
        return (action for action in actions if sender.may_judge or not action.for_host)

    def _follow(
        self, action: Action, sender: Sender, request: Take, seen: Occasion, events_too: bool = True
    ) -> Reply:
        if not isinstance(taken := action.take(request.answers), Reaction):
            return taken
        if not events_too and any(move.nature == "event" for move in taken.moves):
            raise stale(self._match, seen)
        if is_repeat(self._match, seen, taken.moves):
            raise counted_already()
        if question := self._before_replacing(action, taken, sender, request, seen):
            return question
        self._referee.follow(taken, _author(action, taken, sender, request))
        return Accepted(then=taken.then)

    def _take_late(
        self, index: int, action: Action | None, sender: Sender, request: Take, seen: Occasion
    ) -> Reply:
        """An entry goes where it was meant. Further back than the round before, the host must agree."""
        match = self._match
        if action is None or not action.lasts:
            raise stale(match, seen)
        if not isinstance(taken := action.take(request.answers), Reaction):
            word = match.game.round_word
            is_past = word and seen.round != match.positions[-1].round
            return (
                replace(taken, text=f"{taken.text}\nThis is for {word} {seen.round}, which is over.")
                if is_past
                else taken
            )
        if any(move.nature == "event" for move in taken.moves):
            raise stale(match, seen)
        if question := self._before_replacing(action, taken, sender, request, seen):
            return question
        if taken.moves:
            self._corrections.enter_late(
                index, taken.moves, sender, _author(action, taken, sender, request), seen
            )
        return Accepted()

    def _before_replacing(
        self, action: Action, taken: Reaction, sender: Sender, request: Take, seen: Occasion
    ) -> Confirm | None:
        """Nobody writes over what another has entered without having seen it."""
        unseen = [
            step
            for step in steps_since(self._match, seen)
            if step.move.seat == action.seat
            and step.move.nature != "event"
            and step.by.device != sender.device
        ]
        own = {move for move in taken.moves if not isinstance(move, Done)}
        is_news = not own <= {step.move for step in unseen}
        replaces = unseen and is_news and (field := action.opening()) and field.value
        # With no rounds to part them, a late entry may be the very one that this was meant to make up for.
        is_late = not self._match.game.round_word and any(step.before is not None for step in unseen)
        if not (replaces or (is_late and own)):
            return None
        if request.answers[-1:] == (YES,) and isinstance(action.take(request.answers[:-1]), Reaction):
            return None
        news = capitalised(news_of(self._match, unseen))
        if replaces:
            return Confirm(f"Replace it with yours?\n{news}.", "Yes, replace it")
        return Confirm(f"Are yours further cards?\n{news}, and that is counted.", "Yes, count both")


def _find(actions: Iterable[Action], offer: str) -> Action | None:
    return next((action for action in actions if action.id == offer), None)


def _author(action: Action, taken: Reaction, sender: Sender, request: Take) -> Author:
    named = taken.moves[0].owner if taken.moves and action.seat is None else action.seat
    return sender.author(request.serial, None if action.for_host else named)
