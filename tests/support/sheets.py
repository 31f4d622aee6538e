"""Writing workbooks, and importing a sheet through the command."""

import io
import zipfile

from openpyxl import Workbook

from tests.support.in_process import companion


def xlsx(tabs):
    book, output = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(output)
    return output.getvalue()


def ods(rows_as_xml):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Plays">{rows_as_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return output.getvalue()


def listing():
    """Each play as `history` shows it, without its number."""
    lines = sorted(companion("history").stdout.splitlines())
    return [" ".join(line.split()[1:]) for line in lines if line.split()[0].isdecimal()]
