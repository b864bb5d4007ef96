"""Moves an assignment's record from its marking.db to a course's database, and leaves the new address behind."""

import os
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, Update, select

from grader.core.errors import GraderError
from grader.record import rows, tables
from grader.record.database import Database
from grader.record.people import Id, Identity, PersonId


class Address(NamedTuple):
    # A PostgreSQL URL, or a course's file.
    where: Path | str
    # Its name there. It is fixed at the move, so the folder can be renamed afterwards.
    assignment: str


def forwarding_address(file: Database, original: Path | None = None) -> Address | None:
    """`original` is where the file belongs, if it is a copy."""
    with file.reading() as connection:
        state = connection.execute(select(tables.state)).one()
    if not state.moved_to:
        return None
    is_url = "://" in state.moved_to
    folder = _folder_of(original or file.where)
    return Address(state.moved_to if is_url else (folder / state.moved_to).resolve(), state.moved_as)


def _folder_of(file: Path | str) -> Path:
    return Path(file).resolve().parent


def _pointer(file: Database, address: Address) -> Update:
    """A file's address is relative, so that the course's folder can be moved."""
    where = address.where
    text = Path(os.path.relpath(where, _folder_of(file.where))).as_posix() if isinstance(where, Path) else where
    return tables.state.update().values(moved_to=text, moved_as=address.assignment)


def point(file: Database, address: Address) -> None:
    """Changes the address, and moves nothing."""
    with file.reading() as connection:
        connection.execute(_pointer(file, address))


def move(file: Database, database: Database, address: Address) -> None:
    """`address` leads to `database`. The file keeps its own rows, as a copy of how things stood."""
    earlier = forwarding_address(file)
    if earlier and earlier.where == address.where:
        return
    if earlier:
        _change_address(file, database, earlier._replace(where=address.where))
        return
    try:
        _move_rows(file, database, address)
    except GraderError:
        # Another process may have made the same move meanwhile.
        if not ((now := forwarding_address(file)) and now.where == address.where):
            raise


def _move_rows(file: Database, database: Database, address: Address) -> None:
    name = address.assignment
    # The inner transaction ends first, so the file never points at a record that is not there.
    with file.writing() as source, database.writing() as target:
        if not _holds(target, name):
            _copy(source, target, name)
        elif rows.history(source, "") or source.execute(select(tables.copies.c.number).limit(1)).first():
            raise GraderError(
                f"{database.place} already has an assignment called '{name}', and {file.place} has hand marks or "
                "printed copies of its own. If they are different assignments, rename this one's folder. "
                "If not, put the file aside."
            )
        source.execute(_pointer(file, address))


def _change_address(file: Database, database: Database, address: Address) -> None:
    """For a database with a new host or password."""
    with database.reading() as target:
        if not _holds(target, address.assignment):
            raise GraderError(
                f"The record of {file.place} has moved to another database, and {database.place} does not hold it. "
                "Restore a dump of that database there first."
            )
    point(file, address)


def _holds(connection: Connection, name: str) -> bool:
    kept = (tables.submissions, tables.actions, tables.copies, tables.stacks)
    queries = [select(table.c.assignment).where(table.c.assignment == name) for table in kept]
    return any(connection.execute(query.limit(1)).first() for query in queries)


def _copy(source: Connection, target: Connection, name: str) -> None:
    people = _copy_people(source, target)
    for digest in source.scalars(select(tables.contents.c.digest)).all():
        rows.keep_contents(target, {digest: rows.content(source, digest) or b""})
    submissions = [replace(each, person=people[each.person]) for each in rows.submissions(source, "")]
    rows.insert_submissions(target, name, submissions)
    for table in (tables.downloaded, tables.copies, tables.stacks, tables.scanned_pages):
        moved: list[dict[str, Any]] = [
            dict(row) | {"assignment": name} for row in source.execute(select(table)).mappings()
        ]
        rows.insert(
            target, table, [row | {"person": people[row["person"]]} if "person" in row else row for row in moved]
        )
    for action, decisions in groupby(rows.history(source, ""), lambda decision: decision.action):
        rows.insert_action(target, name, action, [replace(each, person=people[each.person]) for each in decisions])


def _copy_people(source: Connection, target: Connection) -> dict[PersonId | None, PersonId | None]:
    """Each person's number in the target, which may know them from another assignment."""
    ids: dict[PersonId, list[Id]] = {}
    for own, person in rows.known_ids(source).items():
        ids.setdefault(person, []).append(own)
    identities: dict[PersonId, Identity] = {}
    labels: set[str] = set()
    for row in source.execute(select(tables.people).order_by(tables.people.c.id.desc())):
        own_ids = ids.get(row.id, [])
        accounts = tuple(own for own in own_ids if own[0])
        aliases = tuple(text for issuer, text in own_ids if not issuer)
        # Two people may have been marked under one id at different times, and must stay two.
        label = f"{row.student} ({row.id})" if row.student in labels else row.student
        labels.add(label)
        identities[row.id] = Identity(label, row.name, accounts, aliases)
    found = rows.enrol(target, list(identities.values()))
    return {None: None} | {person: found[identity.student] for person, identity in identities.items()}
