"""A match's pad and the statistics as HTML, each in one file with no script and nothing fetched."""

from functools import lru_cache
from html import escape
from itertools import chain

from companion.history.formats.bgstats import bgstats_link
from companion.history.formats.statistics import (
    EXPECTED,
    GAMES_IN_FULL,
    Table,
    duels_table,
    form_plot,
    game_facts,
    games_table,
    overall_table,
    standings_table,
)
from companion.history.formats.text import figure, score_text, seat_label
from companion.history.matches import PastPlay
from companion.history.statistics import FORM_PLAYS, Statistics
from companion.history.summary import Summary
from companion.plots import Plot, seat_curve, svg_plot, svg_stroke
from companion.qr_codes import qr_code
from scoring.text import Refusal, plural

_PAGE_STYLE = """
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em; color: #111 }
h1 { margin: 0 } h2 { margin: .6em 0 } p { margin: .2em 0; color: #444 }
@media print { body { margin: 0; max-width: none } @page { margin: 15mm } }"""


def html_page(title: str, style: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><style>{_PAGE_STYLE}{style}</style></head>
<body>{body}
</body></html>
"""


_PAD_STYLE = """
table { border-collapse: collapse; width: 100%; table-layout: fixed }
table.crowded { font-size: 8pt }
th, td { border: 1px solid #999; padding: .4em; vertical-align: top; overflow-wrap: anywhere }
tr > :first-child { width: 5em } tr { break-inside: avoid }
td div { display: flex; justify-content: space-between; gap: .5em } td b { white-space: nowrap }
.sum { border-top: 1px dotted #999; margin-top: .2em; color: #444 }
.totals td { font-size: 1.6em; font-weight: bold; text-align: right }
svg { width: 100%; min-width: 0; max-height: 6cm; font-size: 13px }
footer { display: flex; gap: 1em; align-items: center; margin-top: 1em; break-inside: avoid }
th svg { width: 3em; height: 4px; margin: 0 auto; display: block }
figure { flex: 0 0 5.5cm; margin: 0 0 0 auto; font-size: 9pt; text-align: center }
"""


def pad_page(play: PastPlay) -> str:
    summary, pad = play.summary, play.pad
    rules = summary.rules and f"house rules: {', '.join(summary.rules)}"
    facts = " · ".join(fact for fact in (summary.when, summary.location, rules) if fact)
    notes = [summary.comment, *(f"Note: {warning}" for warning in pad.warnings)]
    plot = svg_plot(Plot.of_totals(play.progress), "Running totals") if len(play.progress) > 1 else ""
    return html_page(
        f"{summary.title}, {summary.when}",
        _PAD_STYLE,
        f"""<h1>{escape(summary.title)}</h1><p>{escape(facts)}</p><h2>{escape(pad.result)}</h2>
{_pad_table(play)}
{"".join(f"<p>{escape(note)}</p>" for note in notes if note)}
<footer>{plot}{_phone_code(summary)}</footer>""",
    )


def _phone_code(summary: Summary) -> str:
    try:
        code = qr_code(bgstats_link(summary)).svg_inline(omitsize=True, light="#fff")
    except Refusal:
        return ""
    return f"<figure>{code}<figcaption>Scan to log this play in BG Stats</figcaption></figure>"


def _pad_table(play: PastPlay) -> str:
    seats = play.summary.seats
    heads = "".join(
        f'<th scope="col">{escape(seat_label(seat))}{" ★" if seat.won else ""}'
        f'<svg aria-hidden="true"><path d="M0 2h60" {svg_stroke(seat_curve(index, ()))}/></svg></th>'
        for index, seat in enumerate(seats)
    )
    rows, running = [], [0.0] * len(seats)
    for number, by_seat in play.pad.rounds().items():
        cells = []
        for seat, lines in enumerate(by_seat):
            running[seat] += sum(line.points for line in lines)
            shown = "".join(f"<div><span>{escape(x.label)}</span><b>{x.points:+}</b></div>" for x in lines)
            so_far = f'<div class="sum"><span>so far</span><b>{figure(running[seat])}</b></div>'
            cells.append(f"<td>{shown}{'' if seats[seat].total is None else so_far}</td>")
        rows.append(f'<tr><th scope="row">{number}</th>{"".join(cells)}</tr>\n')
    totals = "".join(f"<td>{escape(score_text(seat) or '-')}</td>" for seat in seats)
    return (
        f'<table class="{"crowded" if len(seats) > 4 else ""}">'
        f"<thead><tr><th>{escape(play.round_word.title())}</th>{heads}</tr></thead>\n"
        f'<tbody>{"".join(rows)}<tr class="totals"><th scope="row">Total</th>{totals}</tr></tbody></table>'
    )


_PLAYERS_PLOTTED = 8
_escaped = lru_cache(maxsize=4096)(escape)  # the cells repeat
_STATISTICS_STYLE = """
h2 { margin-top: 1.4em } summary { font-weight: bold; cursor: pointer; padding: .25em 0 }
.scroll { overflow-x: auto; margin: .4em 0 1em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; text-align: right; border-bottom: 1px solid #ddd; white-space: nowrap }
thead th { border-bottom: 2px solid #999 } tr { break-inside: avoid }
.words { text-align: left; white-space: normal; min-width: 6em }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22em, 100%), 1fr)); gap: 1em }
figure { margin: 0; break-inside: avoid } figcaption { font-weight: bold }
svg { width: 100%; font-size: 15px }
"""


def statistics_page(statistics: Statistics) -> str:
    selection = str(statistics.selection)
    parts = [
        "<h1>Statistics</h1>",
        f"<p>{plural(statistics.played, 'play')}{escape(selection and f': {selection}')}.</p>",
    ]
    if statistics.games:
        overall, games = overall_table(statistics), games_table(statistics)
        parts += [f"<h2>{overall.title}</h2><p>{escape(EXPECTED)}</p>", _table(overall)]
        parts += [_form(statistics), f"<h2>{games.title}</h2>", _table(games), "<h2>Game by game</h2>"]
    in_full = len(statistics.games) <= GAMES_IN_FULL
    for game in statistics.games:
        standings = standings_table(game)
        parts += [
            f"<details{' open' if in_full else ''}><summary>{escape(standings.title)}</summary>",
            f"<p>{escape(' '.join(game_facts(game.figures)))}</p>",
            _table(standings),
            _matrix(duels_table(statistics, game)) if in_full else "",
            "</details>",
        ]
    return html_page("Statistics", _STATISTICS_STYLE, "\n".join(parts))


def _matrix(table: Table) -> str:
    return f"<p>{escape(table.title)}.</p>{_table(table)}" if table.rows else ""


def _table(table: Table) -> str:
    if not table.rows:
        return ""
    kinds = [' class="words"' if column in table.worded else "" for column in range(len(table.heads))]
    heads = "".join(f"<th{kind}>{escape(head)}</th>" for kind, head in zip(kinds, table.heads, strict=True))
    row = f"<tr>{''.join(f'<td{kind}>%s</td>' for kind in kinds)}</tr>"
    rows = (row * len(table.rows)) % tuple(map(_escaped, chain.from_iterable(table.rows)))
    return f'<div class="scroll"><table><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table></div>'


def _form(statistics: Statistics) -> str:
    regulars = sorted(statistics.overall(), key=lambda row: -row.played)[:_PLAYERS_PLOTTED]
    plots = [
        f"<figure><figcaption>{escape(player)}</figcaption>"
        f"{svg_plot(form_plot(form), f'The form of {player}')}</figure>"
        for player, form in statistics.form(row.player for row in regulars).items()
        if len(form.dates) > 1
    ]
    if not plots:
        return ""
    legend = (
        f"The win rate over up to {FORM_PLAYS} plays, play by play. The dashed line is the expected rate."
    )
    return f'<h2>Form</h2><p>{legend}</p><div class="plots">{"".join(plots)}</div>'
