from io import BytesIO

import pytest
from xlsxwriter import Workbook

from offpanel import Import, Upload


@pytest.fixture
def bring():
    """Imports text or bytes into a table's campaign."""

    def bring(table, data, file="file.csv", **options):
        data = data.encode() if isinstance(data, str) else data
        return table.campaign.do(Import(Upload(file, data), **options))

    return bring


@pytest.fixture
def workbook():
    """An xlsx file with these rows on each sheet."""

    def workbook(**sheets):
        data = BytesIO()
        with Workbook(data, {"in_memory": True, "default_date_format": "m/d/yy"}) as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                    sheet.write_row(number, 0, row)
        return data.getvalue()

    return workbook
