"""Finds all that the record holds about one person, to export it or to erase it. tables.py gives the rules."""

import json
import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from sqlalchemy import Connection, Table, select

from grader.core.output import as_json, file_stem
from grader.core.text import fold
from grader.record import rows, tables
from grader.record.database import Database
from grader.record.decisions import Owner
from grader.record.people import PersonId
from grader.record.personal_pages import erase_pages
from grader.record.submissions import KeptFile

# Digests of secrets, and a cache.
_NOT_EXPORTED = (tables.passes, tables.machine_marks)


def tables_about_people() -> list[Table]:
    """Each comes before any that it refers to."""
    return [table for table in reversed(tables.metadata.sorted_tables) if "person" in table.c]


def export_person(database: Database, person: PersonId) -> dict[str, bytes]:
    """Files by name: their rows of each table, and their work as it came."""
    with database.reading() as connection:
        own = connection.execute(select(tables.people).where(tables.people.c.id == person)).mappings().one()
        files = {"person.json": as_json(dict(own)).encode()}
        for table in (table for table in tables_about_people() if table not in _NOT_EXPORTED):
            found = [dict(row) for row in connection.execute(select(table).where(table.c.person == person)).mappings()]
            if found:
                text = json.dumps(found, indent=2, ensure_ascii=False, default=_as_text)
                files[f"record/{table.name}.json"] = text.encode()
        for row in connection.execute(select(tables.submissions).where(tables.submissions.c.person == person)).all():
            for place, file in enumerate(_files_in(row.files), 1):
                name = PurePosixPath(file.name)
                path = f"work/{file_stem(row.assignment)}/{row.id}-{place}-{file_stem(name.name[-40:])}"
                files[path] = rows.content(connection, file.digest) or b""
    return files


def _as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _files_in(text: str) -> list[KeptFile]:
    return [KeptFile(*file) for file in json.loads(text)]


def ids_of(database: Database, person: PersonId) -> set[str]:
    """Folded. A learning system's own numbers are left out, since they are short enough to be anything."""
    ids = tables.person_ids.c
    with database.reading() as connection:
        return set(connection.scalars(select(ids.id).where(ids.person == person, ids.issuer == "")))


def names_any(text: str, ids: Iterable[str]) -> bool:
    return any(re.search(rf"(?<![^\W_]){re.escape(own)}(?![^\W_])", fold(text)) for own in ids)


def erase_person(database: Database, person: PersonId) -> None:
    ids = ids_of(database, person)
    with database.writing() as connection:
        _erase_files(connection, person, ids)
        own_decisions = select(tables.decisions.c.id).where(tables.decisions.c.person == person)
        connection.execute(tables.undos.delete().where(tables.undos.c.decision.in_(own_decisions)))
        for table in tables_about_people():
            connection.execute(table.delete().where(table.c.person == person))
        connection.execute(tables.people.delete().where(tables.people.c.id == person))
        rows.note_class_change(connection)
    scrub(database)


def _erase_files(connection: Connection, person: PersonId, ids: Collection[str]) -> None:
    """With those that count for nobody and bear their id, such as an earlier attempt. A group's stay for the others."""
    table, names, theirs, others = tables.submissions, set[str](), set[str](), set[str]()
    for row in connection.execute(select(table.c.id, table.c.person, table.c.files)).all():
        files = _files_in(row.files)
        if row.person == person or (row.person is None and any(names_any(file.name, ids) for file in files)):
            connection.execute(table.delete().where(table.c.id == row.id))
            names.update(name for file in files for name in (file.name, f"hand-in-{row.id}/{file.name}"))
            theirs.update(file.digest for file in files)
        else:
            others.update(file.digest for file in files)
    erased_pages, other_pages = erase_pages(connection, person, ids, theirs - others, others)
    for digest in (theirs | erased_pages) - others - other_pages:
        connection.execute(tables.contents.delete().where(tables.contents.c.digest == digest))
    decisions = tables.decisions
    for row in connection.execute(select(decisions).where(decisions.c.kind == Owner.kind)).all():
        if row.name in names or fold(rows.from_json(Owner, row.content).student) in ids:
            rows.delete_decision(connection, row.id)


def scrub(database: Database) -> None:
    """Deleted rows would otherwise stay in SQLite's free pages and its log, and in this process's memory."""
    database.outside_a_transaction("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")
    rows.forget_decisions()
