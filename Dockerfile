FROM python:3.11-slim
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir --constraint requirements.txt . \
    && useradd --system --uid 999 --home-dir /data battleship \
    && install -d -o battleship -m 700 /data
ENV BATTLESHIP_DATA_DIR=/data BATTLESHIP_HOST=0.0.0.0 PORT=8000
WORKDIR /data
USER battleship
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD python -c "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:${BATTLESHIP_PORT:-$PORT}/healthz')"
CMD ["battleship", "serve"]
