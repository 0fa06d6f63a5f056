// The linters must be able to fail.

import assert from "node:assert/strict";
import test from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint({ overrideConfigFile: ".ci/browsers/eslint.config.js" });

async function scriptPasses(code, filePath = "sample.js") {
  const [{ errorCount }] = await eslint.lintText(code, { filePath });
  return errorCount === 0;
}

async function stylePasses(code) {
  return !(await stylelint.lint({ code, configFile: ".ci/browsers/stylelint.config.js" })).errored;
}

for (const [code, passes] of [
  ["AbortSignal.timeout(1); [].toSorted(); navigator.userActivation", true],
  ["Object.groupBy([], String)", false],
  ["Promise.withResolvers()", false],
  ["AbortSignal.any([])", false],
  ["requestIdleCallback(String)", false],
  ["cards.union(others)", false],
  ["element.checkVisibility()", false],
  ["/a/v", false],
]) {
  test(code, async () => assert.equal(await scriptPasses(code), passes));
}

test("a classic script is held to the oldest syntax", async () => {
  assert.equal(await scriptPasses("var a;", "classic/sample.js"), true);
  assert.equal(await scriptPasses("const a = 1;", "classic/sample.js"), false);
});

for (const [code, passes] of [
  ["a { -webkit-user-select: none; user-select: none }", true],
  ["a { user-select: none }", false],
  ["a { text-size-adjust: 100% }", false],
  ["a { backdrop-filter: blur(1px) }", false],
  ["a { & b { color: red } }", false],
  ["a { text-decoration: underline 2px }", false],
  ["a { color: light-dark(red, blue) }", false],
  ["a { field-sizing: content }", false],
  ["a:popover-open { color: red }", false],
]) {
  test(code, async () => assert.equal(await stylePasses(code), passes));
}
