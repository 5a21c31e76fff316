name: Airship Chases
engine: nautical
example: the-mail-run
summary: Gasbag against gasbag, from a speck in the clouds to a harpoon in the hull.

sections:
  # Level 1: entries and tables make pages, navigation, search and previews.
  - name: Life Aloft
    summary: The air, and what it does to a ship and her crew.
    tables:
      - name: Sky Weather
        summary: Roll at the start of each watch.
        roll: 2d6
        columns: [Roll, Weather, DC, Modifier]
        rows:
          - [2-4, Dead calm, 8, 0]
          - [5-8, Steady breeze, 12, 0]
          - [9-10, Squalls, 16, +2]
          - [11-12, Thunderhead, 22, +5]
    entries:
      - name: Lifting Gas
        aliases: [hydrogen, envelope, gasbag]
        summary: It keeps the ship up, and it burns.
        stats:
          Refill: 40 gp a cell
          Lift: 1 ton a cell
        text: |
          A cell costs {refill} to fill at any mast. A holed one empties in a minute unless someone
          can [[Patch the Envelope]].
      - name: Thin Air
        aliases: [altitude sickness]
        summary: Above the clouds, nobody gains the benefit of a rest.

  # Level 2: each declared check gets an odds calculator.
  - name: Airmanship Checks
    summary: The rolls that come up between chases.
    entries:
      - name: Patch the Envelope
        kind: check
        summary: Climb out and stop a leak.
        skill: Rigging
        dc: 14
        modifiers:
          - {name: Under fire, bonus: -4}
          - {name: Extra hands, bonus: +1, up_to: 3}
        text: |
          Roll against DC {dc}. If you fail, the cell loses its [[Lifting Gas]].
      - name: Moor at a Mast
        kind: check
        aliases: [dock, land]
        summary: Bring the nose to the mast without breaking either.
        skill: Airmanship
        dc_table: sky-weather
        modifiers:
          - name: Light
            options: {Daylight: 0, Lanterns: -2, Darkness: -5}
          - {name: Ground crew, bonus: +2}
        outcomes:
          - {name: Kissed the mast, margin: +5, text: The crew may go ashore at once.}
          - {name: Moored, margin: 0}
          - {name: Go around, margin: -4, text: Try again in ten minutes.}
          - {name: Holed, text: "Someone must [[Patch the Envelope]]."}
      - name: Slip Past a Picket
        kind: check
        summary: Drift by a guard ship with the engines cold.
        skill: Airmanship
        opposed_by: Spot
        ties: opponent
        modifiers:
          - {name: Weather, table: sky-weather}

  # Level 3: the engine plays these entries, in a calculator and a tracker.
  - name: Distance and Sky
    summary: How far apart two ships are, and what lies between them.
    tables:
      - name: Distances
        of: [rail-to-rail, hailing, signal, speck]
      - name: Skies
        of: [clear-sky, cloud-bank]
      - name: Things in the Air
        summary: What a round of a chase may bring.
        roll: d12
        columns: [Roll, Event]
        rows:
          - [1-9, Nothing]
          - [10, A skein of geese crosses the bow.]
          - [11, Hail rattles on the envelope for 1d4+1 rounds.]
          - [12, A downdraft drops every ship 2d6 fathoms.]
    entries:
      - name: A Round Aloft
        kind: round
        summary: The sky has its turn too.
        table: Things in the Air
      - name: Airship
        kind: vehicle
        summary: A gasbag with a hull slung under it.
        picture: airship
      - name: Rail to Rail
        kind: range
        summary: Near enough to jump.
        range_modifier: 0
      - name: Hailing
        kind: range
        summary: A shout carries.
        range_modifier: -3
      - name: Signal
        kind: range
        summary: Flags and lamps can be read.
        range_modifier: -7
      - name: Speck
        kind: range
        summary: It might be a bird.
        range_modifier: -12
      - name: Clear Sky
        kind: terrain
        summary: Nowhere to hide.
        hiding_modifier: -6
      - name: Cloud Bank
        kind: terrain
        summary: You can barely see your own bow.
        hiding_modifier: +4
      - name: High Station
        kind: wind
        summary: The higher ship gains {bonus} against the lower for each climb.
        bonus: +3
      - name: Deckhands
        kind: crew
        summary: They load as fast as they can remember how.
        shots: 1
        rounds: 2
      - name: Gunners
        kind: crew
        summary: They do nothing else.
        shots: 1
      - name: Two-Pounder
        kind: cannon
        summary: The heaviest gun that a gasbag can lift.
        weight: 2
        damage: 2d6
      - name: Stall
        kind: crash
        summary: A roll that goes wrong strains every rope.
        dc: 12
        damage: 1d6
      - name: Stall in Cloud
        kind: crash
        summary: Without a horizon, it is harder to recover.
        terrain: Cloud Bank
        dc: 16

  - name: Air Maneuvers
    summary: What a ship does on her turn.
    tables:
      - name: Air Maneuver Table
        of: [air-maneuvers]
        columns: [maneuver_modifier, speed_factor, ranges]
    entries:
      - name: Full Steam
        effect: close-lengthen
        summary: Change the range by a step, or climb to the [[High Station]].
        skill: Airmanship
        speed_factor: true
      - name: Harpoon
        effect: grapple
        summary: Winch another ship to your side, or cut her line.
        skill: Airmanship
        maneuver_modifier: true
        ranges: [Rail to Rail]
      - name: Barrel Roll
        effect: evasion
        summary: Spoil the enemy’s aim, and the crew’s dinner.
        skill: Airmanship
        maneuver_modifier: true
        reaction: false
        dc: 17
        balance_dc: 12
      - name: Into the Clouds
        effect: lose-em
        summary: Hide until their lookouts give up.
        skill: Airmanship
        maneuver_modifier: true
        ranges: [Signal, Speck]
      - name: Over the Horizon
        effect: escape
        summary: Leave the chase for good.
        skill: Airmanship
        speed_factor: true
        ranges: [Speck]
      - name: Swivel Guns
        effect: cannon-attack
        summary: Fire at another ship.
        reaction: false
        ranges: [Rail to Rail, Hailing, Signal]

rulings:
  - name: Fire Aboard
    about: [Lifting Gas, Swivel Guns]
    question: Does a hit from a gun set the gas alight?
    text: Only heated shot does.
    reason: Otherwise every chase would end in its first round.
