// A match on the board, which a person watches or plays in.

import { effect, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Team } from "../../generated/engine";
import { Hand, OpenHand } from "../board/Hand";
import { Phases } from "../board/Phases";
import { Scoreboard } from "../board/Scoreboard";
import { Stage } from "../board/Stage";
import * as show from "../board/show";
import { PlayButton, Transport } from "../board/Transport";
import { CardIcon } from "../parts/CardIcon";
import { Choice } from "../parts/controls";
import { BOTS } from "../parts/PairingFields";
import { Panel } from "../parts/Panel";
import { Review } from "../parts/Review";
import { begin, type Draft, note } from "../state/drafts";
import { complain } from "../state/notice";
import { filmOf } from "../state/opening";
import { STARTS, type TaskOf } from "../state/starts";

type Task = TaskOf<"play" | "watch">;

function TakeOver({ draft, task }: { draft: Draft; task: Task }): JSX.Element {
  const [rival, setRival] = useState<string | undefined>(task.sitting?.rival ?? "learned");
  const hasEnded = useComputed(() => show.hud.value?.over).value;
  const sit = (team: Team): void => {
    show
      .direct((engine) => engine.takeOver(team, rival))
      .then((sitting) => begin({ ...task, sitting }, draft.file, draft.work.season), complain);
  };
  const recorded = task.kind === "watch" ? [[undefined, "Its recorded plays"] as const] : [];
  return (
    <section class="box">
      <h2>Take over from here</h2>
      {hasEnded && <p class="muted">Go back to any moment, and play on from it yourself.</p>}
      <div class="fields">
        <Choice label="Against" value={rival} options={[...BOTS, ...recorded]} onChange={setRival} />
        {(["Blue", "Red"] as const).map((team) => (
          <button type="button" class={team} disabled={hasEnded} onClick={() => sit(team)}>
            Play as {team}
          </button>
        ))}
      </div>
    </section>
  );
}

function Plays(): JSX.Element | null {
  const cues = show.cues.value;
  const current = useComputed(() => show.cues.value.findLast((cue) => cue.tick <= (show.hud.value?.tick ?? 0))).value;
  return cues.length === 0 ? null : (
    <section class="box">
      <h2>The plays</h2>
      <div class="plays">
        {cues.map((cue) => (
          <button
            type="button"
            class={`chip ${cue.team}`}
            aria-current={cue === current}
            onClick={() => show.seek(cue.tick)}
          >
            <CardIcon card={cue.card} />
            {cue.clock} <span class="unseen">{cue.team}</span> {cue.card}
            {cue.isPress && " ability"}
          </button>
        ))}
      </div>
    </section>
  );
}

function Seen({ team }: { team: Team }): JSX.Element {
  const cards = new Set(show.cues.value.filter((cue) => cue.team === team).map((cue) => cue.card));
  return (
    <section class="box">
      <h2>Cards that {team} has shown</h2>
      {cards.size === 0 && <p class="muted">None yet.</p>}
      <div class="cards">
        {[...cards].map((card) => (
          <div class="card" key={card}>
            <CardIcon card={card} />
            <span>{card}</span>
          </div>
        ))}
      </div>
    </section>
  );
}

/** Says that the match waits for the person, or how it ended. */
function Banner({ seat }: { seat?: Team }): JSX.Element | null {
  const verdict = useComputed(() => {
    const now = show.hud.value;
    return now?.over ? (now.winner ?? "Nobody") : undefined;
  }).value;
  if (verdict) {
    const words =
      verdict === "Nobody" ? "A draw" : !seat ? `${verdict} wins` : verdict === seat ? "You win" : "You lose";
    return (
      <p class={`banner ${verdict}`} role="status">
        {words}
      </p>
    );
  }
  return show.isLive.value && !show.playing.value && show.held.value === undefined ? (
    <button type="button" class="banner main" onClick={show.togglePlaying}>
      Paused: play on
    </button>
  ) : null;
}

export function Match({
  draft,
  task,
  title,
  children,
}: {
  draft: Draft;
  task: Task;
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const seat = task.sitting?.team;
  // A match that was left or shared at some moment waits there.
  useMatch(draft, task === STARTS.watch || (task.sitting?.tick ?? (task.kind === "watch" && task.tick)) === 0);
  const [isLive, staged] = [show.isLive.value, show.programme.value];
  const name = (team: Team): string => (!seat ? team : team === seat ? "You" : (task.sitting?.rival ?? team));
  const play = {
    purpose: "plays the card there",
    run: (spot: show.Spot) => (show.held.peek() ? show.playHeld : show.inspect)(spot),
  };
  return (
    <>
      <Stage
        isTall
        above={<Scoreboard names={[name("Blue"), name("Red")]}>{isLive && <PlayButton />}</Scoreboard>}
        over={<Banner seat={seat} />}
        tap={isLive ? play : undefined}
      >
        {isLive && seat ? <Hand team={seat} /> : <Transport jumps />}
      </Stage>
      <Panel title={title}>
        {children}
        {isLive && (
          <p class="muted">Drag a card to the arena, or tap it and then a tile. The keys 1 to 4 pick one too.</p>
        )}
        {isLive && <Seen team={seat === "Blue" ? "Red" : "Blue"} />}
        {staged?.note && (
          <details class="box">
            <summary>What was assumed in reading this file</summary>
            <pre>{staged.note}</pre>
          </details>
        )}
        {staged && !isLive && (
          <>
            {staged.isMatch && seat && <Review own={seat} />}
            <div class="open-hands">
              <OpenHand team="Blue" />
              <OpenHand team="Red" />
            </div>
            {staged.hasPhases ? (
              <Phases />
            ) : (
              <p class="muted">A trace holds only frames, so it has no phases and no seats.</p>
            )}
            {staged.isMatch && <TakeOver draft={draft} task={task} />}
            {staged.isMatch && !seat && <Review />}
            <Plays />
          </>
        )}
      </Panel>
    </>
  );
}

/** Opens a draft's match, and notes in the draft how far it has come. */
function useMatch({ id, work, file }: Draft, plays: boolean): void {
  show.useFilm(id, filmOf(work), { file, plays });
  const keepNote = (): void => {
    const [tick, sitting, task] = [show.hud.value?.tick, show.sitting.value, work.task];
    if (tick === undefined || (task.kind !== "watch" && task.kind !== "play") || !sitting !== !task.sitting) return;
    note(id, task.kind === "watch" ? { ...task, tick, sitting } : { ...task, sitting }, !show.playing.value);
  };
  // `useSignalEffect` waits for the next picture, so a link could lag behind the board.
  useEffect(() => effect(keepNote), [id]);
}
