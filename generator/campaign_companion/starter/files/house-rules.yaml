# Change this file, copy it for another rule set, or delete it.
name: House Rules
summary: What we do differently at our table.
sections:
  - name: At the Table
    entries:
      - name: Cocked Dice
        summary: Reroll a die that does not lie flat.
        text: |
          A die that leaves the table is rerolled too.

      - name: Force a Door
        kind: check
        summary: Shoulder open a door that is stuck or barred.
        skill: Athletics
        dc: 15
        modifiers:
          - {name: Crowbar, bonus: +2}
        text: |
          Roll against DC {dc}. If you fail, roll on [[Who Heard That]].

    tables:
      - name: Who Heard That
        roll: d6
        columns: [Roll, Result]
        rows:
          - [1-3, Nobody]
          - [4-5, "Someone, who comes to look"]
          - [6, Everyone]
