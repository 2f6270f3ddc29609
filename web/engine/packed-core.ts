import { streamChunks } from "./stream-chunks";

/** The WebAssembly module, packed with xz, in the parts in which it arrives. */
export async function* packedCore(): AsyncGenerator<Uint8Array> {
  if (BUILD.wasmPath === null) {
    const packed = atob(document.getElementById("packed-core")?.textContent ?? "");
    const bytes = new Uint8Array(packed.length);
    for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
    yield bytes;
    return;
  }
  const response = await fetch(BUILD.wasmPath);
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  yield* streamChunks(response.body);
}
