import assert from "node:assert/strict";
import { test } from "node:test";
import { whycrash } from "./support.mjs";

test("explain tells which releases have a name, also by its usual short form", () => {
  const article = JSON.parse(whycrash(["--json", "explain", "np.float"]).stdout);
  assert.equal(article.title, "`numpy.float` is gone from numpy 1.24.0 on");
  assert.equal(article.fixes[0].text, "Use `float` instead.");
  assert.equal(whycrash(["explain", "numpy.no_such_name"]).status, 2);
});

test("explain does not offer a package in place of a module that it only took some names from", () => {
  const steps = (name) =>
    JSON.parse(whycrash(["--json", "explain", name]).stdout).fixes.map((fix) => fix.text);
  assert.equal(steps("torch._six").length, 1);
  assert.match(steps("torch._six")[0], /from torch import inf.*string_classes/);
  assert.deepEqual(steps("transformers.configuration_albert"), ["Look for its names in `transformers`."]);
});

test("in Chinese, a word that stands in for a missing value has no blanks around it", () => {
  assert.match(
    whycrash(["--lang", "zh", "explain", "build-too-old-for-gpu"]).stdout,
    /当前框架安装包（CUDA x\.y）/,
  );
});
