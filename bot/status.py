"""Health, readiness and Prometheus metrics, on a port of their own."""

from collections.abc import Callable, Iterator

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.stats import QUANTILES, Stats


class _Figures(Collector):
    def __init__(self, stats: Stats, backlog: Callable[[], int]) -> None:
        self._stats, self._backlog = stats, backlog

    def collect(self) -> Iterator[Metric]:
        answers = CounterMetricFamily("empathybot_answers", "Answers sent", labels=["command"])
        for command, number in self._stats.answers.items():
            answers.add_metric([command], number)
        errors = CounterMetricFamily("empathybot_errors", "What went wrong", labels=["kind"])
        for kind, number in self._stats.errors().items():
            errors.add_metric([kind], number)
        times = GaugeMetricFamily("empathybot_response_seconds", "Of the latest answers", labels=["quantile"])
        for quantile in QUANTILES:
            if (seconds := self._stats.response_time(quantile)) is not None:
                times.add_metric([str(quantile)], seconds)
        yield from (answers, errors, times)
        yield GaugeMetricFamily("empathybot_inbox_jobs", "Accepted and not yet answered", self._backlog())


def status_app(stats: Stats, is_ready: Callable[[], bool], backlog: Callable[[], int]) -> web.Application:
    registry = CollectorRegistry()
    registry.register(_Figures(stats, backlog))
    ProcessCollector(registry=registry)

    async def health(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def ready(_: web.Request) -> web.Response:
        return web.Response(text="ready\n") if is_ready() else web.Response(status=503, text="not ready\n")

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/ready", ready), web.get("/metrics", metrics)])
    return app
