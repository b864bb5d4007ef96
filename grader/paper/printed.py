"""All that a record has printed for one assignment."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.paper.codes import Code, variant_code
from grader.paper.layout import Layout
from grader.record.paper import Copy
from grader.record.record import Record
from grader.record.rows import from_json


@dataclass(frozen=True)
class Printed:
    # By printing and number.
    copies: Mapping[tuple[str, int], Copy]
    # By digest.
    layouts: Mapping[str, Layout]

    @classmethod
    def of(cls, record: Record) -> "Printed":
        copies = {(copy.printing, copy.number): copy for copy in record.paper.copies()}
        digests = {copy.layout for copy in copies.values()}
        return cls(copies, {digest: from_json(Layout, record.content(digest).decode()) for digest in digests})

    @property
    def most_pages(self) -> int:
        return max((layout.page_count for layout in self.layouts.values()), default=0)

    def layout_for(self, code: Code) -> Layout | None:
        """None for a page that was not printed here."""
        copy = self.copies.get((code.printing, code.copy))
        if copy and variant_code(copy.layout) == code.variant and code.page <= self.layouts[copy.layout].page_count:
            return self.layouts[copy.layout]
        return None
