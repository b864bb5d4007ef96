"""What each learning system's file names say about who sent a file, and when."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Sender:
    # Empty for a plain file, whose `id` is only the name of the file or its folder.
    system: str
    id: str
    name: str = ""
    # Other ids that a roster may know the student by.
    aliases: tuple[str, ...] = ()
    submitted: datetime | None = None
    late: bool = False
    # The start of the name that the system wants on a feedback file.
    prefix: str = ""
    # Canvas numbers every file, and may hide who sent it.
    attachment: str = ""
    anonymous: bool = False


# A short number before two long ones belongs to a group's name, as in team_7_4003_900003.
_CANVAS = re.compile(
    r"(?:(?P<anonymous>(?:LATE_)?anon_[^\W_]+)|(?P<slug>\w*?(?:_\d\d?(?=(?:_LATE)?_\d{3,}_\d{3,}_))?)"
    r"(?:_LATE)?_(?P<user>[1-9]\d*))(?:_(?P<attachment>[1-9]\d*)_.+|_(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>[^_/]*)_(?:(?P<id>\d+)?_)?assignsubmission_(?:file|onlinetext)")
_BLACKBOARD = re.compile(r"(?P<stem>[^/]+_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>\.txt|_.+)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - "
    r"(?P<day>[^\W\d]+\.? \d\d?, \d{4}|\d\d? [^\W\d]+\.?,? \d{4}) (?P<time>\d{3,4})(?:\s?(?P<half>[AP]M))?(?:/| - )"
)


def canvas(name: str) -> Sender | None:
    match = _CANVAS.fullmatch(name)
    if not match:
        return None
    user = match["user"] or match["anonymous"].rpartition("_")[2]
    late = "LATE" in name[: match.end("user" if match["user"] else "anonymous")].split("_")
    return Sender(
        "canvas",
        user,
        match["slug"] or "",
        late=late,
        attachment=match["attachment"] or "",
        anonymous=not match["user"],
    )


def moodle(name: str) -> Sender | None:
    match = _MOODLE.match(name)
    if not match:
        return None
    prefix = f"{match['name']}_{match['id']}" if match["id"] else ""
    return Sender("moodle", match["id"] or match["name"], match["name"], prefix=prefix)


def blackboard(name: str) -> Sender | None:
    """The id is still joined to the assignment's title: only the whole download can part them."""
    match = _BLACKBOARD.fullmatch(name)
    with suppress(ValueError):
        if match:
            return Sender("blackboard", match["stem"], submitted=datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S"))
    return None


def is_blackboard_receipt(name: str) -> bool:
    match = _BLACKBOARD.fullmatch(name)
    return match is not None and match["rest"] == ".txt"


def brightspace(name: str) -> Sender | None:
    match = _BRIGHTSPACE.match(name)
    if not match:
        return None
    # Unpadded, 120 would be read as 12:00.
    moment = f"{re.sub('[.,]', '', match['day'])} {match['time']:0>4} {match['half'] or ''}".strip()
    submitted = None
    for day in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"):
        with suppress(ValueError):
            submitted = datetime.strptime(moment, f"{day} {'%I%M %p' if match['half'] else '%H%M'}")
    # Some sites put the username before the name.
    first, _, rest = match["name"].partition(" ")
    return Sender(
        "brightspace",
        match["id"],
        match["name"],
        (first, rest),
        submitted,
        prefix=match[0].removesuffix("/").removesuffix(" - "),
    )


READERS: tuple[Callable[[str], Sender | None], ...] = (moodle, blackboard, brightspace, canvas)


def read_name(name: str) -> Sender | None:
    return next((sender for reader in READERS if (sender := reader(name))), None)


def names_a_student(name: str) -> bool:
    """Whether the first folder in this path is one that a learning system made for a student."""
    return bool(moodle(name) or brightspace(name))
