import csv

import pytest

from semcore.tables.spreadsheet import csv_bytes


def written(value):
    return next(csv.reader([csv_bytes([[value]]).decode("utf-8-sig")]))[0]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "＝A1", "- a point"])
def test_a_text_that_could_run_stays_text(text):
    assert written(text) == f"'{text}"


@pytest.mark.parametrize("value", ["-0.4", "+3", "-1,5", "-1e-3", "-12%", -0.4, "a = b", "two\nlines"])
def test_numbers_and_other_text_are_unchanged(value):
    assert written(value) == str(value)


def test_it_is_utf8_with_the_mark_that_excel_needs():
    assert csv_bytes([["é", "a,b", None]]) == '\ufeffé,"a,b",\r\n'.encode()


def test_a_formula_after_a_semicolon_stays_text_and_a_wink_is_unchanged():
    assert written("sad;=1+1;@SUM(A1) ;-) ;+1") == "sad;'=1+1;'@SUM(A1) ;-) ;+1"
