// The browser's own storage. Nothing leaves the device.

import { del, get, set } from "idb-keyval";
import { complain } from "./notice";

let hasComplained = false;

/** Other pages may share the site's storage. */
const named = (key: string): string => `crowntick ${key}`;

function refused(): undefined {
  if (!hasComplained) complain("this browser will not store your work, so share it as a link before you leave");
  hasComplained = true;
  return undefined;
}

/** What is small is written at once, so that not even a reload straight after a keystroke loses it. */
export function jot(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(named(key));
    else localStorage.setItem(named(key), JSON.stringify(value));
  } catch {
    refused();
  }
}

export function jotted<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(named(key)) ?? "null") ?? undefined;
  } catch {
    return refused();
  }
}

/** Files and results are too large for that. */
export const load = <T>(key: string): Promise<T | undefined> => attempt(() => get<T>(named(key)));
export const store = (key: string, value: unknown): Promise<void> => attempt(() => set(named(key), value));
export const forget = (key: string): Promise<void> => attempt(() => del(named(key)));

async function attempt<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return refused();
  }
}
