import json

from scoring import replay
from scoring.script import Push, Script, Show
from tests.support.process import companion, emulated_process
from tests.support.wheels_vs_doors import GAME, holdings, new_pile

RED, BLUE = range(2)


def test_a_whole_match_by_taps_and_presses_alone(tmp_path):
    pile = new_pile()
    a, b, wheels, doors = pile.take("VS 2"), pile.take("VS 4"), pile.take("Wheel", 10), pile.take("Door", 6)

    def bet(seat, card, chips):
        return (Show({seat: card}), *[Push(seat)] * chips)

    acts = (
        Show({RED: wheels[:3], BLUE: doors[:3]}),
        Push(BLUE),  # a stray press: no VS card is out yet
        *(Show({RED: a + b}), *bet(BLUE, b, 2), *bet(RED, a, 3), Show({RED: a})),
        Show({RED: doors[:1]}),  # a card that Blue gives back, on the wrong reader
        *(Show({BLUE: doors[:2]}), Show({RED: wheels[3:6]})),
        *(Show({BLUE: b + a}), *bet(RED, a, 1), *bet(BLUE, b, 1), Show({BLUE: a + b})),  # equal
        *(Show({RED: a + b}), *bet(BLUE, b, 4), Push(BLUE, long=True)),  # a correction: one chip fewer
        *(*bet(RED, b, 4), Show({RED: b}), Show({RED: wheels[6:], BLUE: doors[3:]})),
    )
    with emulated_process(tmp_path, GAME, Script(("Red", "Blue"), pile.deck, acts)) as (table, hands, _):
        hands.perform(acts)
        assert table.finish() == 0
    assert table.all("error") == []
    said = [event["said"] for event in table.all("pad")]
    assert {"That door counts for Blue, not Red.", "Took back bet Blue: 4 B"} <= set(said)
    exported = json.loads(companion("export", "--format", "json").stdout)
    assert exported == {key: table.all("pad")[-1][key] for key in exported}
    pad = replay(companion("export", "--format", "record").stdout)
    assert (pad.as_json(), holdings(pad), pad.winners) == (exported, [(10, 0), (0, 4)], ("Red",))
