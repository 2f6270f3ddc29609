// Streams a job's files into the core, a chunk at a time, so that size costs no memory.
import { type Core, Refusal } from "../../wasm/core";
import type { Progress, Reading, Source } from "../engine/protocol";
import { blobChunks } from "./blob-chunks";

/** Painting it competes with the reading. */
const PROGRESS_EVERY_MS = 300;

/** Fails the whole job: a verdict without this file could say "no failure" of a job that has one. */
function unreadable(name: string): Refusal {
  // Browsers also give up on a file that has changed since it was chosen, as a live log does.
  return new Refusal({
    en: `${name} cannot be read, or changed after it was chosen. If the job still writes to it, use a copy.`,
    zh: `${name} 无法读取，或在选中之后发生了变化。如果任务仍在写入，请先复制一份再选择。`,
  });
}

async function* chunksOf({ name, blob, text }: Source): AsyncGenerator<Uint8Array> {
  try {
    yield* text === undefined ? blobChunks(blob) : [new TextEncoder().encode(text)];
  } catch {
    throw unreadable(name);
  }
}

export class JobReader {
  /** The ids of the sources that the core has been given; empty while it holds only part of one. */
  private held: number[] = [];
  private reading: Reading = { accepted: [], refused: [] };

  constructor(
    private readonly core: Core,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  get holdsJob(): boolean {
    return this.held.length > 0;
  }

  /** Sources added to the end of the last job, such as nvidia-smi's output, do not cost a second pass. */
  async read(sources: Source[], signal: AbortSignal): Promise<Reading | null> {
    const kept = this.held.every((id, index) => sources[index]?.id === id) ? this.held.length : 0;
    if (kept === 0) {
      this.core.newJob();
      this.reading = { accepted: [], refused: [] };
    }
    this.held = [];

    const wanted: Source[] = [];
    for (const source of sources.slice(kept)) {
      if (source.fromFolder && !this.core.mayBeLog(source.name)) this.core.skipSource();
      else wanted.push(source);
    }
    const advance = this.progressMeter(wanted);
    for (const source of wanted) {
      await this.readSource(source, advance, signal);
      if (signal.aborted) return null;
    }
    this.held = sources.map((source) => source.id);
    return this.reading;
  }

  private async readSource(source: Source, advance: (bytes: number) => void, signal: AbortSignal) {
    this.core.beginSource(source.name);
    let left = source.blob.size;
    for await (const chunk of chunksOf(source)) {
      if (signal.aborted) return;
      if (!this.accepts(source, () => this.core.feed(chunk))) {
        advance(left);
        return;
      }
      left -= chunk.length;
      advance(chunk.length);
    }
    if (this.accepts(source, () => this.core.endSource())) this.reading.accepted.push(source.id);
  }

  private accepts({ name }: Source, step: () => void): boolean {
    try {
      step();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.core.skipSource();
      this.reading.refused.push({ name, reason: error.text });
      return false;
    }
  }

  /** Quick jobs report nothing, so that no progress bar flashes up for them. */
  private progressMeter(sources: Source[]): (bytes: number) => void {
    const progress = { done: 0, total: sources.reduce((sum, source) => sum + source.blob.size, 0) };
    let reportedAt = performance.now();
    return (bytes) => {
      progress.done += bytes;
      if (progress.done === progress.total || performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = performance.now();
      this.onProgress(progress);
    };
  }
}
