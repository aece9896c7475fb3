"""The further rows of names that survey tools put under a table's header."""

from collections.abc import Sequence

from semcore.tables.rows import Row, name_key

_QUALTRICS_IDS = frozenset({"responseid", "startdate", "recordeddate", "v1"})
_QUALTRICS_LABELS = frozenset({"responseid", "startdate", "recordeddate"})
_KINDS_OF_QUESTION = ("Response", "Open-Ended Response")


def survey_header(header: Row, below: Sequence[Row]) -> tuple[Row, int]:
    """The header with the questions for names, and how many of the rows `below` belong to it."""
    marks = [at for at, row in enumerate(below[:2]) if _is_import_ids(row)]
    if marks == [0]:
        return header, 1
    if marks or (below and _is_qualtrics_questions(header, below[0])):
        names = [below[0].cell(at) or name for at, name in enumerate(header.cells)]
        return header._replace(cells=names), 1 + bool(marks)
    if below and _is_surveymonkey_parts(header, below[0]):
        names, question = [], ""
        for at in range(max(header.reach, below[0].reach)):
            question, part = header.cell(at) or question, below[0].cell(at)
            names.append(question if part in ("", *_KINDS_OF_QUESTION) else f"{question} – {part}")
        return header._replace(cells=names), 1
    return header, 0


def _is_import_ids(row: Row) -> bool:
    return any(cell.startswith(('{"ImportId"', "{'ImportId'")) for cell in row.filled.values())


def _is_qualtrics_questions(header: Row, row: Row) -> bool:
    """Its own columns are named twice, as in `StartDate` above `Start Date`."""
    pairs = ((name_key(name), name_key(row.cell(at))) for at, name in header.filled.items())
    return any(name in _QUALTRICS_IDS and label in _QUALTRICS_LABELS for name, label in pairs)


def _is_surveymonkey_parts(header: Row, row: Row) -> bool:
    """Every respondent has an id, and this row has none."""
    ids = [at for at, name in header.filled.items() if name_key(name) == "respondentid"]
    return not row.cell(ids[0]) if ids else _KINDS_OF_QUESTION[1] in row.cells
