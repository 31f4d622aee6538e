"""A score sheet in one HTML file, with no script and nothing fetched."""

from html import escape

from companion.exports.bgstats import bgstats_link, qr_code
from companion.store.stored_match import StoredMatch
from scoring.pad import Pad
from scoring.refusal import Refusal

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#6a3d9a", "#555555")
_DASHES = ("none", "9 4", "2 4", "12 4 2 4")
_STYLE = """
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em; color: #111 }
h1 { margin: 0 } h2 { margin: .6em 0 } p { margin: .2em 0; color: #444 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
table.crowded { font-size: 8pt }
th, td { border: 1px solid #999; padding: .4em; vertical-align: top; overflow-wrap: anywhere }
tr > :first-child { width: 5em } tr { break-inside: avoid }
td div { display: flex; justify-content: space-between; gap: .5em } td b { white-space: nowrap }
.sum { border-top: 1px dotted #999; margin-top: .2em; color: #444 }
.totals td { font-size: 1.6em; font-weight: bold; text-align: right }
svg { width: 100%; min-width: 0; font-size: 15px }
footer { display: flex; gap: 1em; align-items: center; margin-top: 1em; break-inside: avoid }
th svg { width: 3em; height: 4px; margin: 0 auto; display: block }
figure { flex: 0 0 5.5cm; margin: 0 0 0 auto; font-size: 9pt; text-align: center }
@media print { body { margin: 0; max-width: none } @page { margin: 15mm } }
"""


def score_sheet(stored: StoredMatch) -> str:
    game, pad = stored.match.game, stored.pad()
    date = f"{stored.started.astimezone():%Y-%m-%d %H:%M}"
    rules = f" · house rules: {', '.join(game.rules)}" if game.rules else ""
    warnings = "".join(f"<p>Note: {escape(warning)}</p>" for warning in pad.warnings)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(game.title)}, {date}</title><style>{_STYLE}</style></head>
<body><h1>{escape(game.title)}</h1><p>{date}{escape(rules)}</p><h2>{escape(pad.result)}</h2>
{_table(pad, game.round_word)}
{warnings}
<footer>{_plot(stored.progress())}{_phone_code(stored)}</footer>
</body></html>
"""


def _phone_code(stored: StoredMatch) -> str:
    try:
        code = qr_code(bgstats_link(stored)).svg_inline(omitsize=True, light="#fff")
    except Refusal:
        return ""
    return f"<figure>{code}<figcaption>Scan to log this play in BG Stats</figcaption></figure>"


def _stroke(seat: int) -> str:
    return f'fill="none" stroke="{_COLOURS[seat]}" stroke-width="3" stroke-dasharray="{_DASHES[seat % 4]}"'


def _table(pad: Pad, round_word: str) -> str:
    heads = "".join(
        f'<th scope="col">{escape(player.name)}{" ★" * (seat in pad.winning_seats)}'
        f'<svg aria-hidden="true"><path d="M0 2h60" {_stroke(seat)}/></svg></th>'
        for seat, player in enumerate(pad.players)
    )
    rows, running = [], [0] * len(pad.players)
    for number, by_seat in pad.rounds().items():
        cells = []
        for seat, lines in enumerate(by_seat):
            running[seat] += sum(line.points for line in lines)
            shown = "".join(f"<div><span>{escape(x.label)}</span><b>{x.points:+}</b></div>" for x in lines)
            cells.append(f'<td>{shown}<div class="sum"><span>so far</span><b>{running[seat]}</b></div></td>')
        rows.append(f'<tr><th scope="row">{number}</th>{"".join(cells)}</tr>\n')
    totals = "".join(f"<td>{total}</td>" for total in pad.totals)
    return (
        f'<table class="{"crowded" * (len(pad.players) > 4)}">'
        f"<thead><tr><th>{round_word.title()}</th>{heads}</tr></thead>\n"
        f'<tbody>{"".join(rows)}<tr class="totals"><th scope="row">Total</th>{totals}</tr></tbody></table>'
    )


def _plot(progress: list[tuple[int, ...]]) -> str:
    if len(progress) < 2:
        return ""
    low, high = min(map(min, progress)), max(map(max, progress))

    def point(step: int, total: int) -> str:
        return (
            f"{50 + 640 * step / (len(progress) - 1):.1f},{190 - 170 * (total - low) / (high - low or 1):.1f}"
        )

    lines = "".join(
        f'<polyline points="{" ".join(map(point, range(len(totals)), totals))}" {_stroke(seat)}/>'
        for seat, totals in enumerate(zip(*progress, strict=True))
    )
    return (
        '<svg viewBox="0 0 700 215" role="img" aria-label="Running totals">'
        '<path d="M50 20V190H690" fill="none" stroke="#999"/>'
        f'<g text-anchor="end"><text x="44" y="24">{high}</text><text x="44" y="194">{low}</text>'
        f'<text x="690" y="210">running totals, round by round</text></g>{lines}</svg>'
    )
