# From the project's root: docker build -f deploy/Dockerfile -t blotter .
FROM python:3.13-slim

# For Chinese, Japanese and Korean names in pictures.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY rules /src/rules
RUN pip install --no-cache-dir /src \
    && useradd --create-home blotter \
    && install -d -o blotter -m 700 /data

USER blotter
WORKDIR /data
ENV BLOTTER_DATABASE=/data/blotter.db
VOLUME /data
ENTRYPOINT ["blotter"]
# Docker restarts at once, whatever the exit status, so Blotter does the waiting.
CMD ["run", "--linger"]
