FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY core /src/core
COPY tgbot /src/tgbot
COPY locales /src/locales
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && rm -r /src \
    && useradd --system --uid 10001 roundkeeper \
    && install --directory --owner roundkeeper /data

USER 10001
WORKDIR /data
# With PostgreSQL, the health report and the automatic backups go to the data folder.
ENV DATABASE_URL=sqlite:////data/roundkeeper.sqlite3 XDG_DATA_HOME=/data
VOLUME /data

# Only a webhook listens.
EXPOSE 8080
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s --retries=2 CMD ["roundkeeper", "health"]

ENTRYPOINT ["roundkeeper"]
CMD ["run"]
