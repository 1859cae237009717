import { Eye, Gamepad2, type LucideIcon, Scale, Share2, Swords, Wrench, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Work } from "../generated/engine";
import { IconButton } from "./parts/controls";
import { OpenButton } from "./parts/OpenButton";
import { Share } from "./Share";
import { draft, visit } from "./state/drafts";
import { notice } from "./state/notice";
import { cancelOpening, opening } from "./state/opening";
import type { Kind } from "./state/starts";
import { Chart } from "./tasks/Chart";
import { Compare } from "./tasks/Compare";
import { Counter } from "./tasks/Counter";
import { Duel } from "./tasks/Duel";
import { Mod } from "./tasks/Mod";
import { Play } from "./tasks/Play";
import { Watch } from "./tasks/Watch";

const QUESTIONS: [Kind, string][] = [
  ["duel", "Duel"],
  ["chart", "Chart"],
  ["counter", "Counter"],
];
const TABS: [Kind, string, LucideIcon][] = [
  ["duel", "Ask", Swords],
  ["play", "Play", Gamepad2],
  ["watch", "Watch", Eye],
  ["mod", "Mod", Wrench],
  ["compare", "Compare", Scale],
];

function Task({ season, task }: Work): JSX.Element {
  switch (task.kind) {
    case "duel":
      return <Duel season={season} task={task} />;
    case "chart":
      return <Chart season={season} task={task} />;
    case "counter":
      return <Counter season={season} task={task} />;
    case "play":
      return <Play season={season} task={task} />;
    case "watch":
      return <Watch task={task} />;
    case "mod":
      return <Mod season={season} task={task} />;
    case "compare":
      return <Compare season={season} task={task} />;
  }
}

function Tab({
  kind,
  isCurrent,
  children,
}: {
  kind: Kind;
  isCurrent: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (draft.peek().work.task.kind !== kind) visit(kind);
  };
  return (
    <a href={`#${kind}`} aria-current={isCurrent && "page"} onClick={follow}>
      {children}
    </a>
  );
}

export function Notices(): JSX.Element {
  const shown = notice.value;
  return (
    <div class="notices">
      {opening.value && (
        <div class="notice running" role="status">
          <span>Opening {opening.value}…</span>
          <button type="button" onClick={cancelOpening}>
            Cancel
          </button>
        </div>
      )}
      {shown && (
        <div class={shown.isFault ? "notice grave" : "notice"} role="alert">
          <span>{shown.text}</span>
          {shown.isFault && (
            <IconButton
              label="Dismiss"
              icon={X}
              onClick={() => {
                notice.value = undefined;
              }}
            />
          )}
        </div>
      )}
    </div>
  );
}

export function App(): JSX.Element {
  const { id, work } = draft.value;
  const { kind } = work.task;
  const [isSharing, setSharing] = useState(false);
  const isQuestion = QUESTIONS.some(([it]) => it === kind);
  const [main, question] = [useRef<HTMLElement>(null), useRef<Kind>("duel")];
  if (isQuestion) question.current = kind;
  const firstId = useRef(id);
  useEffect(() => {
    setSharing(false);
    // The control that had the focus went with the last draft.
    if (id !== firstId.current && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
  }, [id]);
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="crown.svg" alt="" width="28" height="28" />
          Crowntick
          <small>Clash Royale battles, simulated</small>
        </span>
        <nav class="tabs" aria-label="Pages">
          {TABS.map(([it, name, Icon]) => (
            <Tab kind={it === "duel" ? question.current : it} isCurrent={it === kind || (it === "duel" && isQuestion)}>
              <Icon aria-hidden /> <span>{name}</span>
            </Tab>
          ))}
        </nav>
        <span class="actions">
          <OpenButton>Open</OpenButton>
          <button type="button" class="main" onClick={() => setSharing(true)}>
            <Share2 aria-hidden /> <span>Share</span>
          </button>
        </span>
      </header>
      {isQuestion && (
        <nav class="questions" aria-label="Questions">
          {QUESTIONS.map(([it, name]) => (
            <Tab kind={it} isCurrent={it === kind}>
              {name}
            </Tab>
          ))}
        </nav>
      )}
      <main key={id} ref={main} tabIndex={-1}>
        <Task {...work} />
      </main>
      {isSharing && <Share onClose={() => setSharing(false)} />}
    </>
  );
}
