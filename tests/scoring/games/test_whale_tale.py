from dataclasses import replace
from itertools import combinations

import pytest

from scoring.inputs import Moment, Situation
from tests.support.machine import MatchMachine
from tests.support.matches import (
    enter,
    new_match,
    refusal,
    said,
    take_offer,
)


def match_of(script="", rules=()):
    return new_match("whale-tale", *filter(None, script.split("; ")), rules=rules)


def areas(match):
    return match.pad().table["areas"]


@pytest.mark.parametrize(
    ("script", "line", "code"),
    [
        ("lay Ana: 3 Shark; lay Ben: Shark", "lay Cy: Shark", "too-many"),
        ("lay Ana: Sei L1, Sei L2", "lay Ben: Sei L3", "too-many"),
        ("lay Ana: Bowhead L", "lay Ben: Bowhead L", "too-many"),
        ("", "lay Ana: Sei", "bad-tail"),
        ("", "lay Ana: Sei L0", "bad-tail"),
        ("", "lay Ana: Sei R10", "bad-tail"),
        ("", "lay Ana: Bowhead", "bad-tail"),
        ("", "lay Ana: Bowhead L3", "bad-tail"),
        ("", "lay Ana: Shark L3", "bad-tail"),
        ("", "lay Ana: Orca", "not-a-species"),
        ("", "lay Ana: Shrak", "unknown-card"),
        ("", "lay Ana: 0 Shark", "syntax"),
        ("fluke", "lay Ana: Fin L1, Gray R1", "one-colour"),
        ("fluke", "lay Ana: Crab, Seal", "one-colour"),
        ("fluke", "lay Ana: Blue L5, Seal", "one-colour"),
        ("fluke", "lay Ana: Fin L1, Shark", "one-colour"),
        ("pair: Fin, Crab; fluke", "lay Ana: Fin L1, Seal", "one-colour"),
        ("colours: Fin green, Seal red; fluke", "lay Ana: Fin L1, Seal", "one-colour"),
        ("fluke; lay Ana: Shark; arm; steal-from Ana: Shark", "lay Ana: Krill", "one-colour"),
        ("lay Ana: 3 Shark", "steal-from Ana: Shark", "safe-set"),
        ("lay Ana: Sei L3, Sei L1, Sei R0", "steal-from Ana: Sei L3", "safe-set"),
        ("lay Ana: Bowhead L, Bowhead R", "steal-from Ana: Bowhead L", "safe-set"),
        ("lay Ana: Sei L3, Sei L1", "steal-from Ana: Sei", "ambiguous"),
        ("lay Ana: Shark", "steal-from Ben: Shark", "not-laid"),
        ("lay Ana: Shark; action Ana: Steal", "steal-from Ana: Shark", "own-card"),
        ("action Ana: Net; action Ben: Block", "net: Shark", "blocked"),
        ("", "net: Orca", "not-a-species"),
        ("", "action Ana: Shark", "not-an-action"),
        ("fluke", "action Ana: Block", "unblockable"),
        ("", "miss", "out-of-phase"),
        ("", "fluke: again", "no-fluke"),
        ("fluke", "fluke: agian", "syntax"),
        ("without: 3 Fluke; fluke; fluke", "fluke", "play-over"),
        ("orca Ana", "breach Ben", "play-over"),
        ("orca Ana; holds Ben: Orca", "holds Cy: Orca", "too-many"),
        ("", "holds Ana: Net", "not-declared"),
        ("", "pair: Sei, Krill", "bad-pair"),
        ("", "pair: Blue, Seal", "bad-pair"),
        ("", "without: Fluke", "no-fluke"),
        ("without: 3 Fluke", "without: 2 Fluke", "no-fluke"),
        ("", "without: 3 Orca", "too-many"),
        ("lay Ana: Krill", "without: Krill", "in-play"),
        ("without: Minke, Krill", "lay Ana: Minke L1", "left-out"),
        ("without: Net", "action Ana: Net", "left-out"),
        ("without: Steal; lay Ana: Crab", "steal-from Ana: Crab", "left-out"),
        ("without: Orca", "orca Ana", "left-out"),
        ("without: 1 Orca; orca Ana", "holds Ben: Orca", "too-many"),
        ("lay Ana: Crab; orca Ben", "consume Ben: Ana, Crab", "rule-off"),
    ],
)
def test_the_impossible_is_refused_and_changes_nothing(script, line, code):
    assert refusal(match_of(script), line).code == code


def test_a_refusal_gives_its_reason():
    match = match_of("lay Ben: 3 Shark; fluke; lay Ana: Shark")
    assert (
        refusal(match, "lay Cy: Shark").message
        == "That would make 5 Sharks; this game has 4, and Ana has 1 and Ben has 3"
    )
    assert refusal(match, "lay Ana: Krill").message.endswith("Krill does not match Ana's Shark")
    assert "part of a set" in refusal(match, "steal-from Ben: Shark").message


def test_one_colour_holds_only_from_a_fluke_to_the_next_and_only_as_far_as_known():
    match = match_of("lay Ana: Bird, Crab; fluke; lay Ana: Fin L1, Seal; fluke: again; lay Ana: Krill")
    enter(match, "orca Ben", "lay Ana: Shark, Squid")
    assert (match.pad().totals[0], match.pad().table["flukes"]) == (30, 1)


def test_a_high_digit_is_only_a_warning():
    pad = match_of("lay Ana: Right L7, right whale R0").pad()
    assert (pad.totals[0], len(pad.warnings)) == (70, 1)


def test_steal_and_net_take_spare_tails_and_fourth_cards():
    match = match_of("lay Ana: 4 Shark, Sei L1, Sei L3, Sei R0, Fin L2, Fin L2, Fin R1; lay Ben: Sei R4")
    enter(match, "steal-from Ana: Shark", "steal-from Ana: Fin L2")
    assert said(match, "net: Sei").endswith("Ana loses Sei L1; Ben loses Sei R4.")
    assert sorted(areas(match)["Ana"]) == ["Fin L2", "Fin R1", "Sei L3", "Sei R0", *["Shark"] * 3]
    assert areas(match)["Ben"] == areas(match)["Cy"] == []


def test_blocks_cancel_and_restore():
    match = match_of("lay Ana: Crab; action Ben: Net")
    assert said(match, "action Ana: Block") == "Block! Ben's Net is stopped."
    assert said(match, "action Cy: Block") == "Block! Ben's Net stands again."
    assert enter(match, "net: Crab").pad().totals == (0, 0, 0)


def test_actions_are_settled_in_the_order_played():
    match = match_of("lay Ana: Crab; action Ben: Steal; action Cy: Net")
    assert said(match, "action Ana: Study") == "Ana plays Study. Ben's Steal comes first."
    prompts = []
    for line in ("steal-from Ana: Crab", "miss"):
        prompts.append(enter(match, line).game.view(match.state, Moment(), None).scene.prompt.split(":")[0])
    assert prompts == ["Cy's Net", "Ana's Study"]


@pytest.mark.parametrize(
    ("card", "outcome"),
    [
        ("Sei L3", "The card goes to Ben."),
        ("Seal", "The drawer takes a card from Ben's hand"),
        ("Net", "The drawer plays the Net"),
        ("Fluke", "The drawer plays the Fluke"),
        ("Orca", "the game ends"),
    ],
)
def test_exposing_a_card_only_announces_its_outcome(card, outcome):
    match = match_of("breach Ben")
    assert outcome in said(match, f"expose: {card}")
    assert match.state == replace(match.game.start(), begun=True)


def test_cards_can_be_put_back_into_play():
    match = match_of("without: Minke, 2 Fluke, Orca; with: Minke, 1 Orca")
    assert match.pad().table["without"] == {"Orca": 1, "Fluke": 2}


@pytest.mark.parametrize(
    ("close", "winners", "reason"),
    [
        ("", ("Ben", "Cy"), "has the highest single species, at 25"),
        ("orca Ana; holds Ana: Block", ("Ana",), "holds an Orca"),
        (
            "holds Ana: Orca; holds Cy: Orca",
            ("Cy",),
            "holds an Orca and has the highest single species, at 25",
        ),
        ("holds Ana: Orca; holds Ana: nothing; holds Ben: 2 Orcas", ("Ben",), "holds an Orca"),
    ],
)
def test_tie_breaks(close, winners, reason):
    match = match_of(f"lay Ana: 2 Bird, 2 Crab, Krill; lay Ben: 3 Seal; lay Cy: Fin L2, Fin R5; {close}; end")
    assert match.pad().winners == winners
    assert labels_of_winner(match)[-1] == f"wins the tie: {reason}"


def labels_of_winner(match):
    return [line.label for line in match.pad().players[match.pad().winning_seats[0]].lines]


def test_kingmaker():
    match = match_of(
        "lay Ana: 3 Shark, 4 Seal, Sei L5; lay Cy: Bowhead L, Bowhead R, Fin L1, Fin R2", ["kingmaker"]
    )
    enter(match, "orca Ben", "holds Cy: Block")
    assert refusal(match, "consume Ben: Ana, Seal").code == "safe-set"
    assert refusal(match, "consume Ben: Cy, Fin").code == "blocked"
    assert refusal(match, "consume Ana: Cy, Fin").code == "no-orca"
    assert enter(match, "consume Ben: Ana, Sei").pad().totals == (55, 0, 24)
    assert refusal(match, "consume Ben: Ana, Shark").code == "no-orca"
    assert refusal(match, "holds Ana: Block").code == "already-eaten"
    assert enter(match, "holds Ben: 2 Orca", "consume Ben: Ana, Shark").pad().totals == (30, 0, 24)


FACES = ("Shark", "Seal", "Sei L3", "Sei R0", "Fin L5", "Fin R2", "Bowhead L", "Bowhead R")
LAYING = ("lay {name}: {count} {face}", "card {name}: {face}, 0000000{tag}")
PLAYING = (
    *("fluke", "fluke", "fluke: again", "fluke Ana: 0000000F", "miss", "sighting", "no-orca"),
    *("without: 3 Fluke", "without: Seal, 1 Orca", "with: Seal", "colours: Fin red, Seal red"),
    *("breach {name}", "done {name}", "orca {name}", "action {name}: Study, 0000000D", "expose: {species}"),
    *("action {name}: Steal", "action {name}: Net", "action {name}: Block"),
    *("steal-from {name}: {face}", "net: {species}") * 2,
)
CLOSING = (
    *("close", "pair: Fin, Seal", "pair: Gray, Seal", "ready {name}", "spare {name}"),
    *("holds {name}: Orca", "holds {name}: Orca, Block", "holds {name}: nothing"),
    *("shows {name}: Orca, 0000000E", "shows {name}: Block, 0000000E"),
)
# A match may start well under way, so that the last Fluke and the close come within a short run.
LAID = ("lay Ana: 4 Seal, Fin L5, Fin R2", "lay Ben: Bowhead L, 2 Shark", "lay Cy: Sei L3, Sei R0")
OPENINGS = [
    (),
    (*LAID, "fluke", "action Di: Steal", "action Ana: Net"),
    (*LAID, "without: 3 Fluke", "fluke"),
    (*LAID, "without: 4 Fluke", "fluke", "holds Di: Orca"),
    (*LAID, "orca Di", "ready Ana", "ready Ben", "ready Cy"),
]


class WhaleTaleMachine(MatchMachine):
    game = "whale-tale"
    rule_sets = tuple(
        ("kingmaker", *others)
        for size in range(4)
        for others in combinations(("wild-bowhead", "monopoly", "loose-tails"), size)
    )
    openings = OPENINGS

    def line(self):
        state, players = self.match.state, self.match.game.players
        meals = [
            f"consume {players[kept.seat]}: {players[victim]}, {piece.name}"
            for kept in state.kept
            for victim, area in enumerate(state.areas)
            for piece in area
        ]
        kinds = (LAYING, CLOSING, [*meals, "fluke"]) if state.over else (LAYING, PLAYING)
        species = [face.split()[0] for face in FACES]
        return self.one_of(*self.chance.choice(kinds), face=FACES, species=species, count="11124", tag="ABC")

    def check(self):
        super().check()
        match = self.match
        tags = [piece.tag for area in match.state.areas for piece in area if piece.tag]
        assert len(tags) == len(set(tags))
        assert match.finished or match.game.view(match.state, Moment(quiet=20), None).scene.deadline is None

    def milestones(self):
        return [name for name in ("scoring", "waiting", "over", "meals") if getattr(self.match.state, name)]


def test_random_play_holds_the_invariants_in_every_phase():
    WhaleTaleMachine.run(matches=15, bursts=5, reaching={"scoring", "waiting", "over", "meals"})


def handing_in(match, viewer, *answers):
    now = Situation(match.game.players, match.game.rules, match.state, Moment(), viewer)
    return take_offer(match.game.actions_for(now), "ready", answers)


def test_each_seat_is_asked_about_the_orca_that_breaks_a_tie():
    match = match_of("close; lay Ana: Shark; lay Ben: Crab")
    assert handing_in(match, 1).text == "Is there an Orca in your hand?"
    for seat, answer in enumerate(("No Orca", "Yes, an Orca", "No Orca")):
        match.play(handing_in(match, seat, answer).moves)
    assert enter(match, "end").pad().winners == ("Ben",)


def test_the_whole_table_is_asked_about_orcas_only_in_a_tie():
    match = match_of("close; lay Ana: Shark")
    assert len(handing_in(match, None).moves) == 3
    enter(match, "lay Cy: Crab")
    assert handing_in(match, None, "No Orca").text == "Is there an Orca in Cy's hand?"
    match.play(handing_in(match, None, "No Orca", "Yes, an Orca").moves)
    assert enter(match, "end").pad().winners == ("Cy",)


def test_kingmaker_asks_about_a_block_too_and_nobody_is_asked_for_a_card_that_is_elsewhere():
    match = match_of("close; holds Ana: 2 Orca", rules=["kingmaker"])
    assert handing_in(match, 1).text == "Is there a Block in your hand?"


def test_a_breached_card_that_is_named_after_the_wait_still_counts():
    match = match_of("breach Cy")
    now = Situation(match.game.players, match.game.rules, match.state, Moment(quiet=60), 2)
    assert match.game.scene(now).call is None
    assert "Penguin is no whale" in " ".join(
        match.play(take_offer(match.game.actions_for(now), "expose", ["Penguin"]).moves)
    )
