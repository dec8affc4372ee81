// Swagger UI, changed so that a form sends only what its user put in.

const FORM = "multipart/form-data";

/** @param {Map<string, unknown>} field */
const defaultOf = (field) => String(field.get("default") ?? "");

/**
 * Left alone, it fills each field with an invented value, such as 1 for a count or true for a flag.
 * @type {SwaggerWrapper}
 */
const withOnlyDefaults =
  (RequestBody, { React }) =>
  (props) => {
    const isForm = props.requestBody.hasIn(["content", FORM]);
    const fn = isForm ? { ...props.fn, getSampleSchema: defaultOf } : props.fn;
    return React.createElement(RequestBody, { ...props, fn });
  };

/**
 * Left alone, Reset brings the invented values back. Files stay, since it does not clear their inputs.
 * @param {(path: string, method: string) => string} selectBody
 * @param {{specSelectors: any}} system
 * @returns {(state: unknown, path: string, method: string) => string}
 */
const resettingToDefaults =
  (selectBody, { specSelectors }) =>
  (_, path, method) => {
    const body = specSelectors.specResolvedSubtree(["paths", path, method, "requestBody"]);
    /** @type {Map<string, Map<string, unknown>> | undefined} */
    const fields = body?.getIn(["content", FORM, "schema", "properties"]);
    if (!fields) return selectBody(path, method);
    const options = [...fields].filter(([, field]) => field.get("format") !== "binary");
    return JSON.stringify(Object.fromEntries(options.map(([name, field]) => [name, defaultOf(field)])));
  };

/**
 * Left alone, it offers only the file for a field that takes a file or a number.
 * @type {SwaggerWrapper}
 */
const withNumberBesideFile =
  (Field, { React }) =>
  (props) => {
    const field = React.createElement(Field, props);
    if (props.schema?.get("format") !== "binary" || !props.schema.has("anyOf")) return field;
    const value = typeof props.value === "string" ? props.value : "";
    const number = React.createElement(Field, { ...props, schema: props.schema.getIn(["anyOf", 1]), value });
    return React.createElement("div", null, number, field);
  };

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#browser",
  // With no validator, the page asks nothing of any other host.
  validatorUrl: null,
  deepLinking: true,
  // Colouring a grid of 50 × 50 cells freezes the page for seconds.
  syntaxHighlight: false,
  plugins: [
    () => ({
      // "Send empty value" starts ticked, and would send an empty file for each that was not chosen.
      components: { ParameterIncludeEmpty: () => null },
      wrapComponents: { RequestBody: withOnlyDefaults, JsonSchemaForm: withNumberBesideFile },
      statePlugins: { oas3: { wrapSelectors: { selectDefaultRequestBodyValue: resettingToDefaults } } },
    }),
  ],
});
