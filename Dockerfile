FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY backend backend
COPY frontend frontend
RUN python -m venv /opt/boundarylab \
 && /opt/boundarylab/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/boundarylab /opt/boundarylab
RUN useradd --create-home --uid 10001 lab
USER lab
ENV PATH=/opt/boundarylab/bin:$PATH
# Compile the kernels now, so that a container is ready at once. On another kind of processor it compiles them anew.
RUN python -m boundarylab.api.warmup
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=120s \
  CMD ["python", "-c", "import json, urllib.request as web; assert json.load(web.urlopen('http://127.0.0.1:8000/api/health'))['ready']"]
ENTRYPOINT ["boundarylab", "--host", "0.0.0.0", "--no-browser"]
