import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Language } from "../../npm/core";
import { en, type Messages } from "./en";
import { zh } from "./zh";

export const MESSAGES: Record<Language, Messages> = { en, zh };
export const LanguageContext = createContext<Language>("en");

export const useLanguage = (): Language => useContext(LanguageContext);
export const useMessages = (): Messages => MESSAGES[useLanguage()];

// The core may know facts and causes that have no name here yet.
const nameIn = (names: Partial<Record<string, string>>, id: string) => names[id] ?? id.replace(/[_-]/g, " ");

export const factName = (t: Messages, fact: string): string =>
  fact.startsWith("package.") ? fact.replace("package.", "") : nameIn(t.factNames, fact);
export const causeName = (t: Messages, cause: string): string => nameIn(t.causeNames, cause);
