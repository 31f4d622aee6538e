"""What the table shows and says in A Heap of Trouble. Until the reveal, a bid is only 'ready'."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.games.heap_of_trouble import moves
from scoring.games.heap_of_trouble.cards import (
    COUNTRY,
    ITEM,
    ITEM_NAMES,
    LEADERSHIP,
    NOTHING,
    Stakes,
    face_of,
    has_event,
    kind_of,
    worth,
    write_stakes,
)
from scoring.games.heap_of_trouble.moves import HoldOut
from scoring.games.heap_of_trouble.rules import find, middle_text
from scoring.games.heap_of_trouble.state import SATISFIED_TO_WIN, Character, State, Turn
from scoring.inputs import Moment, Situation
from scoring.moves import Move
from scoring.players import Players
from scoring.text import listed, plural
from scoring.views import Block, CardRow, Link, Note, Phrase, Scene, SeatColumn, SeatColumns, Steps

_STEPS = {"dealing": "Deal", "bidding": "Bid", "ordering": "Order", "picking": "Pick"}


def scene(now: Situation[State]) -> Scene:
    players, state, moment = now.players, now.state, now.moment
    step = {"ordering": _ordering, "picking": _picking}.get(state.phase, _bidding)(players, state, moment)
    if state.held_out:
        step = replace(step, prompt=_offering(state.held_out), waiting_for=frozenset())
    progress = f"Turn {state.turn.number} · {players[state.leader]} leads"
    tasks = {seat: task for seat in players.present if (task := _own_task(players, state, seat))}
    return replace(
        step,
        tasks={} if state.held_out else tasks,
        progress=progress,
        notes={state.leader: "leads", **step.notes},
    )


def _own_task(players: Players, state: State, seat: int) -> str:
    turn, leader = state.turn, players[state.leader]
    if due := state.hands_due:
        return "Touch the five cards in your hand" if seat in due else ""
    wanting = [each.name for each in state.held_by(seat) if not each.satisfied]
    if not turn.revealed:
        lead = "You lead, unless another has fewer coins" if state.leader_is_open else "You lead"
        deal = f"{lead}: deal everyone an item, and turn up two countries. " * (seat == state.leader)
        touch = "Satisfy a character if you can. Then touch" if wanting else "Touch"
        return "" if seat in turn.ready else f"{deal}{touch} the cards of your secret bid"
    if turn.ties:
        is_tied = any(seat in group for group in turn.ties)
        if turn.events:
            return "An event sets the order. Say so when it is your turn to go" if is_tied else ""
        if seat == state.leader:
            return f"{players.listed(turn.ties[0])} are tied. You lead, so say aloud who goes first"
        return f"You are tied. {leader} says who goes first" if is_tied else ""
    if seat != turn.chooser:
        new = [card for card, taker in turn.taken if taker == seat and card in wanting]
        task = f"Use the ability of {listed(new)}, and satisfy it if you can"
        return f"{task}. {players[turn.chooser]} picks next" if new and turn.chooser is not None else ""
    task = f"Take {middle_text(turn)}" if turn.choosers_left == 1 else "Touch the card that you pick"
    return task if turn.bid(seat) else f"You bid Nothing, so draw an item. {task}"


def _bidding(players: Players, state: State, moment: Moment) -> Scene:
    turn = state.turn
    waiting = state.hands_due
    counting_hands = bool(waiting)
    waiting = waiting or [seat for seat in players.clockwise(state.leader) if seat not in turn.ready]
    tapper = moment.first_sharer(waiting)
    who = players.addressed(waiting)
    tapping = moment.tapping.intersection(waiting)
    if counting_hands:
        how = "tap your five cards, then press" if tapping else "enter your five cards"
        prompt = f"{who if tapper is None else players[tapper]}: {how}"
    elif tapper is not None:
        prompt = f"{players[tapper]}: tap your bid in secret on the shared reader, then press"
    elif tapping:
        prompt = (
            f"{who}: {'tap' if len(tapping) == len(waiting) else 'tap or enter'} your secret bid, then press"
        )
    else:
        prompt = f"{who}: enter a secret bid"
    if state.phase == "dealing" and not counting_hands:
        prompt = f"{_dealing(players, state, moment)}. {prompt}"
    typist = waiting[0]
    notes = dict.fromkeys(turn.ready, "✓ ready")
    return Scene(
        prompt, notes=notes, waiting_for=frozenset(waiting), tapper=tapper, typist=typist, sealed=True
    )


def _dealing(players: Players, state: State, moment: Moment) -> str:
    stickered = {kind_of(face_of(card)) for card in moment.deck} if moment.tapping else set()
    leader, verb = players[state.leader], "tap" if COUNTRY in stickered else "turn up"
    if state.turn.countries:
        return f"{leader}: {verb} the second country"
    if state.leader_is_open and LEADERSHIP in stickered:
        return f"Whoever has the fewest coins: tap Leadership, deal one item each, {verb} two countries"
    return f"{leader}: deal everyone one item, and {verb} two countries"


def _ordering(players: Players, state: State, moment: Moment) -> Scene:
    turn, leader = state.turn, players[state.leader]
    tied = turn.ties[0]
    if turn.event_undecided:
        whose = players.listed(turn.events, "or")
        prompt = f"{leader}: whose event counts, {whose}? Then everyone presses, in the order that it gives"
    elif turn.events:
        who = players.addressed(tied)
        prompt = f"{who}: press one by one, in the order that the event gives"
    else:
        prompt = f"{players.listed(tied)} are tied. {leader}: say who goes first. That player presses"
    waiting = frozenset(seat for group in turn.ties for seat in group)
    return Scene(prompt, waiting_for=waiting)


def _picking(players: Players, state: State, moment: Moment) -> Scene:
    turn, seat = state.turn, state.turn.chooser
    assert seat is not None
    taps = seat in moment.tapping
    if turn.choosers_left == 1:
        task = f"take {middle_text(turn)}" + (
            f", and tap {'them' if turn.middle[1:] else 'it'}" if taps else ""
        )
    else:
        task = "tap the card that you pick" if taps else "pick a card"
    if seat in moment.sharing:
        task += " on the shared reader"
    if turn.may_pass:
        task += ", or press to pass"
    if not turn.bid(seat) and seat not in dict(turn.taken).values():
        task = f"draw an item for your Nothing, then {task}"
    return Scene(
        f"{players[seat]}: {task}",
        notes={seat: "picks"},
        waiting_for=frozenset({seat}),
        tapper=seat if seat in moment.sharing else None,
    )


def _offering(offer: HoldOut) -> str:
    if offer.face == LEADERSHIP:
        return "Whoever has the fewest coins: press, to lead"
    if kind_of(offer.face) == COUNTRY:
        return f"Whoever gets {offer.face}: press"
    return "Whoever bid that card: press"


def blocks(now: Situation[State]) -> Iterator[Block]:
    state = now.state
    yield Steps(tuple(_STEPS.values()), _STEPS[state.phase])
    yield CardRow(tuple(_middle_card(now, key, card) for key, card in state.turn.slots.items()))
    yield SeatColumns(tuple(_column(now, seat) for seat in now.players.seats))
    if state.turn.revealed and state.characters:
        yield Note((Phrase("✓ is satisfied, ○ still wants an item", "dim"),), hint=True)


def _middle_card(now: Situation[State], key: str, card: str | None) -> Phrase:
    turn = now.state.turn
    if card and card in (takers := dict(turn.taken)):
        taker = takers[card]
        return Phrase(f"{card} → {'gone' if taker is None else now.players[taker]}", "dim")
    link = None
    if not turn.revealed:
        link = None if card else Link("countries")
    elif turn.chooser is not None:
        link = Link("pick:rest" if turn.choosers_left == 1 else f"pick:{key}")
    return Phrase(card, "strong", link) if card else Phrase("a country", link=link)


def _column(now: Situation[State], seat: int) -> SeatColumn:
    state, turn, named = now.state, now.state.turn, ITEM_NAMES in now.rules
    held = tuple(map(_character, state.held_by(seat)))
    if seat in turn.left:
        return SeatColumn(seat, "", (Phrase("has left", "dim"), Phrase("")), held)
    if turn.revealed:
        stakes, tied = turn.bid(seat), any(seat in group for group in turn.ties)
        figure = "!" if has_event(stakes) else "-" if turn.events else str(worth(stakes))
        status = (
            _place(turn, seat, tied),
            Phrase(f"{'mended:' if seat in turn.mended else 'bid'} {bid_text(stakes, named)}"),
        )
        return SeatColumn(seat, figure, status, held, Link(f"place:{seat}") if tied else None)
    value, bid = state.opening_values.get(seat), turn.bids[seat]
    hand = Phrase(f"hand: {value}" if value and turn.number == 1 else "", "dim")
    if bid is None:
        return SeatColumn(seat, "", (Phrase("no bid yet", "dim"), hand), held)
    is_known = seat == now.viewer and seat in now.moment.confidants
    words = f"your bid: {bid_text(bid, named)}" if is_known else "bid is in"
    return SeatColumn(seat, "?", (Phrase(words, "strong"), hand), held)


def _place(turn: Turn, seat: int, tied: bool) -> Phrase:
    index = turn.standing.index(seat)
    if tied:
        return Phrase("order?" if turn.events else "tied", "strong")
    if seat == turn.chooser:
        return Phrase(f"▶ {PLACES[index]}", "marked")
    if index >= turn.chosen:
        return Phrase(PLACES[index], "strong")
    return Phrase("picked" if seat in dict(turn.taken).values() else "passed", "dim")


def _character(character: Character) -> Phrase:
    link = Link("ability", (character.name,))
    if character.satisfied:
        return Phrase(
            f"✓ {character.name}{' (!)' if character.unliked else ''}", "strong", link, character.seat
        )
    return Phrase(f"○ {character.name}", link=link)


PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def bid_text(stakes: Stakes, named: bool) -> str:
    """'3 + 2 = 5'."""
    cards = " + ".join(write_stakes(stakes, named))
    return f"{cards} = {worth(stakes)}" if len(stakes) > 1 and not has_event(stakes) else cards


def announce(players: Players, named: bool, before: State, move: Move, after: State) -> str:
    return " ".join(filter(None, _Change(players, before, after, named).sentences(move)))


@dataclass(frozen=True)
class _Change:
    players: Players
    before: State
    after: State
    named: bool

    def sentences(self, move: Move) -> list[str]:
        return [self._deed(move), self._settled_order(move), *self._what_follows()]

    def _deed(self, move: Move) -> str:
        name, turn = "" if move.seat is None else self.players[move.seat], self.after.turn
        match move:
            case moves.Opening():
                return (
                    f"{name}'s hand is worth {self.after.opening_values[move.seat]}. {self._lowest()}".strip()
                )
            case moves.Leader():
                return f"{name} leads."
            case moves.Reveal() | moves.TurnUp():
                return f"In the middle: {middle_text(turn)}."
            case moves.Bid() if self.before.turn.revealed:
                return f"{name}'s bid is mended. {self._bids()}"
            case moves.Bid():
                return self._bids() if turn.revealed else f"{name} is ready."
            case moves.Withdraw():
                return f"{name} is bidding afresh."
            case moves.EventCounts():
                return f"{name}'s event counts."
            case moves.Place():
                return f"{name} picks {PLACES[turn.standing.index(move.seat)]}."
            case moves.Pass():
                return f"{name} passes."
            case moves.Pick() if move.cards == (LEADERSHIP,):
                return f"{name} takes {LEADERSHIP}."
            case moves.Pick():
                return (
                    f"{name} takes {listed(move.cards)}. Use the ability, and satisfy if you can: you must."
                )
            case moves.Show():
                return self._shown(move)
            case moves.Cancel():
                return "Nothing changes."
            case moves.CountryMove():
                return self._character(name, move)
        return ""

    def _lowest(self) -> str:
        lowest = self.after.lowest_hands
        if not self.after.all_hands_in:
            return ""
        names = self.players.listed(lowest)
        return f"{names} has the lowest, and leads." if len(lowest) == 1 else f"{names} draw lots."

    def _bids(self) -> str:
        turn = self.after.turn
        bids = "; ".join(f"{self.players[s]} {bid_text(turn.bid(s), self.named)}" for s in turn.standing)
        tags = Counter(stake.tag for seat in turn.ready for stake in turn.bid(seat) if stake.tag)
        doubled = [seat for seat in turn.ready if any(tags[stake.tag] > 1 for stake in turn.bid(seat))]
        void = " An event: no money counts." if turn.events else ""
        slip = f" {self.players.listed(doubled)} tapped the same card: mend a bid." if doubled else ""
        return f"Bids: {bids}.{void}{slip}{self._must_satisfy()}"

    def _must_satisfy(self) -> str:
        turn, state = self.after.turn, self.after
        liked = ((seat, state.character(stake.liked_by)) for seat in turn.ready for stake in turn.bid(seat))
        return "".join(
            f" {self.players[seat]} bid an item that {character.name} likes: satisfying comes first."
            for seat, character in dict.fromkeys(liked)
            if character and character.seat == seat and not character.satisfied
        )

    def _shown(self, move: moves.Show) -> str:
        kind = kind_of(move.face)
        if kind == COUNTRY:
            held = self.after.character(move.face)
            whose = f"{self.players[held.seat]}'s" if held else "nobody's"
            how = " To satisfy it, tap the item first." if held and not held.satisfied else ""
            return f"{move.face} is {whose}.{how} If an ability moves it, tap it again."
        mend = " If a bid missed it, tap it again." if self.after.turn.mendable else ""
        if kind == ITEM:
            return f"An item worth {plural(int(move.face), 'coin')}: tap the character who gets it.{mend}"
        if kind == NOTHING:
            return "Nothing: tap a character to take its item away, or, if it has none, to discard it."
        return mend.strip()

    def _character(self, name: str, move: moves.CountryMove) -> str:
        if isinstance(move, moves.Discard):
            return f"{move.country} is discarded."
        character = find(self.players, self.after, move.country)
        count = self.after.characters.satisfied_by(character.seat)
        tally = f"{name} has {count} of {SATISFIED_TO_WIN}."
        match move:
            case moves.Satisfy():
                doubt = (
                    f" The deck does not say that {character.name} likes that item." if move.unliked else ""
                )
                return f"{character.name} is satisfied! {tally}{doubt}"
            case moves.Unsatisfy():
                return f"{character.name} is no longer satisfied. {tally}"
        return f"{name} gets {character.name}" + (
            f", still satisfied. {tally}" if character.satisfied else "."
        )

    def _settled_order(self, move: Move) -> str:
        order = self.after.turn.order
        told = isinstance(move, moves.Order) or (isinstance(move, moves.Place) and not self.before.turn.order)
        return f"The order is {', '.join(self.players[seat] for seat in order)}." if order and told else ""

    def _what_follows(self) -> list[str]:
        """Who draws an item for bidding Nothing, and who leads the next turn."""
        old, new = self.before.turn, self.after.turn
        if new.number == old.number:
            due = [new.chooser] if new.chooser is not None and new.chooser != old.chooser else []
            return self._draws([seat for seat in due if not new.bid(seat)])
        unserved = [seat for seat in old.standing[old.chosen + 1 :] if not old.bid(seat)]
        return [*self._draws(unserved), f"{self.players[self.after.leader]} leads turn {new.number}."]

    def _draws(self, seats: list[int]) -> list[str]:
        return [f"{self.players.listed(seats)}: take Nothing back, and draw an item."] if seats else []
