// first-download.mjs FOLDER: what the verdict on each .log in FOLDER waits for, beyond the page's first download.
// Run ./dev build site first.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { page } from "../browser/without-browser.js";

const STYLE = { format: "json", language: "en", showNames: true };
const module = await WebAssembly.compile(readFileSync("build/wasm/first.wasm"));
const sentences = readFileSync("build/native/core/first-en.bundle");

async function awaitedBy(log) {
  const core = await page.Core.load(module);
  try {
    core.addBundle("en", sentences);
    core.beginSource("log");
    core.feed(log);
    core.endSource();
    const report = core.report({}, STYLE);
    if (core.wantsReleases() && page.blamesAPackage(report)) return "the tables of releases";
    return page.withoutReasons(report) === null ? "sentences" : "nothing";
  } catch (error) {
    if (error instanceof page.NeedsRest) return "code";
    throw error;
  }
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("usage: first-download.mjs FOLDER");
const counts = {};
for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith(".log"))) {
  const awaited = await awaitedBy(readFileSync(join(folder, name)));
  counts[awaited] = (counts[awaited] ?? 0) + 1;
}
for (const [awaited, count] of Object.entries(counts)) console.log(`${count} wait for ${awaited}`);
