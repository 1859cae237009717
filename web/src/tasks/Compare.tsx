import { Eye } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Pairing } from "../../generated/engine";
import { Job } from "../engine/job";
import { Choice, Status } from "../parts/controls";
import { BOTS, PairingFields } from "../parts/PairingFields";
import { Panel } from "../parts/Panel";
import { Finding, Sections, SmallPrint } from "../parts/Sheet";
import { begin, draft, edit } from "../state/drafts";
import { menu } from "../state/menu";
import type { TaskOf } from "../state/starts";

type Question = [season: string, pairing: Pairing, games: number];

export const comparison = new Job(
  (engine, question: Question, listener) => engine.compare(...question, listener),
  "comparison",
);

/** Its keys are in one order, wherever the task came from. */
export function questionOf(season: string, { pairing: { decks, bot, seed }, games }: TaskOf<"compare">): Question {
  return [season, { decks, bot, seed }, games];
}

export function Compare({ season, task }: { season: string; task: TaskOf<"compare"> }): JSX.Element {
  const { pairing, games } = task;
  const question = questionOf(season, task);
  useEffect(() => {
    // Whoever follows a link has come for its answer, but should not lose their own to it.
    comparison.recall().then(() => {
      const { link, isOwn } = draft.peek();
      if (link && !isOwn && comparison.state.peek().status === "idle") comparison.ask(question);
    });
  }, []);
  const state = comparison.about(question);
  const isBusyElsewhere = state.status === "idle" && comparison.state.value.status === "running";
  const found = state.status === "done" ? state.result : undefined;
  const sheet = found?.sheet ?? state.interim;
  const watch = (scenario: string): void =>
    begin({ kind: "watch", file: "game-1.ron", tick: 0, sitting: undefined }, new TextEncoder().encode(scenario));
  return (
    <Panel title="Which deck wins?" isWide>
      <PairingFields
        labels={["Deck A", "Deck B"]}
        pairing={pairing}
        onChange={(pairing) => edit({ ...task, pairing })}
      />
      <div class="fields">
        <Choice
          label="Both are played by"
          value={pairing.bot}
          options={BOTS}
          onChange={(bot) => edit({ ...task, pairing: { ...pairing, bot } })}
        />
        <Choice
          label="Games"
          value={games}
          options={[20, 100, 400, menu.mostGames].map((count) => [count, String(count)] as const)}
          onChange={(games) => edit({ ...task, games })}
        />
        <button type="button" class="main" onClick={() => comparison.ask(question)}>
          Compare the decks
        </button>
        {found && (
          <button type="button" onClick={() => watch(found.sample)}>
            <Eye aria-hidden /> Watch the first game
          </button>
        )}
      </div>
      <Status
        state={isBusyElsewhere ? comparison.state.value : state}
        label={isBusyElsewhere ? "The earlier comparison" : `${Math.round(state.progress * games)} of ${games} games`}
        cancel={() => comparison.cancel()}
      />
      {sheet && state.status === "cancelled" && (
        <p class="muted">Cancelled. These figures are of the games that were played.</p>
      )}
      {sheet && (
        <>
          <Finding sheet={sheet} />
          <div class="columns report">
            <Sections sections={sheet.sections} />
          </div>
          <SmallPrint sheet={sheet} />
        </>
      )}
    </Panel>
  );
}
