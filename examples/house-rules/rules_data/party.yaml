characters:
  - name: Mira
    skills: {Persuasion: 5, History: 1, Intimidation: 0, Athletics: 4, Stealth: 5, Wisdom: 2, Wits: 4, Rating: 2}
  - name: Tobin
    speed: 25
    skills: {Persuasion: 0, History: 4, Intimidation: 3, Stealth: -1, Wisdom: 4, Brawling: 2, Wits: 3}
