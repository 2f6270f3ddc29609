import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { DISK_FULL, missingFile, PICTURE, progress } from "./logs.js";
import { site } from "./site.js";
import {
  chooseFiles,
  click,
  count,
  DESKTOP,
  example,
  expectCause,
  folderWith,
  isInSight,
  paste,
  textOf,
  waitForText,
} from "./support.js";

async function drop(page, files) {
  await page.waitForSelector("#log");
  const session = await page.createCDPSession();
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 100,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

describe("input", () => {
  const JOB = {
    "log/workerlog.0": progress(0, 9),
    "log/workerlog.1": progress(0, 9) + missingFile(),
    "log/best.pdparams": PICTURE,
  };

  for (const [way, give] of Object.entries({
    dropped: (page, folder) => drop(page, [folder]),
    chosen: (page, folder) => chooseFiles(page, [folder], "#folder"),
  })) {
    it(`reads a ${way} folder as one job, and skips what is no log`, async (t) => {
      const page = await site.tab(t);
      await give(page, join(folderWith(t, JOB), "log"));
      await expectCause(page, "file-missing");
      assert.equal(await textOf(page, ".strip .first"), "1");
      assert.match(await textOf(page, ".omitted"), /1 file\b/);
      assert.equal(await page.$eval("#log-view option:checked", ({ text }) => text), "log/workerlog.1");
    });
  }

  const chinese = missingFile("数据/train.txt");
  const [head, tail] = chinese.split("数据");
  for (const [form, bytes] of Object.entries({
    gzip: gzipSync(chinese),
    "UTF-16": Buffer.from(`\ufeff${chinese}`, "utf16le"),
    GBK: Buffer.concat([Buffer.from(head), Buffer.from("cafdbedd", "hex"), Buffer.from(tail)]),
  })) {
    it(`reads and shows a file in ${form}`, async (t) => {
      const page = await site.tab(t);
      await drop(page, [join(folderWith(t, { "train.log": bytes }), "train.log")]);
      await expectCause(page, "file-missing");
      await waitForText(page, '.row[data-line="4"]', "数据");
    });
  }

  it("takes a real Ctrl-V, in the box or anywhere else", async (t) => {
    const page = await site.open(t);
    const press = async (text) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press("v", { commands: ["Paste"] });
    };
    await click(page, "#log");
    await press(progress(0, 3));
    await press(DISK_FULL);
    await expectCause(page, "disk-full");
    assert.equal(await textOf(page, "#log"), DISK_FULL);
    await click(page, ".finding h2");
    await press(missingFile());
    await expectCause(page, "file-missing");
    assert.equal(await textOf(page, "#log"), missingFile());
  });

  it("names a file that is no log, and gives back what it replaced", async (t) => {
    const page = await site.tab(t);
    await paste(page, DISK_FULL);
    await chooseFiles(page, [join(folderWith(t, { "shot.png": PICTURE }), "shot.png")]);
    assert.match(await textOf(page, '#report [role="alert"]'), /shot\.png/);
    await page.waitForSelector(".finding, .calm", { hidden: true });
    await click(page, "#undo");
    await expectCause(page, "disk-full");
    assert.equal(await textOf(page, "#log"), DISK_FULL);
  });

  it("quotes the right file when one before it was refused", async (t) => {
    const page = await site.tab(t);
    const folder = folderWith(t, { "a.png": PICTURE, "b.log": progress(0, 2), "c.log": missingFile() });
    await chooseFiles(
      page,
      ["a.png", "b.log", "c.log"].map((name) => join(folder, name)),
    );
    await waitForText(page, ".row.target", "FileNotFoundError");
  });

  it("says where the error of an empty log may be", async (t) => {
    const page = await site.tab(t);
    await chooseFiles(page, [join(folderWith(t, { "slurm-7.out": "" }), "slurm-7.out")]);
    assert.match(await textOf(page, '#report [role="alert"]'), /\.err.*2>&1/);
  });

  it("tells the files of a torchrun folder apart, and raises no alarm over a healthy rank's empty one", async (t) => {
    const page = await site.tab(t);
    const files = { "0/stderr.log": "", "1/stderr.log": missingFile(), "2/stderr.log": progress(0, 9) };
    await chooseFiles(page, [folderWith(t, files)], "#folder");
    assert.equal(await textOf(page, ".evidence .place"), "1/stderr.log:4");
    assert.equal(await count(page, '[role="alert"]'), 0);
  });

  it("says so when a folder holds no log", async (t) => {
    const page = await site.tab(t);
    await drop(page, [folderWith(t, { "best.pdparams": PICTURE })]);
    assert.match(await textOf(page, '#report [role="alert"]'), /No readable log/);
  });

  it("keeps a 20 MB paste out of the text box, and out of the document", async (t) => {
    const page = await site.tab(t);
    const lines = 490_000;
    await paste(page, progress(0, lines) + missingFile());
    await expectCause(page, "file-missing");
    assert.equal(await page.$eval("#log", ({ value }) => value), "");
    assert.match(await textOf(page, ".chosen"), /2\d\.\d MB/);
    await page.waitForSelector(`.row.target[data-line="${lines + 4}"]`);
    assert.ok((await count(page, ".row")) < 200);
  });

  it("reads a file in a browser that cannot fill a given buffer", async (t) => {
    const page = await site.open(t);
    await paste(page, DISK_FULL);
    await expectCause(page, "disk-full");
    await page.workers()[0].evaluate(() => {
      const { getReader } = ReadableStream.prototype;
      ReadableStream.prototype.getReader = function (options) {
        if (options?.mode) throw new TypeError("no byte stream");
        return getReader.call(this);
      };
    });
    const folder = folderWith(t, { "train.log": progress(0, 90_000) + missingFile() });
    await chooseFiles(page, [join(folder, "train.log")]);
    await expectCause(page, "file-missing");
    await page.waitForSelector('.row.target[data-line="90004"]');
  });

  it("streams 1 GB with progress, stays usable meanwhile, and can be cancelled", async (t) => {
    const path = join(folderWith(t, {}), "huge.log");
    const block = Buffer.from(`${"data loader keeps feeding the model, ".repeat(6)}\n`.repeat(45_000));
    for (let round = 0; round < 100; round++) appendFileSync(path, block);
    appendFileSync(path, missingFile());
    const page = await site.tab(t);

    await chooseFiles(page, [path]);
    await page.waitForSelector("progress");
    await page.$eval("#language", (button) => button.click());
    await waitForText(page, "#cancel", "取消");
    await page.$eval("#cancel", (button) => button.click());
    await paste(page, DISK_FULL);
    await expectCause(page, "disk-full");

    await chooseFiles(page, [path]);
    await page.waitForSelector('[data-cause="file-missing"]', { timeout: 300_000 });
    await page.waitForSelector('.row.target[data-line="4500004"]');
  });
});

describe("the log view", () => {
  const rowTexts = (page) => page.$$eval(".row", (rows) => rows.map((row) => row.textContent));

  it("goes to the line of the evidence that is clicked, however far away", async (t) => {
    const page = await site.tab(t);
    const lines = example("exabytes").split("\n");
    const far = [...lines.slice(0, 5), progress(0, 9000).trimEnd(), ...lines.slice(5)].join("\n");
    await paste(page, far);
    await waitForText(page, ".row.telling mark", "EB");
    await click(page, '[data-layer="cuda"] button');
    await page.waitForSelector('.row.target[data-line="4"]');
    assert.ok(await isInSight(page, ".row.target"));
    await click(page, "#later-lines");
    await page.waitForSelector("#earlier-lines");
    await click(page, ".evidence button::-p-text(14.203511EB)");
    await page.waitForSelector('.row.target[data-line="9035"]');
    assert.ok(await isInSight(page, ".row.target"));
  });

  it("lays a flattened traceback out, with library frames folded", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("illegal-access"));
    await waitForText(page, ".row.folded", "2 library frames");
    assert.ok((await rowTexts(page)).includes("    outputs = model(data)"));
    assert.ok(!(await rowTexts(page)).join().includes("_dygraph_call_func"));
    await click(page, ".row.folded");
    await waitForText(page, ".row", "_dygraph_call_func");
  });

  it("reaches the error at the end of a progress bar's line, and shares it", async (t) => {
    const page = await site.tab(t);
    const drawing = (step) =>
      `\rEpoch 1: ${Math.floor(step / 40)}%|${"█".repeat(step / 200).padEnd(20)}| ${step}/4000 [00:12<00:30, 9.1it/s]`;
    const bar = Array.from({ length: 4000 }, (_, step) => drawing(step)).join("");
    const error = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.";
    await chooseFiles(page, [join(folderWith(t, { "train.log": `${bar}${error}\n` }), "train.log")]);
    await waitForText(page, ".row.target mark", "out of memory");
    assert.ok(await isInSight(page, ".row.target"));
    assert.ok(!(await textOf(page, ".row.target")).includes(" 0%"));
    assert.equal(await textOf(page, ".row.folded"), "progress bar redrawn");
    await click(page, "#share-link");
    await page.waitForSelector("#share-url");
  });

  it("shows the text of a notebook, and not its JSON", async (t) => {
    const page = await site.tab(t);
    const outputs = [{ output_type: "stream", name: "stderr", text: missingFile("数据").split(/(?<=\n)/) }];
    const notebook = JSON.stringify({ cells: [{ cell_type: "code", outputs }] }, null, 1).replace(
      "数据",
      "\\u6570\\u636e",
    );
    await chooseFiles(page, [join(folderWith(t, { "run.ipynb": notebook }), "run.ipynb")]);
    assert.equal(
      await textOf(page, ".row.target").then((row) => row.replace(/^\d+/, "").slice(0, 18)),
      "FileNotFoundError:",
    );
    await waitForText(page, ".row.target", "'数据'");
  });

  it("searches the whole file, also in folds and beyond the lines in view", async (t) => {
    const page = await site.tab(t);
    const log = `Saved BEST.pt\n${progress(0, 9000)}saved best.pt\n${missingFile()}`;
    await paste(page, log);
    await paste(page, "Best.PT", "#log-search");
    await waitForText(page, "#log-matches", "2 / 2");
    await page.keyboard.press("Enter");
    assert.equal(await textOf(page, '.row.target[data-line="1"] mark'), "BEST.pt");
    await paste(page, "step 4321 ", "#log-search");
    await page.waitForSelector('.row.target[data-line="4323"]');
    assert.ok(await isInSight(page, ".row.target"));
    await paste(page, "zebra", "#log-search");
    await waitForText(page, "#log-matches", "No match");
    await expectCause(page, "file-missing");
  });

  it("ends within the window, also under a toolbar that wraps", async (t) => {
    const page = await site.tab(t);
    t.after(() => page.setViewport(DESKTOP));
    await page.setViewport({ width: 1280, height: 800 });
    await paste(page, example("ranks"));
    await chooseFiles(page, [join(folderWith(t, { "run.log": missingFile("b.txt") }), "run.log")]);
    await waitForText(page, ".row", "b.txt");
    assert.ok(await page.$eval("#log-view", (view) => view.getBoundingClientRect().bottom <= innerHeight));
  });

  it("folds repeats, and draws only the rows in sight when they are opened", async (t) => {
    const page = await site.tab(t);
    await paste(page, progress(0, 2000) + missingFile());
    await waitForText(page, ".row.folded", "1,998 similar lines");
    await click(page, ".row.folded");
    await page.waitForSelector('.row[data-line="2"]');
    await page.$eval(".log-rows", (rows) => (rows.scrollTop = rows.scrollHeight / 2));
    await waitForText(page, '.row[data-line="1001"]', "step 1000 ");
    assert.ok((await count(page, ".row")) < 200);
  });
});
