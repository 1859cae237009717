import { useComputed } from "@preact/signals";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import type { Changed, Told } from "../../generated/engine";
import { IconButton } from "../parts/controls";
import { complain } from "../state/notice";
import { direct, shot, stepPhase } from "./show";

function Change({ unit, team, field, values: [before, after] }: Changed): JSX.Element {
  return (
    <li>
      {unit && <b class={team}>{unit} </b>}
      <code>{field}</code> {before !== undefined && <del>{before}</del>}
      {before !== undefined && after !== undefined && " → "}
      {after !== undefined && <ins>{after}</ins>}
    </li>
  );
}

function Mechanic({ mechanic, events, changes, more }: Told): JSX.Element {
  return (
    <>
      <h3>{mechanic}</h3>
      <ul class="changes">
        {events.map((event) => (
          <li>{event}</li>
        ))}
        {changes.map((change) => (
          <Change {...change} />
        ))}
        {more > 0 && <li>And {more} more.</li>}
      </ul>
    </>
  );
}

/** Steps through a tick, and lists what each phase changed. */
export function Phases(): JSX.Element {
  const step = useComputed(() => shot.value?.step).value;
  return (
    <section class="box phases">
      <header>
        <h2>{step ? `Tick ${step.tick}: ${step.phase}` : "Inside a tick"}</h2>
        <IconButton label="A phase back" icon={ChevronLeft} onClick={() => stepPhase(false)} />
        <button type="button" onClick={() => stepPhase(true)}>
          Next phase <ChevronRight aria-hidden />
        </button>
      </header>
      {!step && <p class="muted">A tick is 50 ms. Step through its phases to see what each rule changes.</p>}
      {step && (
        <>
          <div class="chips">
            {step.phases.map(([phase, isBusy]) => (
              <button
                type="button"
                class={isBusy ? "chip" : "chip quiet"}
                aria-pressed={phase === step.phase}
                onClick={() => direct((engine) => engine.enterPhase(phase)).catch(complain)}
              >
                {phase}
              </button>
            ))}
          </div>
          <div aria-live="polite">
            {step.turns.length === 0 && <p class="muted">This phase changed nothing.</p>}
            {step.turns.map((turn) => (
              <Mechanic {...turn} />
            ))}
          </div>
        </>
      )}
    </section>
  );
}
