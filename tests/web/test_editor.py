import json

from playwright.sync_api import expect

from tests.support import trees
from tests.support.editor import draw_tree, enter_trace, node, open_editor, open_file, part, saved
from tests.support.sheets import (
    CHANCE,
    LINE,
    SEARCH,
    STAND_IN,
    TREES,
    as_csv,
    as_json,
    key,
    mark,
    mark_file,
    pose,
    run,
    save,
    settings,
    shipped,
)
from tests.support.traces import Student, plain, trace


def test_a_whole_sheet_through_the_page_earns_full_marks(page, tmp_path):
    run("kit", SEARCH, "-o", tmp_path, "--format", "html")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "answer.html").as_uri())
    right = key(shipped(SEARCH))
    page.get_by_label("Your id").fill("s001")
    assert draw_tree(page, "p1a", right["p1a"]) <= 2 * 31

    page.get_by_role("button", name="Copy the tree from p1a").click()
    while (loops := part(page, "p1b").locator(".node.loop .label")).count():
        loops.first.click()
        part(page, "p1b").get_by_role("button", name="Delete").click()
    for row in trees.backed_up(saved(page)["answers"]["p1b"], trees.minimax):
        node(page, "p1b", row["node"]).locator(".value").fill(row["value"])

    part(page, "p1c").get_by_label("yes").check()
    enter_trace(page, "p2a", plain(trace(STAND_IN, Student())))
    enter_trace(page, "p2b", plain(trace(STAND_IN, Student(reverse=True))))
    result = mark_file(shipped(SEARCH), json.dumps(saved(page)), "answers.json")
    assert (result["student"], result["status"], result["points"]) == ("s001", "graded", 42)
    assert [url for url in fetched if not url.startswith(("file:", "blob:"))] == []


def test_check_highlights_the_slip(page, serve, tmp_path):
    page.goto(serve(save(tmp_path, settings(LINE, {"ask": "tree"}, self_check="hints"))))
    right = key(pose(LINE, {"ask": "tree"}))["a"]
    draw_tree(page, "a", trees.changed(right, "n18", value="7"))
    page.get_by_role("button", name="Check", exact=True).click()
    flagged = page.locator("[data-flagged]")
    expect(flagged).to_have_count(1)
    expect(flagged.locator(".label")).to_have_value("(4,1)")
    expect(flagged).to_be_in_viewport()
    expect(part(page, "a").locator(".findings")).to_contain_text("7 is not the payoff here.")
    flagged.locator(".value").fill("-1")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Nothing to fix")

    page.locator("#dropped").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": as_csv({"a": right[:-1]}).encode()}
    )
    expect(page.locator("#verdict")).to_contain_text("a legal move is missing")


def test_undo_the_draft_and_opening_a_file(page, tmp_path):
    assignment = pose(LINE, {"ask": "tree"})
    right = key(assignment)["a"]
    open_editor(page, assignment, tmp_path)
    draw_tree(page, "a", right[:3])
    for keys, nodes in (("Control+z", 3), ("Control+z", 2), ("Control+Shift+z", 3), ("Control+y", 3)):
        page.keyboard.press(keys)
        expect(page.locator(".node")).to_have_count(nodes)
    page.reload()
    assert [row["state"] for row in saved(page)["answers"]["a"]] == ["(1,5)", "(2,5)", "(2,4)"]

    open_file(page, as_json({"a": [{"node": "x", "parent": "x"}]}), "broken.json")
    expect(page.get_by_role("status")).to_contain_text("Your work is unchanged")
    open_file(page, as_json({"A": trees.nested(trees.changed(right, "n2", state=[2, 5]))}))
    assert mark(assignment, saved(page)["answers"])["a"]["points"] == 10
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".node")).to_have_count(3)


def test_information_sets_and_folding(page, tmp_path):
    open_editor(page, shipped(TREES), tmp_path)
    draw_tree(page, "p1a", key(shipped(TREES))["p1a"], "move")
    page.get_by_role("button", name="Copy the tree from p1a").click()
    page.keyboard.press("ArrowDown")
    part(page, "p1b").get_by_role("button", name="Join siblings in a set").click()
    part(page, "p1b").get_by_role("button", name="Fold").click()
    expect(part(page, "p1b").locator(".node")).to_have_count(17)
    marked = mark(shipped(TREES), saved(page)["answers"])
    assert [marked[name]["status"] for name in ("p1a", "p1b", "p2a")] == ["correct", "correct", "missing"]


def test_a_large_merged_tree_shows_what_is_already_expanded(page, tmp_path):
    open_editor(page, shipped(TREES), tmp_path)
    rows = key(shipped(TREES))["p4a"]
    open_file(page, as_json({"p4a": rows}))
    bare = [row for row in rows if "value" not in row and not trees.children(rows, row["node"])]
    expect(part(page, "p4a").locator(".node")).to_have_count(497)
    expect(part(page, "p4a").locator(".repeats")).to_have_count(len(bare))
    assert "already expanded elsewhere" in node(page, "p4a", bare[0]["node"]).locator(".label").get_attribute(
        "aria-label"
    )


def test_a_trace_by_keyboard_alone_with_stepping(page, tmp_path):
    assignment = pose({"kind": "tree", "root": [[3], [2, 9]]}, {"ask": "alphabeta"}, {"ask": "values"})
    open_editor(page, assignment, tmp_path)
    page.get_by_role("button", name="Save").focus()
    at_b, at_a = "Tab ArrowDown Enter 3 Tab Tab 3 Enter", "ArrowUp Enter 3 Tab 3 Enter"
    at_c = "ArrowDown ArrowRight Enter 2 Enter ArrowDown ArrowRight x"
    for keys in f"{at_b} {at_a} {at_c}".split():
        page.keyboard.press(keys)
    for keys in ("Tab", "Enter", "Enter"):
        page.keyboard.press(keys)
    expect(page.locator("#announcer")).to_have_text("Step 2: A: v 3, α 3")
    expect(page.locator(".pruned")).to_have_count(0)
    for keys in ["Tab", "Tab", "Tab", "3", "ArrowDown", "3", "ArrowRight", "2"]:
        page.keyboard.press(keys)
    assert [entry["points"] for entry in mark(assignment, saved(page)["answers"]).values()] == [10, 10]


def test_every_control_has_a_name_and_text_stays_text(page, tmp_path):
    trick = "</script><img src=x>"
    open_editor(
        page,
        pose({"kind": "tree", "root": [{"name": trick, "value": 1}]}, {"ask": "alphabeta", "text": trick}, title=trick),
        tmp_path,
    )
    expect(page.locator("h1")).to_have_text(trick)
    assert page.locator("img").count() == 0
    open_editor(page, shipped(SEARCH), tmp_path)
    unnamed = "controls => controls.filter(c => !c.hidden && !(c.ariaLabel || c.labels.length || c.textContent)).length"
    assert page.locator("input, button, select, textarea").evaluate_all(unnamed) == 0


def test_a_phone_needs_no_sideways_scrolling(page, tmp_path):
    page.set_viewport_size({"width": 375, "height": 700})
    open_editor(page, shipped(SEARCH), tmp_path)
    open_file(page, as_json(key(shipped(SEARCH))))
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_newer_questions_in_practice_mode(page, serve):
    page.goto(serve(CHANCE, "--practice"))
    first = page.url, part(page, "p1a").locator(".payoff").all_inner_texts()
    page.get_by_role("link", name="Deal a fresh problem").click()
    page.wait_for_url(lambda url: url != first[0])
    assert part(page, "p1a").locator(".payoff").all_inner_texts() != first[1]
    right = key(shipped(CHANCE))
    for row in right["p2a"]:
        node(page, "p2a", row["node"]).locator("input").fill(row["value"])
    page.get_by_label("Your answer to p2b").fill("coin")
    for row in right["p3a"]:
        page.get_by_label(f"move for {row['node']}").fill(row["move"])
    for row in right["p3b"]:
        page.get_by_label(f"value for {row['row']} against {row['column']}").fill(row["value"])
    part(page, "p3c").get_by_label("value for row 1").click()
    page.keyboard.type("Enter, Share\nStay out, Fight\n")
    page.get_by_label("The firm's threat to fight").check()
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("13 of 30 points. Look at p1a, p1b, p4a, p4b.")


def test_a_served_variant_is_the_students_own(page, serve):
    page.goto(serve(CHANCE))
    page.get_by_label("Your id").fill("s001")
    page.get_by_role("button", name="Start").click()
    open_file(page, as_json(key(shipped(CHANCE), "s001")))
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Nothing to fix")
    assert saved(page)["variant"] == "s001"


def test_work_is_not_lost_by_accident(page, tmp_path):
    open_editor(page, pose({"kind": "tree", "root": [[3], [2, 9]]}, {"ask": "alphabeta"}), tmp_path, "s001")
    for name in "BA":
        node(page, "a", name).get_by_role("button").click()
        page.keyboard.type("3")
    typed = {"a": [{"node": "B", "value": "3"}, {"node": "A", "value": "3"}]}
    assert saved(page)["answers"] == typed
    open_file(page, as_json({"a": []}), "blank.json")
    open_file(page, as_json({"a": [{"node": "C", "value": "2"}]}, student="s002"))
    page.get_by_role("button", name="Undo").click()
    assert (saved(page)["student"], saved(page)["answers"]) == ("s001", typed)

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Cut the edge to C2").click()
    expect(page.locator(".pruned")).to_have_count(1)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
