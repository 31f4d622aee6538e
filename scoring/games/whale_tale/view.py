"""What the table shows and says in Whale Tale."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import starmap

from scoring.games.whale_tale import moves
from scoring.games.whale_tale.cards import (
    ACTIONS,
    BLOCK,
    BOWHEAD,
    COPIES,
    FLUKE,
    NET,
    NON_WHALES,
    ORCA,
    SCAVENGE,
    SET,
    STEAL,
    WHALES,
    Piece,
    less,
    read_piece,
    several,
)
from scoring.games.whale_tale.points import (
    KINGMAKER,
    LOOSE_TAILS,
    Group,
    Mirror,
    TableScore,
    at_risk,
    label,
    other_total,
    score_of,
    score_table,
    warnings,
)
from scoring.games.whale_tale.rules import (
    WAITS,
    Loss,
    Phase,
    net_losses,
    phase_of,
    possible_meals,
    stealable,
    would_be_the_exposed,
)
from scoring.games.whale_tale.state import Meal, PlayedAction, State
from scoring.inputs import Moment, Situation
from scoring.moves import Move, Points
from scoring.players import Players
from scoring.text import listed
from scoring.views import Areas, Block, Call, Link, Meld, Note, Phrase, RacePolicy, Scene, SeatArea, Switches

_SAFE = "✓"
_VARIANTS = (
    ("Fewer Species", WHALES),
    ("", NON_WHALES),
    ("Limited Action", ACTIONS),
    ("Missing Orca", (ORCA,)),
)
HAND_RULES = "Over 10 cards? Discard down to 10. No cards? Draw 3."
_TASKS = {
    STEAL: "take one card from another player, and show it",
    NET: "name an animal for everyone to discard",
    SCAVENGE: "take any one card from the discard pile",
    "Current": "ask every other player for one card",
    "Study": "look at the top 3 cards, and put them back in any order",
}


_BREACH = RacePolicy(word="BREACH")


def scene(now: Situation[State]) -> Scene:
    state, phase = now.state, phase_of(now)
    progress = "Final count" if state.over and phase.name != "scoring" else _fluke_count(state)
    found = _scene(now.players, now.rules, state, phase, now.moment)
    tasks = {seat: task for seat in now.players.present if (task := _own_task(now, phase, seat))}
    return replace(
        found, tasks=tasks, progress=progress, deadline=None if phase.patient else WAITS.get(phase.name)
    )


def _own_task(now: Situation[State], phase: Phase, seat: int) -> str:
    state = now.state
    match phase.name:
        case "drawing":
            return "Draw in turn. Think that another player has drawn a whale? Call BREACH"
        case "breach" if seat == state.breacher:
            return "Ask to see the card. If it is a whale, it is yours"
        case "breach" if state.breacher is not None:
            return f"If you drew the card, show it to {now.players[state.breacher]}"
        case "target" if state.waiting and state.waiting.seat == seat:
            return f"Choose what your {state.waiting.card} takes"
        case "sighting":
            return "An Orca is shown. If it is yours, say so, and the game ends"
        case "scoring" if seat not in state.done:
            return f"{'The last Fluke' if state.over else 'Fluke'}! Lay cards of one colour, and enter them"
        case "declaring" if seat not in state.ready:
            return "The game is over. Check your laid cards, and add any Orca or Block in your hand"
        case "eating" if seat == phase.eater:
            return "Choose what your Orca eats"
        case "asking":
            return f"Which whale has the {phase.herd}'s colour?"
    return ""


def _fluke_count(state: State) -> str:
    return f"{state.flukes} of {several(state.stock(FLUKE), FLUKE)}"


def _scene(players: Players, rules: Collection[str], state: State, phase: Phase, moment: Moment) -> Scene:
    def either(by_tap: str, by_keys: str) -> str:
        return by_tap if moment.tapping else by_keys

    match phase.name:
        case "breach" if state.breacher is not None:
            prompt = f"Whoever drew: show {players[state.breacher]} your card{either(', and tap it', '')}"
            return Scene(prompt, race=_BREACH, call=Call(state.breacher, "BREACH"), countdown=True)
        case "action" if not state.actions[-1].stands:
            prompt = (
                f"{action_name(players, state.actions[-1])} is blocked, unless someone plays another Block"
            )
            return Scene(prompt, race=_BREACH)
        case "action":
            return Scene(_task(players, state.actions[-1]), race=_BREACH)
        case "target" if state.waiting:
            how = either(". Tap the laid card it takes, or press if there is none", "")
            actor = frozenset(() if state.waiting.seat is None else (state.waiting.seat,))
            return Scene(_task(players, state.waiting) + how, waiting_for=actor)
        case "sighting":
            prompt = "An Orca! Whoever holds it: press to end the game. A mistake? Just wait"
            return Scene(prompt, countdown=True)
        case "scoring":
            news = "Last Fluke!" if state.over else "Fluke!"
            task = either("tap cards of one colour, then press", "lay cards of one colour")
            turns = _in_turn(players, moment, state.done, task)
            return replace(turns, prompt=f"{news} {turns.prompt}", countdown=not phase.patient)
        case "declaring":
            return _declaring(players, rules, state, moment)
        case "eating":
            how = either("tap a card for your Orca to eat", "choose what your Orca eats")
            prompt = f"{players[phase.eater]}: {how}, or press to eat nothing"
            return Scene(prompt, waiting_for=frozenset({phase.eater}))
        case "asking":
            how = either("Tap one", "Choose it")
            return Scene(f"Which whale has the {phase.herd}'s colour? {how}, or press to go without")
        case "counted":
            return Scene("All is counted: finish the match")
    return Scene("Take turns to draw. Think it is a whale? Press for BREACH!", race=_BREACH)


def _task(players: Players, action: PlayedAction) -> str:
    return f"{action_name(players, action)}: {_TASKS[action.card]}"


def _in_turn(players: Players, moment: Moment, done: frozenset[int], task: str) -> Scene:
    """Everyone at once, but one after another on the shared reader."""
    busy = [seat for seat in players.present if seat not in done]
    tapper = moment.first_sharer(busy)
    who = players.listed(busy) if done and len(busy) <= 3 else "Everyone"
    if tapper is not None:
        who = f"{players[tapper]}, your turn on the shared reader"
    return Scene(
        f"{who}: {task}", notes=dict.fromkeys(done, "✓ done"), waiting_for=frozenset(busy), tapper=tapper
    )


def _declaring(players: Players, rules: Collection[str], state: State, moment: Moment) -> Scene:
    wanted = []
    if state.stopped or not any(state.areas):
        wanted.append("laid cards not yet on screen")
    if state.stock(ORCA):
        wanted.append("Orcas and Blocks" if KINGMAKER in rules and state.stock(BLOCK) else "Orcas")
    cards = ", and ".join(f"any {cards}" for cards in wanted)
    if moment.tapping:
        task = f"tap {cards}, then press" if wanted else "press to finish"
    else:
        task = f"enter {cards}, then finish" if wanted else "check your cards, then finish"
    turns = _in_turn(players, moment, state.ready, task)
    return replace(turns, prompt=f"Game over! {turns.prompt}")


def blocks(now: Situation[State]) -> Iterator[Block]:
    state, phase = now.state, phase_of(now)
    marks = " ".join("◉" * state.flukes + "○" * (state.stock(FLUKE) - state.flukes))
    yield Note((Phrase("Flukes"), Phrase(marks, "strong")), aside="" if state.over else HAND_RULES)
    if state.choosing_variants:
        groups = tuple((title, tuple(_switch(state, name) for name in names)) for title, names in _VARIANTS)
        yield Switches("Cards in play", groups)
        return
    if phase.name in ("action", "target"):
        yield _actions(now.players, state)
    if phase.name == "target" and state.waiting and state.waiting.card == NET:
        yield _catch(now)
    if not (any(state.areas) or state.kept or state.figures or state.starts):
        yield Note((Phrase("No card is laid yet.", "dim"),), hint=True)
        return
    score = score_of(now.rules, state)
    yield Areas(tuple(_area(now, phase, score, seat) for seat in now.players.seats))
    yield from _footnotes(now, score)


def _switch(state: State, name: str) -> Phrase:
    left = state.stock(name)
    text = f"{name} ×{left}" if name in (FLUKE, ORCA) or 0 < left < COPIES[name] else name
    link = Link("variant", (name,))
    return Phrase(f"✓ {text}", link=link) if left else Phrase(f"✗ {text}", "dim", link)


def _actions(players: Players, state: State) -> Note:
    """From the one that is waiting, or else the last few."""
    first = state.actions.index(state.waiting) if state.waiting else max(0, len(state.actions) - 4)
    phrases = []
    for action in state.actions[first:]:
        text = action_name(players, action) + " ← Block" * len(action.blocks)
        if action.blocks:
            text += ": stands" if action.stands else ": stopped"
        current = action is (state.waiting or state.actions[-1])
        phrases += [Phrase("then"), Phrase(text, "marked" if current else "plain")]
    return Note(tuple(phrases[1:]))


def _catch(now: Situation[State]) -> Note:
    phrases = []
    for species, losses in net_losses(now.rules, now.state).items():
        link, colour = Link(f"net:{species}"), now.state.colours.shade(species)
        phrases += [
            Phrase(species, "strong", link, colour=colour),
            Phrase(losses_in_words(now.players, losses), link=link),
        ]
    return Note(
        (Phrase("If the Net names" if phrases else "No laid card is in the Net's reach.", "strong"), *phrases)
    )


def _area(now: Situation[State], phase: Phase, score: TableScore, seat: int) -> SeatArea:
    state, partners = now.state, now.state.colours.partners
    lay = None if state.meals else Link(f"lay:{seat}")

    def colour_order(group: Group) -> tuple[str, bool]:
        herd = group.species in NON_WHALES
        return partners.get(group.species, f"~{group.species}") if herd else group.species, herd

    melds = [
        replace(
            _meld(state, score, seat, group), link=_target(now, phase, seat, group) if phase.aims else lay
        )
        for group in sorted(score.areas[seat].groups, key=colour_order)
    ]
    if figures := score.areas[seat].figures:
        melds.append(Meld("Points", value=str(figures), link=lay))
    for card in (ORCA, BLOCK):
        if held := state.holding(seat, card):
            melds.append(Meld(card, str(held), (Phrase("held"),), link=lay))
    return SeatArea(seat, tuple(melds), lay)


def _meld(state: State, score: TableScore, seat: int, group: Group) -> Meld:
    name, size, colour = group.species, len(group.cards), state.colours.shade(group.species)
    if group.kind == "loose":
        return Meld(name, detail=(Phrase(group.cards[0].tail),), colour=colour)
    marks = "×2" if name in score.areas[seat].doubled else ""
    if group.kind == "herd":
        count, pips = (f"{SET}+1", "▮ ▮ ▮ +▮") if size > SET else (str(size), " ".join("▮" * size))
        return Meld(
            name, count, (Phrase(pips),), str(group.points), marks + _SAFE if size >= SET else marks, colour
        )
    marks += _SAFE
    tails = tuple(_tail(card, score.mirror) for card in group.cards)
    return Meld(f"{name}*" if group.kind == "wild" else name, "", tails, str(group.points), marks, colour)


def _tail(card: Piece, mirror: Mirror) -> Phrase:
    """A Bowhead's tail belongs to the seat that it copies."""
    if card.name != BOWHEAD:
        return Phrase(card.tail)
    copied = mirror.get(card.side)
    return Phrase(f"{card.side}{copied.digit}", seat=copied.seat) if copied else Phrase(f"{card.side}?")


def _target(now: Situation[State], phase: Phase, seat: int, group: Group) -> Link | None:
    """What touching these cards does while a Steal, a Net or an Orca takes aim."""
    state, face = now.state, group.cards[0].face
    if phase.name == "eating":
        edible = Meal(phase.eater, seat, group.species) in possible_meals(now.players, now.rules, state)
        return Link(f"eat:{seat}:{group.species}") if edible else None
    if state.waiting and state.waiting.card == NET:
        return Link(f"net:{group.species}") if group.cards[-1] in at_risk(now.rules, state)[seat] else None
    return Link(f"steal:{seat}:{face}") if (seat, face) in stealable(now.rules, state) else None


def _footnotes(now: Situation[State], score: TableScore) -> Iterator[Note]:
    for seat, area in enumerate(score.areas):
        labels = [
            ("*" if group.kind == "wild" else "") + label(now.players, group, score.mirror)
            for group in area.groups
            if group.kind in ("bowhead", "wild")
        ]
        if labels:
            other = other_total(now.rules, now.state, score, seat)
            tails = "paired tails counted too" if LOOSE_TAILS in now.rules else "only unpaired tails counted"
            remark = "" if other is None else f"total {other} if {tails}"
            yield Note((Phrase(" · ".join(labels), "strong"), Phrase(remark and f"({remark})", "dim")))
    for warning in warnings(now.players, now.rules, now.state, score):
        yield Note((Phrase("!", "caution"), Phrase(warning)))
    hints = [] if now.state.over else [f"{_SAFE} is safe from Steal and Net"]
    if any(not now.state.colours.name(whale) for whale, _ in now.state.colours.pairs):
        hints.append("unnamed colours are stand-ins")
    if hints:
        yield Note((Phrase(" · ".join(hints), "dim"),), hint=True)


def announce(players: Players, rules: Collection[str], before: State, move: Move, after: State) -> str:
    sentences = [_sentence(players, before, move, after)]
    if before.areas != after.areas:
        old, new = (score_table(s.areas, s.colours.partners, rules).areas for s in (before, after))
        sentences += [
            f"{name}'s Bowhead now makes {now.bowhead_points}."
            for name, was, now in zip(players, old, new, strict=True)
            if was.bowhead_points != now.bowhead_points
        ]
    if after.clash and after.clash != before.clash:
        sentences.append(clash_in_words(after))
    return " ".join(filter(None, sentences))


def clash_in_words(state: State) -> str:
    assert state.clash is not None
    _, whale, other = state.clash
    earlier = (
        f"{name} went with {state.colours.partners[name]}"
        for name in (whale, other)
        if name in state.colours.partners
    )
    return f"Do {whale} and {other} really match? Earlier {listed(earlier)}."


def cards_in_words(pieces: Iterable[Piece]) -> str:
    """'Sei L3, a Krill and 2 Sharks'."""

    def words(piece: Piece, count: int) -> str:
        if piece.side:
            return piece.face if count == 1 else f"{count} {piece.face}"
        return (
            several(count, piece.name) if count > 1 else f"{'an' if piece.name == ORCA else 'a'} {piece.name}"
        )

    return listed(starmap(words, Counter(replace(piece, tag="") for piece in pieces).items()))


def _sentence(players: Players, before: State, move: Move, after: State) -> str:
    name = "" if move.seat is None else players[move.seat]
    match move:
        case moves.Expose():
            return _outcome(players, before.breacher, read_piece(move.card).name)
        case moves.Fluke() | moves.Act() if after.windows > before.windows:
            if after.flukes == before.flukes:
                return "A Fluke comes back! It does not count toward the end."
            return f"Fluke {after.flukes} of {after.stock(FLUKE)}{', the last' if after.over else ''}!"
        case moves.Act(card=card) if card != BLOCK:
            ahead = after.waiting if after.waiting != after.actions[-1] else None
            played = f"{card}!" if move.seat is None else f"{name} plays {card}."
            return f"{played} {action_name(players, ahead)} comes first." if ahead else played
        case moves.Act() | moves.LateBlock() if blocked := after.blockable:
            fate = "stands again" if blocked.stands else "is stopped"
            return f"Block! {action_name(players, blocked)} {fate}."
        case moves.Act():
            return "There is nothing to block, so the Block is discarded."
        case moves.LayCard() if (old := before.find(move.tag)) and old[0] != move.seat and not move.another:
            return f"That {move.face} moves from {players[old[0]]} to {name}."
        case moves.LayCard(seat=int(seat)) if len(after.areas[seat]) == len(before.areas[seat]):
            return ""  # a retake shows it again
        case moves.LayCard():
            return f"{name} lays {cards_in_words([read_piece(move.face)])}."
        case moves.Lay():
            return f"{name} lays {cards_in_words(map(read_piece, move.cards))}."
        case moves.Unlay():
            return f"{name} takes back {cards_in_words([read_piece(move.card)])}."
        case Points():
            return f"{name} scores {move.points}."
        case moves.StealFrom():
            return f"{_losses(players, before, after)}, which goes into the taker's hand."
        case moves.Net():
            return (
                f"Net! Discard every {move.species} that is not in a set. {_losses(players, before, after)}."
            )
        case moves.Miss() if before.waiting:
            return f"{action_name(players, before.waiting)} takes no laid card."
        case moves.Consume():
            return f"{name}'s Orca eats! {_losses(players, before, after)}."
        case moves.Orca():
            return f"{name} holds the Orca, and play is over."
        case moves.NoOrca():
            return "No Orca: play on."
        case moves.Shows() if would_be_the_exposed(before, move.seat, move.card, move.tag):
            return f"That is taken for the Orca that ended play. If {name} holds two, tap the other one too."
        case moves.Holds() | moves.Shows():
            held = [Piece(kept.card) for kept in after.kept if kept.seat == move.seat]
            return f"{name} holds {cards_in_words(held) or 'no Orca and no Block'}."
        case moves.Pair():
            return f"{move.whale} and {move.other} share a colour."
    return ""


def _outcome(players: Players, breacher: int | None, card: str) -> str:
    name = "the caller" if breacher is None else players[breacher]
    if card in WHALES:
        return f"A {card} whale! The card goes to {name}."
    if card in NON_WHALES:
        return f"{card} is no whale! The drawer takes a card from {name}'s hand, without looking."
    if card == ORCA:
        return "An Orca! The drawer keeps it, and the game ends."
    return f"An action! The drawer plays the {card} now."


def _losses(players: Players, before: State, after: State) -> str:
    losses = [
        f"{name} loses {cards_in_words(less(old, new))}"
        for name, old, new in zip(players, before.areas, after.areas, strict=True)
        if old != new
    ]
    return "; ".join(losses) or "No laid card is lost"


def action_name(players: Players, action: PlayedAction) -> str:
    """Fit to start a sentence."""
    return f"The {action.card}" if action.seat is None else f"{players[action.seat]}'s {action.card}"


def losses_in_words(players: Players, losses: Sequence[Loss]) -> str:
    def words(loss: Loss) -> str:
        name, points = players[loss.seat], f" ({loss.change:+})" if loss.change else ""
        lost = " ".join(card.tail for card in loss.cards).strip() or len(loss.cards)
        return f"{name} loses {lost}{points}" if loss.cards else f"{name}'s Bowhead{points}"

    return ", ".join(map(words, losses))
