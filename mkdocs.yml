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
      - At the table:
          - manual/reading.md
          - manual/dice.md
          - manual/rolling.md
          - manual/trackers.md
          - manual/players.md
          - manual/pursuits.md
          - manual/nautical.md
          - manual/offline.md
      - Your campaign:
          - manual/tutorial.md
          - manual/starting-from-notes.md
          - manual/writing-rules.md
          - manual/lists.md
          - manual/checks.md
          - manual/challenges.md
          - manual/party.md
          - manual/scenarios.md
          - manual/pages.md
          - manual/obsidian.md
          - manual/secrets.md
          - manual/publishing.md
          - manual/export.md
      - Reference:
          - manual/commands.md
          - manual/fields.md
          - manual/
  - For developers:
      - developers/architecture.md
      - developers/runtime.md
      - developers/search.md
      - developers/performance.md
