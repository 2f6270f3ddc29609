import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, it } from "node:test";
import { DISK_FULL, missingFile, NVIDIA_SMI, progress, SEGFAULT, VERSION_UNKNOWN } from "./logs.js";
import { site } from "./site.js";
import {
  click,
  clipboard,
  count,
  example,
  expectCause,
  isInSight,
  paste,
  recording,
  reportOutput,
  skipStep,
  textOf,
  VERDICT,
  waitForText,
} from "./support.js";

function nativeReport(input, ...options) {
  return JSON.parse(
    spawnSync("build/native/whycrash", ["--json", "--lang", "en", ...options], { input }).stdout,
  );
}

describe("diagnosing", () => {
  it("shows the command line's verdict on the first screen, with no button pressed", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("exabytes"));
    await expectCause(page, "arch-unsupported");
    await page.waitForSelector(`${VERDICT} .wont-help li`);
    const [finding] = nativeReport(example("exabytes")).findings;
    assert.equal(await page.$eval(VERDICT, ({ dataset }) => dataset.rule), finding.rule);
    assert.equal(await textOf(page, `${VERDICT} h2`), finding.title.replaceAll("`", ""));
    for (const part of [".grade", "h2", ".current-step .copy", ".current-step .check", ".wont-help li"]) {
      assert.ok(await isInSight(page, `${VERDICT} ${part}`), part);
    }
    await click(page, ".current-step .copy");
    await waitForText(page, ".copy", "Copied");
    assert.equal(await clipboard(page), finding.fixes[0].command);
  });

  it("explains each example, with the picture that fits it", async (t) => {
    const page = await site.tab(t);
    const expected = {
      exabytes: ["arch-unsupported", "stack"],
      "illegal-access": ["framework-bug"],
      ranks: ["file-missing", "ranks"],
      diverging: ["numerics", "loss"],
    };
    for (const [name, [cause, ...pictures]] of Object.entries(expected)) {
      await click(page, `[data-example="${name}"]`);
      await expectCause(page, cause);
      await page.waitForSelector(".row");
      assert.deepEqual(await page.$$eval("figure", (all) => all.map(({ className }) => className)), pictures);
      await click(page, "#clear");
    }
  });

  it("ties together the layers that clash, and names the rank that fell first", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("exabytes"));
    await expectCause(page, "arch-unsupported");
    await page.waitForSelector(".clashing");
    assert.deepEqual(await page.$$eval(".clashing", (all) => all.map(({ dataset }) => dataset.layer)), [
      "gpu",
      "cuda",
    ]);
    assert.match(await textOf(page, '[data-layer="cuda"]'), /10\.2.*line 4/);
    await paste(page, example("ranks"));
    assert.equal(await textOf(page, ".strip .first"), "2");
    assert.equal(await count(page, ".strip .cell"), 4);
    const order = await page.$$eval(".rank-order li > :first-child", (all) =>
      all.map((rank) => rank.textContent),
    );
    assert.deepEqual(order, ["Rank 2", "Rank 0", "Rank 3", "Rank 1"]);
  });

  it("asks one question at a time, with choices, until it can give the command", async (t) => {
    const page = await site.tab(t);
    await paste(page, "RuntimeError: CUDA error: no kernel image is available for execution on the device");
    assert.equal(await textOf(page, "#questions > .question b"), "Which GPU is it?");
    assert.equal(await count(page, "#questions > .question"), 1);
    const series = await page.$$eval('[data-fact="compute_capability"] button[value]', (all) =>
      all.flatMap(({ textContent, value }) => textContent.split(", ").map((name) => [name, value])),
    );
    for (const [name, capability] of series) {
      const { facts } = nativeReport(SEGFAULT, "--fact", `gpu=${name.replace(/TX \d\d$/, "$&60")}`);
      assert.equal(facts.compute_capability.value, capability, name);
    }
    await click(page, "#questions button::-p-text(RTX 50)");
    await click(page, "#questions > .question button::-p-text(PyTorch)");
    await waitForText(page, ".current-step .command", "whl/cu128");
  });

  for (const [garbage, error] of Object.entries({
    request: "Out of memory error on GPU 0. Cannot allocate 15.9EB memory on GPU 0",
    shape:
      "The Tensor's element number must be equal or greater than zero. The Tensor's shape is [-4611686018427387904] now",
  })) {
    it(`asks for the card and the build behind a garbage ${garbage}`, async (t) => {
      const page = await site.tab(t);
      await paste(page, `RuntimeError: (PreconditionNotMet) ${error}`);
      assert.match(await textOf(page, `${VERDICT} h2`), /garbage/);
      assert.doesNotMatch(await textOf(page, ".current-step > p"), /(halve|lower|smaller).* batch/i);
      await click(page, "#questions button::-p-text(RTX 30)");
      await click(page, '#questions > [data-fact="cuda_runtime"] button[value="10.2"]');
      await expectCause(page, "arch-unsupported");
    });
  }

  it("folds harmless warnings away", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("exabytes"));
    assert.match(await textOf(page, "#harmless:not([open]) li"), /seen 3 times/);
  });

  it("lists an earlier run's failure, and diagnoses that run on request", async (t) => {
    const page = await site.tab(t);
    const banner = `${example("exabytes").split("\n")[3]}\n`;
    await paste(page, banner + missingFile() + banner + progress(0, 5) + DISK_FULL);
    await expectCause(page, "disk-full");
    await click(page, "#earlier summary");
    await click(page, "#earlier li button:last-child");
    await expectCause(page, "file-missing");
  });

  it("asks for a missing fact, and follows the answer at once", async (t) => {
    const page = await site.tab(t);
    await paste(page, VERSION_UNKNOWN);
    await page.waitForSelector(`${VERDICT}.possible`);
    assert.match(await textOf(page, "#questions"), /python/);
    await page.type("#ask-framework_version", "2.3.1");
    await page.waitForSelector(`${VERDICT}[data-cause="framework-bug"]:not(.possible)`);
    assert.equal(await page.evaluate(() => document.activeElement.id), "ask-framework_version");
  });

  it("follows a corrected fact, and refuses a senseless one without losing the verdict", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("illegal-access"));
    await expectCause(page, "framework-bug");
    await click(page, "#facts summary");
    await page.locator("#fact-compute_capability").fill("banana");
    assert.match(await textOf(page, '#report [role="alert"]'), /banana/);
    await page.waitForSelector('#fact-compute_capability[aria-invalid="true"]');
    await expectCause(page, "framework-bug");
    await page.locator("#fact-compute_capability").fill("8。6");
    await page.waitForSelector('#report [role="alert"]', { hidden: true });
    await page.select("#fact-os", "linux");
    await page.waitForSelector(`${VERDICT}:not([data-cause="framework-bug"])`);
  });

  it("takes facts from nvidia-smi's output", async (t) => {
    const page = await site.tab(t);
    await paste(page, SEGFAULT);
    await click(page, "#facts summary");
    await paste(page, NVIDIA_SMI, "#machine");
    await page.waitForFunction(() => document.querySelector("#fact-driver").value === "535.104.05");
    await expectCause(page, "unknown");
  });

  it("says when the probe contradicts the log", async (t) => {
    const page = await site.tab(t);
    await paste(
      page,
      `W0102 09:00:00.1 7 a.cc:61] Please NOTE: device: 0, GPU Compute Capability: 7.0, Driver API Version: 12.4\n${SEGFAULT}`,
    );
    await click(page, "#facts summary");
    assert.equal(await count(page, "#other-machine"), 0);
    await paste(page, "[whycrash_probe 1: driver]\n  compute_capability = 8.6\n", "#machine");
    assert.match(await textOf(page, "#other-machine"), /another machine/);
  });

  it("offers the symptoms where a log shows no failure", async (t) => {
    const page = await site.tab(t);
    await paste(page, progress(0, 20));
    assert.match(await textOf(page, ".calm h2"), /No failure/);
    assert.doesNotMatch(await textOf(page, ".calm"), /hang/);
    await click(page, '[data-symptom="hang"]');
    const [finding] = nativeReport(progress(0, 20), "--symptom", "hang").findings;
    await page.waitForSelector(`${VERDICT}[data-rule="${finding.rule}"]`);
    await click(page, '[data-symptom="hang"][aria-pressed="true"]');
    await page.waitForSelector(".calm");
  });

  it("moves to the next step, keeps the facts, and says whether the error changed", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("exabytes"));
    const firstStep = await textOf(page, ".current-step > p");
    await reportOutput(page, example("exabytes").replace("14.203511EB", "9.1EB"));
    await page.waitForSelector(".trail .new-output", { hidden: true });
    await page.waitForSelector('[data-result="same-failure"]');
    assert.equal(await textOf(page, ".tried span"), firstStep);
    assert.notEqual(await textOf(page, ".current-step > p"), firstStep);

    await reportOutput(page, DISK_FULL);
    await page.waitForSelector('[data-result="other-failure"]');
    await expectCause(page, "disk-full");
    assert.match(await textOf(page, "#fact-gpu"), /3090/);
    // The step that was tried installs another build.
    assert.equal(await page.$eval("#fact-cuda_runtime", ({ value }) => value), "");
    await waitForText(page, "#log-view", "No space left");

    await reportOutput(page, progress(0, 20));
    await page.waitForSelector('[data-result="fixed"]');
    await click(page, ".trail li:first-child .link");
    await page.waitForSelector(".trail", { hidden: true });
    assert.equal(await textOf(page, ".current-step > p"), firstStep);
  });

  it("takes the output of a broken build for what it is, and not for a cure", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("illegal-access"));
    await expectCause(page, "framework-bug");
    while (!(await page.$(".current-step > .command::-p-text(paddle.nonzero)"))) await skipStep(page);
    await reportOutput(page, "Tensor(shape=[2, 1], dtype=int64, place=Place(gpu:0), [[0], [0]])");
    await expectCause(page, "framework-bug");
    await page.waitForSelector('[data-result="confirmed"]');
  });

  it("keeps the plan after a failed install", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("illegal-access"));
    await skipStep(page);
    await reportOutput(page, "ERROR: No matching distribution found for paddlepaddle-gpu==2.4.2");
    await expectCause(page, "framework-bug");
    await page.waitForSelector('[data-result="install-failed"]');
    await page.waitForSelector(".did-not-work");
  });

  it("takes typed output only by the button", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("illegal-access"));
    await skipStep(page);
    const second = await textOf(page, ".current-step > p");
    await page.type(".new-output textarea", "PackagesNotFoundError: gonee");
    for (const key of ["Backspace", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await textOf(page, "#log"), example("illegal-access"));
    assert.equal(await textOf(page, ".new-output textarea"), "PackagesNotFoundError: gone\n");
    await click(page, ".trail .new-output button");
    await page.waitForSelector('[data-result="install-failed"]');
    assert.equal(await textOf(page, ".current-step > p"), second);
  });

  it("does not call the next step's command copied", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("exabytes"));
    await click(page, ".current-step .copy");
    await waitForText(page, ".current-step .copy", "Copied");
    await skipStep(page);
    assert.equal(await textOf(page, ".current-step .copy"), "Copy");
  });

  it("gives the picture of a loss no figures that differ from the title's", async (t) => {
    const page = await site.tab(t);
    const line = (step) => `epoch 1 step ${step} loss: ${(40 - step / 2 + (step % 2) * 3).toFixed(2)}\n`;
    await paste(page, Array.from({ length: 60 }, (_, step) => line(step)).join(""));
    await click(page, '[data-symptom="not-learning"]');
    const figuresIn = async (selector) => (await textOf(page, selector)).match(/\d+(\.\d+)?/g) ?? [];
    const inTitle = await figuresIn(`${VERDICT} h2`);
    assert.equal(inTitle.length, 2);
    const others = (await figuresIn(".loss figcaption")).filter((figure) => !inTitle.includes(figure));
    assert.deepEqual(others, []);
  });

  it("says what an experiment's results mean, and reads its output", async (t) => {
    const page = await site.tab(t);
    await paste(page, progress(0, 20));
    await click(page, '[data-symptom="hang"]');
    await waitForText(page, ".current-step > .outcomes", "data loader");
    const dump = 'Thread 41 (idle): "MainThread"\n    _try_get_data (torch/utils/data/dataloader.py:1133)\n';
    await paste(page, dump, ".current-step textarea");
    await page.waitForSelector('[data-result="confirmed"]');
    assert.match(await textOf(page, ".current-step > p"), /num_workers/);
  });

  it("shows an edit as a diff directly under the cause, and copies the new code", async (t) => {
    const page = await site.tab(t);
    const log = recording("pillow-antialias");
    const [{ edit, proven }] = nativeReport(log).findings[0].fixes;
    await paste(page, log);
    assert.equal(await textOf(page, "h2 + .current-step > .diff del"), edit.before);
    assert.equal(await textOf(page, ".current-step > .diff ins"), edit.after);
    assert.equal(await count(page, ".current-step > .proven"), Number(proven));
    await click(page, ".diff .copy");
    await waitForText(page, ".diff .copy", "Copied");
    assert.equal(await clipboard(page), edit.after);
  });

  it("does not let answers about one log colour the next", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("illegal-access"));
    await click(page, "#facts summary");
    await page.select("#fact-os", "macos");
    await page.waitForSelector(`${VERDICT}:not([data-cause="framework-bug"])`);
    await paste(page, `${example("illegal-access")}\n`);
    await expectCause(page, "framework-bug");
    assert.equal(await textOf(page, "#fact-os"), "windows");
  });
});
