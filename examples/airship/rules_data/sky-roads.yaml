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
