// What each part of the page holds on a first visit.

import bones from "../../../examples/mods/bone-golem.ron?raw";
import type { Fight, Task } from "../../generated/engine";
import balance from "../examples/balance.ron?raw";
import match from "../examples/match.ron?raw";

export type Kind = Task["kind"];
export type TaskOf<K extends Kind> = Extract<Task, { kind: K }>;

export const USUAL_LEVEL = 11;

export function fight(blue: string[], red: string[], towers = false): Fight {
  const side = (cards: string[]) => cards.map((card) => ({ card, level: USUAL_LEVEL }));
  return { blue: side(blue), red: side(red), towers };
}

export const MOD_EXAMPLES = {
  "A balance patch": { text: balance, fight: fight(["Knight"], ["Valkyrie"]) },
  "A new card": { text: bones, fight: fight(["Bone Golem"], ["P.E.K.K.A"]) },
};

export const EXAMPLE_MATCH: Uint8Array = new TextEncoder().encode(match);

export const STARTS: { [K in Kind]: TaskOf<K> } = {
  duel: { kind: "duel", fight: fight(["Mega Knight", "Baby Dragon"], ["P.E.K.K.A", "Skeleton Army", "Musketeer"]) },
  chart: { kind: "chart", pick: { card: "Musketeer", level: USUAL_LEVEL }, others: USUAL_LEVEL },
  counter: {
    kind: "counter",
    push: {
      attackers: [
        { card: "Hog Rider", at: [3500, 17500] },
        { card: "Ice Spirit", at: [2500, 17500] },
      ],
      hand: ["Cannon", "Mini P.E.K.K.A", "Skeletons", "The Log"],
      elixir: 10,
      level: USUAL_LEVEL,
    },
    cards: 1,
    goal: "damage",
    shown: undefined,
  },
  play: {
    kind: "play",
    pairing: { decks: ["hog-cycle", "giant-princes"], bot: "learned", seed: 0 },
    sitting: undefined,
  },
  watch: { kind: "watch", file: "example.ron", tick: 260, sitting: undefined },
  mod: { kind: "mod", ...MOD_EXAMPLES["A balance patch"] },
  compare: { kind: "compare", pairing: { decks: ["hog-cycle", "royal-giant"], bot: "learned", seed: 0 }, games: 100 },
};
