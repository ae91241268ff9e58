"""Rows as a CSV file that the reader's spreadsheet opens in columns."""

import csv
import io
from collections.abc import Iterable

from babel.numbers import get_decimal_symbol

from render.language import locale


def spreadsheet(rows: Iterable[Iterable[str | float]]) -> bytes:
    """Where a language has a decimal comma, Excel expects semicolons between the cells."""
    sheet, comma = io.StringIO(), get_decimal_symbol(locale()) == ","

    def cell(value: str | float) -> str | float:
        if isinstance(value, str):  # which must not run as a formula
            return f"'{value}" if value.lstrip()[:1] in tuple("=+-@＝＋－＠") else value
        return str(value).replace(".", ",") if comma and isinstance(value, float) else value

    # Quoting keeps a name whole whichever separator the file is opened with.
    writer = csv.writer(sheet, delimiter=";" if comma else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(cell, row) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")
