FROM python:3.14-slim-bookworm

# LightGBM needs libgomp, and a report's pictures a Chinese font.
# Debian drops old package versions, so pinning one would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 rockburst \
    && install -d -o rockburst -g rockburst /workspace

WORKDIR /app
# The build of torch: cpu, or cu132 for an NVIDIA GPU. What it depends on comes from PyPI with the rest.
ARG TORCH=cpu
COPY requirements.txt ./
RUN pip install --no-cache-dir uv==0.14.0 \
    && uv pip install --system --no-cache --no-deps --torch-backend "${TORCH}" "$(grep '^torch==' requirements.txt)"

COPY pyproject.toml README.md ./
COPY assets assets
COPY core core
COPY dashboard dashboard
COPY data data
RUN pip install --no-cache-dir -r requirements.txt

USER 10001
ENV ROCKBURST_WORKSPACE=/workspace
VOLUME /workspace
EXPOSE 8501
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8501); c.request('GET', '/_stcore/health'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["rockburst", "serve", "--host", "0.0.0.0", "--port", "8501"]
