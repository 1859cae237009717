import { aimByKeys } from "./Board";
import * as show from "./show";

/** Each key, what it does, and whether it works while a person plays. */
export const KEYS: [keys: string[], meaning: string, run: (index: number) => void, whilePlaying?: true][] = [
  [[" "], "Play or pause", show.togglePlaying, true],
  [["1", "2", "3", "4"], "Pick a card, to place with the arrows and Enter", pick, true],
  [["Escape"], "Put the card back, or close the inspector", letGo, true],
  [["u"], "Inspect the next unit", inspectNext, true],
  [["[", "]"], "The play before, or the next", (index) => show.jumpToPlay(index === 1)],
  [[",", "."], "A tick back, or on", (index) => show.seekBy(2 * index - 1)],
  [["<", ">"], "A phase back, or on", (index) => show.stepPhase(index === 1)],
];

function pick(slot: number): void {
  const seat = show.sitting.peek();
  if (!seat || !show.isLive.peek()) return;
  show.held.value = show.benchOf(seat.team)?.hand[slot]?.card;
  aimByKeys();
}

/** The newest first, since the oldest are towers. */
function inspectNext(): void {
  const units = show.hud.peek()?.units ?? [];
  show.selected.value = units.findLast((unit) => unit < (show.selected.peek() ?? Infinity)) ?? units.at(-1);
}

function letGo(): void {
  [show.held.value, show.selected.value] = [undefined, undefined];
}

export function onKey(event: KeyboardEvent): void {
  const within = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
  const isTaken = within('input:not([type="range"]), textarea, select, dialog, [contenteditable]');
  const isPress = event.key === " " && within("button, a, summary");
  if (isTaken || isPress || event.ctrlKey || event.metaKey || !show.programme.peek()) return;
  for (const [keys, , run, whilePlaying] of KEYS) {
    if (!keys.includes(event.key) || (show.isLive.peek() && !whilePlaying)) continue;
    event.preventDefault();
    run(keys.indexOf(event.key));
  }
}
