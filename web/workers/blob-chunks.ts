// Reads a Blob of any size in constant memory. Streams are three times as fast in Chromium as arrayBuffer() is.

/** A browser may read all of a stream ahead, so each covers only this much of a file. */
const SLICE_BYTES = 32 << 20;
const CHUNK_BYTES = 1 << 20;

let spare: ArrayBuffer | undefined;

async function* intoNewMemory(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

async function* intoOneBuffer(reader: ReadableStreamBYOBReader, size: number): AsyncGenerator<Uint8Array> {
  try {
    // It does not read on to see the end: a byte stream that closes need not answer a waiting read.
    for (let left = size; left > 0;) {
      const view = new Uint8Array(spare ?? new ArrayBuffer(CHUNK_BYTES));
      spare = undefined; // A read that fails does not give it back.
      const { done, value } = await reader.read(view);
      if (done) return;
      spare = value.buffer;
      left -= value.length;
      yield value;
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

/** Filling one buffer again and again is twice as fast, but older browsers cannot. */
function chunksOfSlice(slice: Blob): AsyncGenerator<Uint8Array> {
  const stream = slice.stream();
  try {
    return intoOneBuffer(stream.getReader({ mode: "byob" }), slice.size);
  } catch {
    return intoNewMemory(stream);
  }
}

/** A chunk lasts until the next is asked for. Throws if the file cannot be read to its end. */
export async function* blobChunks(blob: Blob): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < blob.size; offset += SLICE_BYTES) {
    // A stream that never runs dry would keep a message to cancel from arriving.
    if (offset > 0) await new Promise((resolve) => setTimeout(resolve));
    const slice = blob.slice(offset, offset + SLICE_BYTES);
    let left = slice.size;
    for await (const chunk of chunksOfSlice(slice)) {
      left -= chunk.length;
      yield chunk;
    }
    // Browsers take the early end of a file that has been emptied meanwhile for no error.
    if (left > 0) throw new Error("the file has shrunk");
  }
}
