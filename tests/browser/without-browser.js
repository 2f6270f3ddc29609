// The page's own modules in Node, over the whole WebAssembly module: for checks that would take a browser minutes.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const MODULES = [
  "npm/core",
  "npm/source-reader",
  "web/i18n/context",
  "web/logview/read-lines",
  "web/reference/answers",
  "web/reference/search",
  "web/share/digest",
  "web/share/excerpt",
  "web/share/link",
  "web/workers/bundles",
  "web/workers/line-streams",
];
const outfile = resolve("build/tools/page-modules.js");
await build({
  stdin: { contents: MODULES.map((path) => `export * from "./${path}";`).join("\n"), resolveDir: "." },
  bundle: true,
  format: "esm",
  outfile,
});
export const page = await import(pathToFileURL(outfile).href);

const core = await page.Core.load(readFileSync("build/wasm/whycrash.wasm"));
for (const name of page.BUNDLES) core.addBundle(name, readFileSync(`build/native/core/${name}.bundle`));
const streams = new page.LineStreams(core);
const json = (language = "en") => ({ format: "json", language, showNames: true });
const calls = {
  openLines: (log, choice) => streams.open(log, choice),
  readLines: (handle) => streams.read(handle),
  closeLines: (handle) => streams.close(handle),
  layOut: (lines, errorAt) => streams.layOut(lines, errorAt),
  reportOn: (logs, question, language) => core.reportOn(logs, question, json(language)),
  explain: (topic, language) => JSON.parse(core.explain(topic, json(language))),
  mask: (texts) => core.mask(texts),
};
export const engine = { call: async (name, ...values) => calls[name](...values) };

/** Makes `files`, a list of [name, bytes], the job. Gives what the page calls a Diagnosis. */
export async function diagnose(files, question = {}) {
  core.newJob();
  const reading = { accepted: [], refused: [] };
  for (const [id, [name, bytes]] of files.entries()) {
    const source = { id, name, fromFolder: files.length > 1 };
    await page.readPlain({ core, source, reading }, [Buffer.from(bytes)]);
  }
  const sources = reading.accepted.map((log) => ({ ...log, blob: new Blob([files[log.id][1]]) }));
  return { report: JSON.parse(core.report(question, json())), sources, question };
}

const assets = readdirSync("build/site/assets");
const entries = JSON.parse(
  readFileSync(`build/site/assets/${assets.find((name) => name.startsWith("reference-search-en"))}`),
);
const search = page.searchIn(entries);

/** What the search box ends up showing: the names of pages, and the titles of what has no page. */
export async function searchResults(query) {
  const results = page.withAnswers(search(query), await page.coresAnswers(engine, query, "en"), entries);
  return results.map(({ id, title }) => id.replace(/^.*\/|\.html$/g, "") || title);
}
