import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { NVIDIA_SMI } from "./logs.js";
import { site } from "./site.js";
import { click, clipboard, example, paste, SITE, textOf, VERDICT, waitForText } from "./support.js";
import { searchResults } from "./without-browser.js";

const read = (path) => readFileSync(join(SITE, path), "utf8");
const pages = readdirSync(SITE, { recursive: true }).filter((path) => /^(en|zh)\/.*\.html$/.test(path));

const QUERIES = {
  "CUDA out of memory. Tried to allocate 2.00 GiB": "gpu-out-of-memory",
  "Out of memory error on GPU 3. Cannot allocate": "gpu-out-of-memory",
  "CUBLAS error(15)": "cublas-15",
  "CUDNN error(9)": "cudnn-not_supported",
  "WinError 126": "dll-not-found",
  Xid79: "xid-79",
  "NVRM: Xid (PCI:0000:3b:00): 79, pid=4121, GPU has fallen off the bus.": "xid-79",
  "exit code 137": "killed-by-sigkill",
  segfault: "segmentation-fault",
  stuck: "hang",
  GLIBCXX: "libstdcxx-too-old",
  "错误码 700": "cuda-700",
  端口被占用: "port-in-use",
  爆显存: "gpu-out-of-memory",
  显存溢出: "gpu-out-of-memory",
  训练卡住: "hang",
  "why does my RTX 5080 not work?": "build-too-old-for-gpu",
  请问模型下载失败怎么办: "download-failed",
  "the losses are NaNs": "values-became-nan",
  "torch._six": "`torch._six` is gone from torch 2.0.0 on",
  loss为nan: "values-became-nan",
};

describe("the reference", () => {
  it("has a page for every rule in both languages, each in the sitemap", () => {
    const { rules } = JSON.parse(
      execFileSync("build/native/whycrash", ["rules", "--json"], { maxBuffer: 1 << 28 }),
    );
    assert.ok(rules.length > 0);
    for (const { id } of rules)
      assert.ok(pages.includes(`en/rules/${id}.html`) && pages.includes(`zh/rules/${id}.html`), id);
    const sitemap = read("sitemap.xml");
    for (const path of pages) assert.ok(sitemap.includes(`/${path.replace("index.html", "")}</loc>`), path);
  });

  it("has no placeholder in a title, and names the single file", () => {
    for (const path of pages)
      assert.doesNotMatch(/<title>.*<\/title>/.exec(read(path))[0], /&lt;\w+(>|&gt;)|<title>[… ]*·/, path);
    assert.match(read("en/rules/index.html"), /download="whycrash\.html"/);
  });

  it("shows a rule's usual steps before those for particular cases", () => {
    const [shown, folded] = read("en/rules/gpu-out-of-memory.html").split("<details>");
    assert.match(shown, /Halve the batch size/);
    assert.match(folded, /Other processes hold/);
  });

  it("has no broken link inside the site", () => {
    for (const path of pages) {
      for (const [, address] of read(path).matchAll(/(?:href|src)="(\.[^"?#]*)/g)) {
        assert.ok(existsSync(join(SITE, path, "..", address)), `${path}: ${address}`);
      }
    }
  });

  it("is linked from a finding, and reads without JavaScript", async (t) => {
    const app = await site.open(t, "?lang=zh");
    await paste(app, example("exabytes"));
    const url = await (await app.waitForSelector(`${VERDICT} .rule-line a`)).evaluate(({ href }) => href);
    const page = await site.open(t, url, { prepare: (page) => page.setJavaScriptEnabled(false) });
    const headings = await page.$$eval("h2", (all) => all.map(({ textContent }) => textContent));
    assert.deepEqual(headings.slice(0, 3), ["日志里的表现", "原因", "解决办法"]);
    assert.match(await page.title(), /\p{Script=Han}.* · whycrash$/u);
    await Promise.all([page.waitForNavigation(), page.click("#language")]);
    assert.equal(page.url(), url.replace("/zh/", "/en/"));
  });

  it("finds an error code by its name, and keeps the search on the way back and in the other language", async (t) => {
    const page = await site.open(t, "en/codes/");
    await page.locator("#search").fill("cudaErrorIllegalAddress");
    await Promise.all([page.waitForNavigation(), click(page, "#results a")]);
    assert.match(page.url(), /\/en\/codes\/cuda-700\.html$/);
    assert.match(await page.title(), /700.*cudaErrorIllegalAddress/);
    await page.goBack();
    await page.waitForSelector("#results a");
    await Promise.all([page.waitForNavigation(), click(page, "#language")]);
    await page.waitForSelector('#results a[href$="zh/codes/cuda-700.html"]');
  });

  it("copies a command", async (t) => {
    const page = await site.open(t, "en/rules/build-too-old-for-gpu.html");
    await click(page, ".copy");
    await waitForText(page, ".copy", "Copied");
    assert.equal(await clipboard(page), await textOf(page, ".command pre"));
  });

  it("has the right rule or code among the first three", async () => {
    const missed = [];
    for (const [query, wanted] of Object.entries(QUERIES)) {
      const first = (await searchResults(query)).slice(0, 3);
      if (!first.includes(wanted)) missed.push([query, ...first]);
    }
    assert.deepEqual(missed, []);
  });

  it("shows the right page at the top for a pasted message and for an everyday word", async (t) => {
    const page = await site.open(t, "en/rules/");
    await page.waitForSelector("#search", { visible: true });
    for (const query of ["CUDA out of memory. Tried to allocate 2.00 GiB", "segfault"]) {
      await paste(page, query, "#search");
      const shown = await page.$$eval("main li a", (links) =>
        links.filter((link) => link.checkVisibility()).map(({ href }) => href),
      );
      assert.match(shown.slice(0, 3).join(), new RegExp(`/${QUERIES[query]}\\.html`));
    }
  });

  it("gives the core's answer on a message or a name first, and says when there is nothing", async (t) => {
    const page = await site.open(t, "zh/rules/#q=np.float");
    assert.match(
      await textOf(page, "#results > .answer:first-child"),
      /1\.24\.0 起已没有 numpy\.float.*改用 float/,
    );
    await paste(page, "ImportError: cannot import name 'EncoderDecoderCache' from 'transformers'", "#search");
    await page.waitForSelector(
      '#results > .answer:first-child a[href$="zh/rules/name-came-in-release.html"]',
    );
    await paste(page, "zzzqqq", "#search");
    await page.waitForSelector("#nothing", { visible: true });
    assert.ok(site.requests.every((url) => !url.includes("zzzqqq")));
  });

  it("picks the build that fits what is entered", async (t) => {
    const page = await site.open(t, "?lang=en#which-build");
    await page.locator("#pick-gpu").fill("RTX 4090");
    await page.locator("#pick-driver").fill("550.54");
    await page.locator("#pick-python").fill("3.10");
    await waitForText(page, "#builds pre", "paddlepaddle-gpu");
    await page.select("#pick-framework", "torch");
    await waitForText(page, "#builds pre", "download.pytorch.org/whl/cu");
    await paste(page, "none", "#pick-gpu");
    await waitForText(page, "#builds pre", "whl/cpu");
  });

  it("reads a driver in the forms that people meet, and gives no CUDA without an NVIDIA card", async (t) => {
    const page = await site.open(
      t,
      "?lang=en#which-build?framework=torch&os=windows&gpu=RTX+3060&driver=456.71",
    );
    const forOldDriver = await textOf(page, "#builds pre");
    // fill() empties a field without an event, so an answer that arrives just then puts the old text back.
    const enter = (selector, text) =>
      page.$eval(
        selector,
        (field, text) => {
          field.value = text;
          field.dispatchEvent(new InputEvent("input", { bubbles: true }));
        },
        text,
      );
    for (const driver of ["32.0.15.6094", "12.6"]) {
      await enter("#pick-driver", driver);
      await page.waitForFunction((driver) => location.hash.includes(driver), {}, driver);
      await waitForText(page, "#builds pre", "whl/cu126");
    }
    assert.doesNotMatch(forOldDriver, /cu126/);
    await enter("#pick-gpu", "AMD Radeon RX 6600");
    await waitForText(page, "#builds pre", "whl/cpu");
    await page.reload();
    assert.equal(await textOf(page, "#pick-gpu"), "AMD Radeon RX 6600");
    await paste(page, NVIDIA_SMI, "#pick-machine");
    await page.waitForSelector("#no-cuda", { hidden: true });
    assert.equal(await textOf(page, "#pick-driver"), "535.104.05");
  });

  it("tells a Mac of MPS, and a new card with an old driver to upgrade it", async (t) => {
    const prepare = (page) =>
      page.setUserAgent({ userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" });
    const page = await site.open(t, "?lang=en#which-build?framework=torch", { prepare });
    assert.match(await textOf(page, "#no-cuda"), /mps/);
    assert.doesNotMatch(await textOf(page, "#builds pre"), /whl\/cu/);
    await page.select("#pick-os", "windows");
    await page.select("#pick-framework", "paddle");
    await paste(
      page,
      NVIDIA_SMI.replace("4090", "5090").replaceAll("535.104.05", "560.94    ").replace("12.2", "12.6"),
      "#pick-machine",
    );
    await page.waitForFunction(() =>
      /(upgrade|update).*driver/i.test(document.querySelector("#builds").textContent),
    );
    assert.equal(await textOf(page, "#pick-os"), "windows");
  });

  it("starts the picker from the log's facts, and keeps the log meanwhile", async (t) => {
    const page = await site.tab(t);
    await paste(page, example("exabytes"));
    await page.waitForSelector(VERDICT);
    await click(page, 'nav a[href="#which-build"]');
    assert.match(await textOf(page, "#pick-gpu"), /3090/);
    await page.goBack();
    assert.equal(await textOf(page, "#log"), example("exabytes"));
  });
});
