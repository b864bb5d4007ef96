"""Every route by every role. A route without a row here fails the first test."""

import re
from contextlib import closing

import pytest

from grader.record.members import Role
from tests.support.course import SEED, Site, answers, give_mark, hand_in, lay_out, release

ANYONE = {"nobody", "student", "marker", "instructor"}
MEMBERS = {"student", "marker", "instructor"}
STUDENTS = {"student"}
STAFF = {"marker", "instructor"}
INSTRUCTORS = {"instructor"}
# The seed, the key, another's work, and a mark that is not released.
SECRETS = (SEED, r"(?<![\w+/-])7391\b", "classmate", r"(?<![\d.:])2\.37\b")

TABLE = {
    # The ways in.
    "GET /": MEMBERS,
    "GET /a/{name}": MEMBERS,
    "GET /in/{secret}": ANYONE,
    "GET /arrive": ANYONE,
    "GET /tab": ANYONE,
    "POST /tab": MEMBERS,
    "POST /out": MEMBERS,
    "GET /assets/{folder}/{file}": ANYONE,
    # Students' pages.
    "GET /work/": STUDENTS,
    "GET /work/{name}/": STUDENTS,
    "GET /work/{name}/answers": STUDENTS,
    "GET /work/{name}/state": STUDENTS,
    "GET /work/{name}/receipts": STUDENTS,
    "GET /work/{name}/receipts/{number}/{place}": STUDENTS,
    "GET /work/{name}/marks": STUDENTS,
    "GET /work/{name}/feedback.pdf": STUDENTS,
    "POST /work/{name}/draft": STUDENTS,
    "POST /work/{name}/read": STUDENTS,
    "POST /work/{name}/hand-in": STUDENTS,
    "POST /work/{name}/check": STUDENTS,
    "POST /work/{name}/open": STUDENTS,
    "POST /work/{name}/inspect": STUDENTS,
    "POST /work/{name}/regrade": STUDENTS,
    "GET /work/{name}/lesson": STUDENTS,
    "POST /work/{name}/lesson": STUDENTS,
    # LTI.
    "GET /lti/keys": ANYONE,
    "GET /lti/register/{secret}": ANYONE,
    "GET /lti/login": ANYONE,
    "POST /lti/login": ANYONE,
    "POST /lti/launch": ANYONE,
    "POST /lti/join": ANYONE,
    "GET /lti/": INSTRUCTORS,
    "POST /lti/invite": INSTRUCTORS,
    "POST /lti/systems": INSTRUCTORS,
    "POST /lti/systems/remove": INSTRUCTORS,
    "POST /lti/courses": INSTRUCTORS,
    "GET /lti/gradebook/{name}": INSTRUCTORS,
    "POST /lti/gradebook/{name}": INSTRUCTORS,
    # Staff's pages.
    "GET /teach/": STAFF,
    "POST /upload": INSTRUCTORS,
    "GET /teach/{name}/": STAFF,
    "GET /teach/{name}/assignment.yaml": INSTRUCTORS,
    "POST /teach/{name}/open": INSTRUCTORS,
    "POST /teach/{name}/dates": INSTRUCTORS,
    "POST /teach/{name}/extension": INSTRUCTORS,
    "GET /teach/{name}/drafts": INSTRUCTORS,
    "GET /teach/{name}/drafts/{person}": INSTRUCTORS,
    "POST /teach/{name}/drafts": INSTRUCTORS,
    "GET /teach/{name}/preview/": STAFF,
    "POST /teach/{name}/preview/read": STAFF,
    "POST /teach/{name}/preview/open": STAFF,
    "POST /teach/{name}/preview/check": STAFF,
    "GET /teach/{name}/desk/": STAFF,
    "GET /teach/{name}/desk/next": STAFF,
    "GET /teach/{name}/desk/answer": STAFF,
    "GET /teach/{name}/desk/student": STAFF,
    "GET /teach/{name}/desk/history": STAFF,
    "GET /teach/{name}/desk/scan": STAFF,
    "GET /teach/{name}/desk/file": STAFF,
    "GET /teach/{name}/desk/regrades": STAFF,
    "GET /teach/{name}/desk/paper": STAFF,
    "GET /teach/{name}/desk/script": STAFF,
    "GET /teach/{name}/desk/blank": STAFF,
    "GET /teach/{name}/desk/aside": STAFF,
    "GET /teach/{name}/desk/boxes": STAFF,
    "GET /teach/{name}/desk/picture": STAFF,
    "POST /teach/{name}/desk/stack": STAFF,
    "POST /teach/{name}/desk/sort/{action}": STAFF,
    "POST /teach/{name}/print": INSTRUCTORS,
    "GET /teach/{name}/spare-page.pdf": INSTRUCTORS,
    "POST /teach/{name}/desk/decide/{action}": STAFF,
    "POST /teach/{name}/desk/copy": STAFF,
    "POST /teach/{name}/desk/undo": STAFF,
    "POST /teach/{name}/desk/names": STAFF,
    "POST /teach/{name}/desk/read": STAFF,
    "POST /teach/{name}/desk/reply": STAFF,
    "GET /teach/{name}/desk/assets/{folder}/{file}": ANYONE,
    "GET /teach/{name}/release": INSTRUCTORS,
    "POST /teach/{name}/release": INSTRUCTORS,
    "GET /teach/{name}/alike": INSTRUCTORS,
    "GET /term": STAFF,
    "GET /term.csv": STAFF,
    "POST /next-term": INSTRUCTORS,
    "GET /people": INSTRUCTORS,
    "POST /people": INSTRUCTORS,
    "POST /roster": INSTRUCTORS,
    "GET /people/{person}": INSTRUCTORS,
    "POST /people/{person}": INSTRUCTORS,
    "GET /people/{person}/export": INSTRUCTORS,
    "POST /people/{person}/erase": INSTRUCTORS,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with closing(Site(lay_out(tmp_path_factory.mktemp("course")))) as made:
        instructor, record = made.browser("a-instructor", Role.INSTRUCTOR), made.open().record
        # The classmate's work comes first, so that the number 1 in an address would find it.
        classmate = hand_in(made, "a-classmate", answers(b="A classmate's reasons.")).person
        record.drafts.save(classmate, 0, answers(b="A classmate's later reasons."))
        give_mark(instructor, "a-classmate", "b", "3")
        release(instructor)
        hand_in(made, "a-student", answers("1", "My reasons."))
        give_mark(instructor, "a-student", "b", "2.37")
        yield made


class Samples(dict):
    def __missing__(self, key):
        return "1"


def ask(site, row, who, **headers):
    method, path = row.split()
    # An earlier row may have closed it.
    site.open()
    client = site.stranger() if who == "nobody" else site.browser(f"a-{who}", Role(who))
    return client.request(method, path.format_map(Samples(name="hw1")), headers=headers)


def test_every_route_has_a_row(site):
    routes = {f"{method} {each.path_format}" for each in site.app.routes for method in each.methods - {"HEAD"}}
    assert routes == set(TABLE)


@pytest.mark.parametrize("row", TABLE)
def test_only_the_listed_roles_get_in(site, row):
    for who in sorted(ANYONE):
        response = ask(site, row, who)
        assert response.status_code < 500
        if who not in TABLE[row]:
            assert response.status_code == (401 if who == "nobody" else 403), who
        elif TABLE[row] != ANYONE:
            assert response.status_code not in (401, 403), who
        if who not in STAFF:
            assert not [secret for secret in SECRETS if re.search(secret, response.text)], who


@pytest.mark.parametrize("row", [row for row in TABLE if not row.startswith("GET") and TABLE[row] != ANYONE])
def test_another_site_cannot_write(site, row):
    for headers in ({"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "null"}):
        assert ask(site, row, min(TABLE[row]), **headers).status_code == 403
