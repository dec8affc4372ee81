// The dashboard. The URL says what is on show: every action changes it, and `show` follows.

import { Problem, call, download, events, jobPath, json, resultPath } from "./api.js";
import { isAxis } from "./axes.js";
import { Cells } from "./cells.js";
import { attempt, element, find, make, pause } from "./dom.js";
import { clearErrors, fillForm, showError, startForm } from "./form.js";
import { hasEnded, markCurrent, progressText, refreshJobs, startJobs, updateJob } from "./jobs.js";
import { hidePoint, showPoint } from "./point.js";
import { PRESETS } from "./presets.js";
import { showUpload } from "./report.js";
import { asCurl, asPython, copy } from "./snippets.js";
import { clearPicture, showPicture, stageSize, startStage } from "./stage.js";
import { startUpload } from "./upload.js";
import { hashOf, hashOfUpload, requestOf, viewOf } from "./view.js";

const [stage, status, complaint] = ["stage", "status", "view-error"].map(element);

/** @type {Model[]} */
let models = [];
/** @type {Tool[]} */
let tools = [];
/** @type {{view: View, model: Model, options: Pairs} | undefined} What is drawn, and how to ask for it. */
let shown;
let showing = new AbortController();

/**
 * @param {View} view
 * @param {{isZoom?: boolean}} state
 */
function go(view, state = {}) {
  if (hashOf(view) !== location.hash) history.pushState(state, "", hashOf(view));
  show();
}

/** @param {typeof shown} drawn */
function setShown(drawn) {
  shown = drawn;
  find("tools", HTMLFieldSetElement).disabled = !drawn;
}

/** @param {string} name */
const modelNamed = (name) => models.find((model) => model.name === name) ?? models[0];

async function show() {
  showing.abort();
  const { signal } = (showing = new AbortController());
  const hash = location.hash || PRESETS[0][1];
  const place = new URLSearchParams(hash.slice(1));
  const [view, isUpload] = [viewOf(place), place.has("tool")];
  for (const link of element("presets").children)
    link.ariaCurrent = String(link.getAttribute("href") === hash);
  element("unzoom").hidden = !history.state?.isZoom;
  complaint.textContent = "";
  markCurrent(view.job);
  for (const id of ["view", "request"]) element(id).hidden = isUpload;
  for (const id of ["report", "upload"]) element(id).hidden = !isUpload;
  if (isUpload) {
    setShown(undefined);
    return showUpload(tools, place, signal);
  }
  hidePoint();
  stage.ariaBusy = "true";
  try {
    await (view.job ? showJob(view, view.job, signal) : showGrid(view, signal));
  } catch (error) {
    if (signal.aborted || !(error instanceof Error)) return;
    explain(error);
  }
}

/**
 * The old picture goes, so that it cannot pass for the answer.
 * @param {Error} error
 */
function explain(error) {
  const isCostly = error instanceof Problem && error.code === "too_costly";
  const hasField = error instanceof Problem && error.parameter;
  if (hasField) showError(error);
  complaint.textContent = isCostly
    ? "This is too costly to wait for. Use fewer values, or run it as a job."
    : error.message;
  setShown(undefined);
  status.textContent = "";
  stage.ariaBusy = "false";
  clearPicture();
}

/**
 * @param {View} view
 * @param {Pairs} options
 * @param {AbortSignal} signal
 */
async function draw(view, options, signal) {
  const model = modelNamed(view.request.model);
  const hasAxes = model.parameters.some((parameter) => isAxis(parameter, view.request));
  stage.hidden = !hasAxes;
  const picture = { ...options, ...view.picture, ...stageSize(), format: "svg" };
  const answer = await (await call(resultPath(view, hasAxes ? picture : options), { signal })).text();
  const cells = new Cells(model, view, options);
  setShown({ view, model, options });
  if (hasAxes) showPicture(answer, cells);
  else {
    clearPicture();
    showPoint(model, [], { ranks: [], fields: JSON.parse(answer).fields });
  }
  stage.ariaBusy = "false";
  return cells;
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
async function showGrid(view, signal) {
  fillForm(modelNamed(view.request.model), view);
  const { axes } = await draw(view, {}, signal);
  status.textContent = axes.length ? `${axes.map(({ count }) => count).join(" × ")} cells` : "";
}

/**
 * Draws the job again as it fills in, until it ends.
 * @param {View} view
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function showJob(view, id, signal) {
  /** @type {Job} */
  let job = await json(jobPath(id), { signal });
  view.request = requestOf({ model: job.model, ...job.params });
  fillForm(modelNamed(job.model), view);
  const follow = async () => {
    for await (job of events(id, signal)) {
      status.textContent = progressText(job);
      updateJob(job);
    }
  };
  // A stream that ends before its job does means that the service is restarting.
  (async () => {
    while (!signal.aborted && !hasEnded(job))
      await follow()
        .catch(() => {})
        .then(() => pause(1000));
  })();
  status.textContent = progressText(job);
  for (let drawn; !signal.aborted && !(drawn && hasEnded(drawn));) {
    const started = performance.now();
    if (job.progress.done !== drawn?.progress.done || hasEnded(job)) {
      drawn = job;
      await draw(view, job.state === "succeeded" ? {} : { partial: "true" }, signal);
    }
    // Drawing may take at most a third of a core from the job.
    await pause(Math.max(250, 2 * (performance.now() - started)));
  }
}

/** @param {View} view */
function drawForm(view) {
  // New picture options leave a job on show, since only its picture changes.
  const [old, job] = [shown?.view.request ?? {}, shown?.view.job];
  const isSame = Object.entries({ ...old, ...view.request }).every(
    ([name]) => (old[name] ?? "false") === (view.request[name] ?? "false"),
  );
  go({ ...view, job: isSame ? job : undefined });
}

/** @param {View} view */
async function submit(view) {
  try {
    const job = await json("jobs", { method: "POST", body: JSON.stringify(view.request) });
    clearErrors();
    go({ ...view, job: job.id });
  } catch (error) {
    if (error instanceof Error) showError(error);
  }
  await attempt(element("jobs-error"), refreshJobs);
}

/** @param {string} format */
function optionsFor(format) {
  const isPicture = format === "png" || format === "svg";
  return { ...shown?.options, ...(isPicture ? shown?.view.picture : {}), format };
}

function startTools() {
  const unzoom = () => history.state?.isZoom && history.back();
  element("unzoom").onclick = unzoom;
  startStage({
    pick: (cells, reading) => shown && showPoint(shown.model, cells.axes, reading),
    zoom: (request) => go({ request, picture: shown?.view.picture ?? {} }, { isZoom: true }),
    unzoom,
  });
  for (const button of element("downloads").querySelectorAll("button")) {
    button.onclick = () =>
      attempt(complaint, async () => shown && download(resultPath(shown.view, optionsFor(button.value))));
  }
  element("copy-curl").onclick = () =>
    shown && copy(asCurl(shown.view, stage.hidden ? shown.options : optionsFor("png")));
  element("copy-python").onclick = () => shown && copy(asPython(shown.view, shown.options));

  let [width, resizes] = [innerWidth, 0];
  addEventListener("resize", async () => {
    const resize = ++resizes;
    await pause(200);
    // A phone's address bar changes the height at every scroll, and the stage's not at all.
    const hasChanged =
      innerWidth !== width ||
      String(stage.clientHeight) !== stage.querySelector("svg")?.getAttribute("height");
    width = innerWidth;
    const old = shown;
    if (resize === resizes && hasChanged && old)
      attempt(complaint, () => draw(old.view, old.options, showing.signal));
  });
}

element("presets").append(...PRESETS.map(([title, href]) => make("a", { href }, title)));
await attempt(complaint, async () => {
  ({ models, tools } = await json("models"));
  startUpload(tools, (job) => {
    location.assign(hashOfUpload(job));
    attempt(element("jobs-error"), refreshJobs);
  });
  startForm(models, { draw: drawForm, submit });
  startTools();
  startJobs(
    (id) => new URLSearchParams(location.hash.slice(1)).get("job") === id && location.assign(PRESETS[0][1]),
  );
  addEventListener("popstate", show);
  show();
});
