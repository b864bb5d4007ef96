"""The staff's routes. A marker may look and mark. Only an instructor changes the course or releases marks."""

from starlette.routing import Route

from grader.server.assets import asset
from grader.server.course.routing import Access, Endpoint, route
from grader.server.course.teach import assignments, marking, next_term, people, preview, printing, term, uploads
from grader.server.course.teach.forms import with_form
from grader.server.desk.routes import READS, WRITES


def _post(path: str, endpoint: Endpoint, access: Access = Access.INSTRUCTORS) -> Route:
    return route(path, endpoint, access, ["POST"])


_DESK_READS = {**READS, "regrades": marking.regrade_queue}
_DESK_WRITES = {**WRITES, "reply": marking.regrade_reply}

ROUTES = [
    route("/teach/", assignments.all_assignments, Access.STAFF),
    _post("/upload", with_form(uploads.upload)),
    route("/teach/{name}/", assignments.one_assignment, Access.STAFF),
    route("/teach/{name}/assignment.yaml", uploads.source, Access.INSTRUCTORS),
    _post("/teach/{name}/open", assignments.open_to_students),
    _post("/teach/{name}/dates", with_form(assignments.set_dates)),
    _post("/teach/{name}/extension", with_form(assignments.set_extension)),
    route("/teach/{name}/drafts", assignments.drafts, Access.INSTRUCTORS),
    route("/teach/{name}/drafts/{person}", assignments.draft_file, Access.INSTRUCTORS),
    _post("/teach/{name}/drafts", with_form(assignments.settle_drafts)),
    route("/teach/{name}/preview/", preview.page, Access.STAFF),
    _post("/teach/{name}/preview/read", preview.read, Access.STAFF),
    _post("/teach/{name}/preview/open", preview.open_file, Access.STAFF),
    _post("/teach/{name}/preview/check", preview.check, Access.STAFF),
    *(
        route(f"/teach/{{name}}/desk/{path}", marking.desk_page(read), Access.STAFF)
        for path, read in _DESK_READS.items()
    ),
    *(
        _post(f"/teach/{{name}}/desk/{path}", marking.desk_write(write), Access.STAFF)
        for path, write in _DESK_WRITES.items()
    ),
    _post("/teach/{name}/desk/stack", marking.upload_stack, Access.STAFF),
    _post("/teach/{name}/print", printing.exam),
    route("/teach/{name}/spare-page.pdf", printing.spare, Access.INSTRUCTORS),
    route("/teach/{name}/desk/assets/{folder}/{file}", asset, Access.ANYONE),
    route("/teach/{name}/release", marking.release_preview, Access.INSTRUCTORS),
    _post("/teach/{name}/release", with_form(marking.release)),
    route("/teach/{name}/alike", marking.alike, Access.INSTRUCTORS),
    route("/term", term.term_page, Access.STAFF),
    route("/term.csv", term.term_csv, Access.STAFF),
    _post("/next-term", with_form(next_term.start)),
    route("/people", people.everyone, Access.INSTRUCTORS),
    _post("/people", with_form(people.add_person)),
    _post("/roster", with_form(people.add_roster)),
    route("/people/{person}", people.one_person, Access.INSTRUCTORS),
    _post("/people/{person}", with_form(people.change_person)),
    route("/people/{person}/export", people.export, Access.INSTRUCTORS),
    _post("/people/{person}/erase", with_form(people.erase)),
]
