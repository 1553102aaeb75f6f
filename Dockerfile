FROM python:3.11-slim-trixie

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fontconfig \
        fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea fonts-dejavu-core fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 chapterfour \
    && install -d -o chapterfour -m 700 /var/lib/chapterfour

WORKDIR /app
COPY requirements.txt requirements-pictures.txt ./
RUN pip install --no-cache-dir -r requirements.txt -r requirements-pictures.txt
COPY . .
RUN python -m compileall -q .

USER chapterfour
ENV CHAPTERFOUR_UPLOADS=/var/lib/chapterfour WEB_CONCURRENCY=2
# One heap for all threads, as web/heap.py sets up for `python app.py`. Gunicorn does not start that way.
ENV ARROW_DEFAULT_MEMORY_POOL=system MALLOC_ARENA_MAX=1 MALLOC_MMAP_THRESHOLD_=33554432 MALLOC_TRIM_THRESHOLD_=134217728
# Builds the font list now, so that the first figure does not wait for it.
RUN python -c "import matplotlib.font_manager"

EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["gunicorn", "--bind", "0.0.0.0:8000", "--threads", "32", "--limit-request-line", "8190", "app:create_app()"]
