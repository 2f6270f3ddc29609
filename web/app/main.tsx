import { render } from "preact";
import { engine } from "../engine/engine";
import { preferredLanguage } from "../i18n/preference";
import { App } from "./app";
import { rehearse } from "./rehearsal";

/** What would slow the first diagnosis down waits for the core. */
async function settleIn(): Promise<void> {
  try {
    await engine.call("start");
    await rehearse(preferredLanguage());
  } finally {
    if (BUILD.wasmPath !== null && "serviceWorker" in navigator)
      await navigator.serviceWorker.register("offline.js");
  }
}

// The page reports a core that does not load. Without a service worker, as in a private window, it works while online.
void settleIn().catch(() => undefined);

const root = document.getElementById("app");
if (root) render(<App />, root);
