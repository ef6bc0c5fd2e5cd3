// Run from the repository's root, so that it reaches tests/editor too.
import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["**/build/", "**/*.mjs"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
);
