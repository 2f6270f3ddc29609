// From a crash to a running job, or to other people, in both browsers. The crashes are those of ./dev prove.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { firefox, site as chromium } from "./site.js";
import {
  click,
  count,
  expectCause,
  expectSound,
  isInSight,
  paste,
  PHONE,
  recording,
  reportOutput,
  textOf,
  VERDICT,
  waitForText,
} from "./support.js";

const recordOf = (name) => JSON.parse(readFileSync(`tests/scenarios/recorded/${name}.json`, "utf8")).from_log;
const FINISHED = readFileSync("tests/corpus/provoked/healthy-plain.log", "utf8");

/** The page has to give the very step that repaired the job when it was recorded. */
async function expectProvenStep(page, name) {
  const { rule, step } = recordOf(name);
  await page.waitForSelector(`#report[aria-busy="false"] > .finding[data-rule="${rule}"]`);
  const shown = await textOf(page, step.edit ? ".current-step > .diff ins" : ".current-step > .command pre");
  assert.equal(shown, step.edit?.after.trim() ?? step.command);
  await page.waitForSelector(".current-step > .proven");
}

async function expectResult(page, output, result) {
  const steps = await count(page, ".trail li");
  await reportOutput(page, output);
  await page.waitForSelector(
    `#report[aria-busy="false"] .trail li:nth-child(${steps + 1})[data-result="${result}"]:not(:has(textarea))`,
  );
}

for (const [browser, site] of Object.entries({ Chromium: chromium, Firefox: firefox })) {
  describe(`a journey in ${browser}`, () => {
    it("goes through three crashes and a reload to a finished run, on a phone", async (t) => {
      const page = await site.open(t, "?lang=en", { viewport: PHONE });
      await paste(page, recording("misspelt-option"));
      await expectProvenStep(page, "misspelt-option");
      for (const part of ["h2", ".current-step .copy"])
        assert.ok(await isInSight(page, `${VERDICT} ${part}`), part);

      await expectResult(page, recording("missing-import-numpy"), "other-failure");
      await expectProvenStep(page, "missing-import-numpy");
      await page.reload();
      await expectProvenStep(page, "missing-import-numpy");
      await expectResult(page, recording("pillow-antialias"), "other-failure");
      await expectProvenStep(page, "pillow-antialias");
      await waitForText(page, ".row.target", "ANTIALIAS");
      assert.ok(await isInSight(page, `${VERDICT} h2`), "the trail hides the verdict");
      await expectSound(page, "the third crash");

      await expectResult(page, FINISHED, "fixed");
      assert.equal(await count(page, VERDICT), 0);
      await expectSound(page, "the finished run");
      await click(page, ".trail li:first-child .link");
      await expectProvenStep(page, "misspelt-option");
    });

    it("meets the same crash after a step, and takes it to a forum and to a colleague", async (t) => {
      const page = await site.tab(t);
      const log = recording("one-rank-has-no-folder").replaceAll("/home/user/", "/home/zhaolei/");
      const { cause } = recordOf("one-rank-has-no-folder");
      await paste(page, log);
      await expectCause(page, cause);
      const firstStep = await textOf(page, ".current-step > p");
      await click(page, "#share-link");
      const link = await textOf(page, "#share-url");
      await click(page, "dialog .quiet");

      await expectResult(page, log, "same-failure");
      await click(page, "#copy-digest");
      const digest = await textOf(page, "#preview");
      assert.match(
        digest,
        /Traceback \(most recent call last\):\n[^]*\/home\/<user>\/[^]*\[Already tried\]\n1\. /,
      );
      assert.doesNotMatch(digest, /zhaolei/);
      await expectSound(page, "the digest");

      const receiver = await site.open(t, link);
      await expectCause(receiver, cause);
      assert.equal(await textOf(receiver, ".current-step > p"), firstStep.replaceAll("zhaolei", "<user>"));
      assert.equal(await textOf(receiver, ".strip .first"), "1");
    });
  });
}
