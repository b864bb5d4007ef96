"""Turns the record's types into rows and back, inside a transaction that the caller holds."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, Table, and_, bindparam, false, func, or_, select

from grader.core.digests import digest
from grader.core.text import fold
from grader.record import tables
from grader.record.basis import Basis
from grader.record.decisions import KINDS, Action, AnyDecision, Decision, Route, Signature
from grader.record.people import Id, Identity, PersonId, ids_to_learn, recognise
from grader.record.submissions import HAND_IN, KeptFile, Submission

CLASS_VERSION = "class version"
# Older SQLite takes no more than 999 values in one statement.
_DIGESTS_AT_A_TIME = 900
_IDS_LOOKED_UP_SINGLY = 20
# The desk reads the history after every decision, and all but the newest rows are then as they were.
_REMEMBERED_DECISIONS = 50_000
_CONTENT = select(tables.contents.c.bytes).where(tables.contents.c.digest == bindparam("digest"))
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


def insert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        connection.execute(table.insert(), list(rows))


def next_id(connection: Connection, table: Table) -> int:
    """Safe because writers take turns. It spares a round trip for each row."""
    return (connection.scalar(select(func.max(table.c.id))) or 0) + 1


def note_class_change(connection: Connection) -> None:
    """Who is in the class has changed, or something was erased, so every desk must look again."""
    connection.execute(tables.settings.delete().where(tables.settings.c.name == CLASS_VERSION))
    insert(connection, tables.settings, [{"name": CLASS_VERSION, "value": secrets.token_hex(8)}])


def known_ids(connection: Connection, wanted: Sequence[Id] | None = None) -> dict[Id, PersonId]:
    """At least the wanted ones. One student's sign-in must not read the whole class."""
    table, query = tables.person_ids, select(tables.person_ids)
    if wanted is not None and len(wanted) <= _IDS_LOOKED_UP_SINGLY:
        query = query.where(
            or_(false(), *(and_(table.c.issuer == issuer, table.c.id == own) for issuer, own in wanted))
        )
    return {(row.issuer, row.id): row.person for row in connection.execute(query)}


def enrol(connection: Connection, identities: Sequence[Identity]) -> dict[str, PersonId]:
    people, ids = tables.people, tables.person_ids
    known = known_ids(connection, [own for identity in identities for each in identity.ids_by_trust for own in each])
    found = recognise(identities, known)
    query = (
        select(people).where(people.c.id.in_(found.values())) if len(found) <= _IDS_LOOKED_UP_SINGLY else select(people)
    )
    labels = {row.id: (row.student, row.name) for row in connection.execute(query)}
    first_new = next_id(connection, people)
    newcomers: list[dict[str, Any]] = []
    learned: dict[Id, PersonId] = {}
    for identity in identities:
        if identity.student not in found:
            found[identity.student] = PersonId(first_new + len(newcomers))
            newcomers.append({"id": found[identity.student], "student": identity.student, "name": identity.name})
        person = found[identity.student]
        if person in labels:
            student, name = identity.student, identity.name or labels[person][1]
            if (student, name) != labels[person]:
                connection.execute(people.update().where(people.c.id == person).values(student=student, name=name))
        for own in ids_to_learn(identity, person, known):
            if own in known:
                connection.execute(ids.delete().where(ids.c.issuer == own[0], ids.c.id == own[1]))
            known[own] = learned[own] = person
    insert(connection, people, newcomers)
    insert(connection, ids, [{"issuer": issuer, "id": own, "person": who} for (issuer, own), who in learned.items()])
    return found


def people_for(connection: Connection, identities: Sequence[Identity]) -> dict[str, PersonId]:
    """As `enrol`, but whoever is known already keeps the id and the name that they have."""
    known = known_ids(connection, [("", fold(identity.student)) for identity in identities])
    found = {each.student: known[own] for each in identities if (own := ("", fold(each.student))) in known}
    newcomers = [identity for identity in identities if identity.student not in found]
    return found | (enrol(connection, newcomers) if newcomers else {})


def content(connection: Connection, digest: str) -> bytes | None:
    data: bytes | None = connection.scalar(_CONTENT, {"digest": digest})
    return data


def keep_contents(connection: Connection, contents: Mapping[str, bytes]) -> None:
    column, digests = tables.contents.c.digest, list(contents)
    for start in range(0, len(digests), _DIGESTS_AT_A_TIME):
        some = digests[start : start + _DIGESTS_AT_A_TIME]
        there = set(connection.scalars(select(column).where(column.in_(some))))
        insert(
            connection, tables.contents, [{"digest": own, "bytes": contents[own]} for own in some if own not in there]
        )


def submissions(connection: Connection, assignment: str, person: PersonId | None = None) -> list[Submission]:
    """Everyone's, or one person's."""
    table = tables.submissions
    query = select(table).where(table.c.assignment == assignment).order_by(table.c.id)
    found = []
    for row in connection.execute(query.where(table.c.person == person) if person else query):
        files = tuple(KeptFile(*file) for file in json.loads(row.files))
        found.append(Submission(row.person, files, row.variant, row.source, row.handed_in, row.kept, row.id))
    # A script that was sorted differently since has left an empty row.
    return [each for each in found if each.files or not each.is_on_paper]


def insert_submissions(connection: Connection, assignment: str, fresh: Iterable[Submission]) -> None:
    rows = [
        vars(submission) | {"id": number, "assignment": assignment, "files": json.dumps(submission.files)}
        for number, submission in enumerate(fresh, next_id(connection, tables.submissions))
    ]
    insert(connection, tables.submissions, rows)


def hand_in(
    connection: Connection, assignment: str, person: PersonId, files: Mapping[str, bytes], variant: str, time: str = ""
) -> Submission:
    """`files` are by name. `time` is when it counts as handed in, which is now unless it is given."""
    kept = tuple(KeptFile(name, digest(data)) for name, data in files.items())
    keep_contents(connection, {file.digest: files[file.name] for file in kept})
    number = next_id(connection, tables.submissions)
    submission = Submission(person, kept, variant, HAND_IN, time or now(), now(), number)
    insert_submissions(connection, assignment, [submission])
    return submission


def history(connection: Connection, assignment: str) -> list[AnyDecision]:
    decisions, actions, undos = tables.decisions, tables.actions, tables.undos
    query = (
        select(decisions, actions.c.route, actions.c.marker, actions.c.made)
        .add_columns(undos.c.marker.label("undone_by"), undos.c.made.label("undone"))
        .select_from(decisions.join(actions).outerjoin(undos, undos.c.decision == decisions.c.id))
        .where(actions.c.assignment == assignment)
        .order_by(decisions.c.id)
    )
    return [_decision(row) for row in connection.execute(query)]


@lru_cache(maxsize=_REMEMBERED_DECISIONS)
def _decision(row: Row[Any]) -> AnyDecision:
    undone = Signature(row.undone_by, row.undone) if row.undone else None
    action = Action(row.action, Route(row.route), Signature(row.marker, row.made))
    content, basis = from_json(KINDS[row.kind], row.content), from_json(Basis, row.basis)
    return Decision(content, basis, row.person, row.part, row.name, row.id, action, undone)


def forget_decisions() -> None:
    _decision.cache_clear()


def insert_action(
    connection: Connection, assignment: str, action: Action, decisions: Iterable[AnyDecision]
) -> list[AnyDecision]:
    """Returns the decisions with their new ids."""
    action = replace(action, id=next_id(connection, tables.actions))
    made = {"marker": action.made.marker, "made": action.made.time}
    insert(
        connection, tables.actions, [{"id": action.id, "assignment": assignment, "route": action.route.value, **made}]
    )
    first = next_id(connection, tables.decisions)
    kept = [replace(decision, id=number, action=action) for number, decision in enumerate(decisions, first)]
    rows = [
        each.subject._asdict()
        | {"id": each.id, "action": action.id, "content": as_json(each.content), "basis": as_json(each.basis)}
        for each in kept
    ]
    insert(connection, tables.decisions, rows)
    insert_undos(connection, kept)
    return kept


def insert_undos(connection: Connection, decisions: Iterable[AnyDecision]) -> None:
    rows = [
        {"decision": each.id, "marker": each.undone.marker, "made": each.undone.time}
        for each in decisions
        if each.undone
    ]
    insert(connection, tables.undos, rows)


def delete_decision(connection: Connection, number: int) -> None:
    """Only for erasing a person."""
    connection.execute(tables.undos.delete().where(tables.undos.c.decision == number))
    connection.execute(tables.decisions.delete().where(tables.decisions.c.id == number))


def as_json(value: object) -> str:
    return _adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def from_json(kind: type, text: str) -> Any:
    return _adapter(kind).validate_json(text)
