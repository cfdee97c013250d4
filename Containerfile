# Any image with `python` 3.11 or later, its venv module and glibc.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY . /source
RUN python -m venv /opt/thirtyone \
    && /opt/thirtyone/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM ${BASE}
COPY --from=build /opt/thirtyone /opt/thirtyone
# A new volume takes these owners. Caddy has a user of its own, so that it and the game cannot read each other's files.
RUN useradd --uid 10031 --user-group --no-create-home --home-dir /data/cache thirtyone \
    && install -d -m 755 /data \
    && install -d -m 700 -o 10031 -g 10031 /data/games /data/cache \
    && install -d -m 700 -o 10032 -g 10032 /data/caddy
# Numba's machine code is for one model of CPU, so the expert is compiled where it runs, and cached in the volume.
ENV PATH=/opt/thirtyone/bin:$PATH THIRTYONE_DATA=/data/games NUMBA_CACHE_DIR=/data/cache
USER 10031:10031
VOLUME /data
EXPOSE 3131
# The long start period is for converting a large database after an upgrade.
HEALTHCHECK --interval=30s --timeout=10s --start-period=10m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 3131, timeout=5); c.request('HEAD', '/'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["thirtyone"]
CMD ["serve", "--host=0.0.0.0", "--keep-backups=7"]
