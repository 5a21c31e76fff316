# A sample party. Put your own characters in its place.
characters:
  - name: Aster
    skills: {Survival: 7, Perception: 5, Nature: 3, Seamanship: 2, Ranged attack: 7, Jump: 3, Balance: 4}
  - name: Bram
    speed: 25
    skills: {Athletics: 6, Intimidation: 4, Survival: 2, Seamanship: 9, Ranged attack: 3, Jump: 5}
  - name: Wren
    speed: 35
    skills: {Acrobatics: 7, Persuasion: 5, History: 4, Ranged attack: 5, Jump: 6, Balance: 8}
