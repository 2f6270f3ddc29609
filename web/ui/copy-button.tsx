import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useMessages } from "../i18n/context";
import { copyText } from "./clipboard";

const FEEDBACK_MS = 2000;

export function CopyButton({ text, label, primary }: { text: string; label?: string; primary?: boolean }) {
  const t = useMessages();
  const [result, setResult] = useState<"done" | "failed">();
  useEffect(() => {
    if (!result) return undefined;
    const timer = setTimeout(() => setResult(undefined), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [result]);
  useLayoutEffect(() => setResult(undefined), [text]);
  const copy = () => void copyText(text).then((copied) => setResult(copied ? "done" : "failed"));
  return (
    <button type="button" class={primary ? "copy primary" : "copy"} aria-live="polite" onClick={copy}>
      {result ? t.copy[result] : (label ?? t.copy.label)}
    </button>
  );
}
