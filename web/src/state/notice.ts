import { type Signal, signal } from "@preact/signals";
import { Cancelled } from "../engine/helper";

/** How long a passing remark shows, in milliseconds. */
const BRIEF = 2500;

/** A fault stays until it is dismissed. */
export const notice: Signal<{ text: string; isFault: boolean } | undefined> = signal();

/** The engine's message as a sentence. One that starts with a file's name keeps its letters. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const started = /^[a-z]+[ ,]/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(started) ? started : `${started}.`;
}

export function complain(error: unknown): void {
  if (!(error instanceof Cancelled)) notice.value = { text: sentence(error), isFault: true };
}

export function remark(what: unknown): void {
  const shown = { text: sentence(what), isFault: false };
  notice.value = shown;
  setTimeout(() => {
    if (notice.peek() === shown) notice.value = undefined;
  }, BRIEF);
}
