// Gives the core its bundles and the rest of its code. All are fetched as soon as it has loaded, and never because a
// report wants them: no request may depend on what a log holds.
import { XzReadableStream } from "xz-decompress";
import {
  type Bundle,
  BUNDLES,
  type Core,
  type Language,
  LEFT_OUT,
  NeedsRest,
  type Question,
  type Style,
} from "../../npm/core";
import type { Finding, Report } from "../../npm/report";
import type { Extra } from "../engine/protocol";

export type Part = Exclude<Extra, "unpacker">;

/** So that a verdict is seldom replaced before the user's eyes. */
const LONGEST_WAIT_MS = 2000;

/** For any other verdict the tables only add a version to the facts, which is not worth a wait. */
export const blamesAPackage = (json: string) =>
  (JSON.parse(json) as Report).findings.some(({ cause }) => cause.startsWith("package-"));

/** Null if more is lacking than what stands below the steps. */
export function withoutReasons(json: string): string | null {
  const later: (keyof Finding | keyof Report | "outcomes")[] = ["wont_help", "outcomes", "harmless"];
  const shortened = JSON.stringify(JSON.parse(json), (key, value: unknown) => {
    if (key === "explanation") return "";
    return later.some((name) => name === key) ? [] : value;
  });
  return shortened.includes(LEFT_OUT) ? null : shortened;
}

export class MissingBundle extends Error {}

export class Bundles {
  /** Each gives whether the core now has it. One that has failed is forgotten. */
  private readonly added = new Map<Part, Promise<boolean>>();
  /** Those that the core has, still packed. */
  private readonly arrived = new Map<Part, Blob>();
  /** What a report has done without. */
  private readonly missed = new Set<Part>();
  private rest: WebAssembly.Module | undefined;
  private patience: Promise<false> | undefined;

  constructor(
    private readonly core: Core,
    private readonly firstLanguage: Language,
    private readonly fetchPacked: (part: Part) => Promise<Blob | null>,
    private readonly onKnowsMore: () => void,
  ) {}

  get hasAllCode(): boolean {
    return this.arrived.has("rest");
  }

  async addAll(): Promise<void> {
    const parts = [`first-${this.firstLanguage}`, "rest", ...BUNDLES] as const;
    await Promise.all(parts.map((part) => this.add(part)));
  }

  async need(part: Part): Promise<void> {
    if (!(await this.add(part))) throw new MissingBundle(`"${part}" could not be fetched`);
  }

  /** After NeedsRest: gives the core a fresh start, with all that has arrived. */
  async startOver(): Promise<void> {
    await this.need("rest");
    await this.core.startOver(this.rest);
    for (const [part, packed] of [...this.arrived]) if (part !== "rest") await this.install(part, packed);
  }

  async report(question: Question, style: Style): Promise<string> {
    const { language, format } = style;
    const mayStartShort = format === "json" && language === this.firstLanguage && !this.arrived.has(language);
    if (mayStartShort && (await this.add(`first-${language}`))) {
      const report = await this.reportWithReleases(question, style);
      if (!report.includes(LEFT_OUT)) return report;
      const short = this.arrived.has(language) ? null : withoutReasons(report);
      if (short !== null) {
        this.missed.add(language);
        return short;
      }
    }
    await this.need(language);
    return this.reportWithReleases(question, style);
  }

  private async reportWithReleases(question: Question, style: Style): Promise<string> {
    const plain = this.core.report(question, style);
    if (!this.core.wantsReleases()) return plain;
    if (style.format !== "json" || blamesAPackage(plain)) {
      this.patience ??= new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS, false));
      if (await Promise.race([this.added.get("releases"), this.patience]))
        return this.core.report(question, style);
    }
    this.missed.add("releases");
    return plain;
  }

  private add(part: Part): Promise<boolean> {
    const added = this.added.get(part) ?? this.load(part);
    this.added.set(part, added);
    return added;
  }

  private async load(part: Part): Promise<boolean> {
    const isThere = await this.install(part, await this.fetchPacked(part));
    if (!isThere) this.added.delete(part);
    else if (this.missed.delete(part)) this.onKnowsMore();
    return isThere;
  }

  private async install(part: Part, packed: Blob | null): Promise<boolean> {
    // A download that was cut short fails its checksum.
    const bytes =
      packed && (await new Response(new XzReadableStream(packed.stream())).arrayBuffer().catch(() => null));
    if (!bytes) return false;
    const bundle = part.replace("first-", "") as Bundle;
    try {
      if (part === "rest") await this.core.addRest((this.rest = await WebAssembly.compile(bytes)));
      else if (part === bundle || !this.arrived.has(bundle))
        this.core.addBundle(bundle, new Uint8Array(bytes));
    } catch (error) {
      // The next call meets it too, and starts over.
      if (!(error instanceof NeedsRest)) throw error;
    }
    this.arrived.set(part, packed);
    return true;
  }
}
