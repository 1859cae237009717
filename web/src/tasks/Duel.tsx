import type { JSX } from "preact";
import type { Fight } from "../../generated/engine";
import { Stage } from "../board/Stage";
import { useDuel } from "../board/show";
import { Transport } from "../board/Transport";
import { Job, useAnswer } from "../engine/job";
import { AnswerStatus } from "../parts/controls";
import { FightFields } from "../parts/FightFields";
import { Panel } from "../parts/Panel";
import { Finding, Sections, SmallPrint } from "../parts/Sheet";
import { edit } from "../state/drafts";
import type { TaskOf } from "../state/starts";

const job = new Job(async (engine, [season, fight]: [string, Fight], listener) => ({
  season,
  fought: await engine.duel(season, undefined, fight, listener),
}));

export function Duel({ season, task }: { season: string; task: TaskOf<"duel"> }): JSX.Element {
  const state = useAnswer(job, [season, task.fight]);
  const fought = state.result?.fought;
  useDuel(state.result);
  return (
    <>
      <Stage>
        <Transport />
      </Stage>
      <Panel title="Who wins this fight?">
        {fought && <Finding sheet={fought.sheet} isStale={state.status !== "done"} />}
        <FightFields fight={task.fight} onChange={(fight) => edit({ ...task, fight })} />
        <AnswerStatus answer={state} label="Fighting" />
        {fought && <Sections sections={fought.sheet.sections} />}
        {fought && <SmallPrint sheet={fought.sheet} />}
      </Panel>
    </>
  );
}
