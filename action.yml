name: memspace audit
description: Find CUDA and OpenCL pointers that are used in the wrong memory space
inputs:
  wheel:
    description: The path or URL of memspace's wheel
    required: true
  arguments:
    description: Paths, options and compiler flags for `memspace audit`, quoted as in a shell
    default: ""
  baseline:
    description: A baseline file; only what is not in it is annotated and fails the job
    default: ""
  fail-on:
    description: The level that fails the job, which is warning, error or never
    default: warning
  sarif:
    description: Where to write every finding as SARIF, for code scanning
    default: ""
runs:
  using: composite
  steps:
    - name: Install memspace
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        python3 -m pip install --no-index --upgrade --target "$RUNNER_TEMP/memspace" -- \
          "${WHEEL:?the input wheel is missing}"
        echo "$RUNNER_TEMP/memspace/bin" >> "$GITHUB_PATH"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/memspace-cache
        key: memspace-${{ github.job }}-${{ github.sha }}
        restore-keys: memspace-${{ github.job }}-
    - name: Audit
      shell: bash
      # Inputs reach the script as variables, so that none is run as code.
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        BASELINE: ${{ inputs.baseline }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF: ${{ inputs.sarif }}
      run: |
        lines=$(xargs -r printf '%s\n' <<< "$ARGUMENTS")
        mapfile -t arguments < <(printf %s "$lines")
        audit=(memspace audit --root "$GITHUB_WORKSPACE" --cache-dir "$RUNNER_TEMP/memspace-cache")
        if [[ -n $SARIF ]]; then
          "${audit[@]}" --fail-on=never --format=sarif -o "$SARIF" "${arguments[@]}"
        fi
        "${audit[@]}" --fail-on="$FAIL_ON" --format=github ${BASELINE:+"--baseline=$BASELINE"} \
          "${arguments[@]}"
