import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Slip, Team } from "../../generated/engine";
import { revealStage } from "../board/Stage";
import { direct, hints, seek } from "../board/show";
import { Job } from "../engine/job";
import { complain } from "../state/notice";
import { CardIcon } from "./CardIcon";
import { Status } from "./controls";
import { Finding, Sections, SmallPrint } from "./Sheet";

/** The ticks for which the better play stays marked. */
const LINGER = 60;

const job = new Job(
  (engine, [replay, team]: [string, Team], listener) => engine.review(replay, team === "Blue", listener),
  "review",
);

function Mistake({ slip, number }: { slip: Slip; number: number }): JSX.Element {
  const [before, after] = slip.chances.map((chance) => `${Math.round(100 * chance)}%`);
  const look = (): void => {
    seek(slip.tick);
    hints.value = { marks: slip.hints, from: slip.tick, until: slip.tick + LINGER };
    revealStage();
  };
  return (
    <button type="button" class="row" onClick={look}>
      <b class="rank">{number}</b>
      <CardIcon card={slip.card} />
      <span>
        <strong>{slip.played}</strong>
        <small>
          Better was {slip.better}, for a chance of {after} in place of {before}.
        </small>
      </span>
    </button>
  );
}

/** The review of the match on the board. That of a person's own side starts by itself. */
export function Review({ own }: { own?: Team }): JSX.Element {
  const [input, setInput] = useState<[string, Team]>();
  const ask = async (team: Team): Promise<void> => {
    const { replay } = await direct((engine) => engine.save());
    await job.recall();
    setInput([replay, team]);
    await job.ask([replay, team]);
  };
  useEffect(() => {
    if (own) ask(own).catch(complain);
  }, [own]);
  const state = input && job.about(input);
  const found = state?.status === "done" ? state.result : undefined;
  const plots = found?.sheet.sections.filter(({ kind }) => kind === "plot") ?? [];
  return (
    <>
      <section class="box">
        <header>
          <h2>The review</h2>
          {(["Blue", "Red"] as const).map((team) => (
            <button type="button" aria-pressed={input?.[1] === team} onClick={() => ask(team).catch(complain)}>
              Review {team}
            </button>
          ))}
        </header>
        {!state && <p class="muted">The learned bot judges each play, and tries others in its place.</p>}
        {input && state && (
          <Status state={state} label="Trying other plays" cancel={() => job.cancel()} retry={() => job.ask(input)} />
        )}
        {found && <Finding sheet={found.sheet} />}
        {found?.mistakes.map((slip, index) => (
          <Mistake slip={slip} number={index + 1} />
        ))}
      </section>
      {found && (
        <>
          <Sections sections={[...plots, ...found.sheet.sections.filter((it) => !plots.includes(it))]} />
          <SmallPrint sheet={found.sheet} />
        </>
      )}
    </>
  );
}
