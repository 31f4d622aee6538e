"""What players can do in each phase of Whale Tale: by a tap, by a press, or by taking an offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from scoring.actions import Action, Answers, OpenRound, ask_to_go_on, ask_whose, confirmed
from scoring.cards import is_by_hand
from scoring.games.whale_tale import moves
from scoring.games.whale_tale.cards import (
    ACTIONS,
    BLOCK,
    COPIES,
    FLUKE,
    NET,
    NON_WHALES,
    ORCA,
    PAIRED_WHALES,
    SPECIES,
    Colours,
    Piece,
    read_piece,
)
from scoring.games.whale_tale.laying import (
    lay_actions,
    lay_for_someone,
    settle_clash,
    state_after,
)
from scoring.games.whale_tale.points import KINGMAKER, MONOPOLY, at_risk, open_pairs, score_of
from scoring.games.whale_tale.rules import (
    Phase,
    already_played,
    net_losses,
    phase_of,
    possible_meals,
    stealable,
    would_be_the_exposed,
)
from scoring.games.whale_tale.state import State
from scoring.games.whale_tale.view import action_name, losses_in_words
from scoring.inputs import (
    Input,
    LongPress,
    Press,
    Reaction,
    Situation,
    Tap,
    Timeout,
    Won,
    play,
    wait_for_the_reader,
)
from scoring.moves import Arm, Done, End, Move
from scoring.pad import best_seats
from scoring.players import Players
from scoring.text import Refusal


def react(now: Situation[State], happened: Input) -> Reaction:
    state, phase = now.state, phase_of(now)
    match happened:
        case Won(seat):
            return play(moves.Breach(seat=seat))
        case Press(seat):
            return _press(now, phase, seat)
        case LongPress() if phase.name == "sighting":
            return play(moves.NoOrca())
        case Tap():
            return _tapped(now, phase, happened)
        case Timeout() if state.scoring:
            return play(Arm())
    return Reaction()


def exposing(piece: Piece, seat: int | None = None) -> tuple[Move, ...]:
    """A breached card's outcome, and then whatever it sets off. `seat` is where it was tapped."""
    shown = moves.Expose(card=piece.face)
    if piece.name in SPECIES:
        return (shown,)
    # Any reader will do, so the tap does not tell who drew the card and must now play it.
    return (shown, _playing(piece, seat if piece.name in (FLUKE, ORCA) else None))


def _playing(piece: Piece, seat: int | None) -> Move:
    if piece.name == FLUKE:
        return moves.Fluke(seat=seat, tag=piece.tag)
    if piece.name == ORCA:
        return moves.Sighting(seat=seat, tag=piece.tag)
    return moves.Act(seat=seat, card=piece.name, tag=piece.tag)


def _press(now: Situation[State], phase: Phase, seat: int) -> Reaction:
    players, state = now.players, now.state
    finished = state.done if phase.name == "scoring" else state.ready
    if phase.name in ("scoring", "declaring") and seat not in finished:
        tapper = now.moment.out_of_turn(seat, (other for other in players.present if other not in finished))
        if tapper is not None:
            return wait_for_the_reader(players, seat, tapper)
    match phase.name:
        case "scoring" if seat not in state.done:
            return play(Done(seat=seat))
        case "target" if state.waiting and state.waiting.seat not in (None, seat):
            return Reaction(
                note=f"Not yet, {players[seat]}: {action_name(players, state.waiting)} comes first."
            )
        case "target":
            return play(moves.Miss(seat=seat))
        case "sighting":
            return play(moves.Orca(seat=seat, tag=state.sighting or ""))
        case "declaring" if seat not in state.ready:
            return play(moves.Ready(seat=seat))
        case "eating" if seat == phase.eater:
            return play(moves.Spare(seat=seat))
        case "eating":
            return Reaction(note=f"It is {players[phase.eater]}'s Orca that chooses.")
        case "asking" | "counted":
            return play(End())
    return Reaction()


def _tapped(now: Situation[State], phase: Phase, tap: Tap) -> Reaction:
    """A muddled tag only keeps its owner from tapping a card twice."""
    state, tag = now.state, tap.card.tag
    found = state.find(tag)
    is_own = found is not None and found[0] == tap.seat and not tap.is_new
    trusted = state if is_own else state.trusted
    reaction = _tap(replace(now, state=trusted), phase, tap.seat, replace(read_piece(tap.card.face), tag=tag))

    def exact(move: Move) -> Move:
        match move:
            case moves.LayCard():
                return move.replaced(typed=tap.typed, another=bool(found and tag in state.muddled))
            case moves.Shows() if tap.is_new and would_be_the_exposed(state, move.seat, move.card, tag):
                return move.replaced(tag="")
        return move

    return replace(reaction, moves=tuple(map(exact, reaction.moves)))


def _tap(now: Situation[State], phase: Phase, seat: int | None, piece: Piece) -> Reaction:
    players, state = now.players, now.state
    match phase.name:
        case "scoring" if piece.name == FLUKE and piece.tag in state.fluke_tags:
            return Reaction(note="That Fluke is already counted.")
        case "scoring" if piece.name not in (*SPECIES, FLUKE, BLOCK):
            raise Refusal(
                "not-a-species", f"Only whales and the other animals can be laid, and no {piece.name}"
            )
        case "scoring" if piece.name in SPECIES:
            return _laying(players, state, seat, piece)
        case "declaring":
            return _declaring(players, state, seat, piece)
        case "eating" if piece.name in SPECIES:
            victim = _owner(state, piece, phase.eater)
            if victim is None:
                raise Refusal("not-laid", f"That {piece.face} is in no scoring area")
            return play(moves.Consume(seat=phase.eater, victim=victim, species=piece.name))
        case "asking" if state.colours.differ(piece.name, phase.herd):
            raise Refusal("bad-pair", f"{piece.name} does not have the {phase.herd}'s colour")
        case "asking":
            return play(moves.Pair(whale=piece.name, other=phase.herd))
        case "eating" | "counted":
            return _declaring(players, state, seat, piece)
        case "breach":
            return Reaction(exposing(piece, seat))
        case "target" if piece.name in SPECIES:
            return _targeting(now, seat, piece)
        case "drawing" if piece.name in SPECIES and seat is not None and _may_lay_late(state, seat):
            return _laying(players, state, seat, piece, moves.LayOn())
    if piece.name in SPECIES or (phase.name == "sighting" and piece.name == ORCA):
        return Reaction()
    old = already_played(state, piece.tag)
    if old and (piece.name == BLOCK or seat in (None, old.seat)):
        return Reaction(note=f"That {piece.name} is already played.")
    return play(_blocking(state, seat, piece.tag) if piece.name == BLOCK else _playing(piece, seat))


def _may_lay_late(state: State, seat: int) -> bool:
    """For one who had not said that they were done, or said so with nothing laid."""
    return state.open_late and (seat not in state.done or all(owner != seat for owner, _ in state.fresh))


def _laying(players: Players, state: State, seat: int | None, piece: Piece, *first: Move) -> Reaction:
    if seat is None:
        return Reaction(note="It is nobody's turn on the shared reader.")
    if (old := state.find(piece.tag)) and old[0] == seat:
        return Reaction(note=f"{players[seat]}: that {piece.face} is already counted.")
    return play(*first, moves.LayCard(seat=seat, face=piece.face, tag=piece.tag))


def _declaring(players: Players, state: State, seat: int | None, piece: Piece) -> Reaction:
    if piece.name in SPECIES:
        return _laying(players, state, seat, piece)
    if seat is None or piece.name not in (ORCA, BLOCK):
        return Reaction()
    if any(kept.seat == seat and kept.tag == piece.tag for kept in state.kept):
        return Reaction(note=f"{players[seat]}: that {piece.name} is already counted.")
    return play(moves.Shows(seat=seat, card=piece.name, tag="" if is_by_hand(piece.tag) else piece.tag))


def _targeting(now: Situation[State], seat: int | None, piece: Piece) -> Reaction:
    state = now.state
    assert state.waiting is not None
    if state.waiting.card == NET:
        return play(moves.Net(species=piece.name))
    victim = _owner(state, piece, state.waiting.seat)
    if victim is None:
        return play(moves.Miss(seat=seat))
    if all(card.face != piece.face for card in at_risk(now.rules, state)[victim]):
        raise Refusal(
            "safe-set",
            f"{now.players[victim]}'s {piece.face} is part of a set, and a set cannot be stolen from",
        )
    return play(moves.StealFrom(seat=victim, card=piece.face, tag=piece.tag))


def _owner(state: State, piece: Piece, taker: int | None) -> int | None:
    """Whose area holds a tapped card: by its tag, or by its face if it was keyed in."""
    if found := state.find(piece.tag):
        return found[0]
    keyed = replace(piece, tag="")
    owners = [seat for seat, area in enumerate(state.areas) if seat != taker and keyed in area]
    if len(owners) > 1:
        raise Refusal(
            "ambiguous", f"Several players keyed in a {piece.face}: choose whose it is on the screen"
        )
    return owners[0] if owners else None


def actions(now: Situation[State]) -> Iterator[Action]:
    state, phase = now.state, phase_of(now)
    yield from lay_actions(now, phase)
    if state.clash:
        yield Action("clash", "Do they match?", partial(settle_clash, now, *state.clash), "j", lasts=True)
    match phase.name:
        case "drawing" | "action":
            yield from _play_actions(now)
            if state.breacher is not None:  # the wait is over, but someone may still be looking for the card
                yield replace(_expose_action(now), key="", place="block")
            yield Action(
                "lay",
                "Lay",
                partial(lay_for_someone, now),
                "d",
                place="bar" if now.viewer is None else "block",
            )
            yield _pair_action(now)
            count = confirmed("Stop playing, and count what lies on the table?", "Count", moves.Close())
            yield Action("close", "Final count", count, "n", for_host=True, words="Stop and count")
            if state.choosing_variants:
                yield Action(
                    "variant",
                    "Cards in play",
                    partial(_variant, state),
                    place="block",
                    at_once=True,
                    for_host=True,
                )
        case "breach":
            yield _expose_action(now)
            yield from _play_actions(now)
        case "target":
            text, found = targets(now)
            actor = (
                state.waiting.seat if state.waiting and state.waiting.seat in now.players.present else None
            )
            yield from _choice_of(found, text, "Choose", actor)
            yield Action("miss", "No laid card", moves.Miss(), "k", actor, words="It takes no laid card")
            yield from _play_actions(now)
        case "sighting":
            for seat in now.players.present:
                orca = moves.Orca(seat=seat, tag=state.sighting or "")
                if _allows(now, orca):
                    yield Action(
                        f"orca:{seat}", "Holds the Orca", orca, str(seat + 1), seat, words="I hold the Orca"
                    )
            yield Action("no-orca", "No Orca", moves.NoOrca(), "k")
        case "scoring":
            if now.viewer is not None and now.viewer not in state.done:
                label = "I have laid all" if state.last_lay(now.viewer) else "I lay nothing"
                yield Action("done", label, Done(seat=now.viewer), seat=now.viewer)
            yield Action(
                "all-laid",
                "All have laid",
                partial(_all_laid, now),
                "enter",
                for_host=True,
                is_main=now.viewer is None,
                words="Go to the final count" if state.over else "Go on with drawing",
            )
            if not state.over:
                another = confirmed(
                    "That Fluke is counted already. Has another one been drawn?",
                    "Another Fluke",
                    moves.Fluke(),
                )
                yield Action("fluke", FLUKE, another, "f")
            if _open_pair(now):
                yield _pair_action(now)
        case "declaring":
            if seats := [s for s in now.players.present if s not in state.ready and now.viewer in (None, s)]:
                yield Action(
                    "ready",
                    "Finish",
                    partial(_finish, now, seats),
                    "enter",
                    now.viewer,
                    at_once=True,
                    is_main=True,
                    words="" if now.viewer is None else "My cards are right",
                )
        case "eating":
            text = f"What does {now.players[phase.eater]}'s Orca eat?"
            yield from _choice_of(_meals(now, phase.eater), text, "Choose what it eats", phase.eater)
            yield Action("spare", "It eats nothing", moves.Spare(seat=phase.eater), "k", phase.eater)
        case "asking":
            yield Action("pair", "Choose the whale", partial(_pair, now), "enter", is_main=True)
            yield Action("finish", "Finish without it", End(), "k")
        case "counted":
            yield Action("finish", "Finish", End(), "enter", is_main=True)


def _ask_about_layers(now: Situation[State], ask: Answers) -> Reaction:
    """To lay nothing is usual, so only those are asked about who could have said so."""
    ask_to_go_on(ask, now.players, now.unready(now.state.done, now.players.present), "laid yet", "Go on")
    return Reaction()


def _all_laid(now: Situation[State], ask: Answers) -> Reaction:
    _ask_about_layers(now, ask)
    return play(Arm())


def _finish(now: Situation[State], seats: Sequence[int], ask: Answers) -> Reaction:
    if now.viewer is None:
        ask_to_go_on(
            ask, now.players, now.unready(now.state.ready, now.players.present), "handed in", "Finish"
        )
    return play(*_ask_about_hands(now, seats, ask), *(moves.Ready(seat=seat) for seat in seats))


def _ask_about_hands(now: Situation[State], seats: Sequence[int], ask: Answers) -> list[Move]:
    """An Orca in a hand breaks a tie, or eats. A seat alone is always asked, since a tie may yet come."""
    eats = KINGMAKER in now.rules
    if now.viewer is None:
        level = best_seats(score_of(now.rules, now.state).totals, now.players.present)
        seats = [seat for seat in seats if seat in level and len(level) > 1]
    cards = {ORCA: "an Orca", BLOCK: "a Block"} if eats else {ORCA: "an Orca"}
    made: list[Move] = []
    for seat, (card, words) in product(seats, cards.items()):
        kept = state_after(now, made).kept
        held = tuple(each.card for each in kept if each.seat == seat)
        holds = moves.Holds(seat=seat, cards=(*held, card))
        if card in held or not _allows(now, *made, holds):
            continue
        whose = "your" if seat == now.viewer else f"{now.players[seat]}'s"
        made += ask.choice(f"Is there {words} in {whose} hand?", {f"No {card}": [], f"Yes, {words}": [holds]})
    return made


def open_round(now: Situation[State]) -> OpenRound | None:
    state = now.state
    if state.waiting:
        return OpenRound(f"{action_name(now.players, state.waiting)} has not taken effect.", None, drop=())
    if not state.scoring:
        return None
    laid = ((seat, piece) for seat in now.players.present for piece in state.last_lay(seat))
    drop = tuple(moves.Unlay(seat=seat, card=piece.face) for seat, piece in laid)
    return OpenRound("The lay for this Fluke is not over.", partial(_ask_about_layers, now), drop)


def _allows(now: Situation[State], *made: Move) -> bool:
    try:
        state_after(now, made)
    except Refusal:
        return False
    return True


def _play_actions(now: Situation[State]) -> Iterator[Action]:
    state = now.state
    if state.meals:
        return
    if state.blockable and state.stock(BLOCK):
        block = partial(_ask_block, now, now.viewer)
        yield Action("block", BLOCK, block, "b", at_once=True, words="Play a Block")
    if state.waiting and now.viewer is not None and len(targets(now)[1]) > 1:
        question = f"{action_name(now.players, state.waiting)} has not taken a card yet. Go on without that?"
        yield Action("fluke", FLUKE, confirmed(question, "Go on", moves.Fluke()), "f")
    else:
        yield Action("fluke", FLUKE, moves.Fluke(), "f")
    if _action_cards(state):
        yield Action("action", "Action", partial(_action_card, now), "c", words="Play an action card")
    if len([kept for kept in state.kept if kept.card == ORCA]) < state.stock(ORCA):
        yield Action("orca", ORCA, partial(_orca, now), "o", words="An Orca is shown")


def _action_cards(state: State) -> dict[str, str]:
    cards = {name: name for name in ACTIONS if name != FLUKE and state.stock(name)}
    if state.scoring and not state.actions:  # a Fluke cannot be blocked
        cards.pop(BLOCK, None)
    return cards | {"Fluke, scavenged": FLUKE} if state.flukes else cards


def _action_card(now: Situation[State], ask: Answers) -> Reaction:
    card = ask.choice("Which action card?", _action_cards(now.state))
    if card == FLUKE:
        return play(moves.Fluke(again=True))
    seat = ask_whose(ask, now, f"Who plays {card}?")
    return _ask_block(now, seat, ask) if card == BLOCK else play(moves.Act(seat=seat, card=card))


def _ask_block(now: Situation[State], seat: int | None, ask: Answers) -> Reaction:
    """On phones, two players may report the same one."""
    if now.viewer is not None and now.state.blockable and now.state.blockable.blocks:
        ask.confirm("A Block is entered already. Has another one been played on it?", "Another Block")
    return play(_blocking(now.state, seat))


def _blocking(state: State, seat: int | None, tag: str = "") -> Move:
    """A target is often entered before its victim has found their Block."""
    is_late = state.struck and not state.actions
    return moves.LateBlock(seat=seat, tag=tag) if is_late else moves.Act(seat=seat, card=BLOCK, tag=tag)


def _orca(now: Situation[State], ask: Answers) -> Reaction:
    return play(moves.Orca(seat=ask.seat("An Orca is shown, and ends play. Who holds it?", now.players)))


def _expose_action(now: Situation[State]) -> Action:
    expose, is_other = partial(_expose, now.state), now.viewer != now.state.breacher
    return Action("expose", "Say which card it was", expose, "enter", for_host=is_other)


def _expose(state: State, ask: Answers) -> Reaction:
    return Reaction(
        exposing(Piece(ask.word("Which card was shown?", filter(state.stock, (*SPECIES, *ACTIONS, ORCA)))))
    )


def _variant(state: State, ask: Answers) -> Reaction:
    """One step on: fewer of the card, and after the fewest, all of them again."""
    name = ask.word("Which card?", COPIES)
    if state.stock(name) <= (1 if name == FLUKE else 0):
        return play(moves.With(cards=((name, None),)))
    return play(moves.Without(cards=((name, 1 if name in (FLUKE, ORCA) else None),)))


_Targets = dict[str, tuple[str, Move]]  # by the id of its own offer, each with its label


def _choice_of(targets: _Targets, text: str, label: str, seat: int | None = None) -> Iterator[Action]:
    """A list to choose from, and an offer for each card that can be touched instead."""
    yield Action(
        "choose",
        label,
        lambda ask: play(ask.choice(text, dict(targets.values()))),
        "enter",
        seat,
        is_main=True,
    )
    for offer_id, (name, move) in targets.items():
        yield Action(offer_id, name, move, seat=seat, place="block")


def targets(now: Situation[State]) -> tuple[str, _Targets]:
    state, players, found = now.state, now.players, _Targets()
    if state.waiting and state.waiting.card == NET:
        for species, losses in net_losses(now.rules, state).items():
            found[f"net:{species}"] = (
                f"{species}: {losses_in_words(players, losses)}",
                moves.Net(species=species),
            )
        return "What does the Net name?", found | {"net:other": ("Another animal", moves.Miss())}
    for seat, face in stealable(now.rules, state):
        found[f"steal:{seat}:{face}"] = (
            f"{face} from {players[seat]}",
            moves.StealFrom(seat=seat, card=face),
        )
    return "What does the Steal take?", found | {"steal:hand": ("A card from a hand", moves.Miss())}


def _meals(now: Situation[State], eater: int) -> _Targets:
    meals = _Targets()
    for possible in possible_meals(now.players, now.rules, now.state):
        if possible.eater == eater:
            victim, species = possible.victim, possible.species
            meal = moves.Consume(seat=eater, victim=victim, species=species)
            meals[f"eat:{victim}:{species}"] = (
                f"{species} of {now.players[victim]}: {_cost(now, meal)}",
                meal,
            )
    return meals


def _cost(now: Situation[State], move: Move) -> str:
    before, after = (score_of(now.rules, state).totals for state in (now.state, state_after(now, [move])))
    changes = zip(now.players, before, after, strict=True)
    return ", ".join(f"{name} {new - old:+}" for name, old, new in changes if new != old) or "no points"


def _open_pair(now: Situation[State]) -> str | None:
    state = now.state
    if MONOPOLY not in now.rules:
        return None
    return next(open_pairs(now.rules, state, score_of(now.rules, state)), None)


def _pair_action(now: Situation[State]) -> Action:
    herd = _open_pair(now)
    label = f"{herd}'s colour?" if herd else "Say which animals share a colour"
    return Action("pair", label, partial(_pair, now), "i", place="bar" if herd else "menu")


def _pair(now: Situation[State], ask: Answers) -> Reaction:
    """The pair that a score waits for, or else any pair, to add it or to put it right."""
    colours, published = now.state.colours, Colours()
    if herd := _open_pair(now):
        whales = [whale for whale in PAIRED_WHALES if not colours.differ(whale, herd)]
    else:
        herds = (name for name in NON_WHALES if name not in published.partners)
        known = {f"{name}: {colours.partners.get(name, 'not known')}": name for name in herds}
        herd = ask.choice("Each of these has the colour of one whale. Which to set?", known)
        whales = []
    open_whales = (whale for whale in PAIRED_WHALES if whale not in published.partners)
    whales = whales or sorted(open_whales, key=colours.partners.__contains__)
    return play(moves.Pair(whale=ask.word(f"Which whale has the {herd}'s colour?", whales), other=herd))
