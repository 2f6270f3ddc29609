// The steps that were tried, each with what the core makes of its output.
import { useWork } from "../app/work-context";
import { useMessages } from "../i18n/context";
import { Prose } from "../ui/advice";
import { StepOutput } from "./step-output";

export function Trail() {
  const t = useMessages();
  const { report, session, dispatch } = useWork();
  const { trail } = report;
  if (!trail) return null;
  const lacksOutput = (index: number) => index === session.trail.length - 1 && !session.trail[index]?.output;
  return (
    <ol class="trail" aria-label={t.ladder.tried}>
      {trail.map(({ fix, result, title, meaning, quote }, index) => (
        <li class={`notice ${result}`} data-result={result}>
          <p class="tried">
            <span>
              <Prose text={fix.edit?.reason ?? fix.text} />
            </span>{" "}
            <button class="link" onClick={() => dispatch({ kind: "go-back", steps: index })}>
              {t.ladder.back}
            </button>
          </p>
          <p role={index === trail.length - 1 ? "status" : undefined}>
            <b>{t.ladder.result(title)}</b>{" "}
            <span class="meaning">
              <Prose text={meaning} />
            </span>
          </p>
          {quote && result === "install-failed" && <pre translate={false}>{quote}</pre>}
          {lacksOutput(index) && (
            <StepOutput
              label={t.ladder.newOutput}
              mayBeEmpty={fix.kind === "experiment"}
              onOutput={(output) => dispatch({ kind: "printed", output })}
            />
          )}
        </li>
      ))}
    </ol>
  );
}
