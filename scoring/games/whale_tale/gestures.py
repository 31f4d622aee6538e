"""What a tap and a press mean at each stage of Whale Tale."""

from scoring.games.whale_tale import moves
from scoring.games.whale_tale.actions import already_played
from scoring.games.whale_tale.cards import BLOCK, FLUKE, NET, ORCA, SPECIES, Piece, read_piece
from scoring.games.whale_tale.stages import Stage
from scoring.games.whale_tale.state import State
from scoring.inputs import Input, LongPress, Press, Reaction, Tap, Timeout, Won
from scoring.moves import Arm, End, Move
from scoring.players import Players
from scoring.refusal import Refusal


def react(players: Players, state: State, stage: Stage, happened: Input) -> Reaction:
    match happened:
        case Won(seat):
            return _making(moves.Breach(seat=seat))
        case Press(seat):
            return _press(players, state, stage, seat)
        case LongPress() if stage.name == "sighting":
            return _making(moves.NoOrca())
        case Tap(seat, card):
            return _tap(players, state, stage, seat, read_piece(card.face)._replace(tag=card.uid))
        case Timeout() if state.scoring:
            return _making(Arm())
    return Reaction()


def exposing(piece: Piece, seat: int | None = None) -> tuple[Move, ...]:
    """A breached card's outcome, and then whatever it sets off. `seat` is where it was tapped."""
    shown = moves.Expose(card=piece.face)
    if piece.name in SPECIES:
        return (shown,)
    # Any reader will do, so the tap does not tell who drew the card and must now play it.
    return (shown, _playing(piece, seat if piece.name in (FLUKE, ORCA) else None))


def _making(*made: Move) -> Reaction:
    return Reaction(made)


def _playing(piece: Piece, seat: int | None) -> Move:
    if piece.name == FLUKE:
        return moves.Fluke(seat=seat, tag=piece.tag)
    if piece.name == ORCA:
        return moves.Sighting(seat=seat, tag=piece.tag)
    return moves.Act(seat=seat, card=piece.name, tag=piece.tag)


def _press(players: Players, state: State, stage: Stage, seat: int) -> Reaction:
    match stage.name:
        case "scoring" if seat not in state.done:
            return _making(moves.Done(seat=seat))
        case "target":
            return _making(moves.Miss(seat=seat))
        case "sighting":
            return _making(moves.Orca(seat=seat, tag=state.sighting or ""))
        case "declaring" if seat not in state.ready:
            return _making(moves.Ready(seat=seat))
        case "eating" if seat == stage.eater:
            return _making(moves.Spare(seat=seat))
        case "eating":
            return Reaction(note=f"It is {players[stage.eater]}'s Orca that chooses.")
        case "asking" | "counted":
            return _making(End())
    return Reaction()


def _tap(players: Players, state: State, stage: Stage, seat: int | None, piece: Piece) -> Reaction:
    match stage.name:
        case "scoring" if piece.name == FLUKE and piece.tag in state.fluke_tags:
            return Reaction(note="That Fluke is already counted.")
        case "scoring" if piece.name not in (*SPECIES, FLUKE, BLOCK):
            raise Refusal("not-a-species", "Only whales and the other animals can be laid")
        case "scoring" if piece.name in SPECIES:
            return _laying(players, state, seat, piece)
        case "declaring":
            return _declaring(players, state, seat, piece)
        case "eating" if piece.name in SPECIES:
            victim = _owner(state, piece, stage.eater)
            if victim is None:
                raise Refusal("not-laid", f"That {piece.face} is in no scoring area")
            return _making(moves.Consume(seat=stage.eater, victim=victim, species=piece.name))
        case "asking" if state.colours.differ(piece.name, stage.herd):
            raise Refusal("bad-pair", f"{piece.name} does not have the {stage.herd}'s colour")
        case "asking":
            return _making(moves.Pair.of(piece.name, stage.herd))
        case "eating" | "counted":
            return _declaring(players, state, seat, piece)
        case "breach":
            return Reaction(exposing(piece, seat))
        case "target" if piece.name in SPECIES:
            return _targeting(state, seat, piece)
    if piece.name in SPECIES or (stage.name == "sighting" and piece.name == ORCA):
        return Reaction()
    old = already_played(state, piece.tag)
    if old and (piece.name == BLOCK or seat in (None, old.seat)):
        return Reaction(note=f"That {piece.name} is already played.")
    return _making(_playing(piece, seat))


def _laying(players: Players, state: State, seat: int | None, piece: Piece, *first: Move) -> Reaction:
    if seat is None:
        return Reaction(note="It is nobody's turn on the shared reader.")
    if (old := state.find(piece.tag)) and old[0] == seat:
        return Reaction(note=f"{players[seat]}: that {piece.face} is already counted.")
    return _making(*first, moves.LayCard(seat=seat, card=piece.face, tag=piece.tag))


def _declaring(players: Players, state: State, seat: int | None, piece: Piece) -> Reaction:
    if piece.name in SPECIES:
        # A table that tapped its Flukes but laid nothing is counting everything now.
        counting = () if state.stopped or any(state.areas) else (moves.Close(),)
        return _laying(players, state, seat, piece, *counting)
    if seat is None or piece.name not in (ORCA, BLOCK):
        return Reaction()
    if any(kept.seat == seat and kept.tag == piece.tag for kept in state.kept):
        return Reaction(note=f"{players[seat]}: that {piece.name} is already counted.")
    return _making(moves.Shows(seat=seat, card=piece.name, tag=piece.tag))


def _targeting(state: State, seat: int | None, piece: Piece) -> Reaction:
    assert state.waiting is not None
    if state.waiting.card == NET:
        return _making(moves.Net(species=piece.name))
    victim = _owner(state, piece, state.waiting.seat)
    if victim is None:
        return _making(moves.Miss(seat=seat))
    return _making(moves.StealFrom(seat=victim, card=piece.face, tag=piece.tag))


def _owner(state: State, piece: Piece, taker: int | None) -> int | None:
    """Whose area holds a tapped card: by its tag, or by its face if it was keyed in."""
    if found := state.find(piece.tag):
        return found[0]
    keyed = piece._replace(tag="")
    owners = [seat for seat, area in enumerate(state.areas) if seat != taker and keyed in area]
    if len(owners) > 1:
        raise Refusal(
            "ambiguous", f"Several players keyed in a {piece.face}: choose whose it is on the screen"
        )
    return owners[0] if owners else None
