// The current view as a command or a program. Neither ever holds the token itself.

import { resultPath } from "./api.js";
import { element, find } from "./dom.js";
import { currentToken } from "./token.js";

/** @param {string} path */
const absolute = (path) => new URL(path, location.href).href;

/** @param {string} text */
const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * @param {View} view
 * @param {Pairs} options For the result, a picture's among them if it is one.
 */
export function asCurl(view, options) {
  const token = currentToken() ? ' -H "Authorization: Bearer $PHASELINE_TOKEN"' : "";
  const output = options.format ? ` -o ${shellWord(`phaseline.${options.format}`)}` : "";
  return `curl --fail-with-body${token}${output} ${shellWord(absolute(resultPath(view, options)))}\n`;
}

/**
 * @param {View} view
 * @param {Pairs} options
 */
export function asPython(view, options) {
  // A JSON string is a Python string too.
  const pairs = Object.entries({ ...(view.job ? {} : view.request), ...options, format: "npz" });
  const url = absolute(resultPath(view, {}).split("?")[0]);
  const hasToken = Boolean(currentToken());
  return [
    "import io",
    ...(hasToken ? ["import os"] : []),
    "from urllib.parse import urlencode",
    "from urllib.request import Request, urlopen",
    "",
    "import numpy as np",
    "",
    "query = {",
    ...pairs.map(([name, value]) => `    ${JSON.stringify(name)}: ${JSON.stringify(value)},`),
    "}",
    `request = Request(${JSON.stringify(`${url}?`)} + urlencode(query))`,
    ...(hasToken ? ['request.add_header("Authorization", "Bearer " + os.environ["PHASELINE_TOKEN"])'] : []),
    "grid = np.load(io.BytesIO(urlopen(request).read()))",
    "print({name: grid[name].shape for name in grid})",
    "",
  ].join("\n");
}

/**
 * It is shown as well, since a page served over plain HTTP may not write to the clipboard.
 * @param {string} snippet
 */
export async function copy(snippet) {
  const [text, title] = [find("snippet", HTMLTextAreaElement), element("snippet-title")];
  Object.assign(text, { value: snippet, rows: snippet.split("\n").length + 1 });
  title.textContent = "Selected, ready to copy";
  find("snippet-dialog", HTMLDialogElement).showModal();
  text.select();
  await navigator.clipboard?.writeText(snippet).then(
    () => (title.textContent = "Copied"),
    () => {},
  );
}
