# An image with the wheel that tools/packaging/build has left in dist/:
#   docker build -t memspace -f tools/packaging/Dockerfile dist
# BASE may be any Debian or Ubuntu image, such as one with the CUDA toolkit.

ARG BASE=debian:bookworm-slim
FROM ${BASE}

# g++ is here for the headers of the C and C++ libraries, and CMake for `audit -p build`.
RUN apt-get update \
    && apt-get install -y --no-install-recommends cmake g++ make python3-pip \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=target=/wheels \
    python3 -m pip install --no-index --find-links /wheels --target /opt/memspace memspace
ENV PATH=/opt/memspace/bin:$PATH

# With no entry point, a CI service can run its own script in the image.
WORKDIR /src
CMD ["memspace", "audit"]
