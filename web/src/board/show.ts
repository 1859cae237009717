// The battle on the board. A worker holds it, and this keeps its clock and asks for each picture.

import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type {
  Area,
  Bench,
  Cues,
  Film,
  Fought,
  Hint,
  Hud,
  Look,
  Programme,
  Shot,
  Sitting,
  Team,
} from "../../generated/engine";
import { type Engine, Helper } from "../engine/helper";
import { menu } from "../state/menu";
import { complain, remark } from "../state/notice";

export type Spot = [number, number];

/** The most time that one picture may cover, so that a stall skips nothing. In milliseconds, like the others. */
const LONGEST_STEP = 200;
const LOOP_PAUSE = 2000;

export interface Staging {
  file?: Uint8Array;
  /** The part of the arena that must show. */
  view?: Area;
  plays?: boolean;
  loops?: boolean;
}

export const programme: Signal<(Programme & Staging) | undefined> = signal();
export const shot: Signal<Shot | undefined> = signal();
export const hud: ReadonlySignal<Hud | undefined> = computed(() => shot.value?.hud);
export const benchOf = (team: Team): Bench | undefined => hud.value?.sides[team === "Blue" ? 0 : 1];
const isOver: ReadonlySignal<boolean> = computed(() => hud.value?.isFinished ?? false);
export const cues: Signal<Cues> = signal([]);
export const sitting: Signal<Sitting | undefined> = signal();
/** Whether a person is in a match that has yet to end. */
export const isLive: ReadonlySignal<boolean> = computed(() => sitting.value !== undefined && !isOver.value);

export const playing: Signal<boolean> = signal(false);
export const speed: Signal<number> = signal(1);
export const zoom: Signal<number> = signal(1);
export const overlays: Signal<boolean> = signal(false);
export const selected: Signal<number | undefined> = signal();
export const held: Signal<string | undefined> = signal();
export const pointer: Signal<Spot | undefined> = signal();
/** Advice, and the frames in which it shows. */
export const hints: Signal<{ marks: Hint[]; from: number; until: number } | undefined> = signal();

const stage = new Helper();
/** Counts the films, so that a late answer about an earlier one is ignored. */
let turn = 0;
let isReady = false;
let isStale = false;
let isBusy = false;
/** The share of a tick that has passed since the frame in hand. */
let owed = 0;
let lastTime = 0;
let loopTimer: number | undefined;
/** The frame that has been asked for, until it shows. */
let wantedTick: number | undefined;

effect(() => {
  for (const each of [playing, zoom, overlays, selected, held, pointer, hints]) each.value;
  isStale = true;
});

function look(ticks: number): Look {
  const [advice, tick] = [hints.peek(), wantedTick ?? (hud.peek()?.tick ?? 0) + ticks];
  return {
    progress: playing.peek() ? owed : 1,
    zoom: zoom.peek(),
    hasOverlays: overlays.peek() && !isLive.peek(),
    selected: selected.peek(),
    held: held.peek(),
    pointer: pointer.peek(),
    hints: advice && tick >= advice.from && tick <= advice.until ? advice.marks : [],
  };
}

async function draw(elapsed: number): Promise<void> {
  if (playing.peek()) owed += (Math.min(elapsed, LONGEST_STEP) * (isLive.peek() ? 1 : speed.peek())) / menu.tickMs;
  const [ticks, mine, goal] = [playing.peek() ? Math.floor(owed) : 0, turn, wantedTick];
  owed -= ticks;
  const wanted = look(ticks);
  isStale = false;
  const frame = await stage.call(async (engine) => {
    if (goal !== undefined) await engine.seek(goal);
    return engine.frame(goal === undefined ? ticks : 0, wanted);
  });
  if (mine !== turn) return;
  if (wantedTick === goal) wantedTick = undefined;
  batch(() => {
    [shot.value, sitting.value] = [frame.shot, frame.sitting];
    if (frame.cues && frame.cues.length !== cues.peek().length) cues.value = frame.cues;
    const { tick, last, isFinished } = frame.shot.hud;
    if (!playing.peek() || !isFinished || tick < last || wantedTick !== undefined) return;
    [playing.value, held.value] = [false, sitting.peek() ? undefined : held.peek()];
    if (programme.peek()?.loops) loopTimer = setTimeout(togglePlaying, LOOP_PAUSE);
  });
}

function onAnimationFrame(time: number): void {
  requestAnimationFrame(onAnimationFrame);
  if (isBusy) return;
  const elapsed = time - lastTime;
  lastTime = time;
  if (!isReady || !(isStale || playing.peek())) return;
  isBusy = true;
  draw(elapsed)
    .catch((error) => {
      isReady = false;
      complain(error);
    })
    .finally(() => {
      isBusy = false;
    });
}
requestAnimationFrame(onAnimationFrame);

function close(): void {
  [turn, isReady, wantedTick] = [turn + 1, false, undefined];
  clearTimeout(loopTimer);
  batch(() => {
    playing.value = false;
    for (const each of [selected, held, sitting]) each.value = undefined;
  });
}

async function open(film: Film, staging: Staging): Promise<void> {
  const mine = turn;
  const opened = await stage.call(async (engine) => {
    const { programme, cues } = await engine.open(film, staging.file ?? new Uint8Array());
    return { programme, cues, first: await engine.frame(0, { ...look(0), hints: [] }) };
  });
  if (mine !== turn) return;
  [isReady, isStale, owed] = [true, true, 1];
  batch(() => {
    programme.value = { ...opened.programme, ...staging };
    [cues.value, shot.value, sitting.value] = [opened.cues, opened.first.shot, opened.first.sitting];
    playing.value = staging.plays ?? false;
  });
}

function clear(): void {
  batch(() => {
    for (const each of [programme, shot, hints, pointer]) each.value = undefined;
    cues.value = [];
  });
}

/** Puts a film on the board whenever `key` changes. The last picture stays until the next is ready. */
export function useFilm(key: unknown, film: Film | undefined, staging: Staging): void {
  useEffect(() => {
    if (film) {
      open(film, staging).catch((error) => {
        clear();
        complain(error);
      });
    } else clear();
    return close;
  }, [key]);
  useEffect(() => clear, []);
}

/** Plays a duel over and over, in the part of the arena where it happens. */
export function useDuel(duel: { season: string; patch?: string; fought: Fought } | undefined): void {
  const film: Film | undefined = duel && {
    season: duel.season,
    source: { kind: "scenario", text: duel.fought.scenario, patch: duel.patch },
  };
  useFilm(duel, film, { view: duel?.fought.view, plays: true, loops: true });
}

/** Asks the battle on the board, or changes it. */
export async function direct<T>(order: (engine: Engine) => Promise<T>): Promise<T> {
  try {
    return await stage.call(order);
  } finally {
    isStale = true;
  }
}

export function pause(): void {
  clearTimeout(loopTimer);
  playing.value = false;
}

/** Pauses, and shows the frame that the orders given so far lead to. */
export async function halt(): Promise<void> {
  pause();
  if (isReady) await draw(0);
  // A play that was under way has set it going again.
  pause();
}

/** A drag asks for more frames than can be drawn, so only the last counts. */
export function seek(tick: number): void {
  pause();
  [wantedTick, isStale] = [Math.max(tick, 0), true];
}

export function seekBy(ticks: number): void {
  seek((wantedTick ?? hud.peek()?.tick ?? 0) + ticks);
}

export function togglePlaying(): void {
  const [wasPlaying, now] = [playing.peek(), hud.peek()];
  pause();
  if (!wasPlaying && now?.isFinished && now.tick >= now.last) seek(0);
  [owed, playing.value] = [1, !wasPlaying];
}

export function jumpToPlay(forward: boolean): void {
  const now = wantedTick ?? hud.peek()?.tick ?? 0;
  const cue = forward ? cues.peek().find((it) => it.tick > now) : cues.peek().findLast((it) => it.tick < now);
  seek(cue?.tick ?? (forward ? (hud.peek()?.last ?? 0) : 0));
}

export function stepPhase(forward: boolean): void {
  pause();
  direct((engine) => engine.stepPhase(forward)).catch(complain);
}

/** Plays the held card. If the engine refuses it, the card stays held. */
export function playHeld(spot: Spot): void {
  const card = held.peek();
  if (card === undefined) return;
  direct((engine) => engine.play(card, ...spot)).then(() => {
    // The next card may have been picked meanwhile.
    if (held.peek() === card) held.value = undefined;
    playing.value = true;
  }, remark);
}

export function inspect(spot: Spot): void {
  direct((engine) => engine.unitAt(...spot)).then((unit) => {
    selected.value = unit;
  }, complain);
}
