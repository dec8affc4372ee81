import assert from "node:assert/strict";

import { scenario } from "./support.js";

/**
 * Runs in the page. Gives the state in each event, once the EventSource has given up by itself.
 * @param {{events: string, cancel: string}} links The job is cancelled at its first event.
 * @returns {Promise<string[]>}
 */
function followUntilClosed(links) {
  return new Promise((resolve, reject) => {
    const [source, states] = [new EventSource(links.events), []];
    let connections = 0;
    source.onopen = () => ++connections > 1 && reject(new Error("It was let in again."));
    source.onmessage = ({ data }) => {
      if (states.push(JSON.parse(data).state) === 1) fetch(links.cancel, { method: "POST" });
    };
    source.onerror = () => source.readyState === EventSource.CLOSED && resolve(states);
  });
}

scenario("an EventSource gets a job's final event once, and then stops connecting", {}, async (page) => {
  await page.goto("/health");
  const data = { model: "sensing-experiment", alpha: 0.5, rho: 0.2, trials: 1e6 };
  const { links } = await (await page.request.post("/jobs", { data })).json();
  const states = await page.evaluate(followUntilClosed, links);
  assert.match(states.join(" "), /^((queued|running) )+cancelled$/);
  assert.deepEqual(await page.evaluate(followUntilClosed, links), ["cancelled"]);
});
