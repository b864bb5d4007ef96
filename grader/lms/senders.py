"""Recognises which system a download came from, and who sent each of its files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from itertools import takewhile
from pathlib import PurePosixPath

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from grader import limits
from grader.errors import GraderError
from grader.lms.download import Upload
from grader.lms.names import Sender, is_blackboard_receipt, read_name
from grader.lms.roster import Roster
from grader.text import decode

_GRADESCOPE_INDEX = "submission_metadata.yml"
Sent = list[tuple[Upload, Sender]]


def find_senders(uploads: Sequence[Upload], roster: Roster | None) -> tuple[str, Sent]:
    """The system's name, if any, and each file with its sender. A group's file is listed for every member."""
    index = next((upload for upload in uploads if PurePosixPath(upload.name).name == _GRADESCOPE_INDEX), None)
    if index and index.name.count("/") <= 1:
        return "gradescope", _gradescope([upload for upload in uploads if upload is not index], index)
    named = {upload: read_name(upload.name) for upload in uploads}
    counts = Counter(sender.system for sender in named.values() if sender)
    system, count = next(iter(counts.most_common(1)), ("", 0))
    # Canvas's pattern is loose enough to fit the odd plain name, such as s001_2026_03_final.csv.
    if system == "canvas" and (2 * count < len(uploads) or _one_user_under_many_names(named.values())):
        system = ""
    plain = _plain_ids([upload.name for upload in uploads])
    sent = []
    for upload, sender in named.items():
        if not (system and (upload.name == "index.html" or is_blackboard_receipt(upload.name))):
            sent.append((upload, sender if sender and sender.system == system else Sender("", plain[upload.name])))
    if system == "blackboard":
        sent = _part_usernames(sent, roster)
    return system, sent + _receipts_alone(named, sent, roster)


def _one_user_under_many_names(senders: Iterable[Sender | None]) -> bool:
    names = {(sender.id, sender.name) for sender in senders if sender}
    return len({user for user, _ in names}) < len(names)


def _plain_ids(names: Sequence[str]) -> dict[str, str]:
    """A file's own name, or its folder's. Deeper down, whichever of the outer and inner folders tells more apart."""
    paths = [PurePosixPath(name) for name in names]
    nested = [path.parts for path in paths if len(path.parts) > 1]
    level = 0 if len({parts[0] for parts in nested}) > len({parts[-2] for parts in nested}) else -2
    return {
        name: path.parts[level] if len(path.parts) > 1 else path.stem for name, path in zip(names, paths, strict=True)
    }


def _part_usernames(sent: Sent, roster: Roster | None) -> Sent:
    """Titles and usernames may both hold underscores. The title is what all the names start with."""
    stems = [sender.id for _, sender in sent if sender.system]
    shared = takewhile(
        lambda pieces: len(set(pieces)) == 1, zip(*(stem.split("_")[:-1] for stem in stems), strict=False)
    )
    title = "_".join(pieces[0] for pieces in shared)

    def username(stem: str) -> str:
        endings = [stem[match.end() :] for match in re.finditer("_", stem)]
        known = [ending for ending in endings if roster and roster.find(ending)]
        return known[0] if known else stem[len(title) + 1 :] if title else endings[-1]

    return [(upload, replace(sender, id=username(sender.id)) if sender.system else sender) for upload, sender in sent]


def _receipts_alone(named: dict[Upload, Sender | None], sent: Sent, roster: Roster | None) -> Sent:
    """A Blackboard student with a receipt and no file may have typed their answer into it."""
    with_files = {sender.id for upload, _ in sent if (sender := named[upload])}
    receipts = [(upload, sender) for upload, sender in named.items() if sender and is_blackboard_receipt(upload.name)]
    parted = _part_usernames(receipts, roster) if receipts else []
    return [entry for entry, (_, sender) in zip(parted, receipts, strict=True) if sender.id not in with_files]


def _gradescope(uploads: Sequence[Upload], index: Upload) -> Sent:
    # Some exports hold stray end-of-document markers.
    text = re.sub(r"(?m)^\.\.\.\s*$", "", decode(index.read(limits.UNPACKED_BYTES)))
    try:
        # As plain text, so that an id keeps its leading zeros.
        entries = YAML(typ="base").load(text) or {}
        people = {key: (entry.get(":submitters") or [], entry.get(":created_at", "")) for key, entry in entries.items()}
    except (YAMLError, AttributeError) as error:
        raise GraderError(f"{index.name} is not Gradescope's list of submissions: {error}") from None
    sent: Sent = []
    for upload in uploads:
        key = next((piece for piece in PurePosixPath(upload.name).parts if piece in people), "")
        submitters, created = people.get(key, ([], ""))
        for person in submitters:
            ids = [text for field in (":sid", ":email") if (text := person.get(field)) not in (None, "", "~", "null")]
            name = person.get(":name", "")
            sent.append((upload, Sender("gradescope", (*ids, name or key)[0], name, tuple(ids), read_moment(created))))
        if not submitters:
            folders = PurePosixPath(upload.name).parts[:-1]
            sent.append((upload, Sender("", key or (folders[-1] if folders else PurePosixPath(upload.name).stem))))
    return sent


def read_moment(text: str) -> datetime | None:
    """Gradescope's times are in UTC unless they say otherwise."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(re.sub(r"\.\d+|\s+(?=[+-]\d\d:\d\d$)|\s*(?:Z|UTC)$", "", text))
        return moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
    return None
