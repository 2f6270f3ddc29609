// An idle page diagnoses its examples unseen, so that a real log finds the code compiled and the fonts loaded.
import { render } from "preact";
import type { Language } from "../../wasm/core";
import type { Report } from "../../wasm/report";
import { engine } from "../engine/engine";
import { LanguageContext } from "../i18n/context";
import { EXAMPLES } from "../input/examples";
import { ReportView } from "../report/report-view";
import { EMPTY_SESSION } from "./session";
import { WorkContext } from "./work-context";

const LONGEST_WAIT_MS = 1000;

/** Safari has no requestIdleCallback. */
const whenIdle = () =>
  new Promise((resolve) =>
    "requestIdleCallback" in globalThis
      ? requestIdleCallback(resolve, { timeout: LONGEST_WAIT_MS })
      : setTimeout(resolve),
  );

/** It is gone again before the browser paints, or tells a screen reader. */
function layOutUnseen(report: Report, language: Language): void {
  const nothing = () => undefined;
  const idle = {
    sources: [],
    question: {},
    session: EMPTY_SESSION,
    stale: false,
    dispatch: nothing,
    show: nothing,
  };
  const stage = document.createElement("div");
  Object.assign(stage.style, { position: "fixed", visibility: "hidden" });
  render(
    <LanguageContext.Provider value={language}>
      <WorkContext.Provider value={{ ...idle, report }}>
        <ReportView />
      </WorkContext.Provider>
    </LanguageContext.Provider>,
    stage,
  );
  document.body.append(stage);
  stage.getBoundingClientRect();
  stage.remove();
  render(null, stage);
}

/** Gives way to a log that is already there. */
export async function rehearse(language: Language): Promise<void> {
  for (const { text } of EXAMPLES) {
    await whenIdle();
    const report = await engine.call("rehearse", text, language);
    if (report === null) return;
    layOutUnseen(JSON.parse(report) as Report, language);
  }
}
