// Links and files. Each is tried in a worker of its own first, so a bad one changes nothing.

import { computed, type Signal, signal } from "@preact/signals";
import type { Film, Work } from "../../generated/engine";
import { type Engine, Helper } from "../engine/helper";
import { begin, draft, receive, revisit, visit } from "./drafts";
import { complain, notice } from "./notice";
import { type Kind, STARTS } from "./starts";

const MOST_MEGABYTES = 64;

/** What is being opened. */
export const opening: Signal<string | undefined> = signal();
const porter = new Helper();

/** Counts the things that the visitor has asked to see. Only the last of them may open. */
let turn = 0;

export const cancelOpening = (): void => porter.stop();

function supersede(): number {
  porter.stop();
  opening.value = undefined;
  return ++turn;
}

computed(() => draft.value.id).subscribe(supersede);

async function attempt<T>(what: string, work: (engine: Engine) => Promise<T>): Promise<T> {
  const mine = supersede();
  [opening.value, notice.value] = [what, undefined];
  try {
    return await porter.call(work);
  } finally {
    if (mine === turn) supersede();
  }
}

/** The battle of some work, if it is a match that is watched or played. */
export function filmOf({ season, task }: Work): Film | undefined {
  if (task.kind === "watch") {
    return { season, source: { kind: "file", name: task.file }, sitting: task.sitting, tick: task.tick };
  }
  if (task.kind !== "play" || !task.sitting) return undefined;
  return { season, source: { kind: "match", pairing: task.pairing }, sitting: task.sitting };
}

async function tryLink(engine: Engine, text: string): Promise<[Work, Uint8Array]> {
  const { work, file } = await engine.unpack(text);
  const [film, bytes] = [filmOf(work), Uint8Array.from(file)];
  if (film) await engine.open(film, bytes);
  return [work, bytes];
}

/** Shows what the address names: on loading, on Back or Forward, and when a link is pasted. */
export async function followAddress(): Promise<void> {
  supersede();
  if (await revisit(history.state?.id, "replaceState")) return;
  const text = location.hash.slice(1);
  if (text === "" || Object.hasOwn(STARTS, text)) return visit((text || "duel") as Kind, "replaceState");
  try {
    await receive(...(await attempt("the link", (engine) => tryLink(engine, text))));
  } catch (error) {
    if (location.hash.slice(1) !== text) return;
    await visit(draft.peek().work.task.kind, "replaceState");
    complain(error);
  }
}

/** Opens a battle to watch, or a mod to edit. */
export async function openFiles(files: FileList | null | undefined): Promise<void> {
  const file = files?.[0];
  if (!file) return;
  try {
    if (files.length > 1) throw new Error(`these are ${files.length} files: open one at a time`);
    if (file.size > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(`${file.name}: the file is larger than the page's limit of ${MOST_MEGABYTES} MB`);
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { season, task } = draft.peek().work;
    const film: Film = { season, source: { kind: "file", name: file.name } };
    const text = await attempt(file.name, async (engine) => {
      const mod = await engine.readMod(file.name, bytes, task.kind === "mod");
      if (mod === undefined) await engine.open(film, bytes);
      return mod;
    });
    if (text === undefined) begin({ kind: "watch", file: file.name, tick: 0, sitting: undefined }, bytes, season);
    else begin({ ...(task.kind === "mod" ? task : STARTS.mod), text }, undefined, season);
  } catch (error) {
    complain(error);
  }
}
