"""Adds the tables for exams on paper."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "copies",
        *_keys("assignment", "printing"),
        sa.Column("number", sa.Integer, primary_key=True),
        *_texts("layout", "variant", "student"),
        sa.Column("person", sa.Integer, sa.ForeignKey("people.id")),
    )
    op.create_table(
        "stacks",
        *_keys("assignment", "digest"),
        *_texts("name", "source"),
        sa.Column("page_count", sa.Integer, nullable=False),
        sa.Column("is_named", sa.Boolean, nullable=False),
        sa.Column("is_sorted", sa.Boolean, nullable=False),
    )
    op.create_table(
        "scanned_pages",
        *_keys("assignment", "stack"),
        sa.Column("number", sa.Integer, primary_key=True),
        *_texts("picture", "printing"),
        sa.Column("copy", sa.Integer, nullable=False),
        *_texts("reading"),
    )


def _keys(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, primary_key=True) for name in names]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]
