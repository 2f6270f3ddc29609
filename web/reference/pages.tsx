// The reference pages. They are rendered at build time and read without JavaScript.
import type { ComponentChildren } from "preact";
import type { Language } from "../../npm/core";
import type { Article } from "../../npm/report";
import { causeName, MESSAGES, useLanguage, useMessages } from "../i18n/context";
import { Prose, References, Steps, WontHelp } from "../ui/advice";
import { SiteFooter, SiteHeader } from "../ui/site-frame";
import { articlePath, indexPath, ROOT, type Section } from "./paths";

export interface Entry extends Article {
  /** Messages as logs show them, which is what people search for. */
  symptoms: string[];
}

/** In the order in which the index lists them. */
const FAMILY_NAMES: Partial<Record<string, string>> = {
  cuda: "CUDA",
  cudnn: "cuDNN",
  cublas: "cuBLAS",
  nccl: "NCCL",
  xid: "Xid",
  windows: "Windows",
};

export const MOST_STEPS_SHOWN = 3;

interface FrameProps {
  section: Section;
  pathIn: (language: Language) => string;
  children: ComponentChildren;
}

function Frame({ section, pathIn, children }: FrameProps) {
  const language = useLanguage();
  const other = language === "en" ? "zh" : "en";
  return (
    <div id="app">
      <SiteHeader root={ROOT} home={`${ROOT}?lang=${language}`} withReference current={section}>
        <a id="language" class="button quiet" lang={MESSAGES[other].tag} href={ROOT + pathIn(other)}>
          {MESSAGES[other].name}
        </a>
      </SiteHeader>
      <main class="document">{children}</main>
      <SiteFooter root={ROOT} />
    </div>
  );
}

function Part({ title, shown, children }: { title: string; shown: boolean; children: ComponentChildren }) {
  if (!shown) return null;
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function ArticlePage({ section, entry }: { section: Section; entry: Entry }) {
  const t = useMessages();
  const language = useLanguage();
  const further = entry.fixes.slice(MOST_STEPS_SHOWN);
  return (
    <Frame section={section} pathIn={(other) => articlePath(other, section, entry.id)}>
      <p class="small">
        <a href={ROOT + indexPath(language, section)}>{t.reference[section].title}</a> ·{" "}
        {causeName(t, entry.cause)} · <code>{entry.id}</code>
      </p>
      <h1>
        <Prose text={entry.title} />
      </h1>
      <Part title={t.reference.symptom} shown={entry.symptoms.length > 0}>
        {entry.symptoms.map((symptom) => (
          <pre class="symptom">{symptom}</pre>
        ))}
      </Part>
      <Part title={t.reference.cause} shown={entry.explanation !== ""}>
        <p class="explanation">
          <Prose text={entry.explanation} />
        </p>
      </Part>
      <Part title={t.reference.fix} shown={entry.fixes.length > 0}>
        <Steps fixes={entry.fixes.slice(0, MOST_STEPS_SHOWN)} />
        {further.length > 0 && (
          <details>
            <summary>{t.reference.furtherSteps(further.length)}</summary>
            <Steps fixes={further} start={MOST_STEPS_SHOWN + 1} />
          </details>
        )}
      </Part>
      <Part title={t.finding.wontHelp} shown={entry.wont_help.length > 0}>
        <WontHelp items={entry.wont_help} />
      </Part>
      <Part title={t.finding.sources} shown={entry.references.length > 0}>
        <References addresses={entry.references} />
      </Part>
      <div class="card invitation">
        <p>{t.reference.invitation}</p>
        <a class="button primary" href={`${ROOT}?lang=${language}`}>
          {t.reference.diagnose}
        </a>
      </div>
    </Frame>
  );
}

interface IndexProps {
  section: Section;
  entries: Entry[];
  searchPath: string;
}

export function IndexPage({ section, entries, searchPath }: IndexProps) {
  const t = useMessages();
  const language = useLanguage();
  const groupOf = ({ id, cause }: Entry) => (section === "rules" ? cause : (id.split(" ")[0] ?? id));
  const groups = new Set([
    ...Object.keys(section === "rules" ? t.causeNames : FAMILY_NAMES),
    ...entries.map(groupOf),
  ]);
  return (
    <Frame section={section} pathIn={(other) => indexPath(other, section)}>
      <h1>{t.reference[section].title}</h1>
      <p class="lead">{t.reference[section].lead}</p>
      <input
        id="search"
        type="search"
        data-entries={ROOT + searchPath}
        aria-label={t.reference.search}
        placeholder={t.reference.search}
        hidden
      />
      <p id="nothing" class="notice" role="status" hidden>
        {t.reference.nothing}
      </p>
      <ul id="results" class="index" />
      {[...groups].map((group) => {
        const members = entries.filter((entry) => groupOf(entry) === group);
        return (
          <Part
            title={section === "rules" ? causeName(t, group) : (FAMILY_NAMES[group] ?? group)}
            shown={members.length > 0}
          >
            <ul class={`index ${section}`}>
              {members.map(({ id, title, explanation }) => (
                <li>
                  <a href={ROOT + articlePath(language, section, id)}>
                    <Prose text={title} />
                  </a>
                  <span class="small">{section === "rules" ? id : <Prose text={explanation} />}</span>
                </li>
              ))}
            </ul>
          </Part>
        );
      })}
    </Frame>
  );
}
