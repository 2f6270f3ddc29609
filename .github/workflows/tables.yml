# Reads the packages' new releases once a month, and proposes the renewed tables with the verdicts that they move.
# Under Settings > Actions, allow workflows to create pull requests.
name: Renew the tables

on:
  schedule:
    - cron: "17 3 2 * *"
  workflow_dispatch:

permissions: {}

jobs:
  # It imports other people's packages, so it has no right to write.
  read:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 350
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: ./dev renew
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: renewal
          path: |
            build/renewal/body.md
            rules/reference/builds
            rules/reference/history
            rules/reference/modules.tsv
            tests/corpus/*.txt
          if-no-files-found: error

  propose:
    needs: read
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: renewal
          path: ${{ runner.temp }}/renewal
      - run: |
          cp -r "$RUNNER_TEMP"/renewal/rules/reference/{builds,history,modules.tsv} rules/reference/
          cp "$RUNNER_TEMP"/renewal/tests/corpus/*.txt tests/corpus/
          git add rules/reference tests/corpus
          git diff --cached --quiet && exit 0
          branch=tables/$(date +%F)-$GITHUB_RUN_NUMBER
          git switch -c "$branch"
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit -m "Renew the tables from the newest releases"
          git push origin "$branch"
          gh pr create --head "$branch" --title "Renew the tables" --body-file "$RUNNER_TEMP/renewal/build/renewal/body.md"
        env:
          GH_TOKEN: ${{ github.token }}
