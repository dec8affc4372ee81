// The lab's jobs. The list is polled: a stream for each would use up the browser's connections.

import { call, download, jobPath, json, queryText } from "./api.js";
import { attempt, element, make, pause } from "./dom.js";
import { hashOf, hashOfUpload, requestOf } from "./view.js";

const PAGE = 15;
const POLL_MILLISECONDS = { busy: 700, idle: 4000 };
const list = element("job-list");

/** @type {Map<string, Row>} */
const rows = new Map();
let limit = PAGE;
/** @type {string | undefined} */
let current;
/** @type {(id: string) => void} */
let onDeleted;

/** @param {Job} job */
export const hasEnded = (job) => job.state !== "queued" && job.state !== "running";

/** @param {Job} job */
export function progressText({ state, seconds_left, progress: { done, total, unconverged } }) {
  const count = (/** @type {number} */ cells) => cells.toLocaleString("en");
  const cells = `${done < total ? `${count(done)} of ` : ""}${count(total)} cell${total === 1 ? "" : "s"}`;
  const extras = [
    unconverged && `${count(unconverged)} not converged`,
    seconds_left && timeLeft(seconds_left),
  ];
  return [state, cells, ...extras.filter(Boolean)].join(" · ");
}

/** @param {Job} job */
export const uploadText = ({ state, share_done }) =>
  share_done ? `${state} · ${Math.round(100 * share_done)}%` : state;

/**
 * @param {HTMLProgressElement} bar
 * @param {Job} job
 */
export function showProgress(bar, job) {
  bar.hidden = hasEnded(job);
  // With no value, a bar only says that something is going on.
  if (job.share_done === 0) bar.removeAttribute("value");
  else bar.value = job.share_done ?? job.progress.done / job.progress.total;
}

/** @param {number} seconds */
function timeLeft(seconds) {
  const [size, unit] = seconds < 100 ? [1, "s"] : seconds < 6000 ? [60, "min"] : [3600, "h"];
  return `about ${Math.ceil(seconds / size)} ${unit} left`;
}

/** Changed in place, so that the focus stays where it is. */
class Row {
  /** @param {Job} job */
  constructor(job) {
    this.job = job;
    const { parts, ...settings } = job.params;
    const isUpload = (this.isUpload = parts !== undefined);
    const pairs = Object.entries(requestOf(settings)).map(([name, value]) => `${name}=${value.slice(0, 60)}`);
    const href = isUpload ? hashOfUpload(job) : hashOf({ job: job.id, request: {}, picture: {} });
    this.bar = make("progress", { ariaLabel: "Progress" });
    this.status = make("p", { className: "hint" });
    this.failure = make("p", { className: "error" });
    this.complaint = make("p", { className: "error", role: "alert" });
    this.cancel = this.button("Cancel", async () =>
      this.update(await json(`${jobPath(job.id)}/cancel`, { method: "POST" })),
    );
    this.downloads = make(
      "span",
      { className: "group", role: "group", ariaLabel: "Download" },
      ...(isUpload ? ["JSON", "CSV", "NPY"] : ["CSV", "NPZ"]).map((format) =>
        this.button(format, () => this.download(format.toLowerCase())),
      ),
    );
    const actions = make(
      "div",
      { className: "row" },
      this.bar,
      this.cancel,
      this.downloads,
      this.button("Delete", () => this.delete()),
    );
    const link = make(
      "a",
      { href, title: pairs.join("\n") },
      make("b", {}, job.model),
      ` ${pairs.join(" ")}`,
    );
    this.item = make("li", {}, link, actions, this.status, this.failure, this.complaint);
  }

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} action
   */
  button(label, action) {
    return make("button", { type: "button", onclick: () => attempt(this.complaint, action) }, label);
  }

  /** @param {string} format */
  download(format) {
    const query = queryText({
      format,
      ...(!this.isUpload && this.job.state !== "succeeded" && { partial: "true" }),
    });
    return download(`${jobPath(this.job.id)}/result?${query}`);
  }

  async delete() {
    if (!confirm(`Delete this ${this.job.model} job of ${this.job.owner}, and its result?`)) return;
    await call(jobPath(this.job.id), { method: "DELETE" });
    element("jobs-title").focus();
    onDeleted(this.job.id);
    await refreshJobs();
  }

  /** @param {Job} job */
  update(job) {
    // The list and the event stream can overtake each other.
    if ((hasEnded(this.job) && !hasEnded(job)) || job.progress.done < this.job.progress.done) return;
    if ((job.share_done ?? 1) < (this.job.share_done ?? 0)) return;
    this.job = job;
    if (hasEnded(job) && document.activeElement === this.cancel) this.item.querySelector("a")?.focus();
    showProgress(this.bar, job);
    this.cancel.hidden = hasEnded(job);
    this.downloads.hidden = this.isUpload ? job.state !== "succeeded" : !hasEnded(job);
    this.status.textContent = `${this.isUpload ? uploadText(job) : progressText(job)} · ${job.owner} · ${new Date(job.created_at).toLocaleString()}`;
    this.failure.textContent = job.error?.detail ?? "";
    this.item.ariaCurrent = String(job.id === current);
  }
}

export async function refreshJobs() {
  /** @type {Job[]} */
  const jobs = [];
  let next = "";
  do {
    const page = await json(
      `jobs?${queryText({ limit: String(Math.min(limit - jobs.length, 1000)), ...(next && { after: next }) })}`,
    );
    jobs.push(...page.jobs);
    next = page.next;
  } while (next && jobs.length < limit);

  const listed = new Set(jobs.map(({ id }) => id));
  for (const [id, row] of rows) {
    if (!listed.has(id) && rows.delete(id)) row.item.remove();
  }
  for (const [position, job] of jobs.entries()) {
    const row = rows.get(job.id) ?? new Row(job);
    rows.set(job.id, row);
    row.update(job);
    if (list.children[position] !== row.item) list.insertBefore(row.item, list.children[position] ?? null);
  }
  element("no-jobs").hidden = jobs.length > 0;
  element("older-jobs").hidden = !next;
}

/** @param {Job} job */
export const updateJob = (job) => rows.get(job.id)?.update(job);

/** @param {string | undefined} id */
export function markCurrent(id) {
  current = id;
  rows.forEach((row) => row.update(row.job));
}

/** @param {(id: string) => void} deleted */
export async function startJobs(deleted) {
  const refresh = () => attempt(element("jobs-error"), refreshJobs);
  onDeleted = deleted;
  element("older-jobs").onclick = () => {
    limit += 2 * PAGE;
    refresh();
  };
  for (;;) {
    if (!document.hidden) await refresh();
    const isBusy = [...rows.values()].some(({ job }) => !hasEnded(job));
    await pause(POLL_MILLISECONDS[isBusy ? "busy" : "idle"]);
  }
}
