# A GitLab job that audits the project. Include it, and set the variables of the job `memspace`.
memspace:
  # Any image with pip and g++ will do.
  image: python:3.12
  variables:
    MEMSPACE_WHEEL: "" # The path or URL of the wheel.
    MEMSPACE_ARGUMENTS: "" # Paths, options and compiler flags, split at spaces.
    MEMSPACE_BASELINE: "" # Only what is not in this file fails the job.
    MEMSPACE_FAIL_ON: warning
  cache:
    key: memspace
    paths: [.memspace-cache]
    when: always
  script:
    - prefix=$(mktemp -d)
    - python3 -m pip install --no-index --target "$prefix" -- "${MEMSPACE_WHEEL:?is not set}"
    - |
      set -f
      audit() { "$prefix/bin/memspace" audit --root . --cache-dir .memspace-cache "$@" $MEMSPACE_ARGUMENTS; }
    # GitLab compares the reports of two branches itself, so they hold every finding.
    - audit --fail-on=never --format=gitlab -o code-quality.json
    - audit --fail-on=never --format=html -o memspace.html
    - audit --fail-on="$MEMSPACE_FAIL_ON" ${MEMSPACE_BASELINE:+"--baseline=$MEMSPACE_BASELINE"}
  artifacts:
    when: always
    paths: [memspace.html]
    reports:
      codequality: code-quality.json
