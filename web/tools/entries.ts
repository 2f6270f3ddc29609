// What the reference pages say comes from the core, so that it is what `whycrash explain` says. Only the
// messages to search for are read from rules/: a rule's own examples, and a status code's texts.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Core, Language } from "../../npm/core";
import type { Article, Finding, Fix, Report } from "../../npm/report";
import { MESSAGES } from "../i18n/context";
import { type Entry, MOST_STEPS_SHOWN } from "../reference/pages";
import type { Section } from "../reference/paths";

type Example = string | { log: string | string[] };

interface RuleFile {
  examples?: { match?: Example | Example[] };
}

interface StatusTable {
  family: string;
  rows: { code: string; messages?: string[] }[];
}

const MOST_EXAMPLES = 2;

function jsonFilesUnder(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => path.endsWith(".json"))
    .map((path) => join(folder, path))
    .sort();
}

const readJson = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));

export function examplesByRule(): Map<string, string[]> {
  const files = jsonFilesUnder("rules/diagnoses").filter((path) => !path.includes("/shared/"));
  return new Map(
    files.map((path) => {
      const examples = [(readJson(path) as RuleFile).examples?.match ?? []].flat().slice(0, MOST_EXAMPLES);
      const logs = examples.map((example) =>
        typeof example === "string" ? example : [example.log].flat().join("\n"),
      );
      return [basename(path, ".json"), logs];
    }),
  );
}

/** A retired rule keeps its page, which shows the rule that has taken over. */
export function retiredEntries(entries: Entry[]): Map<string, Entry> {
  const { rules } = readJson("rules/reference/retired.json") as { rules: Record<string, string> };
  return new Map(
    Object.entries(rules).map(([retired, current]) => {
      const entry = entries.find(({ id }) => id === current);
      if (!entry) throw new Error(`retired.json: there is no rule ${current}`);
      return [retired, entry];
    }),
  );
}

/** A title's placeholders stand for particulars of a log. Those that only trail after it are dropped. */
const readable = (title: string): string =>
  title.replace(/ ?[(（]`?<\w+>`?[)）]|[:：] ?`?<\w+>`?$/g, "").replace(/`<\w+>`|<\w+>/g, "…");

/** The rule's own verdicts on its examples. */
function verdictsOf(core: Core, id: string, examples: string[], language: Language): Finding[] {
  return examples.flatMap((text) => {
    const json = core.reportOn([{ name: "log", text }], {}, { format: "json", language });
    const [verdict] = (JSON.parse(json) as Report).findings;
    return verdict?.rule === id ? verdict : [];
  });
}

/** A rule lists its special cases first. A reader is better served by the steps that its examples get. */
function stepsOf(core: Core, { id, fixes }: Article, examples: string[], language: Language): Fix[] {
  if (fixes.length <= MOST_STEPS_SHOWN) return fixes;
  const given = verdictsOf(core, id, examples, language).flatMap((verdict) => verdict.fixes);
  const isGiven = (fix: Fix) => given.some(({ text }) => text === fix.text);
  return [...fixes.filter(isGiven), ...fixes.filter((fix) => !isGiven(fix))];
}

/** Where little but gaps is left of a title, the rule's title for one of its examples. */
function titleOf(core: Core, { id, title }: Article, examples: string[], language: Language): string {
  const general = readable(title);
  if (!/^…|….*…/.test(general)) return general;
  const filled = verdictsOf(core, id, examples, language)[0]?.title;
  return filled ? MESSAGES[language].reference.example(readable(filled)) : general;
}

export function entriesOf(core: Core, section: Section, language: Language): Entry[] {
  const style = { format: "json", language } as const;
  const entry = (topic: string, symptoms: string[] = []) => {
    const article = JSON.parse(core.explain(topic, style)) as Article;
    const title = titleOf(core, article, symptoms, language);
    return { ...article, title, fixes: stepsOf(core, article, symptoms, language), symptoms };
  };
  if (section === "codes") {
    const tables = jsonFilesUnder("rules/reference/status").map((path) => readJson(path) as StatusTable);
    return tables.flatMap(({ family, rows }) =>
      rows.map(({ code, messages }) => entry(`${family} ${code}`, messages)),
    );
  }
  const examples = examplesByRule();
  const { rules } = JSON.parse(core.listRules(style)) as { rules: Article[] };
  return rules.map(({ id }) => entry(id, examples.get(id)));
}
