// Sends answers to the server that gave this page, and shows its verdict.

const LEVEL_NOTES = {
  format: "This checked only that the answers can be read, not that they are right.",
  hints: "Only the first mistake of each part is shown.",
  full: "",
};
const MOST_FINDINGS = 30;

function clearFindings({ section }) {
  section.querySelector(".findings").replaceChildren();
  section.querySelectorAll("[data-flagged]").forEach((element) => element.removeAttribute("data-flagged"));
}

function headline(part) {
  return `${part.id}: ${part.status.replace("_", " ")}${"points" in part ? `, ${part.points} of ${part.max_points}` : ""}`;
}

function findingItems(part, view) {
  const item = (finding) => {
    const element = view && finding.node !== null && view.editor.reveal(finding.node);
    if (!element) return make("li", {}, finding.message);
    element.setAttribute("data-flagged", "");
    const show = () => {
      element.scrollIntoView({ block: "center", inline: "center" });
      element.querySelector("input, button")?.focus({ preventScroll: true });
    };
    return make("li", {}, `${finding.message} `, button("Show", show));
  };
  return [...part.findings.slice(0, MOST_FINDINGS).map(item), ...(part.notes ?? []).map((note) => make("li", {}, note))];
}

// `views` is null for a dropped file, whose nodes are not those on the page.
function showVerdict(verdict, views) {
  const lines = (verdict.readable ? verdict.parts : []).map((part) => {
    const view = views?.get(part.id);
    const settled = ["correct", "read"].includes(part.status);
    const title = make("b", { class: settled ? "good" : "bad" }, headline(part));
    if (view) {
      clearFindings(view);
      view.section.querySelector(".findings").append(make("li", { class: "headline" }, title.cloneNode(true)), ...findingItems(part, view));
      return make("li", {}, title, " ", settled ? "" : button("Go there", () => view.section.querySelector(".findings").scrollIntoView({ block: "end" })));
    }
    const read = verdict.understood[part.id];
    const details = read ? make("details", {}, make("summary", {}, "How it was read"), make("pre", {}, read.join("\n"))) : "";
    return make("li", {}, title, make("ul", {}, ...findingItems(part)), details);
  });
  const total = "points" in verdict && verdict.readable ? `${verdict.points} of ${verdict.max_points} points.` : "";
  const box = byId("verdict");
  box.replaceChildren(
    make("p", {}, make("b", {}, total), verdict.readable ? LEVEL_NOTES[verdict.self_check] : ""),
    ...verdict.concerns.map((concern) => make("p", { class: "bad" }, concern)),
    make("ul", {}, ...lines),
  );
  box.hidden = false;
  const unsettled = verdict.parts.filter((part) => !["correct", "read"].includes(part.status)).map((part) => part.id);
  say(`Checked. ${total} ${!verdict.readable ? "It could not be read." : unsettled.length ? `Look at ${unsettled.join(", ")}.` : "Nothing to fix."}`);
  const flagged = views && document.querySelector("[data-flagged]");
  if (flagged) flagged.scrollIntoView({ block: "center", inline: "center" });
  else box.focus();
}

async function check(body, name, views) {
  say("Checking…");
  const query = new URLSearchParams({ name, student: SPEC.stamps.variant ?? "" });
  let reply;
  try {
    reply = await (await fetch(`check?${query}`, { method: "POST", body })).json();
  } catch {
    reply = { error: "The server did not answer. Your work is still here." };
  }
  if (reply.error) say(reply.error);
  else showVerdict(reply, views);
}

function checkFile(file) {
  if (file.size > MOST_BYTES) say(`${file.name} is past the limit of 20 MB.`);
  else check(file, file.name, null);
}
