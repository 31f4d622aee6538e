import json

from scoring import replay
from scoring.script import Push, Race, Script, Show
from tests.support.process import companion, emulated_process
from tests.support.whale_tale import full_pile

ANA, BEN, CY = range(3)
ALL = (Push(ANA), Push(BEN), Push(CY))


def test_a_whole_match_by_taps_and_presses_alone(tmp_path):
    pile = full_pile()

    def cards(*faces):
        return [pile.take(face)[0] for face in faces]

    crabs = cards("Crab", "Crab")
    acts = (
        Race({CY: 0}),  # a stray press, which no card follows
        *(Race({BEN: 0, CY: 20}), Show({ANA: cards("Gray L3")}), Show({BEN: cards("Fluke")})),
        Show({ANA: crabs[:1]}),  # Cy's card, on the wrong reader
        Show({CY: crabs[:1]}),
        Show({ANA: cards("Sei L3", "Sei R0", "Shark"), BEN: cards("Bowhead L", "Bowhead R"), CY: crabs[1:]}),
        *(
            Show({CY: cards("Fin R5")}),
            Push(CY, long=True),
        ),  # a correction: that tail would feed Ben's Bowhead
        *ALL,
        *(
            Show({ANA: cards("Net")}),
            Show({CY: cards("Block")}),
            Show({BEN: cards("Block")}),
            Show({ANA: crabs[:1]}),
        ),
        *(Show({CY: cards("Fluke")}), Show({BEN: cards("Krill"), CY: cards("Seal", "Seal", "Seal")}), *ALL),
        *(Race({ANA: 0}), Show({CY: cards("Orca")}), Push(BEN), *ALL),
    )
    script = Script(("Ana", "Ben", "Cy"), pile.deck, acts)
    with emulated_process(tmp_path, "whale-tale", script, waits=0.3) as (table, hands, _):
        hands.perform(acts)
        assert table.finish() == 0
    assert [verdict["first"] for verdict in table.all("verdict")] == ["Cy", "Ben", "Ana"]
    assert table.all("error") == []
    pad = table.all("pad")[-1]
    assert ([player["total"] for player in pad["players"]], pad["winners"]) == ([35, 35, 25], ["Ben"])
    exported = json.loads(companion("export", "--format", "json").stdout)
    assert exported == {key: pad[key] for key in exported}
    assert replay(companion("export", "--format", "record").stdout).as_json() == exported
