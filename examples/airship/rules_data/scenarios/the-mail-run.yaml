rules: airships
name: The mail run
maneuver: Full Steam
terrain: Clear Sky
ship:
  name: Petrel
  aim: flee
  seamanship: 7
  maneuver_modifier: 1
  speed_factor: 3
  spot: 3
  ac: 15
  hull: 30
  crew: 12
  statistics:
    - {name: Lift, max: 8}
opponents:
  - name: Shrike
    range: Hailing
    seamanship: 6
    maneuver_modifier: 2
    speed_factor: 2
    spot: 5
    ac: 17
    hull: 40
    crew: 20
    guns:
      - {weight: 2, count: 2}
