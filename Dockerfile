FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY core /src/core
COPY tgbot /src/tgbot
COPY locales /src/locales
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system --uid 10001 roundkeeper \
    && install --directory --owner roundkeeper /data

USER 10001
WORKDIR /data
ENV DATABASE_URL=sqlite:////data/roundkeeper.sqlite3
VOLUME /data

ENTRYPOINT ["roundkeeper"]
CMD ["run"]
