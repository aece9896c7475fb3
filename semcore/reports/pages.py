"""A template and its values to one self-contained HTML page. Every value is escaped on its way in."""

from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from semcore.text import counted, decimal, is_offensive, p_statement, p_text


def render(template: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(template).render(values)


def _masked(words: Sequence[str]) -> str:
    """A page gets shown around, so an offensive word keeps only its place and its first letter."""
    return ", ".join(f"{word[0]}•••" if is_offensive(word) else word for word in words)


_ENVIRONMENT = Environment(
    loader=PackageLoader("semcore.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters |= {
    "counted": counted,
    "decimal": decimal,
    "masked": _masked,
    "number": lambda value, form=",": format(value, form).replace("-", "−"),
    "p": p_text,
    "p_statement": p_statement,
    "png": lambda picture: f"data:image/png;base64,{b64encode(picture).decode()}",
}
