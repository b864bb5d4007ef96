"""Erases one person's scanned pages, with those of their copies that were repeated or set aside."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from grader.core.text import fold
from grader.record import rows, tables
from grader.record.decisions import Placement
from grader.record.paper import copy_key, page_key
from grader.record.people import PersonId


def erase_pages(
    connection: Connection, person: PersonId, ids: Collection[str], only_theirs: set[str], others: set[str]
) -> tuple[set[str], set[str]]:
    """The two sets have the digests of files in submissions. Returns the pictures of the erased pages, and the rest."""
    copies, pages = tables.copies, tables.scanned_pages
    own_copies = connection.execute(select(copies).where(copies.c.person == person)).all()
    # Whether each copy or page is theirs. A person's placement overrules what was printed.
    is_theirs = {copy_key(row.printing, row.number): True for row in own_copies} | _erase_placements(connection, ids)
    pictures, kept, copies_in_use = set[str](), set[str](), set[str]()
    for row in connection.execute(select(pages)).all():
        copy = copy_key(row.printing, row.copy)
        is_in_their_work = row.picture in only_theirs or row.stack in only_theirs
        goes = is_theirs.get(page_key(row.stack, row.number), is_theirs.get(copy, is_in_their_work))
        if goes and row.picture not in others:
            connection.execute(pages.delete().filter_by(assignment=row.assignment, stack=row.stack, number=row.number))
            pictures.add(row.picture)
        else:
            kept.add(row.picture)
            copies_in_use.add(copy)
    for digest in only_theirs:
        connection.execute(tables.stacks.delete().where(tables.stacks.c.digest == digest))
    # The copy stays, as nobody's. Another student may have sat it, and spare pages borrow a copy's number.
    for row in own_copies:
        variant = row.variant if copy_key(row.printing, row.number) in copies_in_use else ""
        own = copies.update().filter_by(assignment=row.assignment, printing=row.printing, number=row.number)
        connection.execute(own.values(student="", person=None, variant=variant))
    return pictures, kept


def _erase_placements(connection: Connection, ids: Collection[str]) -> dict[str, bool]:
    """For all that has been given to some student: whether it is now this one's."""
    decisions = tables.decisions
    query = select(decisions, tables.undos.c.decision.label("undo")).outerjoin(tables.undos)
    found = connection.execute(query.where(decisions.c.kind == Placement.kind).order_by(decisions.c.id)).all()
    students = {row.id: fold(rows.from_json(Placement, row.content).student) for row in found}
    in_force = {row.name: students[row.id] for row in found if row.undo is None}
    for row in found:
        # An earlier placement of their pages must not come back into force.
        if students[row.id] in ids or in_force.get(row.name) in ids:
            rows.delete_decision(connection, row.id)
    return {name: student in ids for name, student in in_force.items() if student}
