"""Sorts scanned pages into scripts. A page goes to a student only where nothing speaks against it.

A person's placement comes first. After that a page goes with its copy, and a copy goes to the student whom it was
printed for, or whom its file is named for. Every page ends in exactly one place: a script, or a list for a person.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from grader.paper.codes import MASTER, SPARE
from grader.paper.layout import Box
from grader.paper.printed import Printed
from grader.paper.scanned import Found, Reading
from grader.record.decisions import InForce, Placement
from grader.record.paper import Copy, Stack, copy_key, page_key


@dataclass(frozen=True)
class Page:
    stack: Stack
    number: int
    # The digest of its picture.
    picture: str
    reading: Reading

    @property
    def key(self) -> str:
        return page_key(self.stack.digest, self.number)

    @property
    def label(self) -> str:
        return f"{self.stack.name}, page {self.number}"

    @property
    def printed_number(self) -> int:
        """0 for a spare page, and for one that is not known."""
        return self.reading.code.page if self.reading.code else SPARE


class Why(Enum):
    """Why a page waits for a person."""

    NO_CODE = "It has writing, but no code that can be read."
    SPARE = "It is a spare page."
    SEVERAL_PAGES = "It shows the codes of more than one page."
    DAMAGED = "It cannot be drawn. Scan it again."
    FOREIGN = "It was printed for another assignment, or with another marking.db."
    REPEATED = "There is another scan of the same page."
    OTHER_EDITION = "It is from another variant or printing than the rest of the script."


@dataclass(frozen=True)
class Loose:
    page: Page
    why: Why
    student: str = ""


@dataclass
class Bundle:
    """Pages that are known to be one student's, whoever that is."""

    key: str
    copy: Copy
    # The student whom its file is named for.
    named: str
    pages: list[Page] = field(default_factory=list)
    # Empty until it is matched.
    student: str = ""

    @property
    def label(self) -> str:
        return f"Copy {self.copy.number}" if self.copy.number != MASTER else f"The copy from {self.pages[0].label}"


@dataclass
class Pile:
    """One student's pages."""

    # The one that most of them are from. None if no page has a code, and nothing was printed for the student.
    copy: Copy | None = None
    # By printed number. Several under one number wait for a person.
    pages: dict[int, list[Page]] = field(default_factory=dict)
    extras: list[Page] = field(default_factory=list)

    @property
    def every_page(self) -> list[Page]:
        return [*(page for number in sorted(self.pages) for page in self.pages[number]), *self.extras]


@dataclass
class Sorting:
    printed: Printed
    stacks: Sequence[Stack]
    # By key, as are the placements.
    pages: dict[str, Page]
    placements: dict[str, Placement] = field(default_factory=dict)
    # By student.
    piles: dict[str, Pile] = field(default_factory=dict)
    bundles: dict[str, Bundle] = field(default_factory=dict)
    loose: list[Loose] = field(default_factory=list)
    blank: list[Page] = field(default_factory=list)
    set_aside: list[Page] = field(default_factory=list)
    # Those that are still being sorted, or whose sorting was interrupted.
    unfinished: list[Stack] = field(default_factory=list)

    @property
    def unmatched(self) -> list[Bundle]:
        return [bundle for bundle in self.bundles.values() if not bundle.student]

    @property
    def has_pages_of_anyones(self) -> bool:
        """Some paper could be part of any student's script."""
        return bool(self.unfinished) or any(not each.student and each.why is not Why.FOREIGN for each in self.loose)

    def boxes_of(self, page: Page) -> dict[str, Box]:
        """Those that were printed on it, in order, by the keys that decisions name them by."""
        layout = self.printed.layout_for(page.reading.code) if page.reading.code else None
        boxes = layout.boxes_on(page.printed_number) if layout else []
        return {f"{page.key}/{index}": box for index, box in enumerate(boxes)}

    def page_count(self, pile: Pile) -> int:
        return self.printed.layouts[pile.copy.layout].page_count if pile.copy else 0

    def missing_pages(self) -> dict[str, list[int]]:
        """By student, for those who lack any."""
        missing = {
            student: [number for number in range(1, self.page_count(pile) + 1) if number not in pile.pages]
            for student, pile in self.piles.items()
        }
        return {student: missing[student] for student in sorted(missing) if missing[student]}


_WHY = {
    Found.OURS: Why.SPARE,
    Found.NO_CODE: Why.NO_CODE,
    Found.SEVERAL_PAGES: Why.SEVERAL_PAGES,
    Found.DAMAGED: Why.DAMAGED,
    Found.FOREIGN: Why.FOREIGN,
}


class Sorter:
    def __init__(
        self, printed: Printed, decisions: InForce, named: Mapping[str, str], own_id: Callable[[str], str]
    ) -> None:
        """`named` has the student whom a stack is named for, by its digest. `own_id` turns any id into the class's."""
        self._printed, self._decisions, self._named, self._own_id = printed, decisions, named, own_id

    def sort(self, stacks: Sequence[Stack], pages: Sequence[Page]) -> Sorting:
        """`pages` are in the order in which they were scanned."""
        sorting = Sorting(self._printed, stacks, {page.key: page for page in pages})
        sorting.unfinished = [each for each in stacks if not (each.is_sorted or self._placement(each.digest))]
        left = [page for page in pages if not self._is_placed(page, sorting)]
        sorting.bundles = self._bundles(left, pages)
        self._find_owners(list(sorting.bundles.values()))
        for bundle in sorting.bundles.values():
            for page in bundle.pages if bundle.student else ():
                _add(sorting, bundle.student, page, page.printed_number)
        for page in (page for page in left if not self._copy_of(page)):
            self._place_without_a_copy(page, sorting)
        for student, pile in sorting.piles.items():
            self._settle(student, pile, sorting)
        return sorting

    def _placement(self, name: str) -> Placement | None:
        decision = self._decisions.get(Placement, name=name)
        return decision.content if decision and not decision.content.is_withdrawn else None

    def _is_placed(self, page: Page, sorting: Sorting) -> bool:
        """Puts it where a person has said, if anyone has."""
        placement = self._placement(page.stack.digest) or self._placement(page.key)
        if placement and placement.student:
            sorting.placements[page.key] = placement
            _add(sorting, self._own_id(placement.student), page, placement.page)
        elif placement:
            sorting.set_aside.append(page)
        return placement is not None

    def _copy_of(self, page: Page) -> Copy | None:
        code = page.reading.code
        return self._printed.copies.get((code.printing, code.copy)) if code and code.page != SPARE else None

    def _bundles(self, wanted: Sequence[Page], every_page: Sequence[Page]) -> dict[str, Bundle]:
        """By key. The keys come from every page, so that placing one page changes none of them."""
        bundles: dict[str, Bundle] = {}
        keys, key, previous = {page.key for page in wanted}, "", None
        for page in every_page:
            if (copy := self._copy_of(page)) is None:
                continue
            if named := self._named.get(page.stack.digest, ""):
                key = f"{page_key(page.stack.digest, 0)} {copy_key(copy.printing, copy.number)}"
            elif copy.number != MASTER:
                key = copy_key(copy.printing, copy.number)
            elif not (previous and self._goes_on_from(page, previous)):
                key = f"{page.key} onwards"
            if page.key in keys:
                bundles.setdefault(key, Bundle(key, copy, named)).pages.append(page)
            previous = page
        return bundles

    def _goes_on_from(self, page: Page, previous: Page) -> bool:
        """Photocopies of the master all have the same codes, so only their order in the stack holds them together."""
        is_same_copy = self._copy_of(page) == self._copy_of(previous)
        return is_same_copy and page.stack == previous.stack and page.printed_number > previous.printed_number

    def _find_owners(self, bundles: Sequence[Bundle]) -> None:
        """A file's name is believed only if it goes with one copy, and that copy with no other name."""
        pairs = {(bundle.named, bundle.copy) for bundle in bundles if bundle.named}
        copies_under, names_over = Counter(name for name, _ in pairs), Counter(copy for _, copy in pairs)
        for bundle in bundles:
            printed_for = bundle.copy.student and self._own_id(bundle.copy.student)
            is_alone = copies_under[bundle.named] == 1 and (
                bundle.copy.number == MASTER or names_over[bundle.copy] == 1
            )
            if placement := self._placement(bundle.key):
                bundle.student = self._own_id(placement.student)
            elif not bundle.named or printed_for == bundle.named:
                bundle.student = printed_for
            elif is_alone and not printed_for:
                bundle.student = bundle.named

    def _place_without_a_copy(self, page: Page, sorting: Sorting) -> None:
        found, named = page.reading.found, self._named.get(page.stack.digest, "")
        if found is Found.BLANK:
            sorting.blank.append(page)
            return
        # In a named file, it goes wherever all the other pages go.
        owners = {each.student for each in sorting.bundles.values() if each.named == named} if named else set()
        student = owners.pop() if len(owners) == 1 else "" if owners else named
        if student and page.picture and found is not Found.FOREIGN:
            _add(sorting, student, page, 0)
        else:
            sorting.loose.append(Loose(page, _WHY[found], student))

    def _settle(self, student: str, pile: Pile, sorting: Sorting) -> None:
        """Finds which copy the script is, and takes out the pages that do not fit it."""
        copies = [copy for page in pile.every_page if page not in pile.extras and (copy := self._copy_of(page))]
        copies = copies or [each for each in self._printed.copies.values() if self._is_for(each, student)]
        layouts = Counter(copy.layout for copy in copies)
        pile.copy = max(copies, key=lambda copy: layouts[copy.layout], default=None)
        placed, pile.pages = pile.pages, {}
        for number, page in ((number, page) for number, pages in placed.items() for page in pages):
            if page.key not in sorting.placements and not self._is_like(page, pile.copy):
                sorting.loose.append(Loose(page, Why.OTHER_EDITION, student))
            elif number > sorting.page_count(pile):
                pile.extras.append(page)
            else:
                pile.pages.setdefault(number, []).append(page)
        for pages in pile.pages.values():
            sorting.loose += [Loose(page, Why.REPEATED, student) for page in pages if len(pages) > 1]

    def _is_for(self, copy: Copy, student: str) -> bool:
        return bool(copy.student) and self._own_id(copy.student) == student

    def _is_like(self, page: Page, copy: Copy | None) -> bool:
        own = self._copy_of(page)
        return bool(own and copy and own.layout == copy.layout)


def _add(sorting: Sorting, student: str, page: Page, number: int) -> None:
    pile = sorting.piles.setdefault(student, Pile())
    (pile.pages.setdefault(number, []) if number else pile.extras).append(page)
