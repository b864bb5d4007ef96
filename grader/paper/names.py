"""Tells whether a scan's name says whose it is, where there is no roster to look it up in."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from grader.core.text import fold
from grader.paper.codes import MASTER, SPARE, Code
from grader.paper.printed import Printed

SUFFIXES = (".pdf", ".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".webp", ".bmp", ".gif")
_WORDS = "scan(s|ned|ner)?|img|images?|photos?|pxl|dsc[nf]?|doc(ument)?|pages?|stack|batch|copy|untitled|skm|whatsapp"
# Such as scan0001, IMG_2041, Adobe Scan 3 and 2026-12-30 10.15.
_BY_A_DEVICE = re.compile(rf"(.*[\W_])?({_WORDS})([\W\d_].*)?|.*20\d\d([-_.]\d\d[-_.]\d\d|\d{{4}}[-_ t]?\d{{6}}).*")


def is_by_a_device(name: str) -> bool:
    return "@" not in name and bool(_BY_A_DEVICE.fullmatch(fold(name)))


def names_of_students(codes: Mapping[str, Sequence[Code]], printed: Printed) -> Collection[str]:
    """`codes` are those of the pages under each name. A name is a student's if they could be just one script."""
    holders = {fold(copy.student) for copy in printed.copies.values()}
    numbered = {
        name: {(code.printing, code.copy) for code in own if code.page != SPARE and code.copy != MASTER}
        for name, own in codes.items()
    }
    names_sharing = Counter(copy for own in numbered.values() for copy in own)

    def is_one_script(name: str) -> bool:
        pages = [code.page for code in codes[name] if code.page != SPARE]
        is_free = all(names_sharing[copy] == 1 and not printed.copies[copy].student for copy in numbered[name])
        return is_free and len(numbered[name]) <= 1 and len(pages) == len(set(pages))

    return {name for name in codes if fold(name) in holders or is_one_script(name)}
