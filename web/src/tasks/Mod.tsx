import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fight } from "../../generated/engine";
import { Phases } from "../board/Phases";
import { Stage } from "../board/Stage";
import { useDuel } from "../board/show";
import { Transport } from "../board/Transport";
import { Job, useAnswer } from "../engine/job";
import { AnswerStatus } from "../parts/controls";
import type { EditorProps } from "../parts/Editor";
import { FightFields } from "../parts/FightFields";
import { Panel } from "../parts/Panel";
import { Finding, Sections, SmallPrint } from "../parts/Sheet";
import { begin, edit } from "../state/drafts";
import { complain } from "../state/notice";
import { MOD_EXAMPLES, type TaskOf } from "../state/starts";

/** How long the typing must stop before the text is checked, in milliseconds. */
const TYPING = 350;

const checking = new Job((engine, [season, text]: [string, string]) => engine.checkMod(season, text));
const charting = new Job((engine, [season, text]: [string, string], listener) =>
  engine.modChanges(season, text, listener),
);
const fighting = new Job(async (engine, [season, patch, fight]: [string, string, Fight], listener) => ({
  season,
  patch,
  fought: await engine.duel(season, patch, fight, listener),
  // A fight with a new card has no "before".
  before: await engine.duel(season, undefined, fight, listener).catch(() => undefined),
}));

function LateEditor(props: EditorProps): JSX.Element {
  const [loaded, setLoaded] = useState<typeof import("../parts/Editor")>();
  useEffect(() => {
    import("../parts/Editor").then(setLoaded, complain);
  }, []);
  return loaded ? <loaded.Editor {...props} /> : <div class="editor" />;
}

export function Mod({ season, task }: { season: string; task: TaskOf<"mod"> }): JSX.Element {
  const { text, fight } = task;
  const check = useAnswer(checking, [season, text], TYPING);
  const checked = check.status === "done" ? check.result : undefined;
  // While the text has a fault, the board and the answers keep to the last that had none.
  const [sound, setSound] = useState<string>();
  useEffect(() => {
    if (checked?.every((problem) => !problem.isFault)) setSound(text);
  }, [checked]);
  const bout = useAnswer(fighting, sound === undefined ? undefined : [season, sound, fight]);
  const changes = useAnswer(charting, sound === undefined ? undefined : [season, sound]);
  const duel = bout.result;
  useDuel(duel);
  const isStale = sound !== text;
  return (
    <>
      <Stage over={duel?.before && <p class="prompt">The outlines are the same fight without the mod</p>}>
        <Transport />
      </Stage>
      <Panel title="Try a balance change">
        <div class="chips">
          <span class="muted">Start from</span>
          {Object.entries(MOD_EXAMPLES).map(([name, example]) => (
            <button type="button" class="chip" onClick={() => begin({ kind: "mod", ...example }, undefined, season)}>
              {name}
            </button>
          ))}
        </div>
        <LateEditor text={text} problems={checked} onChange={(text) => edit({ ...task, text })} />
        <AnswerStatus answer={check} label="Checking" />
        {checked && isStale && <p class="muted">The fight and the interactions follow the mod once it has no fault.</p>}
        {duel && <Finding sheet={duel.fought.sheet} isStale={isStale || bout.status !== "done"} />}
        {duel?.before && <p class="muted">Without the mod: {duel.before.sheet.finding}</p>}
        <FightFields fight={fight} onChange={(fight) => edit({ ...task, fight })} />
        <AnswerStatus answer={bout} label="Fighting" />
        <h2>Which interactions changed</h2>
        <AnswerStatus answer={changes} label="Counting hits" />
        {changes.result && (
          <>
            <Finding sheet={changes.result} isStale={isStale || changes.status !== "done"} />
            <Sections sections={changes.result.sections} />
            <SmallPrint sheet={changes.result} />
          </>
        )}
        {duel && <Phases />}
      </Panel>
    </>
  );
}
