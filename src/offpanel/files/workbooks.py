"""Reading xlsx workbooks."""

import datetime as dt
import re
import zlib
from functools import lru_cache, partial
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from offpanel.core.refusal import Refusal
from offpanel.core.upload import Upload
from offpanel.files.grids import MOST_COLUMNS, MOST_ROWS, Grid

MOST_UNPACKED = 256 * 2**20
MOST_CELLS = 5_000_000
MOST_TEXT = 64 * 2**20
TAG = re.compile(rb"<(?:\w{1,20}:)?(c|row)(?=[\s/>])([^<>]*)")
ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})([0-9]{1,12})""")


def sheets_of(file: Upload) -> list[Grid]:
    """The sheets that hold anything."""
    try:
        _check_size(file)
        book = CalamineWorkbook.from_filelike(BytesIO(file.data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
            for name in book.sheet_names
        }
    except (
        BadZipFile,
        CalamineError,
        zlib.error,
        RuntimeError,
        ValueError,
        EOFError,
        OverflowError,
    ) as error:
        raise Refusal(
            f"{file.name} is a damaged workbook ({error}). Save it afresh, as xlsx or CSV."
        ) from None
    texts = {name: [[_text(cell) for cell in row] for row in rows] for name, rows in sheets.items() if rows}
    if sum(len(cell) for rows in texts.values() for row in rows for cell in row) > MOST_TEXT:
        raise Refusal(f"{file.name} is past the limit of {MOST_TEXT // 2**20} MB of text. Split it.")
    return [Grid(partial(iter, rows), name) for name, rows in texts.items()]


def _check_size(file: Upload) -> None:
    """Calamine sets aside room for every cell up to the farthest one, and cannot be stopped once it starts."""
    with ZipFile(BytesIO(file.data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal(f"{file.name} is not an xlsx workbook. Save it as xlsx, CSV or plain text.")
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal(f"{file.name} unpacks to more than the limit of {MOST_UNPACKED // 2**20} MB.")
        cells = 0
        for part in archive.infolist():
            rows, columns = _extent(archive.read(part))
            cells += rows * columns
            if rows > MOST_ROWS or columns > MOST_COLUMNS or cells > MOST_CELLS:
                raise Refusal(
                    f"{file.name} is past the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns or "
                    f"{MOST_CELLS:,} cells. Look for a stray cell far down or far to the right."
                )


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column with anything in them. A row or a cell with no address follows the one before."""
    row = column = rows = columns = 0
    for tag in TAG.finditer(xml):
        address = ADDRESS.search(tag[2])
        if tag[1] == b"row":
            row, column = int(address[2]) if address else row + 1, 0
            continue
        column = _column_number(address[1]) if address else column + 1
        if not tag[2].endswith(b"/"):
            rows, columns = max(rows, int(address[2]) if address else row), max(columns, column)
    return rows, columns


@lru_cache(maxsize=MOST_COLUMNS)
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Excel keeps 15 digits. A last 0 keeps 1.125 from looking like a number with a dot for thousands.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{cell:.15g}")
    return str(cell.date() if isinstance(cell, dt.datetime) else cell)
