"""The report on a set of texts."""

from importlib.metadata import version

from semcore import charts
from semcore.reports.pages import render
from semcore.tagging import groups
from semcore.tagging.findings import Findings


def findings_page(findings: Findings, model: str, has_encoder: bool) -> str:
    comparison = findings.comparison
    return render(
        "findings.html",
        found=findings,
        model=model,
        has_encoder=has_encoder,
        version=version("empathybot"),
        groups=groups,
        overview=charts.findings_chart(findings, model),
        by_group=charts.groups_chart(comparison) if comparison and comparison.groups else None,
    )
