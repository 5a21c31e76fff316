name: Court
sections:
  - name: Virtues
    summary: What a courtier is made of.
    text: A courtier might win, and will if the dice allow it.
    entries:
      - name: Might
        summary: Strength of arm.
        text: Compare [[will]].
      - name: Will
        summary: Strength of mind.
        text: You might resist. See [[omens]].
      - name: The It
        summary: Whoever was tagged last.
      - name: Épée
        aliases: [smallsword]
        summary: A thrusting blade.
      - name: Bjørn’s Oath
        summary: A promise that binds.
      - name: <img src=x onerror=alert(1)> Trick
        id: trick
        summary: Write <b>boldly</b> on the wall.
      - name: Duel
        summary: A quarrel settled at dawn.
        text: >-
          Each side names a second, and the seconds agree on a place, an hour and the weapons, and
          try once to make peace between the two. If they fail, and they mostly do, the one who was
          wronged throws down a gauntlet before witnesses.
      - name: Flatter
        kind: check
        skill: Charm
        dc: 15
        modifiers:
          - {name: A gift, bonus: +2}
  - name: Fortunes
    tables:
      - name: Omens
        summary: Read at dawn.
        roll: 2d6+1
        columns: [Roll, Omen]
        rows:
          - [3-5, A raven]
          - [6-10, A comet]
          - [11+, A two-headed calf]
      - name: Favours
        columns: [Patron, Modifier, Price]
        rows:
          - [Abbot, "+2", "1,200"]
          - [Baron, "−10", "90"]
          - [Countess, "−2", ""]
          - [Duke, "+10", "300"]
      - name: Precedence
        columns: [Office, Chamberlainship, Responsibilities, Qualifications, Accoutrements]
        rows:
          - [Seneschal, Hereditary, Housekeeping, Trustworthiness, Candlesticks]
          - [Marshal, Appointed, Quartermastering, Horsemanship, Breastplate]
          - [Butler, Purchased, Cellarkeeping, Discernment, Corkscrew]
rulings:
  - name: Gauntlets and gloves
    about: [duel]
    question: Does a glove count?
    text: Any gauntlet or glove does.
    reason: Few courtiers wear armour.
