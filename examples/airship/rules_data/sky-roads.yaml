name: Sky Roads
engine: pursuit
example: the-stolen-yacht
summary: Follow another ship’s smoke for days, watch by watch.

sections:
  - name: Following Smoke
    summary: How a long chase runs.
    entries:
      - name: Watches
        kind: procedure
        summary: A day’s flying is {phases} watches.
        phases: 6
        feet_per_progress: 20
        night_table: Night Watch
      - name: Reading the Smoke
        kind: tracking
        summary: The navigator rolls each watch to stay on the trail.
        skill: Navigation
        per_day_behind: +3
        band_size: 2
        per_band: -1
        divisor: 1
      - name: Still Air
        kind: ground
        summary: Smoke hangs for hours.
        dc: 8
      - name: Rough Air
        kind: ground
        summary: Smoke is torn away at once.
        dc: 16
      - name: Stoke the Boilers
        effect: hustle
        summary: Multiply a watch’s progress by {multiplier}.
        multiplier: 2
        free: 1
        exhaustion: 0

  - name: Airways
    summary: The stretches of sky that make up a route.
    tables:
      - name: Airway Table
        of: [airways]
      - name: Gusts and Crags
        summary: Rolled for each watch in a mountain pass.
        roll: d6
        columns: [d6, What happens]
        rows:
          - [1-4, Nothing]
          - [5, A downdraft throws 1d4 loose crates overboard.]
          - [6, An eagle takes against the lookout.]
      - name: Passing Traffic
        roll: d4
        columns: [d4, Who passes]
        rows:
          - [1-2, A mail packet dips its flag and asks for news.]
          - [3, A customs cutter signals you to show your papers.]
          - [4, 2d6 balloonists drift by and sing.]
      - name: Night Watch
        roll: d6
        columns: [d6, What happens]
        rows:
          - [1-4, Nothing]
          - [5, Ice forms on the rigging.]
          - [6, A lantern blinks twice far below.]
    entries:
      - name: Trade Wind
        kind: terrain
        summary: A broad, easy road.
        progress: 24
        grounds: [Still Air, Rough Air]
        advantages: 0
      - name: Mountain Pass
        kind: terrain
        summary: Short, and full of gusts.
        progress: 12
        grounds: [Rough Air]
        advantages: 0
        table: Gusts and Crags
        color: purple
