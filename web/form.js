// The request's form, built from /models. The service does all the checking.

import { Problem } from "./api.js";
import { element, find, make } from "./dom.js";
import { requestOf, viewOf } from "./view.js";

const form = find("request", HTMLFormElement);
const modelChoice = find("input-model", HTMLSelectElement);

/** @typedef {Pick<Parameter, "name" | "meaning" | "options"> & {type: Parameter["type"] | "file", default?: Value}} Described */

/** @type {Described[]} */
const PICTURE_OPTIONS = [
  { name: "color_scale", meaning: "", type: "choice", options: ["", "linear", "log"] },
  { name: "vmin", meaning: "", type: "number" },
  { name: "vmax", meaning: "", type: "number" },
  { name: "plot", meaning: "", type: "choice", options: ["", "map", "lines"] },
  { name: "transpose", meaning: "", type: "boolean" },
  { name: "at", meaning: "Fixes further axes, as noise:0.01.", type: "number" },
];

/**
 * @param {Described} parameter
 * @param {string} value
 * @returns {HTMLElement}
 */
function control({ type, options = [], default: usual }, value) {
  if (type === "file") return make("input", { type });
  if (type === "boolean")
    return make("input", { type: "checkbox", value: "true", checked: /^(true|1)$/i.test(value) });
  if (type !== "choice") {
    return make("input", {
      type: "text",
      value,
      placeholder: String(usual ?? ""),
      spellcheck: false,
      autocomplete: "off",
    });
  }
  // A value from the URL is offered too, so that the form shows what was asked.
  const offered = [...new Set([...options, ...(value ? [value] : [])])];
  return make(
    "select",
    {},
    ...offered.map((option) => new Option(option || "automatic", option, false, option === value)),
  );
}

/**
 * @param {Described} parameter
 * @param {Pairs} values
 * @param {string} prefix Of its ids, which two forms cannot share.
 */
export function field(parameter, values, prefix = "") {
  const { name, meaning, type, options = [] } = parameter;
  const input = Object.assign(control(parameter, values[name] ?? ""), { name, id: `${prefix}input-${name}` });
  input.setAttribute("aria-describedby", `${prefix}error-${name} ${prefix}hint-${name}`);
  const row = make(
    "div",
    { className: "field" },
    make("label", { htmlFor: input.id }, name),
    input,
    make("p", { id: `${prefix}error-${name}`, className: "error", role: "alert" }),
    make("p", { id: `${prefix}hint-${name}`, className: "hint", hidden: !meaning }, meaning),
  );
  if (type === "signal") {
    input.setAttribute("list", `options-${name}`);
    const mixture = '{"weights":[0.5,0.5],"means":[-1,2],"variances":[0,0.25]}';
    row.append(
      make(
        "datalist",
        { id: `options-${name}` },
        ...[...options, mixture].map((option) => new Option(option)),
      ),
    );
  }
  return row;
}

/**
 * @param {Model} model
 * @param {View} view
 */
export function fillForm(model, { request, picture }) {
  const focused = form.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const options = ["", ...model.fields.map(({ name }) => name)];
  modelChoice.value = model.name;
  element("summary").textContent = model.summary;
  element("parameters").replaceChildren(...model.parameters.map((parameter) => field(parameter, request)));
  element("field-choice").replaceChildren(
    field({ name: "fields", meaning: "", type: "choice", options }, picture),
  );
  element("picture-options").replaceChildren(...PICTURE_OPTIONS.map((option) => field(option, picture)));
  clearErrors();
  if (focused) document.getElementById(focused)?.focus();
}

export function clearErrors(within = form) {
  within.querySelectorAll(".error").forEach((error) => error.replaceChildren());
  within.querySelectorAll("[aria-invalid]").forEach((input) => input.removeAttribute("aria-invalid"));
}

/**
 * Beside the field at fault, if there is one.
 * @param {Error} error
 */
export function showError(error, within = form, prefixes = [""]) {
  const name = error instanceof Problem ? error.parameter : undefined;
  const inputs = prefixes
    .map((prefix) => document.getElementById(`${prefix}input-${name}`))
    .filter((input) => !input?.closest(".field[hidden]"));
  // A name can be both a file's and an option's: the one that was filled in is at fault.
  const input =
    inputs.find((input) => input instanceof HTMLInputElement && input.value) ?? inputs.find(Boolean);
  clearErrors(within);
  element(input ? input.id.replace("input-", "error-") : `${within.id}-error`).textContent = error.message;
  input?.setAttribute("aria-invalid", "true");
  input?.closest("details")?.setAttribute("open", "");
  if (within.contains(document.activeElement)) input?.focus();
}

function readForm() {
  const entries = [...new FormData(form)].map(
    ([name, value]) => /** @type {[string, string]} */ ([name, String(value).trim()]),
  );
  return viewOf(entries.filter(([, value]) => value !== ""));
}

/**
 * @param {Model[]} models
 * @param {object} handlers
 * @param {(view: View) => void} handlers.draw
 * @param {(view: View) => void} handlers.submit
 */
export function startForm(models, { draw, submit }) {
  modelChoice.append(...models.map(({ name }) => new Option(name)));
  modelChoice.onchange = () =>
    draw({ request: requestOf(models[modelChoice.selectedIndex].grid_example), picture: {} });
  element("field-choice").onchange = () => draw(readForm());
  form.onsubmit = (event) => {
    event.preventDefault();
    (event.submitter?.id === "submit-job" ? submit : draw)(readForm());
  };
}
