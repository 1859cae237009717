import type { JSX } from "preact";
import { OpenButton } from "../parts/OpenButton";
import { draft } from "../state/drafts";
import type { TaskOf } from "../state/starts";
import { Match } from "./Match";

export function Watch({ task }: { task: TaskOf<"watch"> }): JSX.Element {
  return (
    <Match draft={draft.peek()} task={task} title={task.file}>
      <div class="drop">
        <span>Drop a replay, a scenario, a trace or a match log anywhere on this page.</span>
        <OpenButton>Choose a file</OpenButton>
      </div>
    </Match>
  );
}
