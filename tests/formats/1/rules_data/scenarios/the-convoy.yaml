rules: nautical
name: The convoy
maneuver: close-lengthen
terrain: close
surface: clear
speed_category: cautious
ship:
  name: Gull
  side: Privateers
  aim: close
  seamanship: 6
  maneuver_modifier: 2
  speed_factor: 3
  spot: 4
  ac: 16
  initiative: 3
  crew_quality: superior
  attack_bonus: 5
  guns:
    - {weight: 6, count: 2}
  passengers:
    - {name: Captain Reyes, jump: 7, balance: 8, attack_bonus: 6}
opponents:
  - name: Marta
    side: Convoy
    range: long
    seamanship: 7
    crew_penalty: -2
    maneuver_modifier: -2
    speed_factor: 1
    spot: 2
    ac: 18
    crew_quality: rabble
  - name: Patience
    side: Convoy
    range: extreme
    seamanship: 4
    maneuver_modifier: -1
    spot: 1
    ac: 15
    crew_quality: poor
  - name: Vigil
    side: Convoy
    aim: close
    range: medium
    wind_bonus: 2
    seamanship: 8
    speed_factor: 2
    spot: 5
    ac: 18
    initiative: 1
    crew_quality: average
    attack_bonus: 6
    guns:
      - {weight: 18, count: 4, broadside: true}
ranges:
  - {ship: Marta, other: Patience, range: short}
