name: Nautical
engine: nautical
example: running-for-the-reef
aliases: [nautical chases, naval chase, ship chase, sea chase]
summary: >-
  Ship against ship, round by round, from a sail on the horizon to the boarding party.
text: |
  These rules adjust *Hot Pursuit* for ships, and use d20 3.5 dice. Each round every ship takes one
  of the [[chase-maneuvers|chase maneuvers]], the people aboard take
  [[passenger-maneuvers|passenger maneuvers]], and anything in the way calls for one of the
  [[obstacle-maneuvers|obstacle maneuvers]].
credits:
  - These house rules adapt the chase rules of *Hot Pursuit*.
  - They refer to *Skull & Bones* for skeleton crews, ramming and cannon.

sections:
  - name: Running a Chase
    summary: >-
      What the crew rolls, how far apart the ships are, and which figures come from the books.
    tables:
      - name: Range Table
        summary: >-
          The six ranges, nearest first.
        of: [point-blank, short, medium, long, extreme, sighted]
        columns: [range_modifier, breakaway_dc]
      - name: All Maneuvers
        aliases: [what can I do, maneuvers by range]
        summary: >-
          Every maneuver, and the ranges at which it is legal.
        of: [chase-maneuvers, passenger-maneuvers, obstacle-maneuvers]
        columns: [skill, ranges]
        screen: false
    entries:
      - name: Seamanship
        explains: seamanship
        aliases: [sailing check, crew skill, helm]
        summary: >-
          The crew’s skill, rolled for every chase maneuver.
        text: |
          Roll d20 plus the crew’s Seamanship. Each maneuver says whether the ship also adds its
          maneuver modifier, its Speed Factor or both. A [[skeleton-crew]] takes a penalty.
      - name: Skeleton Crew
        explains: skeleton-crew
        aliases: [short-handed, undermanned, crew penalty, action penalty]
        summary: >-
          A ship with too few hands takes a penalty on Seamanship.
        text: |
          Look up the action penalty in {book-figures.crew_penalty} and apply it to the crew’s
          [[seamanship]].
      - name: Reaction Roll
        aliases: [opposed check, react]
        summary: >-
          The roll that another ship makes in answer to your maneuver.
        text: |
          Most reactions are Seamanship checks opposed to yours. Against [[escape]] and [[lose-em]]
          the lookouts roll Spot, and after a [[breakaway]] each ship rolls against a DC. A ship
          that has tried [[evasion]] cannot react until it next acts.
      - name: Crash Check
        explains: crash-check
        aliases: [collision, run aground, wreck]
        summary: >-
          The check that keeps a ship from harm when its handling goes wrong.
        text: |
          A ship makes one after a failed [[breakaway]], after a successful [[evasion]], and when
          it collides with an obstacle. For the DC and the damage, see {book-figures.crash}.
      - name: Locked Ships
        explains: locked-ships
        aliases: [grappled, lashed together, alongside]
        summary: >-
          Two ships held together by a grapple or a ram.
        text: |
          A successful [[grapple]] or [[ram]] locks two ships, and either crew may then board.
          [[leap-aboard]] gains {leap-aboard.locked_bonus}, a [[musket]] loses its penalty, and a
          [[pistol]] becomes worth firing.
      - name: Length of a Round
        aliases: [time, duration, how long]
        summary: >-
          Everything takes longer at sea. The GM says how much.
        text: |
          Every maneuver takes longer than a normal round of *Hot Pursuit*, and closing from
          [[sighted]] to [[extreme]] takes longer still. The GM decides both spans.
      - name: Figures from the Books
        id: book-figures
        kind: books
        summary: >-
          The numbers that you look up and enter yourself.
        handling: Hot Pursuit
        speed: Hot Pursuit
        crash: Hot Pursuit, Obstacles and Collisions
        crew_penalty: Skull & Bones p. 103
        ram_damage: Skull & Bones p. 116
        cannon_damage: Skull & Bones p. 118
      - name: Point-Blank
        kind: range
        aliases: [P-B, PB]
        summary: >-
          The nearest range: near enough to grapple, ram, shoot at the crew or leap across.
        range_modifier: 0
        breakaway_dc: 20
      - name: Short
        kind: range
        summary: >-
          The range one step out from Point-Blank.
        range_modifier: -2
        breakaway_dc: 18
      - name: Medium
        kind: range
        summary: >-
          The range between Short and Long.
        range_modifier: -4
        breakaway_dc: 16
      - name: Long
        kind: range
        summary: >-
          The farthest range that light guns reach.
        range_modifier: -8
        breakaway_dc: 12
      - name: Extreme
        kind: range
        summary: >-
          The farthest range that heavy guns reach, and the nearest from which a ship can escape.
        range_modifier: -16
        breakaway_dc: 8
      - name: Sighted
        kind: range
        aliases: [horizon, sail ho]
        summary: >-
          A range beyond Extreme, used only at sea.
        text: |
          Whatever a ship may do at [[extreme]] it may do here, except [[cannon-attack]]. Closing
          from here to Extreme takes [[length-of-a-round|longer than other maneuvers]].
        counts_as: extreme

  - name: Chase Maneuvers
    summary: >-
      What a ship does on its turn to gain ground, or to put an opponent out of the chase.
    text: |
      Every chase maneuver is a [[seamanship]] check. The table shows which of the ship’s own
      figures it adds.
    tables:
      - name: Chase Maneuver Table
        summary: >-
          Modifiers, reactions and ranges for each chase maneuver.
        of: [chase-maneuvers]
        columns: [maneuver_modifier, speed_factor, reaction, ranges]
      - name: DCs to Follow a Breakaway
        id: follow-dcs
        summary: >-
          What each other ship must roll to stay in the chase, by its range.
        of: [point-blank, short, medium, long, extreme]
        columns: [breakaway_dc]
        screen: false
      - name: DCs by Speed Category
        id: speed-dcs
        summary: >-
          What a ship must roll to [[join]], by the speed of the chase.
        of: [walk, cautious, cruising, all-out]
        columns: [join_dc]
    entries:
      - name: Breakaway
        effect: breakaway
        aliases: [break away, change terrain, change conditions]
        summary: >-
          Lead the chase into waters that suit you, and see who can follow.
        text: |
          The GM decides whether this is possible just now, and which terrains and surfaces are
          within reach: across shoals, say, or out into heavier seas. Roll against DC {dc}.

          **Success.** The chase moves into the new conditions. Every other ship rolls Seamanship
          against [[follow-dcs|the DC for its range from you]], and drops out of the chase if it
          fails.

          **Failure.** Make a [[crash-check]] at once. If that fails too, take damage that fits the
          terrain or conditions.
        skill: Seamanship
        speed_factor: true
        dc: 20
      - name: Close/Lengthen
        effect: close-lengthen
        aliases: [catch up, pull away, change range, gain ground, close the distance]
        summary: >-
          Catch up with other ships, or pull away from them.
        text: |
          Roll Seamanship, opposed by each ship that you want to gain on or get away from.

          **Success.** Your range to each ship that you beat changes by one step. Choose nearer or
          farther: the choice is the same for all of them. You may take the [[wind-advantage]]
          instead.

          **Failure.** The range to that ship stays as it is.
        skill: Seamanship
        speed_factor: true
      - name: Grapple/Ungrapple
        id: grapple
        effect: grapple
        aliases: [Crowd, Crowd maneuver, grappling hooks, boarding, cut free]
        summary: >-
          Lock your ship to another for boarding, or break free of one that holds you.
        text: |
          Roll Seamanship, opposed by the other ship. She may choose not to roll, and then you
          succeed.

          **Success.** The two ships are [[locked-ships|locked]] or, if they were locked already,
          yours breaks free.
        skill: Seamanship
        maneuver_modifier: true
        ranges: [point-blank]
        also_called: [Crowd]
      - name: Escape
        effect: escape
        aliases: [flee, get away, run away]
        summary: >-
          Make all sail and leave your pursuers behind for good.
        text: |
          Roll Seamanship, opposed by each opposing crew’s Spot.

          **Success.** If no crew’s Spot beats your check, you have escaped and the chase is over.
        skill: Seamanship
        speed_factor: true
        ranges: [extreme, sighted]
      - name: Evasion
        explains: evasion
        effect: evasion
        aliases: [dodge, evade, evasive action, zigzag]
        summary: >-
          Sail defensively. The ship is harder to hit, and harder to stand on.
        text: |
          Roll against DC {dc}.

          **Success.** You may take a penalty on Seamanship, and must then make a [[crash-check]]
          with it. Pass, and until your next turn the ship has a dodge bonus to AC (or Defense) as
          large as that penalty. Every passenger makes a Balance check against DC {balance_dc} plus
          the dodge bonus, and falls prone on a failure.

          **Failure.** There is no Crash check, and the ship’s AC stays as it is.

          **Either way,** the ship makes no [[reaction-roll|reaction rolls]] until it next acts.
        skill: Seamanship
        maneuver_modifier: true
        reaction: false
        dc: 15
        balance_dc: 5
      - name: Sea Anchor
        effect: sea-anchor
        aliases: [overshoot, slow down, decelerate]
        summary: >-
          Slow down sharply, so that the ships on your heels shoot past.
        text: |
          Roll Seamanship, opposed by every ship at [[point-blank]].

          **Success.** Each Point-Blank ship that you beat overshoots to [[short]]. Every ship at
          any other range comes one step nearer.
        skill: Seamanship
        maneuver_modifier: true
      - name: Join
        explains: join
        effect: join
        aliases: [rejoin, enter the chase]
        summary: >-
          Enter a chase that is under way.
        text: |
          For a ship that did not know of the chase, or that a [[breakaway]] or [[lose-em]] shook
          off. Roll against [[speed-dcs|the DC for the chase’s speed category]], at {per_round} for
          each round that the ship has been out.

          **Success.** You enter at {arrives_at}, or one step nearer for every {nearer_per} points
          by which you beat the DC.
        skill: Seamanship
        maneuver_modifier: true
        speed_factor: true
        reaction: false
        per_round: -2
        arrives_at: extreme
        nearer_per: 5
      - name: Lose Em
        effect: lose-em
        aliases: [lose them, shake off, give the slip]
        summary: >-
          Use fog, foul weather or an island to slip out of sight.
        text: |
          Roll Seamanship, opposed by each opposing ship’s Spot.

          - You add the terrain’s modifier: {open.hiding_modifier} in [[open]] water,
            {close.hiding_modifier} in [[close]] and {tight.hiding_modifier} in [[tight]].
          - You add {synergy} for every {synergy_ranks} of your crew’s Bluff or Hide ranks.
          - They add {synergy} for every {synergy_ranks} of their crew’s Sense Motive ranks.
          - They take the [[range-table|modifier for their range]], as a ranged attack would.

          **Success.** A ship drops out of the chase unless its Spot beats your check. It may try to
          [[join]] on its next round if it finds you again, by a Spot check or an ally’s directions.
        skill: Seamanship
        maneuver_modifier: true
        synergy: 2
        synergy_ranks: 5
      - name: Pace
        effect: pace
        aliases: [match speed, keep station]
        summary: >-
          Match another ship’s speed and heading, to give your passengers a steady target.
        text: |
          Roll Seamanship, opposed by the other ship. If she cannot react, or chooses not to, you
          succeed.

          **Success.** For passengers on both ships, the speed category’s modifiers to AC (or
          Defense) and to rolls are zero in any action that involves only those two ships. This
          lasts until either ship resolves a maneuver other than Pace.
        skill: Seamanship
        maneuver_modifier: true
        speed_factor: true
      - name: Ram
        explains: ram
        effect: ram
        aliases: [ramming speed]
        summary: >-
          Drive your ship into another.
        text: |
          Roll Seamanship against the target’s AC. A ramming ship holds a course that anyone can
          predict, so its own AC is at {ac_modifier} for one full round.

          **Success.** The target takes the damage listed in {book-figures.ram_damage}, and you
          take 1/{damage_divisor} of it. The ships are [[locked-ships|locked]], and either may
          board without a [[grapple]].
        skill: Seamanship
        maneuver_modifier: true
        speed_factor: true
        ranges: [point-blank]
        ac_modifier: -2
        damage_divisor: 3
      - name: Broadside!
        effect: broadside
        aliases: [bring guns to bear, port and starboard guns]
        summary: >-
          Turn for a moment, to bring one side’s guns to bear.
        text: |
          Roll Seamanship, opposed by the enemy ship.

          **Success.** Your port or starboard guns may [[cannon-attack|fire]] at her, and the range
          does not change.

          **Failure.** The guns may still fire, but the range changes by one step: nearer if she is
          trying to close, farther if she is trying to flee.
        skill: Seamanship
        maneuver_modifier: true
        speed_factor: true

  - name: Passenger Maneuvers
    summary: >-
      What the people aboard can do: fire, jump, board, or work at something slow.
    tables:
      - name: Passenger Maneuver Table
        summary: >-
          The skill and range of each passenger maneuver.
        of: [passenger-maneuvers]
        columns: [skill, ranges]
      - name: Range Modifiers for Guns
        id: gun-ranges
        summary: >-
          The modifier on a [[cannon-attack]] at each range.
        of: [point-blank, short, medium, long, extreme]
        columns: [range_modifier]
        screen: false
      - name: DCs by Cover
        id: cover-dcs
        summary: >-
          What a character must roll to [[jump-clear]].
        of: [no-cover, one-quarter-cover, half-cover, three-quarters-cover, full-cover]
        columns: [jump_dc, place]
    entries:
      - name: Cannon Attack
        effect: cannon-attack
        aliases: [fire guns, gunnery, artillery, 6-pounder, 12-pounder]
        summary: >-
          Fire the ship’s cannon at another ship.
        text: |
          Make a ranged attack against the target’s AC (or Defense), with the
          [[gun-ranges|modifier for the range]]. [[extreme]] is too far for light guns, the
          6 pound and {light_weight} pound cannon, and [[sighted]] is too far for any. The crew’s
          quality sets the [[rate-of-fire]].

          **Hit.** Damage the fitting statistic of the target, by the cannon rules in
          {book-figures.cannon_damage} as these house rules change them.
        skill: Ranged attack (BAB)
        reaction: false
        ranges: [point-blank, short, medium, long, extreme]
        light_weight: 12
        heavy_only: [extreme]
      - name: Jump Clear
        effect: jump-clear
        aliases: [jump overboard, abandon ship, dive off, bail out]
        summary: >-
          Leap into the sea from a moving ship, before she meets her end.
        text: |
          Roll Jump against [[cover-dcs|the DC for the cover that the ship gives you]]. The range to
          other ships plays no part.

          **Success.** You are in the water, unhurt.

          **Missed by less than {aboard_by}.** You are in the water, and take
          [[falling|falling damage]].

          **Missed by more.** You are still aboard.
        skill: Jump
        reaction: false
        aboard_by: 5
      - name: Half a Full-Round Action
        effect: half-action
        aliases: [cast a spell, long action]
        summary: >-
          Spread a slow action, such as a long spell, over two rounds.
        text: |
          No passenger can fit a full-round action into one round of a chase. To cast a full-round
          spell, or do anything else as slow, spend two rounds running on this maneuver. It never
          allows a full attack.

          The skill, the DC, the range and the result are those of the action that you chose.
        skill: That of the action
        reaction: false
      - name: Ranged Attack
        effect: ranged-attack
        aliases: [firearms, small arms, shoot the crew]
        summary: >-
          Fire muskets or pistols at the other ship’s crew.
        text: |
          Make a ranged attack against the target’s AC (or Defense).

          - A [[musket]] attacks at {musket.modifier}, or at {musket.locked_modifier} if the ships
            are [[locked-ships|locked]].
          - A [[pistol]] does nothing unless the ships are locked, and then attacks at
            {pistol.locked_modifier}.

          **Hit.** The opposing crew takes the weapon’s damage.
        skill: Ranged attack
        reaction: false
        ranges: [point-blank]
      - name: Leap Aboard
        effect: leap-aboard
        aliases: [boarding, board a ship, swing across, jump across]
        summary: >-
          Jump onto a moving ship, from another ship or from the shore.
        text: |
          Roll Jump against DC {dc} plus the Speed Factor, which [[pace]] cancels. Between
          [[locked-ships|locked ships]] you have a {locked_bonus} circumstance bonus.

          **Success.** You are aboard the other ship.

          **Failure.** You stay where you were.

          **Missed by {falls_by} or more.** You drop into the sea, and take
          [[falling|falling damage]].
        skill: Jump
        reaction: false
        ranges: [point-blank]
        dc: 20
        locked_bonus: 10
        falls_by: 5

  - name: Obstacle Maneuvers
    summary: >-
      What a ship can do about something in its way.
    tables:
      - name: Obstacle Maneuver Table
        summary: >-
          The skill for each obstacle maneuver, and the obstacles that it answers.
        of: [obstacle-maneuvers]
        columns: [skill, obstacles]
      - name: Size Modifiers
        summary: >-
          Added to the DC to [[swerve]].
        of: [fine, diminutive, tiny, small, medium-size, large, huge, gargantuan, colossal]
        columns: [modifier]
    entries:
      - name: Hard Brake
        effect: hard-brake
        aliases: [emergency stop, soften a collision]
        summary: >-
          Take the way off the ship, to soften a collision.
        text: |
          Roll against DC {dc}.

          **Success.** Work out the collision’s damage as if the chase were one speed category
          slower. Ships at [[point-blank]] go to [[short]], and must take an obstacle maneuver at
          once or hit the obstacle themselves. Ships at Short or beyond come one step nearer.
        skill: Seamanship
        maneuver_modifier: true
        reaction: false
        obstacles: [barrier, moat]
        dc: 15
      - name: Swerve
        effect: swerve
        aliases: [avoid a collision, veer, steer around]
        summary: >-
          Steer around an obstacle, and avoid the collision.
        text: |
          Roll against DC {dc} plus the obstacle’s [[size-modifiers|size modifier]], the special one
          that grappling uses.

          **Success.** There is no collision.
        skill: Seamanship
        maneuver_modifier: true
        reaction: false
        dc: 20
      - name: White Knuckle
        effect: white-knuckle
        aliases: [brace for impact, plow through]
        summary: >-
          Brace, hold your course and go straight through.
        text: |
          The maneuver itself has no check and no DC. The ship collides, and has a {crash_bonus}
          circumstance bonus on the [[crash-check]] that follows.
        skill: Seamanship (the Crash check only)
        reaction: false
        obstacles: [barrier, traffic, creature]
        crash_bonus: 2

  - name: At Sea
    summary: >-
      Terrain, surface, speed and the wind.
    text: |
      Nearly all of *Hot Pursuit* works on water as it does on land. **Terrain** is how often a ship
      meets something that she could hit: other ships, shallows, reefs and islets. **Surface** is
      the state of the water.
    tables:
      - name: Terrains at Sea
        id: sea-terrains
        summary: >-
          Each terrain’s modifier to [[lose-em]].
        of: [open, close, tight]
        columns: [hiding_modifier]
      - name: Surfaces
        aliases: [sea state, weather, waves]
        summary: >-
          Each state of the water, and the surface in *Hot Pursuit* that it stands for.
        of: [clear, choppy, rough, tempest-tossed]
        columns: [on_land]
    entries:
      - name: Wind Advantage
        kind: wind
        aliases: [weather gauge, weather gage, windward, upwind, take the wind]
        summary: >-
          Work to windward of another ship instead of changing the range.
        text: |
          If the GM allows it, a successful [[close-lengthen]] wins you the better position for the
          wind, and leaves the range as it is.

          - You have {bonus} on every [[reaction-roll]] and ranged attack against each ship that
            you beat.
          - Each further success raises the bonus.
          - You lose it when that ship succeeds at the same maneuver against you, or when you
            change your range to her.
        bonus: 2
      - name: Open
        kind: terrain
        summary: >-
          Terrain with almost nothing to hit, such as the open ocean.
        hiding_modifier: -10
      - name: Close
        kind: terrain
        summary: >-
          Terrain with hazards about, such as a treacherous reef.
        hiding_modifier: 0
      - name: Tight
        kind: terrain
        summary: >-
          Terrain with hazards on every side, such as a crowded harbor.
        hiding_modifier: 10
      - name: Clear
        kind: surface
        aliases: [calm]
        summary: >-
          The easiest surface.
        on_land: Clear
      - name: Choppy
        kind: surface
        summary: >-
          A surface of short, broken waves.
        on_land: Unsteady
      - name: Rough
        kind: surface
        summary: >-
          A surface of heavy seas.
        on_land: Rough
      - name: Tempest-Tossed
        kind: surface
        aliases: [storm, gale]
        summary: >-
          The surface in a storm.
        on_land: Swampy
      - name: Walk
        kind: speed
        summary: >-
          The slowest speed category.
        join_dc: 10
      - name: Cautious
        kind: speed
        summary: >-
          The second speed category.
        join_dc: 15
      - name: Cruising
        kind: speed
        summary: >-
          The third speed category.
        join_dc: 20
      - name: All-Out
        kind: speed
        summary: >-
          The fastest speed category.
        join_dc: 25

  - name: Rate of Fire
    aliases: [reload, reloading, shots per round, crew quality]
    summary: >-
      How often each gun fires, by the quality of its crew.
    tables:
      - name: Shots by Crew
        summary: >-
          How many shots a gun fires, and in how many rounds.
        of: [rate-of-fire]
        columns: [shots, rounds]
    entries:
      - name: Rabble
        kind: crew
        summary: >-
          A crew whose guns fire {shots} shot every {rounds} rounds.
        shots: 1
        rounds: 2
      - name: Poor
        kind: crew
        summary: >-
          A crew whose guns fire {shots} shots every {rounds} rounds.
        shots: 2
        rounds: 3
      - name: Average
        kind: crew
        summary: >-
          A crew whose guns fire {shots} shot in {rounds} round.
        shots: 1
        rounds: 1
      - name: Superior
        kind: crew
        summary: >-
          A crew whose guns fire {shots} shots every {rounds} rounds.
        shots: 3
        rounds: 2
      - name: Expert
        kind: crew
        summary: >-
          A crew whose guns fire {shots} shots in {rounds} round.
        shots: 2
        rounds: 1

  - name: Ranged Attack Weapons
    summary: >-
      The small arms that one crew fires at another.
    entries:
      - name: Musket
        kind: weapon
        summary: >-
          A long gun for a [[ranged-attack]]. It is at its best between locked ships.
        modifier: -2
        locked_modifier: 0
      - name: Pistol
        kind: weapon
        summary: >-
          A hand gun for a [[ranged-attack]]. It works only between locked ships.
        locked_modifier: -2

  - name: Cover and Obstacles
    summary: >-
      The places to jump from, and the types and sizes of thing to run into.
    entries:
      - name: Falling
        kind: fall
        aliases: [fall damage, man overboard]
        summary: >-
          A character who falls into the sea takes {damage} for every {feet} feet.
        text: |
          This follows a narrowly missed [[jump-clear]] or a badly missed [[leap-aboard]].
        damage: 1d6
        feet: 10
      - name: No Cover
        kind: cover
        jump_dc: 5
        place: An open deck or a boat
      - name: One-Quarter Cover
        kind: cover
        jump_dc: 10
        place: A deck with railings
      - name: Half Cover
        kind: cover
        jump_dc: 15
        place: A deck with castled railings
      - name: Three-Quarters Cover
        kind: cover
        jump_dc: 20
        place: Below decks, through a gun port
      - name: Full Cover
        kind: cover
        jump_dc: 25
        place: Below decks, through a window
      - name: Barrier
        kind: obstacle
        summary: >-
          A type of obstacle. [[ruling-obstacles|Our ruling]] says what counts as one.
      - name: Moat
        kind: obstacle
        summary: >-
          A type of obstacle. [[ruling-obstacles|Our ruling]] says what counts as one.
      - name: Traffic
        kind: obstacle
        summary: >-
          A type of obstacle. [[ruling-obstacles|Our ruling]] says what counts as one.
      - name: Creature
        kind: obstacle
        summary: >-
          A type of obstacle. [[ruling-obstacles|Our ruling]] says what counts as one.
      - {name: Fine, kind: size, modifier: -16}
      - {name: Diminutive, kind: size, modifier: -12}
      - {name: Tiny, kind: size, modifier: -8}
      - {name: Small, kind: size, modifier: -4}
      - {name: Medium Size, kind: size, modifier: 0}
      - {name: Large, kind: size, modifier: 4}
      - {name: Huge, kind: size, modifier: 8}
      - {name: Gargantuan, kind: size, modifier: 12}
      - {name: Colossal, kind: size, modifier: 16}

rulings:
  - name: Meeting a DC
    id: ruling-dice
    about: [seamanship, cannon-attack, ranged-attack]
    question: >-
      Does a total equal to the DC pass, and do natural rolls count?
    text: >-
      A total that meets the DC passes. A natural 20 hits and a natural 1 misses on attack rolls,
      and on nothing else.
    reason: >-
      These are the usual d20 3.5 rules.
  - name: Numbers that we lack
    id: ruling-books
    about: [book-figures]
    question: >-
      Some figures are printed only in the books. What do the calculator and tracker use?
    text: >-
      You enter them. A modifier is 0 until you do. A DC or a damage roll is blank, and the tracker
      asks for it the first time that it is needed.
    reason: >-
      A made-up number would look like a rule.
  - name: What became of Crowd
    id: ruling-crowd
    about: [grapple]
    question: >-
      The summary table lists Crowd, which has no entry, and leaves out Grapple/Ungrapple, which has
      one.
    text: >-
      They are one maneuver. It is called [[grapple]], and Crowd is another name for it.
    reason: >-
      Their modifiers, reaction and range are the same.
  - name: Turns and rounds
    id: ruling-turns
    explains: ruling-turns
    about: [length-of-a-round]
    question: >-
      Who acts when, and how often?
    text: >-
      Ships act in initiative order; on equal totals the higher modifier goes first, then the ship
      listed first. Each round a ship takes one chase maneuver, and each character aboard takes one
      passenger maneuver on its turn. A ship may react any number of times, and an obstacle maneuver
      does not use its turn.
    reason: >-
      The house rules leave the order of play to the book.
  - name: Each pair of ships
    id: ruling-pairs
    explains: ruling-pairs
    about: [range-table, close-lengthen]
    question: >-
      With three or more ships, what is a range measured from?
    text: >-
      Every pair of ships has its own range, wind, pacing and lock. A range goes no nearer than
      [[point-blank]] and no farther than [[sighted]].
    reason: >-
      Each maneuver changes the range between the acting ship and one other at a time.
  - name: One roll against several ships
    id: ruling-several
    about: [reaction-roll, close-lengthen, escape, sea-anchor, lose-em]
    question: >-
      Does the acting ship roll again for each opponent?
    text: >-
      No. It rolls once, and each opponent’s roll is compared with that one.
    reason: >-
      It is one maneuver, sailed well or badly.
  - name: Tied rolls
    id: ruling-ties
    about:
      [reaction-roll, close-lengthen, grapple, escape, sea-anchor, lose-em, pace, broadside]
    question: >-
      Who wins an opposed check when the totals are equal?
    text: >-
      The ship with the higher modifier. If those are equal too, that pair rolls again. A tie with
      a lookout, in [[escape]] or [[lose-em]], goes to the acting ship.
    reason: >-
      The first part is the d20 rule. In those two maneuvers the lookouts have to beat the check.
  - name: What a reacting ship adds
    id: ruling-reactions
    explains: ruling-reactions
    about:
      [reaction-roll, skeleton-crew, breakaway, close-lengthen, grapple, escape, sea-anchor,
       lose-em, pace, broadside]
    question: >-
      Which modifiers go on a reaction roll?
    text: >-
      The same kinds that the maneuver gives the acting ship, at its own
      values, and its [[wind-advantage]]. Spot takes the wind but none of the ship’s modifiers. The
      [[skeleton-crew]] penalty goes on every Seamanship roll, reactions included.
    reason: >-
      Both crews are sailing the same maneuver, and a lookout is not sailing at all.
  - name: Ships that do not react
    id: ruling-no-reaction
    explains: ruling-no-reaction
    about: [reaction-roll, evasion, grapple, pace]
    question: >-
      What happens when a ship cannot react, or chooses not to?
    text: >-
      It loses the contest. A ship on your own side never contests your maneuver, though it must
      still roll to follow a [[breakaway]]. A [[ram]] is always rolled.
    reason: >-
      Two maneuvers say so outright, and we treat the rest alike.
  - name: Figures beyond Extreme
    id: ruling-sighted
    about: [sighted]
    question: >-
      No table has a row for Sighted. Which figures apply?
    text: >-
      Those of [[extreme]]: DC {extreme.breakaway_dc} to follow a Breakaway, and
      {extreme.range_modifier} on Spot. A ship may [[escape]] from there, and may not fire cannon.
    reason: >-
      Sighted allows whatever Extreme does, apart from cannon.
  - name: After a failed check to break away
    id: ruling-breakaway
    explains: ruling-breakaway
    about: [breakaway]
    question: >-
      Do the conditions change, and must the others roll?
    text: >-
      Neither. The acting ship makes its [[crash-check]], and nothing else happens.
    reason: >-
      There is nothing for the others to follow.
  - name: Being shaken off
    id: ruling-shaken-off
    explains: ruling-shaken-off
    about: [breakaway, lose-em, escape, join]
    question: >-
      With several ships on a side, does one that is shaken off leave the whole chase?
    text: >-
      She loses contact only with the ship that shook her off, and may [[join]] to regain it. She is
      out of the chase once she is in contact with no opponent. An ally that fails to follow a
      [[breakaway]] is treated alike. When no opponents are in contact, the tracker offers to end
      the chase; play on if someone wants to try to join.
    reason: >-
      The maneuvers are written for a single quarry, and hiding one ship does not hide her consorts.
  - name: What each type of obstacle is
    id: ruling-obstacles
    about: [barrier, moat, traffic, creature]
    question: >-
      The table of obstacle maneuvers names four types, and describes none of them.
    text: >-
      A barrier is something solid across your course, and a moat is a stretch that the ship cannot
      cross. Traffic is other vessels, and a creature is anything alive.
    reason: >-
      These are the plain senses of the words at sea. Use the book’s meanings if you have it.
  - name: Gaining and losing the bonus
    id: ruling-wind
    explains: ruling-wind
    about: [wind-advantage, close-lengthen]
    question: >-
      How large can the bonus grow, what does it cover, and what ends it?
    text: >-
      Each success adds {wind-advantage.bonus}, without limit, to reactions and ranged attacks
      against that ship, cannon included. It returns to zero when that ship wins the wind from you
      (she then needs another success for a bonus of her own), or when a maneuver of yours changes
      the range between you. Her changing the range does not end it.
    reason: >-
      The rule says that the bonus grows, and that the other ship’s success negates it.
  - name: Who must be far enough away
    id: ruling-escape
    about: [escape]
    question: >-
      Is one distant opponent enough, and does the range hinder Spot?
    text: >-
      No opponent in the chase may be nearer than [[extreme]], and Spot takes no range
      modifier. If they have all dropped out, no roll is needed. Ships of your side that are still
      being chased sail on without you.
    reason: >-
      The check is against all opposing crews, and only Lose Em mentions a range penalty.
  - name: Modifiers for hiding
    id: ruling-lose-em
    about: [lose-em]
    question: >-
      The entry does not mention the maneuver modifier, or say which range modifiers it means, or
      whether Bluff and Hide add up.
    text: >-
      The ship adds its maneuver modifier. Spot takes the modifiers that cannon do. Synergy comes
      from Bluff or Hide, whichever has more ranks.
    reason: >-
      The summary table gives the first, and the cannon table is the only one for range.
  - name: Choosing the penalty
    id: ruling-evasion
    explains: ruling-evasion
    about: [evasion]
    question: >-
      When is the penalty chosen, how large may it be, and what if the Crash check fails?
    text: >-
      Choose it after passing DC {evasion.dc}, as large as you dare. A ship that fails the Crash
      check takes crash damage and has no dodge bonus, so Balance is then at DC
      {evasion.balance_dc}. The tracker marks a passenger as prone until the ship’s next turn.
    reason: >-
      The rule offers the penalty only on a success, and sets no limit.
  - name: Beating only some of them
    id: ruling-sea-anchor
    about: [sea-anchor]
    question: >-
      When has the maneuver succeeded, and can a ship be moved twice?
    text: >-
      It succeeds if you beat at least one ship at [[point-blank]], or if none is there. Each ship
      moves once, from the range at which it began. A ship ahead of you is not moved. Those that
      flee from you count as ahead, unless the GM says otherwise.
    reason: >-
      Slowing down brings you nearer only to the ships astern.
  - name: Arriving late
    id: ruling-join
    explains: ruling-join
    about: [join]
    question: >-
      How are the rounds counted, and to which ship is the range measured?
    text: >-
      Take {join.per_round} for each full round missed, so the first try has no penalty. Come one
      step nearer for each full {join.nearer_per} points over the DC. That is your range to every
      ship in the chase, or to those that you had lost if you are still in it. After [[lose-em]] you
      must first find your quarry. An ally in contact with her directs you; otherwise pass a Spot
      check, or lose the turn. The GM sets its DC, which starts as her Lose Em total.
    reason: >-
      The rule gives a single range, and no DC for the Spot check.
  - name: Rolling against AC
    id: ruling-ram
    explains: ruling-ram
    about: [ram]
    question: >-
      The table gives a reaction, but the DC is the target’s AC. Which is it?
    text: >-
      Roll Seamanship against AC, with no opposing roll. Round the rammer’s share of the damage
      down. Its {ram.ac_modifier} AC lasts until its next turn, whether it hit or missed.
    reason: >-
      The entry is more exact than the table.
  - name: Staying together
    id: ruling-locked
    explains: ruling-locked
    about: [locked-ships, grapple, ram, breakaway, lose-em]
    question: >-
      Can locked ships move apart?
    text: >-
      No. Their range is [[point-blank]] until either ungrapples, even if a ram locked them.
      Until then neither can take Breakaway, Escape, Lose Em, Ram or Sea Anchor. A third ship can
      shake off either of them as usual. Locked opponents still have each other, and stay in the
      chase; an ally that drops out casts off.
    reason: >-
      Ungrapple would have no use otherwise, and a boarding fight goes on whoever sails away.
  - name: How long matching speed lasts
    id: ruling-pace
    explains: ruling-pace
    about: [pace]
    question: >-
      Does it hold the range, and do passengers’ maneuvers end it?
    text: >-
      It does not hold the range. It ends when either ship takes any other chase maneuver, or an
      obstacle maneuver.
    reason: >-
      It exists to help the passengers, so their actions cannot be what ends it.
  - name: Firing before the range moves
    id: ruling-broadside
    explains: ruling-broadside
    about: [broadside]
    question: >-
      After a failure, at which range do the guns fire? And which guns does it bring to bear?
    text: >-
      They fire at the old range. The range then moves one step in the direction that the enemy
      wants. Guns marked on the sheet as broadside guns fire only on the turn of a Broadside!, at
      its target, and from port or starboard but not both. If the sheet gives them no side, she has
      that many on each, and each side reloads by itself. Other guns fire on any turn.
    reason: >-
      The ground is lost in the course of turning to fire.
  - name: Aiming the guns
    id: ruling-cannon
    explains: ruling-cannon
    about: [cannon-attack]
    question: >-
      What do the range modifiers change, whose attack bonus is used, and what of guns of other
      weights?
    text: >-
      They change the attack roll. Each ship has one attack bonus for all its guns. Any gun of
      {cannon-attack.light_weight} lb or less is too light for [[extreme]].
    reason: >-
      The rule names two weights, and those between them are no stronger.
  - name: Shots in each round
    id: ruling-reloading
    explains: ruling-reloading
    about: [rate-of-fire, cannon-attack]
    question: >-
      In which rounds do the shots of an uneven rate fall?
    text: >-
      The rate is for each gun, and guns start loaded. A crew’s shots are spread evenly over its
      rounds, and the spare ones come first: three shots in two rounds would fall as two and then
      one, and two in three as one, one and a round of reloading. Shots cannot be saved up. A gun
      that could have fired and did not starts afresh in the next round.
    reason: >-
      A loaded gun should be able to fire at once.
  - name: Missing by the exact margin
    id: ruling-jump
    explains: ruling-jump
    about: [jump-clear]
    question: >-
      The rule covers a miss by less than {jump-clear.aboard_by} and by more. What about exactly
      that?
    text: >-
      The character is still aboard.
    reason: >-
      In [[leap-aboard]], too, the exact margin gives the worse result.
  - name: Whose Speed Factor
    id: ruling-leap
    explains: ruling-leap
    about: [leap-aboard]
    question: >-
      Which ship’s Speed Factor raises the DC, and where does the bonus for locked ships go?
    text: >-
      The target ship’s, unless the two are pacing. The {leap-aboard.locked_bonus} goes on the roll.
    reason: >-
      It is the target that the character has to catch.
  - name: The height of a fall
    id: ruling-falls
    explains: ruling-falls
    about: [falling, jump-clear, leap-aboard]
    question: >-
      How far does a character fall, and do part steps count?
    text: >-
      The GM gives the height. Only each full {falling.feet} feet counts.
    reason: >-
      Ships differ, and d20 rounds down.
  - name: Which size modifiers
    id: ruling-swerve
    about: [swerve, size-modifiers]
    question: >-
      The rule points to grappling’s size modifiers without listing them.
    text: >-
      They run from {fine.modifier} for Fine to {colossal.modifier} for Colossal in even steps, and
      Medium is {medium-size.modifier}.
    reason: >-
      That is the d20 3.5 table.
  - name: Braking and bracing
    id: ruling-collisions
    about: [hard-brake, white-knuckle]
    question: >-
      Does a Hard Brake avoid the collision? Is White Knuckle rolled, as its row in the table
      suggests?
    text: >-
      Braking softens the collision and never prevents it. Bracing works without a check.
    reason: >-
      Braking only lessens the damage, and White Knuckle’s entry gives no skill and no DC.
  - name: What is rolled in a crash
    id: ruling-crash
    explains: ruling-crash
    about: [crash-check, breakaway, evasion, hard-brake, swerve, white-knuckle]
    question: >-
      The house rules do not say what a Crash check adds, or what a collision does first.
    text: >-
      A Crash check is Seamanship with the [[skeleton-crew]] penalty, and failing one does the
      damage that the GM gives. A collision does its own damage and then calls for the check; a
      [[hard-brake]] lowers the speed for both amounts. The tracker remembers the DC and damage
      for each set of conditions.
    reason: >-
      Evasion names the skill, and the rest is in the book.
  - name: Where speed modifiers apply
    id: ruling-speed
    explains: ruling-speed
    about: [pace, cannon-attack, ranged-attack, jump-clear, leap-aboard, ram, evasion]
    question: >-
      Which rolls take the speed category’s modifiers?
    text: >-
      Its roll modifier goes on passengers’ attacks and checks. Its AC modifier goes on whatever is
      attacked or rammed. Neither goes on Seamanship.
    reason: >-
      Pace speaks of them only for passengers, and each chase maneuver lists its own modifiers.
  - name: Tracking a slow action
    id: ruling-half-action
    explains: ruling-half-action
    about: [half-a-full-round-action]
    question: >-
      The maneuver’s own statistics are jokes. What is tracked?
    text: >-
      Only that the character has done 1 of 2. The first half is lost unless the second follows in
      the next round.
    reason: >-
      The action itself decides everything else.
  - name: Boarding, striking and sinking
    id: ruling-ending
    explains: ruling-ending
    about: [locked-ships]
    question: >-
      When does a chase end, other than by Escape?
    text: >-
      When the GM says so: a ship is boarded, strikes her colors or sinks. The tracker adds up
      damage, and leaves its effect to the GM.
    reason: >-
      What a ship can take is in the books.
