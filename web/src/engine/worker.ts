// A worker with the engine in it. It has a board of its own, which the page uses in one worker only.

import { expose } from "comlink";
import * as engine from "../../generated/engine";

let theatre: engine.Theatre | undefined;
let isSeated = false;

function open(): engine.Theatre {
  if (!theatre) throw new Error("no battle is open");
  return theatre;
}

const { default: load, initSync: _, Theatre, ...functions } = engine;

const api = {
  ...functions,
  async start(module: WebAssembly.Module): Promise<void> {
    await load({ module_or_path: module });
  },
  /** The battle that was open stays so if the new one has a fault. */
  open(film: engine.Film, file: Uint8Array): { programme: engine.Programme; cues: engine.Cues } {
    const opened = new Theatre(film, file);
    theatre?.free();
    [theatre, isSeated] = [opened, film.sitting !== undefined];
    return { programme: opened.programme(), cues: opened.cues() };
  },
  frame(ticks: number, look: engine.Look): { shot: engine.Shot; sitting?: engine.Sitting; cues?: engine.Cues } {
    if (ticks > 0) open().advance(ticks);
    return { shot: open().shoot(look), ...(isSeated && { sitting: open().sitting(), cues: open().cues() }) };
  },
  seek: (tick: number): void => open().seek(tick),
  stepPhase: (forward: boolean): void => open().stepPhase(forward),
  enterPhase: (phase: string): void => open().enterPhase(phase),
  unitAt: (x: number, y: number): number | undefined => open().unitAt(x, y),
  landing: (card: string, x: number, y: number): Int32Array => open().landing(card, x, y),
  play: (card: string, x: number, y: number): void => open().play(card, x, y),
  press: (card: string): void => open().press(card),
  takeOver: (team: engine.Team, rival?: string): engine.Sitting => open().takeOver(team === "Blue", rival),
  save: (): engine.Saved => open().save(),
};

export type Api = typeof api;

expose(api);
