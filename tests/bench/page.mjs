// The built page in Chromium. Times are taken inside the page, and end when the verdict has been painted.
import { setTimeout as pause } from "node:timers/promises";
import { chooseFiles, launch, serve, SITE, VERDICT } from "../browser/support.js";
import { row, table } from "./table.mjs";

const VISITS = 9;
const HOME_LINK = { download: 20e6 / 8, upload: 20e6 / 8, latency: 40 };
const REST_MS = 1000;
const TIME_TO_FIND_A_LOG_MS = 2000;

// Runs in the page, before its own script.
function addStopwatch(verdict) {
  const appears = (selector) =>
    new Promise((resolve) => {
      const look = () => document.querySelector(selector) && resolve(document.querySelector(selector));
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
      look();
    });
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  globalThis.verdictAt = appears(verdict)
    .then(painted)
    .then(() => performance.now());
  globalThis.paste = async (text) => {
    const box = await appears("#log");
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    globalThis.startedAt = performance.now();
    if (!box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true })))
      return;
    box.value = text;
    box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste", data: text }));
  };
  document.addEventListener("change", () => (globalThis.startedAt = performance.now()), true);
}

// Each visit has a fresh profile, so no compiled code is left from the last.
async function visit(browser, url, measure, pastedAtOnce, link) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport({ width: 1366, height: 768 });
  await page.evaluateOnNewDocument(addStopwatch, VERDICT);
  if (pastedAtOnce) await page.evaluateOnNewDocument((text) => globalThis.paste(text), pastedAtOnce);
  if (link) await page.emulateNetworkConditions(link);
  await pause(REST_MS); // The browser is still closing the last tab and starting this one.
  await page.goto(url);
  const milliseconds = await measure(page);
  await context.close();
  return milliseconds;
}

async function median(times, measure) {
  const results = [];
  while (results.length < times) results.push(await measure());
  return results.sort((a, b) => a - b)[times >> 1];
}

const sinceInput = (page) => page.evaluate(async () => (await globalThis.verdictAt) - globalThis.startedAt);

const sinceFilesArrived = (page) =>
  page.evaluate(async () => {
    const shownAt = await globalThis.verdictAt;
    return (
      shownAt - performance.getEntriesByType("resource").find(({ name }) => /wasm/.test(name)).responseEnd
    );
  });

const afterSettling = (give) => async (page) => {
  await pause(TIME_TO_FIND_A_LOG_MS);
  await give(page);
  return sinceInput(page);
};

export async function measurePage({ smallLog, largePath, nativeSeconds }) {
  const [site, browser] = [await serve(SITE), await launch("chromium")];
  try {
    const timed = (times, ...how) => median(times, () => visit(browser, site.url, ...how));
    const pasting = afterSettling((page) => page.evaluate((text) => globalThis.paste(text), smallLog));
    const choosing = afterSettling((page) => chooseFiles(page, [largePath]));
    table(`the page in ${await browser.version()}, median`, "time", "of native speed");
    row("the small log, from paste to verdict", `${Math.round(await timed(VISITS, pasting))} ms`, "");
    for (const [name, link] of [["at 20 Mbit/s", HOME_LINK], ["from this machine"]]) {
      const first = await timed(VISITS, sinceFilesArrived, smallLog, link);
      row(`pasted at once, from the core's arrival ${name}`, `${Math.round(first)} ms`, "");
    }
    const large = (await timed(3, choosing)) / 1000;
    row(
      "the training log, from choice to verdict",
      `${large.toFixed(2)} s`,
      (nativeSeconds / large).toFixed(2),
    );
  } finally {
    await browser.close();
    site.stop();
  }
}
