import type { ComponentChildren } from "preact";

interface Props {
  id?: string;
  title: string;
  count?: number;
  children: ComponentChildren;
}

export function Fold({ id, title, count = 0, children }: Props) {
  return (
    <details id={id} class="fold">
      <summary>
        {title} {count > 0 && <span class="count">{count}</span>}
      </summary>
      <div class="fold-body">{children}</div>
    </details>
  );
}
