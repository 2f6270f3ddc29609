// A field for one fact. It reports a value once typing pauses, and offers the usual ones.
import { useEffect, useRef, useState } from "preact/hooks";
import { useMessages } from "../i18n/context";
import { VALUE_NAMES, valueName } from "./fact-values";

const PAUSE_MS = 500;

const HINTS: Partial<Record<string, string>> = {
  gpu: "RTX 3060",
  compute_capability: "8.6",
  driver: "535.104.05",
  cuda_driver: "12.2",
  cuda_runtime: "11.8",
  cudnn: "8.9",
  framework_version: "2.6.1",
  python: "3.10",
};

interface Props {
  id: string;
  fact: string;
  value: string;
  /** Why the value cannot be used. */
  problem?: string | undefined;
  onValue: (value: string) => void;
}

export function FactField({ id, fact, value, problem, onValue }: Props) {
  const t = useMessages();
  // While the field has the focus it shows what was typed, whatever the core makes of it.
  const [draft, setDraft] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>();
  useEffect(() => () => clearTimeout(timer.current), []);
  const choices = VALUE_NAMES[fact];

  if (choices) {
    return (
      <select id={id} value={value} onChange={({ currentTarget }) => onValue(currentTarget.value)}>
        {[...new Set(["", ...Object.keys(choices), value])].map((choice) => (
          <option value={choice}>{valueName(fact, choice) || "—"}</option>
        ))}
      </select>
    );
  }
  const report = (text: string, delay: number) => {
    clearTimeout(timer.current);
    // A Chinese keyboard gives wide digits, and 。 for the dot.
    timer.current = setTimeout(() => onValue(text.normalize("NFKC").replaceAll("。", ".").trim()), delay);
  };
  const hint = HINTS[fact];
  return (
    <div class="fact-field">
      <input
        aria-invalid={problem !== undefined}
        id={id}
        type="text"
        value={draft ?? value}
        placeholder={hint && t.facts.forExample(hint)}
        autocomplete="off"
        spellcheck={false}
        onInput={({ currentTarget }) => {
          setDraft(currentTarget.value);
          report(currentTarget.value, PAUSE_MS);
        }}
        onChange={({ currentTarget }) => report(currentTarget.value, 0)}
        onBlur={() => setDraft(undefined)}
      />
      {problem && (
        <p class="small" role="alert">
          {hint ? t.facts.unreadable(value, hint) : problem}
        </p>
      )}
    </div>
  );
}
