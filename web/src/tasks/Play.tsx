import type { JSX } from "preact";
import { desk } from "../engine/helper";
import { Choice } from "../parts/controls";
import { BOTS, PairingFields } from "../parts/PairingFields";
import { Panel } from "../parts/Panel";
import { begin, draft, edit } from "../state/drafts";
import { complain } from "../state/notice";
import type { TaskOf } from "../state/starts";
import { Match } from "./Match";

export function Play({ season, task }: { season: string; task: TaskOf<"play"> }): JSX.Element {
  const { pairing } = task;
  const start = async (): Promise<void> => {
    await desk.call((engine) => Promise.all(pairing.decks.map((deck) => engine.readDeck(season, deck))));
    const seed = Math.floor(Math.random() * 2 ** 32);
    const sitting = { team: "Blue" as const, rival: pairing.bot, tick: 0, moves: [] };
    begin({ ...task, pairing: { ...pairing, seed }, sitting }, undefined, season);
  };
  if (task.sitting) {
    return (
      <Match draft={draft.peek()} task={task} title={`You against ${task.sitting.rival ?? "nobody"}`}>
        <div class="fields">
          <button type="button" onClick={() => start().catch(complain)}>
            New match
          </button>
          <button type="button" onClick={() => begin({ ...task, sitting: undefined }, undefined, season)}>
            Change decks or opponent
          </button>
        </div>
      </Match>
    );
  }
  return (
    <Panel title="Play a match" isWide>
      <div class="fields">
        <Choice
          label="Opponent"
          value={pairing.bot}
          options={BOTS}
          onChange={(bot) => edit({ ...task, pairing: { ...pairing, bot } })}
        />
        <button type="button" class="main" onClick={() => start().catch(complain)}>
          Start the match
        </button>
      </div>
      <PairingFields
        labels={["Your deck", "The bot's deck"]}
        pairing={pairing}
        onChange={(pairing) => edit({ ...task, pairing })}
      />
      <p class="small-print">When it ends, you get a review of the plays that cost you most.</p>
    </Panel>
  );
}
