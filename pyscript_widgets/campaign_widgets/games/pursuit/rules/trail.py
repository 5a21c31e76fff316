"""Whether a group gets to move: errands, the tracking check and traps."""

from campaign_widgets.dice.asking import Check, Dice, Line, Term, Tone, Who
from campaign_widgets.reading.words import plural

from .effort import tired_check
from .pace import fresh_rate
from .roles import Role
from .route import Place
from .rules import Rules
from .state import Errand, Group, Status, Trap


def day_of_travel(rules: Rules, quarry: Group) -> int:
    """The gap that puts the pursuers one day behind."""
    slowest = min(fresh_rate(rules, member) for member in quarry.members)
    return rules.procedure.phases * max(1, slowest)


def days_behind(rules: Rules, group: Group, quarry: Group) -> int:
    return max(0, quarry.position - group.position) // day_of_travel(rules, quarry)


def tracking_dc(
    rules: Rules, group: Group, place: Place, behind: int, size: int
) -> tuple[Term, ...]:
    """The DC with the quarry `behind` days ahead and `size` strong."""
    if group.dc is not None:
        return (Term("Set by the GM", group.dc),)
    tracking, terms = rules.tracking, [place.ground]
    days = behind if group.days_behind is None else group.days_behind
    if days:
        terms.append(
            Term(f"Days behind ({days})", days * tracking.per_day_behind, Role.DAYS_BEHIND)
        )
    if bands := size // tracking.band_size:
        terms.append(Term(f"Quarry’s size ({size})", bands * tracking.per_band, tracking.id))
    if place.obscured and (tactic := rules.obscure_trail):
        terms.append(Term(tactic.name, tactic.dc, tactic.id))
    return tuple(terms)


def helped(group: Group) -> bool:
    return sum(member.count for member in group.members if member.role) > 1


def tracking_check(rules: Rules, group: Group, dc: tuple[Term, ...]) -> Check | None:
    """None if nobody tracks."""
    tracker, tracking = group.tracker, rules.tracking
    if tracker is None:
        return None
    tired, edge = tired_check(rules, tracker.exhaustion)
    terms = [Term(f"{tracker.name}’s {tracking.skill}", tracker.survival, tracking.id), *tired]
    if (fast := rules.fast_track) and any(m.role and m.fast_track for m in group.members):
        terms.append(Term(fast.name, fast.penalty, fast.id))
    # The DC would tell the players how far behind they are.
    return Check(
        f"{tracker.name}’s {tracking.skill} check",
        tuple(terms),
        dc,
        edge=edge + helped(group),
        rule=tracking.id,
        secret="gap",
        own_roll=True,
    )


def track(
    rules: Rules, name: str, status: Status, check: Check | None, dice: Dice
) -> tuple[Status, bool]:
    """The status after the tracking check, and whether the group moves."""

    def say(text: str, rule: str, tone: Tone, deed: str = "") -> None:
        story = f"{name} {deed}." if deed else ""
        dice.say(Line(text, rule, tone=tone, secret="pursuers", news=bool(deed), story=story))

    if check is None:
        say(f"{name}: no progress, since nobody is tracking.", Role.TRACKING, "bad")
        return status, False
    if status.tipped and (tactic := rules.gather_information):
        say(f"{check.label}: passes on the witnesses’ word.", tactic.id, "good")
    elif not dice.check(check):
        news = "still searching" if status.lost else "trail lost"
        deed = "searched for the trail in vain" if status.lost else "lost the trail"
        say(f"{name}: {news}, no progress.", rules.switch_id("lost_trail"), "bad", deed)
        return Status(lost=rules.extra_hour), False
    if status.lost:
        text = f"{name}: trail found again, which took the phase."
        say(text, rules.switch_id("lost_trail"), "good", "found the trail again")
    return Status(), not status.lost


def run_errand(
    rules: Rules, group: Group, status: Status, errand: Errand, dice: Dice, players: bool = True
) -> Status:
    """One phase of whatever holds the group in place."""
    left = errand.phases - 1
    status = status._replace(errand=errand._replace(phases=left) if left else None)
    more = f", {plural(left, 'phase')} to go." if left else "."
    trap = rules.set_trap.id if rules.set_trap else ""
    if errand.task == "trap":
        story = f"{group.name} worked on a trap."
        dice.say(Line(f"{group.name}: setting a trap{more}", trap, secret="traps", story=story))
    elif errand.task == "delay":
        story = f"{group.name} could not move on."
        dice.say(Line(f"{group.name}: held up{more}", trap, secret=group.side, story=story))
    elif tactic := rules.gather_information:
        text, story = f"{group.name}: asking around{more}", f"{group.name} asked around."
        dice.say(Line(text, tactic.id, secret=group.side, story=story))
        if not left:
            level = next((m.exhaustion for m in group.members if m.name == errand.who), 0)
            tired, edge = tired_check(rules, level)
            check = Check(
                f"{errand.who}’s {tactic.skill} check",
                (Term(tactic.skill, errand.bonus, tactic.id), *tired),
                (Term(tactic.name, tactic.dc, tactic.id),),
                edge=edge,
                rule=tactic.id,
                secret=group.side,
                who=Who(players, errand.who),
            )
            learnt = bool(dice.check(check))
            news = "a lead! The next check passes" if learnt else "nobody knows anything"
            tone: Tone = "good" if learnt else "bad"
            line = Line(
                f"{group.name}: {news}.", tactic.id, tone=tone, secret=group.side, news=True
            )
            story = (
                f"{errand.who} {'found a witness' if learnt else 'found nobody who could help'}."
            )
            dice.say(line._replace(story=story))
            status = status._replace(tipped=learnt or status.tipped)
    return status


def sprung(traps: tuple[Trap, ...], before: int, after: int) -> list[Trap]:
    """The traps that a move reaches or passes."""
    return [trap for trap in traps if before < trap.position <= after]


def delayed(status: Status, traps: list[Trap]) -> Status:
    phases = sum(trap.delay for trap in traps)
    return status._replace(errand=Errand("delay", phases)) if phases else status
