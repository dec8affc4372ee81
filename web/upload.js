// The form for a user's own files, built from the tools that /models lists.

import { json } from "./api.js";
import { element, find } from "./dom.js";
import { clearErrors, field, showError } from "./form.js";

const form = find("upload", HTMLFormElement);
const choice = find("upload-input-tool", HTMLSelectElement);
const PREFIX = "upload-";

/** @type {Tool | undefined} */
let current;

/** @param {Tool["parts"][0]} part */
function fileField({ name, meaning }) {
  return field({ name, meaning, type: "file" }, {}, "file-");
}

/**
 * A flag with no default has three states, which a checkbox cannot show.
 * @param {Parameter} option
 */
function optionField(option) {
  const isOpen = option.type === "boolean" && option.default === null;
  return field(isOpen ? { ...option, type: "choice", options: ["", "true", "false"] } : option, {}, PREFIX);
}

/**
 * Files that were chosen stay for as long as the tool does.
 * @param {Tool} tool
 */
export function fillUpload(tool) {
  if (tool === current) return;
  current = tool;
  choice.value = tool.name;
  element("upload-summary").textContent = tool.summary;
  element("upload-fields").replaceChildren(...tool.parts.map(fileField), ...tool.parameters.map(optionField));
  clearErrors(form);
}

function readUpload() {
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (value instanceof File ? value.name : value.trim())
      body.append(name, value instanceof File ? value : value.trim());
  }
  return body;
}

/**
 * @param {Tool[]} tools
 * @param {(job: Job) => void} onSubmitted
 */
export function startUpload(tools, onSubmitted) {
  const button = find("upload-run", HTMLButtonElement);
  choice.append(...tools.map(({ name }) => new Option(name)));
  choice.onchange = () => location.assign(`#tool=${choice.value}`);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const body = readUpload();
    Object.assign(button, { disabled: true, textContent: "Uploading…" });
    try {
      const job = await json(choice.value, { method: "POST", body, headers: { Prefer: "respond-async" } });
      clearErrors(form);
      onSubmitted(job);
    } catch (error) {
      if (error instanceof Error) showError(error, form, ["file-", PREFIX]);
    }
    Object.assign(button, { disabled: false, textContent: "Run" });
  };
}
