"""The parts of a self-contained HTML page. Every plain string is escaped on its way in."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files


class Markup(str):
    """HTML that is already safe."""


@dataclass(frozen=True)
class Beside:
    """A figure of this model's, with the paper's under it."""

    ours: str
    papers: str | None
    strong: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Markup]


Cell = str | Beside


def element(tag: str, *content: str, **attributes: str) -> Markup:
    opening = "".join(f' {name.rstrip("_")}="{escape(value)}"' for name, value in attributes.items())
    inside = "".join(part if isinstance(part, Markup) else escape(part) for part in content)
    return Markup(f"<{tag}{opening}>{inside}</{tag}>")


def paragraph(*content: str) -> Markup:
    return element("p", *content)


def note(text: str) -> Markup:
    return element("p", text, class_="note")


def needs(text: str) -> Markup:
    return element("p", text, class_="needs")


def from_paper(text: str) -> Markup:
    return element("span", text, class_="paper")


def picture(png: bytes, description: str) -> Markup:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return Markup(f'<figure><img alt="{escape(description)}" src="{source}"></figure>')


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[Cell]], prose: int = 0) -> Markup:
    """The first column names the row. The last `prose` columns hold words and not figures."""
    styles = ["figure"] * (len(header) - 1 - prose) + ["prose"] * prose
    head = (
        element("th", name, scope="col", class_=style)
        for name, style in zip(header, ["", *styles], strict=True)
    )
    body = (
        element(
            "tr",
            element("th", *_cell(name), scope="row"),
            *(element("td", *_cell(cell), class_=style) for cell, style in zip(cells, styles, strict=True)),
        )
        for name, *cells in rows
    )
    grid = element("table", element("thead", element("tr", *head)), element("tbody", *body))
    return element(
        "figure", element("figcaption", caption), element("div", grid, class_="scroll", tabindex="0")
    )


def document(title: str, opening: Sequence[Markup], sections: Sequence[Section]) -> str:
    numbered = [
        (f"s{number}", f"{number}. {section.title}", section) for number, section in enumerate(sections, 1)
    ]
    contents = element("nav", *(element("a", heading, href=f"#{anchor}") for anchor, heading, _ in numbered))
    body = (
        element("section", element("h2", heading), *section.parts, id=anchor)
        for anchor, heading, section in numbered
    )
    style = Markup(files(__package__).joinpath("style.css").read_text(encoding="utf-8"))
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            element("title", title),
            element("style", style),
            "</head><body>",
            element("main", element("h1", title), *opening, contents, *body),
            "</body></html>",
        ]
    )


def _cell(cell: Cell) -> list[str]:
    if not isinstance(cell, Beside):
        return [cell]
    ours = element("strong", cell.ours) if cell.strong else cell.ours
    return [ours] if cell.papers is None else [ours, from_paper(cell.papers)]
