"""The record's tables. A change here needs a new script in migrations/versions, and a new `REVISION`.

Export, erasure and a new term find their rows by these rules, so a new table needs no code there:

- A row about someone has a column `person`, which is a foreign key to `people`.
- A row about an assignment has a column `assignment`.
- A new term empties every table, except those with `info=LASTING`.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

REVISION = "0002"
metadata = MetaData()
LASTING = {"outlives_the_term": True}


class UsersText(TypeDecorator[str]):
    """Text that came from a file. PostgreSQL refuses the character NUL, so it is kept as its picture."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "␀")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("␀", "\0")


def _text(name: str, *, index: bool = False) -> Column[str]:
    return Column(name, UsersText, nullable=False, index=index)


# One row. Every write first counts up its version, which also makes writers take turns.
state = Table(
    "state",
    metadata,
    Column("version", Integer, nullable=False),
    # In a marking.db whose record has moved: the database's URL, and the assignment's name there.
    Column("moved_to", Text),
    Column("moved_as", Text),
    info=LASTING,
)

people = Table("people", metadata, Column("id", Integer, primary_key=True), _text("student"), _text("name"))

person_ids = Table(
    "person_ids",
    metadata,
    Column("issuer", UsersText, primary_key=True),
    Column("id", UsersText, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),
)

contents = Table(
    "contents", metadata, Column("digest", Text, primary_key=True), Column("bytes", LargeBinary, nullable=False)
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    _text("assignment", index=True),
    Column("person", ForeignKey("people.id"), index=True),
    # JSON: each file's name, and the digest of its contents.
    _text("files"),
    *map(_text, ("variant", "source", "handed_in", "kept")),
)

actions = Table(
    "actions",
    metadata,
    Column("id", Integer, primary_key=True),
    _text("assignment", index=True),
    *map(_text, ("route", "marker", "made")),
)

undos = Table(
    "undos", metadata, Column("decision", ForeignKey("decisions.id"), primary_key=True), _text("marker"), _text("made")
)

decisions = Table(
    "decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("action", ForeignKey("actions.id"), nullable=False, index=True),
    _text("kind"),
    Column("person", ForeignKey("people.id"), index=True),
    *map(_text, ("part", "name")),
    # JSON, of the types in decisions.py and basis.py.
    *map(_text, ("content", "basis")),
)

# Exams on paper. paper.py describes the columns.

copies = Table(
    "copies",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("printing", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    *map(_text, ("layout", "variant", "student")),
    Column("person", ForeignKey("people.id")),
)

stacks = Table(
    "stacks",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("digest", Text, primary_key=True),
    *map(_text, ("name", "source")),
    Column("page_count", Integer, nullable=False),
    Column("is_named", Boolean, nullable=False),
    Column("is_sorted", Boolean, nullable=False),
)

scanned_pages = Table(
    "scanned_pages",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("stack", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    *map(_text, ("picture", "printing")),
    Column("copy", Integer, nullable=False),
    _text("reading"),
)

# The rest are used only by the course server.

settings = Table("settings", metadata, Column("name", Text, primary_key=True), _text("value"), info=LASTING)

members = Table(
    "members",
    metadata,
    Column("person", ForeignKey("people.id"), primary_key=True),
    # `student` is their id when they joined. It draws their variant, so no later roster may change it.
    *map(_text, ("student", "role")),
    Column("is_active", Boolean, nullable=False),
)

passes = Table(
    "passes",
    metadata,
    # Of the secret, which is not kept.
    Column("digest", Text, primary_key=True),
    _text("purpose"),
    Column("person", ForeignKey("people.id"), index=True),
    # In seconds since 1970. Null for never.
    Column("expires", Float, index=True),
)

facts = Table(
    "facts",
    metadata,
    Column("id", Integer, primary_key=True),
    *map(_text, ("assignment", "kind")),
    Column("person", ForeignKey("people.id")),
    # `content` is JSON, of the types in facts.py.
    *map(_text, ("part", "content", "maker", "made")),
    Index("ix_facts_subject", "assignment", "kind", "person"),
)

releases = Table(
    "releases",
    metadata,
    Column("id", Integer, primary_key=True),
    _text("assignment"),
    Column("person", ForeignKey("people.id"), nullable=False),
    # `summary` and `feedback` are JSON. `edition` is the digest, in `contents`, of the assignment as it then was.
    *map(_text, ("summary", "feedback", "edition", "maker", "made")),
    # The id of the newest submission at that moment. Any with a higher id came after the student was told.
    Column("newest_submission", Integer, nullable=False),
    Index("ix_releases_subject", "assignment", "person"),
)

drafts = Table(
    "drafts",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("revision", Integer, nullable=False),
    *map(_text, ("digest", "saved")),
    Column("content", LargeBinary, nullable=False),
)

allowances = Table(
    "allowances",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    # The number of the minute, say, in which so much was used.
    Column("period", Integer, nullable=False),
    Column("used", Integer, nullable=False),
)

# Learning systems. Each `content` is JSON, of a type in lti/.

lti_platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", Integer, primary_key=True),
    *map(_text, ("issuer", "client_id", "content")),
    info=LASTING,
)

# Those that have been used, until their launch expires.
lti_nonces = Table(
    "lti_nonces",
    metadata,
    Column("nonce", Text, primary_key=True),
    Column("expires", Float, nullable=False),
    info=LASTING,
)

lti_contexts = Table(
    "lti_contexts",
    metadata,
    Column("id", Integer, primary_key=True),
    *map(_text, ("issuer", "client_id", "deployment", "context", "content", "members_problem", "holder")),
    Column("members_due", Float, nullable=False),
    Column("held_until", Float, nullable=False),
)

lti_accounts = Table(
    "lti_accounts",
    metadata,
    Column("issuer", UsersText, primary_key=True),
    Column("sub", UsersText, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    # Null once that course has been disconnected.
    Column("context", ForeignKey("lti_contexts.id", ondelete="SET NULL")),
    # In their last launch.
    Column("is_staff", Boolean, nullable=False),
    # The instructors stay from term to term, and must be recognised.
    info=LASTING,
)

lti_links = Table(
    "lti_links",
    metadata,
    Column("context", ForeignKey("lti_contexts.id"), primary_key=True),
    Column("assignment", UsersText, primary_key=True),
    _text("content"),
)

lti_scores = Table(
    "lti_scores",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("person", ForeignKey("people.id"), primary_key=True),
    _text("state", index=True),
    # `mark`, `progress` and `ours` are JSON.
    *map(_text, ("mark", "progress", "ours", "handed_in")),
    Column("version", Integer, nullable=False),
    Column("due", Float, nullable=False),
    Column("last_tried", Float, nullable=False),
)


def _by_person(name: str) -> Table:
    """For marked_work.py. `content` is JSON."""
    person: Column[int] = Column("person", ForeignKey("people.id"), primary_key=True)
    return Table(name, metadata, Column("assignment", UsersText, primary_key=True), person, _text("content"))


# What the latest download said of each student.
downloaded = _by_person("downloaded")
# Only a cache.
machine_marks = _by_person("machine_marks")

desk_seats = Table(
    "desk_seats",
    metadata,
    Column("assignment", UsersText, primary_key=True),
    Column("marker", UsersText, primary_key=True),
    Column("hides_names", Boolean, nullable=False),
    # A digest of the answer that the marker has open, and since when.
    _text("holds"),
    Column("since", Float, nullable=False),
)
