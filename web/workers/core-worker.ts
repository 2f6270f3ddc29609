// Runs the core off the page's thread, and answers the calls of protocol.ts.
import { XzReadableStream } from "xz-decompress";
import { Core, type Language, NeedsRest, Refusal } from "../../npm/core";
import type { Article, Fix } from "../../npm/report";
import type { Calls, Extra, Reply, Request, Source } from "../engine/protocol";
import { Bundles, MissingBundle, type Part } from "./bundles";
import { JobReader } from "./job-reader";
import { LineStreams } from "./line-streams";
import { PackedFiles } from "./packed-files";

declare const self: DedicatedWorkerGlobalScope;

const send = (reply: Reply): void => self.postMessage(reply);
const crash = (error: unknown): void => send({ kind: "crash", message: String(error) });

const packed = new TransformStream<Uint8Array, Uint8Array>();
const parts = packed.writable.getWriter();
let core: Core;
let reader: JobReader;
let lineStreams: LineStreams;
let bundles: Bundles;
let firstLanguage: Language = "en";
let currentRead = new AbortController();
/** The last that has had its turn. */
let lastRead = { sources: [] as Source[], signal: currentRead.signal };
const awaited = new Map<Extra, (packed: Blob | null) => void>();

function fetchExtra(extra: Extra): Promise<Blob | null> {
  send({ kind: "needs", extra });
  return new Promise((resolve) => awaited.set(extra, resolve));
}

/** Unpacks while the rest is still on its way. */
async function load(): Promise<void> {
  core = await Core.load(await new Response(new XzReadableStream(packed.readable)).arrayBuffer());
  bundles = new Bundles(core, firstLanguage, fetchExtra, () => send({ kind: "knows-more" }));
  bundles.addAll().catch(crash);
  core.newJob(); // Loads the rules now rather than on the first paste.
  const packedFiles = new PackedFiles(core, async () => (await fetchExtra("unpacker")) ?? new Blob());
  lineStreams = new LineStreams(core, (log, member) => packedFiles.bytesOf(log, member));
  reader = new JobReader(core, packedFiles, (progress) => send({ kind: "progress", progress }));
  send({ kind: "loaded" });
}

const loaded = load();
let queue: Promise<unknown> = loaded.catch(crash);

/** Work that comes too early for the code that it needs is done again, once that has arrived. */
async function withAllCode<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof NeedsRest)) throw error;
    await bundles.startOver();
    // A read that was cancelled halfway stays cancelled.
    const { signal } = reader.holdsJob ? currentRead : lastRead;
    reader.forget();
    if (!signal.aborted) await reader.read(lastRead.sources, signal);
    return work();
  }
}

/** The core holds one job, so what touches the job waits for its turn. */
function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(() => withAllCode(work));
  queue = result.catch(() => undefined);
  return result;
}

/** Waits for what no first verdict needs without holding up the job's calls, and then takes its turn. */
async function onceLoaded<Result>(parts: Part[], work: () => Result): Promise<Result> {
  await loaded;
  await Promise.all(parts.map((part) => bundles.need(part)));
  return inTurn(work);
}

const calls: Calls = {
  async start() {
    await loaded;
    await bundles.addAll();
    // After the bundles, since each makes the core load its rules anew.
    if (bundles.hasAllCode) await inTurn(() => core.call("prepare"));
  },
  read(sources) {
    currentRead.abort();
    const { signal } = (currentRead = new AbortController());
    return inTurn(() => {
      lastRead = { sources, signal };
      return signal.aborted ? null : reader.read(sources, signal);
    });
  },
  report: (question, style) =>
    inTurn(() => {
      // As after a crash. An empty job would be reported as one without a failure.
      if (!reader.holdsJob) throw new Refusal({ en: "Please give the log again.", zh: "请重新提供日志。" });
      return bundles.report(question, style);
    }),
  compare: (good, question, style) =>
    inTurn(async () => {
      await reader.readBeside(good, currentRead.signal);
      await bundles.need(style.language);
      return core.compare(question, style);
    }),
  openLines: (log, choice) => onceLoaded(["rest"], () => lineStreams.open(log, choice)),
  readLines: (handle) => lineStreams.read(handle),
  closeLines: (handle) => lineStreams.close(handle),
  layOut: (lines, errorAt) => onceLoaded(["rest"], () => lineStreams.layOut(lines, errorAt)),
  reportOn: (logs, question, language = firstLanguage) =>
    inTurn(async () => {
      await bundles.addAll();
      await bundles.need(language);
      return core.reportOn(logs, question, { format: "json", language, showNames: true });
    }),
  explain: (topic, language) =>
    onceLoaded(
      [language, "releases"],
      () => JSON.parse(core.explain(topic, { format: "json", language })) as Article,
    ),
  mask: (texts) => onceLoaded([firstLanguage], () => core.mask(texts)),
  pickBuild: (facts, language) =>
    onceLoaded(
      [language],
      () => (JSON.parse(core.pickBuild(facts, { format: "json", language })) as { fixes: Fix[] }).fixes,
    ),
};

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  if ("part" in data) {
    // load() tells of a failure.
    (data.part ? parts.write(data.part) : parts.close()).catch(() => undefined);
    return;
  }
  if ("language" in data) {
    firstLanguage = data.language;
    return;
  }
  if ("extra" in data) {
    awaited.get(data.extra)?.(data.packed);
    return;
  }
  const { id, call, values } = data;
  try {
    const result = await (calls[call] as (...values: unknown[]) => Promise<unknown>)(...values);
    send({ kind: "result", id, result });
  } catch (error) {
    if (error instanceof Refusal) send({ kind: "refusal", id, reason: error.text });
    else if (error instanceof MissingBundle) send({ kind: "not-loaded", id, message: error.message });
    else crash(error);
  }
};
