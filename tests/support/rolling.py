"""A campaign of tables and notes that roll."""

RULES = """\
name: Wilds
sections:
  - name: Travel
    tables:
      - name: Encounters
        roll: 2d6
        columns: [Roll, Summer, Winter]
        gm_rows: [2]
        rows:
          - [2-5, "2d4 goblins with [[Treasure]]", 1d3 wolves]
          - [6 or 7, xyzzy 7d13, "[[Xyzzy]]"]
          - ["8,9", "Calm, then [[Encounters]]", Snow]
          - [10-12, A pedlar, Ice]
          - [13+, A dragon, A white dragon]
      - name: Omens
        roll: d66
        columns: [Roll, Omen]
        rows: [[≤26, Crows], [27-46, Smoke], [47+, Bells]]
      - name: Names
        roll: any row
        columns: [Name]
        rows: [[Ada], [Bram], [Cato]]
      - name: Xyzzy
        gm_only: true
        roll: d4
        columns: [Roll, Result]
        rows: [[1-4, xyzzy]]
    entries:
      - name: Goblin
        stats: {Hit points: 7 (2d6), Bite: 1d4*10}
        text: It hides with 2d20kh1+6 and hits for 2d6 + 3.
  - name: Loot
    tables:
      - name: Treasure
        rows_from: {file: treasure.csv}
"""

CAMPAIGN = {
    "rules_data/wilds.yaml": RULES,
    "rules_data/treasure.csv": "d100,Find\n00–49,3d6 gold\n50–99,a ring\n",
    "docs/Road.md": """\
# Road

A fall deals 2d6+3, or `dice: 4d6kh3|nodice` on ice. See [[Inn]] and [[Encounters]].

Meet `dice: 2[[Inn^guests]]`, or `dice: [[Hoard^plot]]`, or `dice: [[Inn^plot]]`.

| `dice: 1d6` | Sight |
| --- | --- |
| 1,2 | A sign: [[Inn#Rumours (d4)]] |
| 3-4 | **GM only:** xyzzy 9d17 |
| 5 or 6 | [[Hoard]] and [[Treasure]] |
""",
    "docs/Inn.md": """\
# Inn

Beds cost 1d4 silver.

## Rumours (d4)

- 1d6 ships are late, says the [[Road]]
- The well is dry
- The mayor is ill
- Nothing

## Guests

- a monk
- a thief

^guests

## GM notes

- xyzzy

^plot
""",
    "docs/gm/Hoard.md": "| d4 | Find |\n| - | - |\n| 1-4 | xyzzy |\n\n^plot\n",
}
