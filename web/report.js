// An upload's job: its progress, and then its result and downloads.

import { download, events, jobPath, json } from "./api.js";
import { attempt, element, find, make, pause } from "./dom.js";
import { hasEnded, showProgress, updateJob, uploadText } from "./jobs.js";
import { showResult } from "./result.js";
import { fillUpload } from "./upload.js";

const [body, status, complaint, downloads] = ["body", "status", "error", "downloads"].map((part) =>
  element(`report-${part}`),
);
const bar = find("report-progress", HTMLProgressElement);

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
  const showState = () => {
    status.textContent = `${tool.name}: ${uploadText(job)}`;
    showProgress(bar, job);
    updateJob(job);
  };
  // A stream that ends before its job does means that the service is restarting.
  while (!hasEnded(job)) {
    try {
      for await (job of events(id, signal)) showState();
    } catch {
      signal.throwIfAborted();
    }
    if (!hasEnded(job)) await pause(1000);
  }
  showState();
  if (job.error) throw new Error(job.error.detail);
  if (job.state !== "succeeded") return;
  const result = `${jobPath(id)}/result`;
  const button = (/** @type {string} */ format) => {
    const onclick = () => attempt(complaint, () => download(`${result}?format=${format}`));
    return make("button", { type: "button", onclick }, format.toUpperCase());
  };
  downloads.replaceChildren(...tool.formats.map(button));
  downloads.hidden = false;
  await showResult(tool, result, signal);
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
  downloads.hidden = bar.hidden = true;
  status.textContent = "Choose your files, and run. Only you and the admins see the result.";
  await attempt(complaint, async () => id && follow(tools, id, signal));
}
