#!/usr/bin/env bash
# A compiler launcher that copies the object from the build in BUILD_DIR, which has the same sources.
set -eu
[[ $* != *cmTC_* ]] || exec "$@" # One of CMake's own trials.
while [[ $1 != -o ]]; do shift; done
cp "$BUILD_DIR/$2" "$2"
