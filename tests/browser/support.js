// Real browsers, against the built site under a sub-path, as GitHub Pages serves it.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import axe from "axe-core";
import puppeteer from "puppeteer-core";
import { serveFolder } from "../../build/tools/static-server.js";

export const SITE = resolve(process.env.WHYCRASH_PAGE ?? "build/site");
export const DESKTOP = { width: 1366, height: 768 };
export const PHONE = { width: 375, height: 740 };
const BASE = "/some/fork/";

export const example = (name) => readFileSync(`web/examples/${name}.log`, "utf8");
export const recording = (name) => readFileSync(`tests/scenarios/recorded/${name}.log`, "utf8");

function findProgram(setting, names) {
  const folders = process.env.PATH.split(delimiter);
  const path =
    process.env[setting] ?? names.flatMap((name) => folders.map((f) => join(f, name))).find(existsSync);
  assert.ok(path, `no ${names[0]} on PATH: install it, or set ${setting}`);
  return path;
}

export function launch(kind) {
  if (kind === "firefox") {
    const executablePath = findProgram("WHYCRASH_FIREFOX", ["firefox-esr", "firefox"]);
    return puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", "--lang=en-US"];
  if (process.getuid?.() === 0) args.push("--no-sandbox"); // Chromium does not start as root without it.
  const executablePath = findProgram("WHYCRASH_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return puppeteer.launch({ executablePath, args, timeout: 120_000 });
}

export async function serve(folder) {
  const server = await serveFolder(folder, 0, BASE);
  const requests = [];
  server.on("request", ({ url }) => requests.push(url));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, requests, stop };
}

/** A temporary folder that holds `files`, a map from path to content. */
export function folderWith(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "whycrash-page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Does what a browser does on Ctrl-V, without the machine's clipboard. */
export async function paste(page, text, selector = "#log") {
  await page.waitForSelector(selector);
  await page.$eval(
    selector,
    (box, text) => {
      box.focus();
      const event = new Event("paste", { bubbles: true, cancelable: true });
      event.clipboardData = { getData: () => text, files: [] };
      if (!box.dispatchEvent(event)) return;
      box.value = text;
      box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste", data: text }));
    },
    text,
  );
}

export async function chooseFiles(page, paths, selector = "#file") {
  await (await page.waitForSelector(selector)).uploadFile(...paths);
}

export async function click(page, selector) {
  await page.locator(selector).click();
}

export async function textOf(page, selector) {
  return (await page.waitForSelector(selector)).evaluate((element) => element.value || element.textContent);
}

export async function waitForText(page, selector, text) {
  await page.waitForFunction(
    (selector, text) => [...document.querySelectorAll(selector)].some((e) => e.textContent.includes(text)),
    {},
    selector,
    text,
  );
}

export const VERDICT = "#report > .finding";

export async function expectCause(page, cause) {
  await page.waitForSelector(`${VERDICT}[data-cause="${cause}"]`);
}

/** Says that the step did not work. */
export async function skipStep(page) {
  const tried = await count(page, ".tried");
  await click(page, '#report[aria-busy="false"] .did-not-work');
  await page.waitForFunction((tried) => document.querySelectorAll(".tried").length > tried, {}, tried);
  await page.waitForSelector('#report[aria-busy="false"]');
}

/** The same, and pastes what it printed. Ends when the page has answered. */
export async function reportOutput(page, output) {
  await skipStep(page);
  await paste(page, output, ".new-output textarea");
  await page.waitForSelector('#report[aria-busy="false"]');
}

export const count = (page, selector) => page.$$eval(selector, (elements) => elements.length);

export function isInSight(page, selector) {
  return page.$eval(selector, (element) => {
    const { left, top, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 4, top + height / 2));
  });
}

/** Fails on any violation that axe-core finds, and on a page that scrolls sideways. */
export async function expectSound(page, view) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
  });
  assert.deepEqual(found, [], view);
  const overflow = await page.$eval("html", (root) => root.scrollWidth - root.clientWidth);
  assert.equal(overflow, 0, `${view} scrolls sideways`);
}

export async function clipboard(page) {
  await page.browserContext().overridePermissions(new URL(page.url()).origin, ["clipboard-read"]);
  return page.evaluate(() => navigator.clipboard.readText());
}

/** For `site.open`: gives the page `callWorker(name, ...values)`, which makes a call of web/engine/protocol.ts. */
export const withWorkerCalls = {
  prepare: (page) =>
    page.evaluateOnNewDocument(() => {
      const { promise: started, resolve: hasStarted } = Promise.withResolvers();
      window.Worker = class extends Worker {
        constructor(...values) {
          super(...values);
          hasStarted(this);
        }
      };
      let lastId = 0; // The page counts upwards.
      window.callWorker = async (call, ...values) => {
        const worker = await started;
        const id = --lastId;
        worker.postMessage({ id, call, values });
        return new Promise((resolve, reject) =>
          worker.addEventListener("message", function hear({ data }) {
            if (data.id !== id && data.kind !== "crash") return;
            worker.removeEventListener("message", hear);
            if (data.kind === "result") resolve(data.result);
            else reject(new Error(JSON.stringify(data)));
          }),
        );
      };
    }),
};
