import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

const layout = stylistic.configs.customize({
  quotes: "double", semi: true, braceStyle: "1tbs", arrowParens: true, quoteProps: "as-needed", jsx: false,
});

export default [
  js.configs.recommended,
  layout,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Text from a file or a publisher must stay text. Only art.js turns markup, the project's own, into nodes.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => (
        { property, message: "Build nodes with el() or shape()." }
      ))],
      "@stylistic/max-len": ["error", { code: 120 }],
      "@stylistic/no-mixed-operators": "off",
      "@stylistic/multiline-ternary": "off",
    },
  },
  { files: ["puzzlegen/**"], languageOptions: { globals: globals.browser } },
  { files: ["puzzlegen/report/**"], rules: { "no-restricted-properties": "off" } }, // its frames come as escaped markup
  { files: ["**/bandida-rules.js"], rules: { "no-restricted-globals": ["error", "document", "window"] } },
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
