"""The frame of an HTML page in one file, with no script and nothing fetched."""

from html import escape

_STYLE = """
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em; color: #111 }
h1 { margin: 0 } h2 { margin: .6em 0 } p { margin: .2em 0; color: #444 }
@media print { body { margin: 0; max-width: none } @page { margin: 15mm } }"""


def html_page(title: str, style: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><style>{_STYLE}{style}</style></head>
<body>{body}
</body></html>
"""
