# A party of four follows seven bandits into the high country.
rules: pursuit
name: Bandits in the hills
days: 3
lead: 10
route:
  - terrain: forest
  - terrain: swamp
    ground: very-soft
  - terrain: hill
    obscured: true
  - terrain: mountain
    ground: hard
pursuers:
  name: The party
  hustles_per_day: 1
  members:
    - {name: Ash, speed: 30, survival: 7, role: tracker, fast_track: true}
    - {name: Brun, speed: 30, survival: 2, role: helper, fast_track: true}
    - {name: Cass, speed: 30, survival: 1, advantage: fancy-footwork, advantage_bonus: 6}
    - {name: Dor, speed: 40, survival: 4, advantage: notice-shortcut, advantage_bonus: 5}
quarry:
  name: The bandits
  members:
    - {name: Chief, speed: 30, advantage: know-the-area, advantage_bonus: 4}
    - {name: Bandit, count: 6, speed: 30}
