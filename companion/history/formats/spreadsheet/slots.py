"""In a row with several players, which columns describe which of them."""

from dataclasses import dataclass, field

from companion.history.formats.spreadsheet import words
from companion.history.formats.spreadsheet.answers import Inquiry
from companion.history.formats.spreadsheet.plan import Plan
from companion.history.formats.spreadsheet.words import MEANINGS, Role, plain


@dataclass
class Slot:
    """The columns that describe one of a row's players."""

    index: int  # of the column with the name, in its cells or its heading
    role: Role
    owner: str
    place: int = 0
    columns: dict[Role, int] = field(default_factory=dict)

    def cell(self, cells: list[str], role: Role) -> str:
        cell = cells[self.columns[role]] if role in self.columns else ""
        return "" if cell.lower() in words.ABSENT else cell


def find_slots(plan: Plan, inquiry: Inquiry) -> list[Slot]:
    slots = [_slot(plan, index, role) for role in (Role.PLAYER, Role.POINTS) for index in plan[role]]
    if not slots and not plan[Role.PLAYERS]:
        slots = places(plan)
        if not any(slot.place == 1 for slot in slots):
            slots += [Slot(index, Role.PLACE, words.WINNERS, 1) for index in plan[Role.WINNER]]
    slots.sort(key=lambda slot: (slot.owner.startswith(words.OPPONENT), slot.index))
    for role in words.OF_A_SEAT:
        columns = plan[role]
        takers = [slot for slot in slots if role != Role.SCORE or slot.role != Role.POINTS]
        if role == Role.SCORE and plan[Role.WINNING]:
            takers = [slot for slot in takers if slot.place != 1]
        for index, slot in zip(columns, _owners(plan, inquiry, columns, takers, role), strict=False):
            slot.columns[role] = index
    return sorted(slots, key=lambda slot: slot.place)


def places(plan: Plan) -> list[Slot]:
    slots = [_slot(plan, index, Role.PLACE) for index in plan[Role.PLACE]]
    is_numbered = all(slot.owner.startswith("#") for slot in slots)
    first = 2 if plan[Role.WINNER] else 1
    for position, slot in enumerate(slots, first):
        slot.place = int(slot.owner[1:]) if is_numbered and slot.owner[1:].isdecimal() else position
        slot.place = max(2, slot.place) if slot.owner == words.LOSERS else slot.place
    return slots


def _slot(plan: Plan, index: int, role: Role) -> Slot:
    heading = plan.sheet.headings[index]
    if role == Role.POINTS:
        return Slot(index, role, plain(words.player_in(heading)))
    return Slot(index, role, words.read_heading(heading).owner)


def _owners(plan: Plan, inquiry: Inquiry, columns: list[int], slots: list[Slot], role: Role) -> list[Slot]:
    """Whose each column is: by its heading, or else by where it stands."""
    by_owner = {slot.owner.lstrip("#"): slot for slot in slots}
    owners = [words.read_heading(plan.sheet.headings[index]).owner.lstrip("#") for index in columns]
    # Two scores for four players may be their teams'.
    lacking = role == Role.SCORE and any(
        slot.role == Role.PLAYER and slot.owner not in owners and plan.sheet.filled[slot.index]
        for slot in slots
    )
    are_distinct = len(set(owners)) == len(owners) and len(by_owner) == len(slots)
    if (
        are_distinct
        and set(owners) <= by_owner.keys()
        and (len(columns) == len(slots) or (all(owners) and not lacking))
    ):
        return [by_owner[owner] for owner in owners]
    if len(columns) == len(slots):
        return slots
    before = [next((slot for slot in slots[::-1] if slot.index < index), None) for index in columns]
    found = [slot for slot in before if slot]
    if len({slot.index for slot in found}) == len(columns) > 1:
        return found
    if any(plan.sheet.filled[index] for index in columns):
        index = next(index for index in columns[::-1] if plan.sheet.filled[index])
        roles = [Role.WINNING, Role.SCORES] if role == Role.SCORE and len(columns) == 1 else []
        choices = [plan.choice(index, other) for other in (*roles, Role.COMMENT, Role.IGNORE)]
        text = f"The column {plan.sheet.named([index])} is {MEANINGS[role]}, but whose?"
        inquiry.ask(text, choices, plan.sheet.line)
    return []
