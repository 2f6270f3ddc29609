// The page holds one case: it outlasts the page, and a new paste is never mixed into it unasked.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { DISK_FULL, missingFile, progress } from "./logs.js";
import { site } from "./site.js";
import { chooseFiles, click, count, expectCause, folderWith, paste, textOf } from "./support.js";

describe("a case", () => {
  it("outlasts a visit to the reference with its file and its steps, until it is forgotten", async (t) => {
    const page = await site.open(t);
    await chooseFiles(page, [join(folderWith(t, { "run7.log": missingFile() }), "run7.log")]);
    await click(page, ".did-not-work");
    const tried = await textOf(page, ".tried");
    await page.goto(`${site.url}en/rules/hang.html`);
    await page.goto(`${site.url}?lang=en`);
    await expectCause(page, "file-missing");
    assert.equal(await textOf(page, ".tried"), tried);
    await click(page, ".tried .link");
    assert.equal(await textOf(page, "#look-here pre"), "whycrash --here run7.log");
    await click(page, "#clear");
    await page.waitForFunction(() => sessionStorage.length === 0);
    assert.equal(await count(page, "#undo, .finding"), 0);
  });

  it("starts anew with each paste, which can be joined to the last one or taken back", async (t) => {
    const page = await site.tab(t);
    await paste(page, DISK_FULL);
    await paste(page, progress(0, 3));
    await paste(page, missingFile());
    await expectCause(page, "file-missing");
    assert.equal(await textOf(page, "#log"), missingFile());
    await click(page, "#join");
    assert.equal(await textOf(page, "#log"), progress(0, 3) + missingFile());
    await click(page, "#undo");
    await click(page, "#undo");
    await expectCause(page, "disk-full");
  });

  it("offers the symptoms after Ctrl-C", async (t) => {
    const page = await site.tab(t);
    await paste(
      page,
      `${progress(0, 3)}Traceback (most recent call last):\n  File "train.py", line 9, in <module>\n    step()\nKeyboardInterrupt\n`,
    );
    await page.waitForSelector('[data-rule="interrupted"]');
    await click(page, '[data-symptom="hang"]');
    await page.waitForSelector('[data-rule^="hang"]');
  });
});
