// The browser's own storage. Nothing leaves the device.

import { del, get, set } from "idb-keyval";
import { complain } from "./notice";

let hasComplained = false;

async function attempt<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    if (!hasComplained) complain("this browser will not store your work, so share it as a link before you leave");
    hasComplained = true;
    return undefined;
  }
}

export const load = <T>(key: string): Promise<T | undefined> => attempt(() => get<T>(key));
export const store = (key: string, value: unknown): Promise<void> => attempt(() => set(key, value));
export const forget = (key: string): Promise<void> => attempt(() => del(key));
