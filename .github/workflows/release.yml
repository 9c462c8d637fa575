# Builds the wheel and the archive. For a tag, it attaches them to a draft release.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: tools/packaging/build
      - name: Audit the example with the wheel
        run: |
          python3 -m pip install --no-index --target "$RUNNER_TEMP/memspace" dist/*.whl
          "$RUNNER_TEMP/memspace/bin/memspace" audit docs/examples/legacy --fail-on=never > findings.txt
          grep memspace-mismatched-free findings.txt
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        # The patterns match nothing if the tag is not the project's version.
        run: |
          files=("memspace-${GITHUB_REF_NAME#v}"-*.whl "memspace-${GITHUB_REF_NAME#v}"-*.tar.gz)
          sha256sum "${files[@]}" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag \
            --notes "See docs/changelog.md." "${files[@]}" SHA256SUMS
