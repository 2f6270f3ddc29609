// Splits whycrash.wasm into first.wasm, with the functions that run for the verdicts on the project's own logs, and
// rest.wasm. Usage, from the repository's root: split-module.js WASM-SPLIT WASM-FOLDER PACK-FOLDER
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Core, HEAD_BYTES } from "../../npm/core";
import { bytesAt, encoder } from "../../npm/module";
import { examplesByRule } from "./entries";

const LOG_FOLDERS = ["web/examples", "tests/logs", "tests/corpus"];
/** As logs look by the time that people paste them. */
const FORMS: ((log: string) => string)[] = [
  (log) => log.replaceAll("\n", " "),
  (log) => log.replaceAll("\n", "\r\n\r\n").replaceAll("/", "\\"),
  (log) => log.replace(/.{80}/g, "$&\n"),
  (log) => log.replace(/^/gm, "2025-01-01T10:15:01Z | \x1b[0m"),
  (log) =>
    `### 问题描述\n显卡：RTX 3060\npaddlepaddle-gpu 2.6.1\n\`\`\`\n${log}\n\`\`\`\nalice commented on May 5\nsame issue here\n${log}`,
];
/** As in wasm/CMakeLists.txt. */
const FEATURES = [
  "exception-handling",
  "simd",
  "bulk-memory",
  "sign-ext",
  "nontrapping-float-to-int",
  "mutable-globals",
];
const MOST_PROFILE_BYTES = 1 << 20;

const [program, wasmFolder, packFolder] = process.argv.slice(2);
if (!program || !wasmFolder || !packFolder)
  throw new Error("usage: split-module.js WASM-SPLIT WASM-FOLDER PACK-FOLDER");

const split = (...options: string[]) =>
  execFileSync(
    program,
    ["whycrash.wasm", "--mvp-features", ...FEATURES.map((name) => `--enable-${name}`), ...options],
    { cwd: wasmFolder },
  );

split("--instrument", "-o", "instrumented.wasm");
const core = await Core.load(readFileSync(join(wasmFolder, "instrumented.wasm")));

function diagnose(name: string, bytes: Uint8Array, language: "en" | "zh"): void {
  core.newJob();
  core.select();
  core.isPacked(bytes.subarray(0, HEAD_BYTES));
  core.beginSource(name);
  core.feed(bytes);
  core.endSource();
  core.report({ facts: {}, trail: [] }, { format: "json", language, showNames: true });
  core.wantsReleases();
}

const paths = LOG_FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
).filter((path) => path.endsWith(".log"));
const crash = readFileSync("web/examples/exabytes.log", "utf8");

core.newJob();
// A log that needs more than these waits for the second download anyway.
for (const language of ["en", "zh"] as const)
  core.addBundle(language, readFileSync(`${packFolder}/first-${language}.bundle`));
for (const path of paths.sort()) diagnose("log", readFileSync(path), "en");
for (const example of [...examplesByRule().values()].flat()) diagnose("log", encoder.encode(example), "en");
for (const path of paths.filter((_, at) => at % 3 === 0)) {
  for (const form of FORMS) diagnose("log", encoder.encode(form(readFileSync(path, "utf8"))), "en");
}
diagnose("训练.log", encoder.encode(crash), "zh");
diagnose("large.log", encoder.encode("epoch 1 step 1 loss: 0.5\n".repeat(60_000) + crash), "en");
// A whole language may arrive before the rest of the code, and then adds its reasons at once.
for (const language of ["en", "zh"] as const) {
  core.addBundle(language, readFileSync(`${packFolder}/${language}.bundle`));
  for (const path of paths.filter((each) => each.startsWith("web/")))
    diagnose("log", readFileSync(path), language);
}
core.addBundle("releases", readFileSync(`${packFolder}/releases.bundle`));

const instrumented = core.wasm as typeof core.wasm & {
  __write_profile(address: number, size: number): number;
};
const address = instrumented.whycrash_input(MOST_PROFILE_BYTES);
const size = instrumented.__write_profile(address, MOST_PROFILE_BYTES);
writeFileSync(join(wasmFolder, "profile"), bytesAt(instrumented, address, size));
split("--profile=profile", "-o1", "first.wasm", "-o2", "rest.wasm");
