import { Download } from "lucide-preact";
import type { JSX } from "preact";
import type { Levelled } from "../../generated/engine";
import { Job, useAnswer } from "../engine/job";
import { CardIcon } from "../parts/CardIcon";
import { usePicker } from "../parts/CardPicker";
import { AnswerStatus, Level, Status } from "../parts/controls";
import { download } from "../parts/download";
import { Panel } from "../parts/Panel";
import { begin, edit } from "../state/drafts";
import type { TaskOf } from "../state/starts";

/** From this many hits on, all share one row. */
const MANY = 10;

const job = new Job((engine, [season, pick, others]: [string, Levelled, number], listener) =>
  engine.chart(season, pick, others, listener),
);
const wholeChart = new Job((engine, [season, level]: [string, number], listener) =>
  engine.wholeChart(season, level, listener),
);

async function downloadWhole(season: string, level: number): Promise<void> {
  await wholeChart.ask([season, level]);
  const { status, result } = wholeChart.about([season, level]);
  if (status === "done" && result) download(`crowntick-chart-${level}.csv`, result);
}

interface TiersProps {
  heading: string;
  pairs: [string, number][];
  browse: (card: string) => void;
}

function Tiers({ heading, pairs, browse }: TiersProps): JSX.Element {
  const sorted = pairs.toSorted((one, other) => one[1] - other[1]);
  const tiers = [...new Set(sorted.map(([, hits]) => Math.min(hits, MANY)))];
  return (
    <section class="box">
      <h2>{heading}</h2>
      {tiers.length === 0 && <p class="muted">Nothing: it has no attack of its own.</p>}
      {tiers.map((tier) => (
        <div class="tier">
          <h3>
            <b>{tier === MANY ? `${MANY}+` : tier}</b> {tier === 1 ? "hit" : "hits"}
          </h3>
          <div>
            {sorted
              .filter(([, hits]) => Math.min(hits, MANY) === tier)
              .map(([card, hits]) => (
                <button type="button" class="chip" key={card} onClick={() => browse(card)}>
                  <CardIcon card={card} />
                  {card}
                  {tier === MANY && <small>{hits}</small>}
                </button>
              ))}
          </div>
        </div>
      ))}
    </section>
  );
}

export function Chart({ season, task }: { season: string; task: TaskOf<"chart"> }): JSX.Element {
  const { pick, others } = task;
  const state = useAnswer(job, [season, pick, others]);
  const whole = wholeChart.state.value;
  const [picker, choose] = usePicker();
  const browse = (card: string): void => begin({ ...task, pick: { ...pick, card } }, undefined, season);
  const found = state.status === "done" ? state.result : undefined;
  return (
    <Panel title="What kills what?" isWide>
      <div class="fields">
        <button
          type="button"
          class="subject"
          aria-label={`Change ${pick.card}`}
          onClick={() => choose({ title: "Look up a card", take: browse })}
        >
          <CardIcon card={pick.card} />
          {pick.card}
        </button>
        <Level label="Its level" value={pick.level} onChange={(level) => edit({ ...task, pick: { ...pick, level } })} />
        <Level label="The others' level" value={others} onChange={(others) => edit({ ...task, others })} />
        <button
          type="button"
          class="aside"
          disabled={whole.status === "running"}
          onClick={() => downloadWhole(season, others)}
        >
          <Download aria-hidden /> The whole chart, as CSV
        </button>
      </div>
      <Status state={whole} label="Counting every pair" cancel={() => wholeChart.cancel()} />
      <AnswerStatus answer={state} label="Counting hits" />
      {found && (
        <div class="columns">
          {found.falls && <Tiers heading={`What kills ${pick.card}`} pairs={found.falls} browse={browse} />}
          <Tiers heading={`Killed by ${pick.card}`} pairs={found.kills} browse={browse} />
        </div>
      )}
      <p class="small-print">
        These are the hits or casts that kill one unit, which stands still and does not fight back. What cannot hit is
        left out.
      </p>
      {picker}
    </Panel>
  );
}
