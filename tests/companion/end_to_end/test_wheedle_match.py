import json

from scoring import replay
from scoring.cards import Card
from scoring.games.wheedle.cards import COPIES
from scoring.script import Pile, Push, Race, Script, Show
from tests.support.process import companion, emulated_process

ANA, BEN, CY = range(3)
DONE = (Push(ANA), Push(BEN), Push(CY))


def test_a_whole_match_by_taps_and_presses_alone(tmp_path):
    pile = Pile(Card(good) for good, copies in COPIES.items() for _ in range(copies))
    grain, sheep, gold = pile.take("Grain", 5), pile.take("Sheep", 4), pile.take("Gold", 5)
    wood, fish = pile.take("Wood"), pile.take("Fish")
    acts = (
        Push(CY),  # a stray press: it is Ana's deal
        *(Push(ANA), Race({BEN: 0, CY: 15}), Show({ANA: wood})),
        Show({ANA: sheep[:1]}),  # Ben's card, on the wrong reader
        Show({ANA: grain, BEN: sheep, CY: gold}),
        *(Show({BEN: fish}), Push(BEN, long=True)),  # a correction: that Fish would make his STOP false
        *DONE,
        *(Push(BEN), Race({CY: 0}), Show({BEN: gold[:1]}), Show({CY: grain[:2], ANA: gold[1:]}), *DONE),
        *(Push(CY), Race({ANA: 0, BEN: 30}), Show({CY: fish}), Show({ANA: grain}), *DONE),
    )
    with emulated_process(tmp_path, "wheedle", Script(("Ana", "Ben", "Cy"), pile.deck, acts)) as (
        table,
        hands,
        _,
    ):
        hands.perform(acts)
        assert table.finish() == 0
    assert [verdict["first"] for verdict in table.all("verdict")] == ["Ben", "Cy", "Ana"]
    assert table.all("error") == []
    pad = table.all("pad")[-1]
    assert ([player["total"] for player in pad["players"]], pad["winners"]) == ([21, 9, 0], ["Ana"])
    exported = json.loads(companion("export", "--format", "json").stdout)
    assert exported == {key: pad[key] for key in exported}
    assert replay(companion("export", "--format", "record").stdout).as_json() == exported
