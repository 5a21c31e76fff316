name: Challenges
summary: Procedures that take several rolls, each with its own tracker.

sections:
  - name: Life and death
    entries:
      - name: Death saves
        kind: challenge
        summary: A dying hero rolls each round, until they pull through or slip away.
        counters:
          - name: Successes
          - name: Failures
        actions:
          - name: Death save
            dc: 10
            outcomes:
              - {name: Second wind, natural: 20, ending: Awake}
              - {name: Success, margin: 0, add: {Successes: 1}}
              - {name: Failure, add: {Failures: 1}}
              - {name: Double failure, natural: 1, add: {Failures: 2}}
        endings:
          - {name: Death, result: loss, counter: Failures, at_least: 3}
          - {name: Stable, result: win, counter: Successes, at_least: 3, text: Out cold but safe.}
          - {name: Awake, result: win, text: Up again with 1 hit point.}

  - name: In the city
    tables:
      - name: Street complications
        roll: d8
        columns: [Roll, Complication, Lead, Dashes]
        rows:
          - [1-2, A cart backs out in front of you, +1, ""]
          - [3, You trip over 1d4+1 geese, +1d2, ""]
          - [4, A stitch in your side, "", -1]
          - [5-7, The way is clear after all, "", ""]
          - [8, You spot a short cut, -1, ""]
    entries:
      - name: Win over the council
        kind: challenge
        summary: Five successes before three failures. Whoever has the best idea speaks next.
        turns: anyone
        round_name: Speech
        counters:
          - name: Successes
          - name: Failures
        actors:
          - character: Mira
          - character: Tobin
        actions:
          - name: Plead
            skill: Persuasion
            dc: 13
            outcomes: &one-step
              - {name: Success, margin: 0, add: {Successes: 1}}
              - {name: Failure, add: {Failures: 1}}
          - name: Cite the law
            skill: History
            dc: 13
            outcomes: *one-step
          - name: Threaten
            skill: Intimidation
            dc: 15
            outcomes:
              - {name: Success, margin: 0, add: {Successes: 2}}
              - {name: Failure, add: {Failures: 1}}
        endings:
          - {name: They agree, result: win, counter: Successes, at_least: 5}
          - {name: Shown the door, result: loss, counter: Failures, at_least: 3}

      - name: Foot chase
        kind: challenge
        summary: Run down a thief before they lose you. You have the breath for three dashes.
        counters:
          - {name: Lead, start: 3}
          - {name: Dashes, start: 3, max: 3}
          - {name: Thief's wind, start: 2, max: 2, hidden: true}
        actors:
          - character: Mira
          - {name: Thief, skills: {Athletics: 2}, opponent: true, actions: [Bolt, Weave]}
        actions:
          - name: Run
            skill: Athletics
            dc: 12
            outcomes:
              - {name: Gaining, margin: 0, add: {Lead: -1}}
              - {name: Trouble, table: street-complications}
          - name: Dash
            skill: Athletics
            dc: 14
            spend: {Dashes: 1}
            outcomes:
              - {name: Closing fast, margin: 0, add: {Lead: -2}}
              - {name: Trouble, add: {Lead: -1}, table: street-complications}
          - name: Bolt
            spend: {Thief's wind: 1}
            add: {Lead: 1}
          - name: Weave
            skill: Athletics
            dc: 12
            outcomes:
              - {name: Pulling away, margin: 0, add: {Lead: 1}}
              - {name: Held up}
        endings:
          - {name: Caught, result: win, counter: Lead, at_most: 0}
          - {name: Escaped, result: loss, counter: Lead, at_least: 6}
          - {name: Gone to ground, result: loss, after_rounds: 8}

  - name: On the road
    entries:
      - name: Mountain weather
        kind: challenge
        summary: The pass takes seven days. Two extreme days running bring the mountain down.
        round_name: Day
        counters:
          - name: Extreme days running
        actions:
          - name: Roll the weather
            outcomes:
              - {name: Fair, set: {Extreme days running: 0}}
              - {name: Foul, total: 11, set: {Extreme days running: 0}, text: Half speed today.}
              - {name: Extreme, total: 17, add: {Extreme days running: 1}, text: Dig in and wait.}
        endings:
          - {name: Catastrophe, result: loss, counter: Extreme days running, at_least: 2}
          - {name: Over the pass, result: win, after_rounds: 7}
