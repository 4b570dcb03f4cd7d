name: Release
on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+"]
permissions:
  contents: read
jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Compare the tag with the version
        run: |
          source Scripts/lib/common.sh
          if [[ $GITHUB_REF_NAME != "$(print_version)" ]]; then
            echo "The tag is $GITHUB_REF_NAME, but the version is $(print_version)." >&2
            exit 1
          fi
  x86-64:
    needs: version
    runs-on: ubuntu-24.04
    container: swift:6.3.1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: Scripts/test
      - run: Scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: x86-64
          path: dist
  arm64:
    needs: version
    runs-on: ubuntu-24.04-arm
    container: swift:6.3.1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: Scripts/package
      - name: Draw with the bundle
        run: |
          tar -xzf dist/*.tar.gz --strip-components=1 -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/bin/ratingsmith" batch Examples/reviews.csv --kind summary --format svg,png -o out
      - uses: actions/upload-artifact@v4
        with:
          name: arm64
          path: dist
  publish-x86-64:
    needs: x86-64
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: x86-64
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
  publish-arm64:
    needs: [arm64, publish-x86-64]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: arm64
          path: dist
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
