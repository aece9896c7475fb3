"""A number as a spreadsheet's format shows it."""

import re
from decimal import ROUND_HALF_UP, Decimal

_CURRENCY = re.compile(r"\[\$([^\]-]*)[^\]]*\]")
_LAYOUT = re.compile(r"\[[^\]]*\]|[_*].")
_LITERAL = re.compile(r'"([^"]*)"|\\(.)')
_NUMBER = re.compile(r"([^#0?]*)([#0,]*[#0])(?:\.(0*)(#*))?([^#0?]*)")
_MASK = re.compile(r"[#0() +./-]+")


def shown(value: float, number_format: str) -> str:
    """A format with fractions, exponents or conditions gives the plain number."""
    sections = number_format.split(";")
    has_own_sign = value < 0 and len(sections) > 1
    section = _LAYOUT.sub("", _CURRENCY.sub(r"\1", sections[int(has_own_sign)]))
    section, sign = _LITERAL.sub(r"\1\2", section).strip(), "-" * (value < 0 and not has_own_sign)
    if match := _NUMBER.fullmatch(section):
        before, digits, fixed, optional, after = match.groups("")
        size = abs(Decimal(f"{value:.15g}")) * (100 if "%" in before + after else 1)
        places = len(fixed + optional)
        rounded = (size * 10**places).to_integral_value(ROUND_HALF_UP).scaleb(-places)
        whole, _, part = f"{rounded:{',' * (',' in digits)}.{places}f}".partition(".")
        part = part.rstrip("0").ljust(len(fixed), "0")
        return f"{sign}{before}{whole.zfill(digits.count('0'))}{'.' * bool(part)}{part}{after}"
    if _MASK.fullmatch(section) and "?" not in section and value == int(value) >= 0:
        # A postcode or a telephone number: 00000-0000.
        slots = len(re.findall("[#0]", section))
        if len(figures := f"{int(value):0{slots}}") == slots:
            each = iter(figures)
            return re.sub("[#0]", lambda _: next(each), section)
    return f"{value:.15g}" if isinstance(value, float) else str(value)
