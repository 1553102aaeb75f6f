"""Excel and OpenDocument workbooks."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from metrics.errors import InputError

from .sheet import Sheet, cells_from_rows
from .workbook_size import check_archive, check_old_excel

ZIP_SIGNATURE, OLD_EXCEL_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, OLD_EXCEL_SIGNATURE))


def read_workbook(data: bytes, field: str, subject: str) -> tuple[Sheet, ...]:
    damaged = InputError(
        field, f"{subject} is damaged or locked with a password. Open it, save it again as CSV, and upload that."
    )
    try:
        if data.startswith(ZIP_SIGNATURE):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _refuse_other_archives(archive.namelist(), field, subject)
                check_archive(archive, field, subject)
        else:
            check_old_excel(data, field, subject)
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        struct.error,
        expat.ExpatError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        LookupError,
    ) as error:
        raise damaged from error
    try:
        sheets = _sheets(CalamineWorkbook.from_filelike(io.BytesIO(data)))
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A panic in the reader's Rust code is not an Exception.
        raise damaged from error
    if not sheets:
        raise InputError(field, f"{subject} has no filled cells. Check that you saved it before uploading.")
    return sheets


def _refuse_other_archives(names: list[str], field: str, subject: str) -> None:
    if "word/document.xml" in names:
        raise InputError(field, f"{subject} is a Word document. Copy the table from it and paste it here.")
    if "content.xml" not in names and not any(name.startswith("xl/") for name in names):
        raise InputError(
            field, f"{subject} is a zip archive, not a workbook. Unpack it and upload the CSV or Excel file inside."
        )


def _sheets(workbook: CalamineWorkbook) -> tuple[Sheet, ...]:
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.start is not None and sheet.width:
            rows = ([_text(cell) for cell in row[-sheet.width :]] for row in sheet.iter_rows())
            sheets.append(Sheet(about.name, cells_from_rows(rows, sheet.width)))
    return tuple(sheets)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).strip()
