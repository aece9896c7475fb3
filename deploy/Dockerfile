# From the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11.13-slim-bookworm

COPY deploy/constraints.txt pyproject.toml README.md LICENSE /tmp/source/
COPY bot /tmp/source/bot
COPY semcore /tmp/source/semcore
RUN pip install --no-cache-dir --constraint /tmp/source/constraints.txt "/tmp/source[postgres]" \
    && rm -r /tmp/source \
    && useradd --create-home --uid 10001 empathybot \
    && install -d -o empathybot -m 700 /data

USER 10001
WORKDIR /home/empathybot
ENV EMPATHYBOT_DATA_DIR=/data EMPATHYBOT_STATUS_PORT=9090
# The download is four times the size of the prepared model, and is not needed afterwards.
RUN HF_HOME=/tmp/hub empathybot prepare && rm -rf /tmp/hub

VOLUME /data
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD python -c "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['EMPATHYBOT_STATUS_PORT'] + '/ready')"
ENTRYPOINT ["empathybot"]
CMD ["run"]
