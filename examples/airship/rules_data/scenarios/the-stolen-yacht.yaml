rules: sky-roads
name: The stolen yacht
days: 2
lead: 8
route:
  - terrain: Trade Wind
    table: Passing Traffic
  - terrain: Mountain Pass
  - terrain: Trade Wind
pursuers:
  hustles_per_day: 1
  members:
    - {name: Petrel, speed: 100, survival: 6, role: tracker}
quarry:
  members:
    - {name: Gilded Lily, speed: 80}
