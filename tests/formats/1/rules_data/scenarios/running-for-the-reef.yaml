rules: nautical
name: Running for the reef
maneuver: close-lengthen
terrain: open
surface: choppy
speed_category: cruising
ship:
  name: Gull
  aim: flee
  seamanship: 6
  maneuver_modifier: 2
  speed_factor: 3
  spot: 4
  ac: 16
  crew_ac: 13
  height: 10
  hide_ranks: 5
  initiative: 3
  crew_quality: superior
  attack_bonus: 5
  guns:
    - {weight: 6, count: 2}
  passengers:
    - {name: Captain Reyes, jump: 7, balance: 8, attack_bonus: 6}
    - {name: Old Tam, jump: 2, balance: 5, attack_bonus: 3}
opponents:
  - name: Vigil
    range: medium
    seamanship: 8
    speed_factor: 2
    spot: 5
    ac: 18
    crew_ac: 14
    height: 20
    sense_motive_ranks: 5
    initiative: 1
    crew_quality: average
    attack_bonus: 6
    guns:
      - {weight: 9, count: 1}
      - {weight: 18, count: 4, broadside: true}
    passengers:
      - {name: Lieutenant Hale, jump: 6, balance: 6, attack_bonus: 5}
