import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { KEYS } from "../board/keys";
import { draft, edit, revisit } from "../state/drafts";
import { menu } from "../state/menu";
import { Choice } from "./controls";

function Footer(): JSX.Element {
  const { season, task } = draft.value.work;
  const isUnderWay = task.kind === "watch" || (task.kind === "play" && task.sitting !== undefined);
  return (
    <footer class="small-print">
      {!isUnderWay && (
        <Choice
          label="Season"
          value={season}
          options={menu.seasons.map((it) => [it, it] as const)}
          onChange={(it) => edit(task, it)}
        />
      )}
      <details class="keys">
        <summary>Keys</summary>
        <dl>
          {KEYS.map(([keys, meaning]) => (
            <>
              <dt>
                {keys.map((key) => (
                  <kbd>{key.trim() || "Space"}</kbd>
                ))}
              </dt>
              <dd>{meaning}</dd>
            </>
          ))}
        </dl>
      </details>
      <p>
        Crowntick is unofficial: Supercell has not made or endorsed it, and it holds none of their art. It runs on your
        device, and sends nothing anywhere. Licences: <a href="licences.txt">libraries</a>, <a href="OFL.txt">font</a>.
      </p>
    </footer>
  );
}

/** The column of controls and answers. A wide one has no board beside it. */
export function Panel({
  title,
  isWide,
  children,
}: {
  title: string;
  isWide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const displaced = draft.value.link?.displaced;
  useEffect(() => {
    document.title = `${title} · Crowntick`;
  }, [title]);
  return (
    <div class={isWide ? "panel wide" : "panel"}>
      <h1>{title}</h1>
      {displaced && (
        <div class="status">
          <span>This came from a link. What you had here is kept.</span>
          <button type="button" onClick={() => revisit(displaced, "pushState")}>
            Return to yours
          </button>
        </div>
      )}
      {children}
      <Footer />
    </div>
  );
}
