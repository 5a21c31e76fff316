name: Checks
summary: One roll settles it.
sections:
  - name: With a d20
    entries:
      - name: Hold Your Nerve
        summary: A save that friends and foes can tip.
        kind: check
        skill: Wisdom
        dc: 15
        modifiers:
          - {name: Bless, bonus: d4}
          - {name: Bane, bonus: -d4}

      - name: Sneak Together
        summary: The quiet ones cover for the loud ones.
        kind: check
        skill: Stealth
        group: half
        dcs: {Dozing guards: 10, Alert guards: 13, Dogs: 16}

      - name: Degrees of Success
        summary: Ten over or ten under makes it critical.
        kind: check
        dc: 15
        step_up: 20
        step_down: 1
        outcomes:
          - {name: Critical success, margin: +10}
          - {name: Success, margin: 0}
          - {name: Failure, margin: -9}
          - {name: Critical failure}

  - name: With Other Dice
    entries:
      - name: Take a Risk
        summary: Two dice and a stat, with a price in the middle.
        kind: check
        skill: Stat
        roll: 2d6
        outcomes:
          - {name: Clean, total: 10, text: You get what you wanted.}
          - {name: Costly, total: 7, text: "You get it, and the GM names a price."}
          - {name: Trouble, text: Things get worse.}

      - name: Pull a Job
        summary: Roll a handful, and read the highest die.
        kind: check
        roll: 2d6kh1
        pool: Rating
        empty_pool: 2d6kl1
        modifiers:
          - {name: A friend helps, dice: +1}
        outcomes:
          - {name: Critical, natural: 6, count: 2, text: It goes better than you planned.}
          - {name: Smooth, total: 6}
          - {name: Messy, total: 4, text: "It works, but somebody notices."}
          - {name: Botched}

      - name: Dig for Secrets
        summary: Each die of 8 or more turns something up.
        kind: check
        roll: 5d10>=8
        pool: Wits
        outcomes:
          - {name: The whole story, successes: 3}
          - {name: A lead, successes: 1}
          - {name: Nothing}

      - name: Wild Swing
        summary: A six rolls again and adds, for as long as sixes come.
        kind: check
        skill: Brawling
        roll: d6!
        dc: 4
        outcomes:
          - {name: Knockout, margin: +4}
          - {name: Hit, margin: 0}
          - {name: Miss}
