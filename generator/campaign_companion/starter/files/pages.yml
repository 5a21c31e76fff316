name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

env:
  # Where Campaign Companion is installed from: git+https://github.com/OWNER/REPOSITORY@VERSION
  # VERSION is a tag or a commit. Change it to update.
  COMPANION_SOURCE: "@@SOURCE@@"

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    defaults:
      run:
        working-directory: @@CAMPAIGN@@
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Install Campaign Companion
        run: pip install "${COMPANION_SOURCE:?Set it in .github/workflows/pages.yml}"
      - name: Look for mistakes
        run: companion check
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        run: mkdocs build --strict --site-dir "$RUNNER_TEMP/site"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
          # If you have set this secret, the site also gets the GM edition, encrypted.
          COMPANION_GM_KEY: ${{ secrets.COMPANION_GM_KEY }}
      - uses: actions/upload-pages-artifact@v5
        with:
          include-hidden-files: true
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
