name: Pursuit
engine: pursuit
example: bandits
aliases: [extended pursuit, overland chase]
summary: Chases and races over land that last for hours or days.
text: |
  Use these rules when a chase will last more than an hour. Each hour the pursuers
  [[survival|read the trail]], both sides [[progress|make progress]] over the
  [[terrains|terrain]], and anyone with free hands may [[advantage-check|try for an advantage]].
  Checks use the dice of D&D 5th edition.
credits:
  - Adapted from the pursuit rules of *Pathfinder Roleplaying Game, Ultimate Intrigue* (Paizo).
  - Checks, skills and exhaustion refer to *Dungeons & Dragons*, 5th edition, 2014 and 2024 (Wizards of the Coast).

sections:
  - name: Running a Pursuit
    id: procedure
    summary: Phases, progress, tracking and how it all ends.
    text: |
      Before you start, find each side's [[progress|rate]] and lay out the [[route|route]]. Then, in each
      [[phases|phase]]:

      1. Each group chooses its [[individual-tactics|individual]] and [[group-tactics|group]] tactics.
      2. The pursuers make a [[survival|Survival check]]. If it fails, they [[trail|lose the trail]].
      3. Members who are not tracking may [[advantage-check|try for advantages]].
      4. Each side adds its [[progress|progress]].
      5. Compare positions to see whether the pursuit [[ending|is over]].
    tables:
      - name: Progress in a Phase
        summary: The steps, in order. A day has {phases.phases} phases.
        columns: [Step, Progress]
        rows:
          - ["Each member's [[progress|rate]]", "Speed ÷ {phases.feet_per_progress}, rounded down"]
          - ["[[hustle]]", "× {hustle.multiplier}"]
          - ["[[tracking|Tracking or helping]]", "÷ {survival.divisor}, without [[fast-track]]"]
          - ["[[obscure-trail|Obscuring the trail]]", "÷ {obscure-trail.divisor}"]
          - ["The group", "Its slowest member's, rounded down"]
          - ["Each [[advantage-check|advantage]], at DC {advantage-check.dc}", "{advantage-check.success}, or {advantage-check.bad_miss} for a miss by {advantage-check.miss_by} or more"]
          - ["[[intentional-hardships]]", "{intentional-hardships.progress}, but never below 0"]
      - name: Exhaustion by Edition
        summary: A night's rest removes {exhaustion.rest}, and level {exhaustion.death_at} is death.
        columns: [Edition, Effect]
        rows:
          - ["2014", "Disadvantage from level {exhaustion.disadvantage_at}, half speed from {exhaustion.half_speed_at}, no speed from {exhaustion.no_speed_at}"]
          - ["2024", "{exhaustion.check_per_level} on checks and {exhaustion.speed_per_level} ft for each level"]
      - name: Survival DC Modifiers
        summary: What is added to the ground's base DC.
        columns: [Circumstance, DC]
        rows:
          - ["Each [[days-behind|day behind]] the quarry", "{survival.per_day_behind}"]
          - ["Each full {survival.band_size} members of the quarry", "{survival.per_band}"]
          - ["On an [[obscure-trail|obscured]] stretch", "{obscure-trail.dc}"]
    entries:
      - name: Phases and Days
        id: phases
        kind: procedure
        phases: 8
        feet_per_progress: 10
        aliases: [hours, turn, round, travel day, time, camp, overnight]
        summary: A phase is one hour, and a day of pursuit has {phases} of them.
        text: |
          Pursuits and [[races|races]] are played in phases of one hour. A day holds {phases} phases, and
          then everyone rests for the night, unless they make a [[forced-march]].

      - name: Rate and Progress
        id: progress
        explains: progress
        aliases: [speed, movement, pace, how fast, slowest member, group rate, personal rate]
        summary: Speed divided by {phases.feet_per_progress}, rounded down. The slowest member sets the pace.
        text: |
          A member's **rate** is their base land speed divided by {phases.feet_per_progress}, rounded
          down. That is the progress they can make in one phase. A group keeps together, so it moves at
          the rate of its slowest member.

          [[hustle]] multiplies a member's progress. [[tracking|Tracking]] and
          [[obscure-trail|obscuring the trail]] divide it. [[advantage-check|Advantages]] and
          [[intentional-hardships]] add to it or take from it.

      - name: The Route
        id: route
        explains: route
        aliases: [segment, distance, miles, map]
        summary: A chain of terrain segments, each about 12 miles across.
        text: |
          Decide which [[terrains|terrain]] each side starts in, and which it will cross. This holds
          whether the characters are the pursuers or the quarry. Each **segment** of terrain is about 12
          miles across, and its terrain says how much progress it takes to cross.

      - name: Survival Check
        id: survival
        kind: tracking
        skill: Survival
        per_day_behind: +1
        band_size: 3
        per_band: -1
        divisor: 2
        aliases: [tracking DC, follow the trail, follow tracks, footprints]
        summary: The pursuers roll {skill} at the start of each phase, and move only if they pass.
        text: |
          The pursuers open every phase with a {skill} check. The [[grounds|ground]] gives the base DC.
          The DC changes by {per_day_behind} for each day that they are behind, and by {per_band} for
          every {band_size} members of the quarry.

          - **Success:** they make their [[progress|progress]] for the phase.
          - **Failure:** they [[trail|lose the trail]].

      - name: Tracker and Helpers
        id: tracking
        explains: tracking
        aliases: [assist, help, aid another, main tracker]
        summary: One pursuer tracks and others may help. It slows them all.
        text: |
          One pursuer is the main tracker and rolls the [[survival|Survival check]]. Others may help, which
          [[helping|improves the roll]]. Everyone who tracks or helps divides their own progress by
          {survival.divisor} for that phase, unless they use [[fast-track]], and cannot
          [[advantage-check|try for an advantage]].

      - name: Lost Trail
        id: trail
        aliases: [lose the trail, failed Survival check, find the trail again, cold trail]
        summary: A failed Survival check loses the trail, and looking for it costs an hour.
        text: |
          Pursuers who fail the [[survival|Survival check]] have lost the trail, and looking for it
          costs them an hour without progress. [[trail-cost|A ruling]] says whether that is the hour of the
          failed check or a further one.

      - name: Ending a Pursuit
        id: ending
        explains: ending
        aliases: [catch, caught, catch up, get away, overtake, give up]
        summary: The pursuers draw level, or the quarry gets too far ahead.
        text: |
          The pursuers catch the quarry when they are on the same segment and their progress equals or
          passes the quarry's. The quarry gets away when the GM judges that it is too far ahead.

      - name: Races
        aliases: [racing, finish line]
        summary: The same phases and progress, with a finish to reach.
        text: |
          A long race is played like a pursuit, in the same [[phases|one-hour phases]] and with the
          same [[progress|progress]].

      - name: Exhaustion
        kind: exhaustion
        disadvantage_at: 1
        half_speed_at: 2
        no_speed_at: 5
        check_per_level: -2
        speed_per_level: -5
        rest: 1
        death_at: 6
        aliases: [fatigue, tired, exhausted, long rest, sleep]
        summary: The price of a Forced March, or of too much Hustle.
        text: |
          A [[forced-march]] costs exhaustion, and so does each [[hustle]] after {hustle.free} in a day.
          What it does in a pursuit depends on [[exhaustion-edition|the edition that you play]].

          - **2014:** disadvantage on checks from level {disadvantage_at}, half speed from level
            {half_speed_at}, and speed 0 from level {no_speed_at}.
          - **2024:** each level gives {check_per_level} on checks and {speed_per_level} feet of speed.

          In both, level {death_at} is death.

  - name: Advantages
    summary: Skill checks that gain ground, or lose it.
    tables:
      - name: Advantages at a Glance
        of: [advantages]
        columns: [skill, terrains, favored]
    entries:
      - name: Trying for an Advantage
        id: advantage-check
        explains: advantage-check
        kind: advantage-check
        dc: 15
        success: +1
        miss_by: 5
        bad_miss: -1
        aliases: [skill check, gain ground, advantage cap, maximum advantages]
        summary: A success is {success} progress. A miss by {miss_by} or more is {bad_miss}.
        text: |
          Either side may use skill checks to improve its chances. Any member who is not
          [[tracking|tracking or helping]] may try, up to the number that the [[terrains|terrain]] allows.

          - **Success:** {success} progress for each member who passes.
          - **Miss by {miss_by} or more:** {bad_miss} progress.
          - **A nearer miss:** no change.

      - name: Climbing Lead
        kind: advantage
        skill: Athletics
        terrains: [hill, mountain]
        aliases: [climb, rope]
        summary: Lead the way up the slopes with {skill}.
        text: |
          Where the terrain allows it, pass an {skill} check for {advantage-check.success} progress.

      - name: Crowd Control
        kind: advantage
        skill: Intimidation
        aliases: [intimidate, clear the way]
        summary: Make people stand aside with {skill}.
        text: |
          Pass an {skill} check for {advantage-check.success} progress.

      - name: Evade Hazards
        kind: advantage
        skill: Survival or Dexterity
        aliases: [dex check, avoid danger]
        summary: Steer clear of what would slow you.
        text: |
          Pass a Survival check for {advantage-check.success} progress. The GM may allow a Dexterity
          check in its place.

      - name: Fancy Footwork
        kind: advantage
        skill: Acrobatics
        aliases: [tumble, nimble]
        summary: Keep your feet and your speed with {skill}.
        text: |
          Pass an {skill} check for {advantage-check.success} progress.

      - name: Know the Area
        kind: advantage
        skill: History
        aliases: [local knowledge]
        summary: Recall the local roads and landmarks with {skill}.
        text: |
          Pass a {skill} check for {advantage-check.success} progress.

      - name: Know the Terrain
        kind: advantage
        skill: Nature
        favored: automatic success
        aliases: [favored terrain, ranger]
        summary: Read the land with {skill}. A ranger in favored terrain needs no roll.
        text: |
          Pass a {skill} check for {advantage-check.success} progress. A ranger in their favored
          terrain succeeds without rolling.

      - name: Notice Shortcut
        kind: advantage
        skill: Perception
        favored: advantage
        aliases: [short cut, favored terrain, ranger]
        summary: Spot a quicker way with {skill}.
        text: |
          Pass a {skill} check for {advantage-check.success} progress. A ranger in their favored
          terrain rolls with advantage.

      - name: Your Own Advantage
        id: own-advantage
        aliases: [custom advantage, improvise]
        summary: The list is open. Any good idea can be an advantage.
        text: |
          Players may think of other ways to gain ground. Choose a skill that fits, and roll it like
          [[advantage-check|any other advantage]].

  - name: Individual Tactics
    summary: What one member can do differently.
    text: |
      Tactics are optional. On each segment, a group decides which of these and of the
      [[group-tactics|group tactics]] it will use.
    tables:
      - name: Individual Tactics at a Glance
        of: [individual-tactics]
        columns: [summary]
    entries:
      - name: Fast Track
        effect: fast-track
        penalty: -5
        stats: {Used by: A tracker or helper}
        aliases: [track at full speed, quick tracking]
        summary: Track at full speed, with {penalty} on the Survival check.
        text: |
          [[tracking|Tracking]] does not slow you, but the [[survival|Survival check]] takes {penalty}.

      - name: Obscure Trail
        effect: obscure-trail
        dc: +5
        divisor: 2
        stats: {Used by: A member of the quarry}
        aliases: [hide tracks, cover tracks, conceal trail]
        summary: Divide your progress by {divisor}. The pursuers' Survival DC is {dc}.
        text: |
          You take time to hide your tracks. Divide your progress by {divisor}. The DC of the pursuers'
          [[survival|Survival check]] changes by {dc}.

      - name: Recovery
        effect: recovery
        stats: {Used by: Anyone}
        aliases: [heal, healing, tend wounds, wounded]
        summary: Spend the phase on healing, with no tracking and no advantage.
        text: |
          You give the phase to healing. You cannot [[tracking|track]] or
          [[advantage-check|try for an advantage]].

      - name: Special Movement
        effect: special-movement
        stats: {Used by: Anyone}
        aliases: [fly, flying, swim, swimming, magic travel]
        summary: Fly, swim or use magic for a whole phase to move at a higher rate.
        text: |
          If you can fly, swim or use some other fitting talent or magic without a break for the whole
          phase, you move at a higher [[progress|rate]]. The rules do not fix that rate, so the GM
          enters the speed.

  - name: Group Tactics
    summary: What a whole group does together.
    text: |
      Tactics are optional. On each segment, a group decides which of these and of the
      [[individual-tactics|individual tactics]] it will use.
    tables:
      - name: Group Tactics at a Glance
        of: [group-tactics]
        columns: [summary]
    entries:
      - name: Forced March
        effect: forced-march
        exhaustion: 1
        stats: {Used by: Either side}
        aliases: [ninth phase, extra hour, travel at night, push on]
        summary: One more phase today, for {exhaustion} level of exhaustion.
        text: |
          The group travels for one more phase after the day's usual {phases.phases}. Each member gains
          {exhaustion} level of [[exhaustion|exhaustion]].

      - name: Gather Information
        effect: gather-information
        phases: 2
        skill: Persuasion
        dc: 15
        stats: {Used by: The pursuers}
        aliases: [ask around, witnesses, question locals, rumors]
        summary: Spend {phases} phases and pass DC {dc} {skill} to pass the next Survival check.
        text: |
          Where there are witnesses, the group may spend {phases} phases asking after the quarry, and
          then make a DC {dc} {skill} check. On a success, its next [[survival|Survival check]] passes without a roll.

      - name: Hustle
        effect: hustle
        multiplier: 2
        free: 1
        exhaustion: 1
        stats: {Used by: Either side}
        aliases: [sprint, run, dash, hurry, go faster, double speed]
        summary: Multiply progress by {multiplier} for a phase. After {free} free use a day, it costs exhaustion.
        text: |
          The group's [[progress|progress]] is multiplied by {multiplier} for one phase. It gets {free} free use
          a day. Each further use that day gives {exhaustion} level of [[exhaustion|exhaustion]].

      - name: Intentional Hardships
        effect: intentional-hardships
        progress: -2
        stats: {Used by: The quarry}
        aliases: [treacherous path, difficult terrain, shake pursuers]
        summary: Take a dangerous path. Progress is {progress}, for you and for those who follow.
        text: |
          The quarry picks a dangerous way in the hope of shaking off the pursuit. Its progress changes
          by {progress}, and so does the pursuers' once they come to that segment.

      - name: Set Trap
        effect: set-trap
        phases: 1
        stats: {Used by: The quarry}
        aliases: [ambush, snare, booby trap]
        summary: Leave an encounter that the pursuers must overcome.
        text: |
          The quarry prepares an encounter on its trail. The pursuers must overcome it when they get
          there.

      - name: Split Up
        effect: split-up
        stats: {Used by: Either side}
        aliases: [split the party, separate, merge, regroup]
        summary: Travel as several groups, to make more Survival checks.
        text: |
          The group divides. Each part of a pursuing side makes its own [[survival|Survival check]], so one failure
          no longer stops everyone.

  - name: Terrains
    summary: How long each kind of country takes, how well it holds tracks, and its cap on advantages.
    text: |
      **Progress** is what it takes to cross one [[route|segment]]. The [[grounds|ground]] sets the base
      DC of the [[survival|Survival check]]; the usual ground is listed first. **Advantages** is the most
      [[advantage-check|attempts]] that the terrain allows.
    tables:
      - name: Terrains at a Glance
        of: [terrains]
        columns: [progress, grounds, advantages]
    entries:
      - name: Cold
        kind: terrain
        progress: 12
        grounds: [soft, very-soft]
        advantages: 2
        aliases: [snow, arctic, tundra, ice]
      - name: Desert
        kind: terrain
        progress: 16
        grounds: [soft, very-soft, firm]
        advantages: 3
        aliases: [sand, dunes]
      - name: Forest
        kind: terrain
        progress: 16
        grounds: [firm]
        advantages: 3
        aliases: [woods, woodland]
      - name: Hill
        kind: terrain
        progress: 16
        grounds: [firm]
        advantages: 3
        aliases: [highlands, foothills]
      - name: Jungle
        kind: terrain
        progress: 32
        grounds: [firm]
        advantages: 8
        aliases: [rainforest]
      - name: Mountain
        kind: terrain
        progress: 24
        grounds: [firm, hard]
        advantages: 6
        aliases: [peaks, cliffs]
      - name: Plain
        kind: terrain
        progress: 8
        grounds: [firm]
        advantages: 0
        aliases: [grassland, prairie, fields]
      - name: Road
        kind: terrain
        progress: 8
        grounds: [firm, hard]
        advantages: 0
        aliases: [highway]
      - name: Swamp
        kind: terrain
        progress: 16
        grounds: [soft, very-soft]
        advantages: 3
        aliases: [marsh, bog, fen]
      - name: Underground
        kind: terrain
        progress: 12
        grounds: [hard]
        advantages: 2
        aliases: [cave, tunnel, dungeon]
      - name: Underwater
        kind: terrain
        aliases: [diving, seabed]
        summary: Progress, DC and advantages all vary. The GM sets them.
      - name: Urban
        kind: terrain
        progress: 16
        grounds: [firm, hard]
        advantages: 3
        aliases: [city, town, streets]
      - name: Water
        kind: terrain
        progress: 16
        grounds: [hard]
        advantages: 3
        aliases: [river, lake]

  - name: Ground
    id: grounds
    summary: The softer the ground, the easier the trail.
    text: |
      The ground underfoot gives the base DC of the [[survival|Survival check]].
    tables:
      - name: Base DC by Ground
        of: [grounds]
        columns: [dc]
    entries:
      - name: Very Soft
        kind: ground
        dc: 5
        summary: Base Survival DC {dc}.
      - name: Soft
        kind: ground
        dc: 10
        summary: Base Survival DC {dc}.
      - name: Firm
        kind: ground
        dc: 15
        summary: Base Survival DC {dc}.
      - name: Hard
        kind: ground
        dc: 20
        summary: Base Survival DC {dc}.

rulings:
  - name: Reading the dice
    id: checks
    about: [survival, advantage-check]
    question: Does a tie pass, and do natural rolls matter?
    text: |
      A tie with the DC is a success, and a die that shows 1 or 20 counts only as that number.
      If a roll has both advantage and disadvantage, it has neither.
    reason: Ability checks work this way in 5th edition.

  - name: The sum for progress
    id: order-of-progress
    explains: order-of-progress
    about: [progress]
    question: Several rules change progress. Which comes first?
    text: |
      1. Start from each member's speed, reduced for [[exhaustion|exhaustion]]. Anyone using
         [[special-movement]] starts from that speed instead. Divide by {phases.feet_per_progress} and round down.
      2. Multiply for [[hustle]]. Then divide the figure of anyone who is
         [[obscure-trail|hiding the trail]], or who tracks or helps and has not chosen [[fast-track]].
         Drop any fraction only now.
      3. Take the lowest figure in the group.
      4. Add the results of [[advantage-check|advantages]].
      5. Apply [[intentional-hardships]]. Progress cannot fall below 0.
    reason: Personal effects come before group ones, and rounding once means that a Hustle exactly offsets tracking.

  - name: Whose progress an advantage changes
    id: whose-advantage
    about: [advantage-check]
    switch: advantages
    question: One line adds a success to progress without saying whose. Another says that it is personal progress.
    options:
      group: Results are added to the group's progress, after the slowest member is found.
      personal: Each result changes that member's own figure, before the slowest is found.
    reason: With personal results the slowed tracker nearly always sets the pace, so a success seldom counts.

  - name: What the cap counts
    id: advantage-cap
    explains: advantage-cap
    about: [advantage-check]
    question: Does a terrain limit attempts or successes, and over how long?
    text: |
      It limits the attempts of each side in each phase. A member makes one at most. Trackers, helpers
      and anyone in [[recovery]] make none.
    reason: The rules speak of members attempting, up to the terrain's number.

  - name: How hard an advantage is
    id: advantage-dc
    explains: advantage-dc
    about: [advantage-check, own-advantage]
    question: The rules give no DC for advantages.
    text: |
      The GM enters it, starting from {advantage-check.dc}. Each ranger has a tick for the terrain that
      they favor, and a player may type in an advantage of their own.
    reason: That is a medium task in 5th edition.

  - name: What a helper gives
    id: helping
    explains: helping
    about: [tracking, fast-track]
    question: The rules promise a bonus for help, and do not say what it is.
    text: |
      The tracker rolls with advantage, however many help. Each of them chooses [[fast-track]]
      separately, and the roll takes a single {fast-track.penalty} whether one uses it or all do.
    reason: It is the Help action of 5th edition.

  - name: What a failed check costs
    id: trail-cost
    about: [trail]
    switch: lost_trail
    question: Is the hour of searching the failed phase itself, or another one?
    text: |
      Either way, the failed phase gives no progress and no advantages, and a [[hustle]] declared for a
      phase without progress is used up.
    options:
      same-hour: The failed phase is the search. The next phase is rolled as usual.
      extra-hour: Each later phase is a Survival check with no progress, up to and including the first success.
    reason: Both fit the words. Under the second, every failure costs two hours or more.

  - name: Adding up the DC
    id: dc-sum
    about: [survival]
    question: Do part-bands count, and is there a lowest DC?
    text: |
      Start from the ground. Add {survival.per_day_behind} for each day behind, {survival.per_band} for
      each full {survival.band_size} in the quarry, and {obscure-trail.dc} on an obscured stretch. The DC
      has no floor.
    reason: The rules name no minimum, and 5th edition rounds down.

  - name: Counting days behind
    id: days-behind
    explains: days-behind
    about: [survival]
    question: Positions are kept in progress. How many days is that?
    text: |
      Before anyone moves, count how many whole days of the quarry's travel fit into the gap. Such a
      day is {phases.phases} times the rate of its slowest member, ignoring exhaustion and counting a
      rate of 0 as 1. The GM may enter another figure.
    reason: It estimates the trail's age from the positions alone.

  - name: Crossing a border
    id: borders
    about: [route]
    question: What happens when a phase ends in the next segment?
    text: |
      Spare progress carries into it. A side plays the whole phase by the terrain and marks of the place
      where it began. A group that has exactly finished one segment is already in the next.
    reason: No progress is wasted, and no phase has to be split.

  - name: When to compare positions
    id: catch-or-escape
    explains: catch-or-escape
    about: [ending]
    question: Who moves first, and how far ahead is too far?
    text: |
      Both sides move, and then their progress along the whole route is compared. Pursuers who are level
      or ahead have made the catch. If they have not, a quarry that has reached the end of the route has
      escaped. The GM may also call the pursuit off at any time.
    reason: Both sides travel during the same hour, and the route's end lets the GM say in advance what is too far.

  - name: Marks on the route
    id: marks
    explains: marks
    about: [obscure-trail, intentional-hardships]
    question: Where do the quarry's tactics apply, when the pursuers come by hours later?
    text: |
      The quarry declares either tactic for the rest of its segment, and that stretch is marked. If this
      is its first phase in the segment, the mark runs from the segment's start. If it gives the tactic
      up early, the mark ends where it did so. The tactic applies to every phase that begins on the mark.
      You are warned if that would hold a group at 0 progress.
    reason: These tactics change the trail, so they should matter when the pursuers reach it.

  - name: The extra phase
    id: ninth-phase
    about: [forced-march]
    question: The rules say that marching on adds a segment to the day.
    text: |
      It adds a phase, and there is no saving throw. Any group that rests instead gains no ground in it.
    reason: A day is counted in phases. A segment is a distance.

  - name: Which edition tires you
    id: exhaustion-edition
    explains: exhaustion-edition
    about: [exhaustion]
    switch: exhaustion
    question: The 2014 and 2024 rules differ, and the pursuit rules name neither.
    text: |
      A level is gained when the phase ends, and a night's rest removes {exhaustion.rest}. Level
      {exhaustion.death_at} kills, so the tracker asks first, and a plan that would reach it is refused.
    options:
      "2014": Disadvantage on checks at level {exhaustion.disadvantage_at}, half speed at {exhaustion.half_speed_at}, speed 0 at {exhaustion.no_speed_at}.
      "2024": Each level is {exhaustion.check_per_level} on checks and {exhaustion.speed_per_level} feet of speed.
    reason: Tables play both.

  - name: Who gets the free use
    id: free-hustle
    about: [hustle]
    question: Is the free use for each member, and does it exclude other tactics?
    text: |
      Each group has its own free use every day. It can be combined with any other tactic.
    reason: It is listed as a group tactic, with no restriction.

  - name: When the asking pays off
    id: asking-around
    explains: asking-around
    about: [gather-information]
    question: Does the group move while it asks, and how many rolls does it get?
    text: |
      It makes no progress for {gather-information.phases} phases, and then one member rolls once. A
      success passes the group's next [[survival|Survival check]].
    reason: The phases are spent, and the rules name a single check.

  - name: What a trap costs each side
    id: trap-cost
    explains: trap-cost
    about: [set-trap]
    question: The rules give no time to set one, and no effect.
    text: |
      The GM enters the phases that the quarry spends, starting from {set-trap.phases}, and the phases
      that the pursuers will lose. A finished trap fires once, when pursuers reach or pass it. They keep
      that phase's progress, and a catch in that phase stands.
    reason: An encounter can be anything, so only the GM can put a time on it.

  - name: How separate groups travel
    id: separate-groups
    explains: separate-groups
    about: [split-up]
    question: The rules say only that there are more checks.
    text: |
      Either side may divide. Each group moves and tracks by itself, and groups that are
      level may merge. A side's groups share the cap on advantages, in listed order. If
      [[gather-information]] has earned a free check, only one of the new groups keeps it.
    reason: Each group then plays by the ordinary rules.

  - name: Following a quarry that has split
    id: split-quarry
    explains: split-quarry
    about: [split-up]
    question: When the quarry divides, which way do the pursuers go, and what do they meet?
    text: |
      The trail forks where the quarry divides. What a group does to its trail after that, with
      [[obscure-trail]], [[intentional-hardships]] or [[set-trap]], affects only that group and those who follow it.

      The GM chooses a trail for each group of pursuers. Without a choice, they follow whichever group is
      furthest back at the time. Between level groups, that is the slowest, and then the largest. They can
      catch only the group that they follow, and only its members count toward the DC.

      Pursuers who change trails keep their progress, unless the GM moves them back. When two groups of the
      quarry merge, one trail is kept: the one that the leading pursuers are on.
    reason: A quarry splits up so that its pursuers have to choose.

  - name: Healing on the move
    id: healing
    about: [recovery]
    question: Does a recovering member stop, and how much do they heal?
    text: |
      They keep moving with the group. The GM decides what is healed.
    reason: The rules take away only tracking and advantages, and give no amount.

  - name: Winning a race
    id: race-winner
    explains: race-winner
    about: [races]
    question: The rules mention races, and say no more about them.
    text: |
      Nobody tracks. The first to reach the end of the route wins. If both sides get there in one phase,
      the one that went further wins, and equal progress is a dead heat.
    reason: There is no trail to follow when everyone knows the way.

  - name: Labels and usual ground
    id: usual-ground
    explains: usual-ground
    about: [very-soft, soft, firm, hard, swamp, urban]
    question: Some terrains list several DCs, Swamp's labels are swapped, and Urban's says "form".
    text: |
      Very soft ground is always DC {very-soft.dc}, soft {soft.dc}, firm {firm.dc} and hard {hard.dc}.
      "Form" means firm. Unless the GM chooses, a [[terrains|terrain]] has the first ground that it lists.
    reason: Every other terrain pairs the labels and DCs this way.

  - name: Figures that vary
    id: varying-terrain
    about: [underwater]
    question: The rules give this terrain no figures.
    text: |
      The GM enters the segment's progress, base DC and cap on advantages.
    reason: We do not invent numbers.
