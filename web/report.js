// The result of an upload: what it comes to, a picture, and its first entries.

import { download, events, jobPath, json } from "./api.js";
import { attempt, element, make, pause } from "./dom.js";
import { hasEnded, updateJob } from "./jobs.js";
import { rounded, row } from "./point.js";
import { stems } from "./stems.js";
import { fillUpload } from "./upload.js";

const LISTED = 200;
const [body, status, complaint] = ["report-body", "report-status", "report-error"].map(element);

/**
 * The field that lists a value for each entry or node, and the vectors to draw.
 * @param {Report} report
 * @returns {{listed: string, rows: [string, number | number[]][], drawn: [string, number[]][]}}
 */
function contents({ x, coefficients, labels, magnetizations, u = [], v = [] }) {
  if (x) {
    const sparse = /** @type {[string, number[]][]} */ (coefficients ? [["coefficients", coefficients]] : []);
    return { listed: "x", rows: Object.entries(x), drawn: [["x", x], ...sparse] };
  }
  if (labels) {
    /** @type {number[]} */
    const sizes = [];
    for (const label of Object.values(labels)) sizes[label] = (sizes[label] ?? 0) + 1;
    return { listed: "labels", rows: Object.entries(labels), drawn: [["nodes in each group", sizes]] };
  }
  if (magnetizations) {
    const sorted = Object.values(magnetizations).sort((a, b) => b - a);
    const rows = Object.entries(magnetizations);
    return { listed: "magnetizations", rows, drawn: [["magnetizations, largest first", sorted]] };
  }
  const drawn = Object.entries({ u, v }).flatMap(([name, factor]) =>
    factor[0].map(
      (_, k) => /** @type {[string, number[]]} */ ([`${name}, column ${k}`, factor.map((row) => row[k])]),
    ),
  );
  return { listed: "u", rows: Object.entries(u), drawn };
}

/**
 * @param {Tool} tool
 * @param {Report} report
 */
function render(tool, report) {
  const { verdict, notes, learned = {} } = report;
  const learnt = Object.entries(learned).map(([name, value]) => [`learned.${name}`, value]);
  const figures = [...Object.entries(report), ...learnt].filter(([, value]) => typeof value !== "object");
  const meaningOf = (/** @type {unknown} */ wanted) =>
    tool.fields.find(({ name }) => name === wanted)?.meaning;
  const { listed, rows, drawn } = contents(report);
  const spelt = (/** @type {number | number[]} */ value) =>
    [value]
      .flat()
      .map((entry) => rounded(entry, 8))
      .join(", ");
  body.replaceChildren(
    ...(verdict ? [make("p", {}, make("b", {}, `${verdict.status}: `), verdict.reason)] : []),
    make("ul", { hidden: !notes.length }, ...notes.map((note) => make("li", {}, note))),
    make("table", {}, ...figures.map(([name, value]) => row(String(name), String(value), meaningOf(name)))),
    ...drawn.map(([title, values]) => stems(title, values, body.clientWidth)),
    make(
      "details",
      {},
      make("summary", {}, rows.length > LISTED ? `${listed}: the first ${LISTED} of ${rows.length}` : listed),
      make("table", {}, ...rows.slice(0, LISTED).map(([name, value]) => row(name, spelt(value)))),
    ),
  );
}

/**
 * @param {Tool[]} tools
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function follow(tools, id, signal) {
  /** @type {Job} */
  let job = await json(jobPath(id), { signal });
  const tool = tools.find(({ name }) => name === job.model) ?? tools[0];
  fillUpload(tool);
  // A stream that ends before its job does means that the service is restarting.
  while (!hasEnded(job)) {
    try {
      for await (job of events(id, signal)) status.textContent = `${tool.name}: ${job.state}`;
    } catch {
      signal.throwIfAborted();
    }
    if (!hasEnded(job)) await pause(1000);
  }
  updateJob(job);
  status.textContent = `${tool.name}: ${job.state}`;
  if (job.error) throw new Error(job.error.detail);
  if (job.state !== "succeeded") return;
  render(tool, await json(`${jobPath(id)}/result`, { signal }));
  element("report-downloads").hidden = false;
  for (const button of element("report-downloads").querySelectorAll("button"))
    button.onclick = () => attempt(complaint, () => download(`${jobPath(id)}/result?format=${button.value}`));
}

/**
 * @param {Tool[]} tools
 * @param {URLSearchParams} place It names a tool, and perhaps one of its jobs.
 * @param {AbortSignal} signal
 */
export async function showUpload(tools, place, signal) {
  const id = place.get("job");
  fillUpload(tools.find(({ name }) => name === place.get("tool")) ?? tools[0]);
  body.replaceChildren();
  scrollTo(0, 0);
  element("report-downloads").hidden = true;
  status.textContent = "Choose your files, and run. Only you and the admins see the result.";
  await attempt(complaint, async () => id && follow(tools, id, signal));
}
