site_name: Campaign Companion
site_description: House rules for pursuits and naval chases, with exact odds.
site_url: !ENV SITE_URL

plugins:
  - companion

nav:
  - Home: index.md
  - rules/
  - Manual:
      - Start here: manual/index.md
      - First steps:
          - manual/install.md
          - manual/tutorial.md
          - manual/starting-from-notes.md
          - manual/glossary.md
      - At the table:
          - manual/reading.md
          - manual/dice.md
          - manual/rolling.md
          - manual/trackers.md
          - manual/pursuits.md
          - manual/pursuit-odds.md
          - manual/nautical.md
          - manual/nautical-odds.md
          - manual/players.md
          - manual/saves.md
          - manual/offline.md
      - Your notes and site:
          - manual/pages.md
          - manual/obsidian.md
          - manual/secrets.md
          - manual/gm-edition.md
          - manual/publishing.md
          - manual/settings.md
      - Your rules:
          - manual/writing-rules.md
          - manual/yaml.md
          - manual/lists.md
          - manual/checks.md
          - manual/challenges.md
          - manual/party.md
          - manual/scenarios.md
          - manual/pursuit-rules.md
          - manual/nautical-rules.md
      - Reference:
          - manual/commands.md
          - manual/fields.md
          - manual/limits.md
          - manual/relays.md
          - manual/export.md
          - manual/
  - For developers:
      - developers/architecture.md
      - developers/runtime.md
      - developers/search.md
      - developers/performance.md
      - developers/formats.md
