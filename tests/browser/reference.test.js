import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import {
  click,
  clipboard,
  count,
  example,
  paste,
  SITE,
  textOf,
  useSite,
  VERDICT,
  waitForText,
} from "./support.js";

const read = (path) => readFileSync(join(SITE, path), "utf8");
const pages = readdirSync(SITE, { recursive: true }).filter((path) => /^(en|zh)\/.*\.html$/.test(path));

describe("the reference", () => {
  const site = useSite();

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

  it("finds an error code by its name", async (t) => {
    const page = await site.open(t, "en/codes/");
    await page.locator("#search").fill("cudaErrorIllegalAddress");
    assert.equal(await count(page, ".index li:not([hidden])"), 1);
    await Promise.all([page.waitForNavigation(), click(page, ".index li:not([hidden]) a")]);
    assert.match(page.url(), /\/en\/codes\/cuda-700\.html$/);
    assert.match(await page.title(), /700.*cudaErrorIllegalAddress/);
  });

  it("copies a command", async (t) => {
    const page = await site.open(t, "en/rules/build-too-old-for-gpu.html");
    await click(page, ".copy");
    await waitForText(page, ".copy", "Copied");
    assert.equal(await clipboard(page), await textOf(page, ".command pre"));
  });

  it("finds a rule by the error's own words, and says when there is none", async (t) => {
    const page = await site.open(t, "en/rules/");
    await page.locator("#search").fill("Out of memory error on GPU 3. Cannot allocate");
    const shown = await count(page, ".index li:not([hidden])");
    assert.ok(shown > 0 && shown < (await count(page, ".index li")) / 2);
    await page.locator("#search").fill("zzzqqq");
    await page.waitForSelector("#nothing", { visible: true });
  });

  it("picks the build that fits what is entered", async (t) => {
    const page = await site.open(t, "?lang=en#which-build");
    await page.locator("#pick-gpu").fill("RTX 4090");
    await page.locator("#pick-driver").fill("550.54");
    await page.locator("#pick-python").fill("3.10");
    await waitForText(page, "#builds pre", "paddlepaddle-gpu");
    await page.select("#pick-framework", "torch");
    await waitForText(page, "#builds pre", "download.pytorch.org/whl/cu");
  });

  it("starts the picker from the log's facts, and keeps the log meanwhile", async (t) => {
    const page = await site.open(t);
    await paste(page, example("exabytes"));
    await page.waitForSelector(VERDICT);
    await click(page, 'nav a[href="#which-build"]');
    assert.match(await textOf(page, "#pick-gpu"), /3090/);
    await page.goBack();
    assert.equal(await textOf(page, "#log"), example("exabytes"));
  });
});
