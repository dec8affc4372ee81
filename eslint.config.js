import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text.",
}));

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  {
    files: ["web/*.js"],
    languageOptions: { globals: { ...globals.browser, SwaggerUIBundle: "readonly" } },
    rules: { eqeqeq: "error", "no-restricted-properties": ["error", ...markup] },
  },
  {
    files: ["tests/browser/*.js", "scripts/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
