// The visitor's work, in the address, the history and the browser's storage.
//
// A draft is one piece of work. Editing changes it in place, while a link, a file or a new match begins another. Each
// entry of the history names a draft, so Back finds that work as it was last left.

import { type Signal, signal } from "@preact/signals";
import type { Task, Work } from "../../generated/engine";
import { desk } from "../engine/helper";
import { latestSeason } from "./menu";
import { notice } from "./notice";
import { EXAMPLE_MATCH, type Kind, STARTS } from "./starts";
import { forget, jot, jotted, load, store } from "./storage";

/** Of each kind. */
const MOST_KEPT = 10;
/** Browsers refuse an address that changes too often. In milliseconds. */
const ADDRESS_PAUSE = 400;
const NOTE_PAUSE = 500;

export interface Draft {
  id: string;
  work: Work;
  file: Uint8Array;
  /** Whether the visitor has made or changed it. */
  isOwn: boolean;
  /** Set if it came from a link: the visitor's own draft that it took the place of, if they had one. */
  link?: { displaced?: string };
}

const NO_FILE = new Uint8Array();
/** This visit's drafts, which serve even where nothing can be stored. */
const opened = new Map<string, Draft>();
const latest: Partial<Record<Kind, string>> = {};
let addressTimer: number | undefined;
let lastNote = 0;

export const draft: Signal<Draft> = signal(fresh(STARTS.duel));

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function fresh(task: Task, file: Uint8Array = NO_FILE, season = latestSeason()): Draft {
  return { id: newId(), work: { season, task }, file, isOwn: false };
}

/** The ids of the stored drafts of a kind, oldest first. */
const keptOf = (kind: Kind): string[] => jotted<string[]>(kind) ?? [];

async function find(id: string | undefined): Promise<Draft | undefined> {
  if (id === undefined || opened.has(id)) return opened.get(id ?? "");
  const stored = jotted<Omit<Draft, "file">>(id);
  const file = stored?.work.task.kind === "watch" ? await load<Uint8Array>(id) : NO_FILE;
  return stored && file && { ...stored, file };
}

async function findLatest(kind: Kind): Promise<Draft | undefined> {
  if (latest[kind]) return find(latest[kind]);
  for (const id of keptOf(kind).toReversed()) {
    const found = await find(id);
    if (found?.isOwn || found?.link) return found;
  }
  return undefined;
}

function save({ file, ...rest }: Draft): void {
  const { kind } = rest.work.task;
  const kept = keptOf(kind);
  const others = kept.filter((id) => id !== rest.id);
  const spare = others.slice(0, 1 - MOST_KEPT).filter((id) => id !== rest.link?.displaced);
  for (const id of spare) {
    jot(id, undefined);
    forget(id);
  }
  if (!kept.includes(rest.id) && file.length > 0) store(rest.id, file);
  jot(rest.id, rest);
  jot(kind, [...others.filter((id) => !spare.includes(id)), rest.id]);
}

addEventListener("pagehide", () => opened.has(draft.peek().id) && save(draft.peek()));

/** The address of the draft in hand. It fails if that is too large for a link. */
export async function link(): Promise<string> {
  const { work, file } = draft.peek();
  return new URL(`#${await desk.call((engine) => engine.pack(work, file))}`, location.href).href;
}

function updateAddress(): void {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(async () => {
    const { id, work } = draft.peek();
    const address = await link().catch(() => `#${work.task.kind}`);
    if (history.state?.id === id && address !== location.href) history.replaceState({ id }, "", address);
  }, ADDRESS_PAUSE);
}

function show(shown: Draft, how: "pushState" | "replaceState"): void {
  const { id, work } = shown;
  opened.set(id, shown);
  latest[work.task.kind] = id;
  // Back and Forward leave the entry alone, since a write can get mixed up with the visitor's next step.
  if (history.state?.id !== id) history[how]({ id }, "", `#${work.task.kind}`);
  [draft.value, notice.value] = [shown, undefined];
  save(shown);
  updateAddress();
}

/** Changes the draft in hand. */
export function edit(task: Task, season = draft.peek().work.season): void {
  const edited = { ...draft.peek(), work: { season, task }, isOwn: true };
  opened.set(edited.id, edited);
  [draft.value, notice.value] = [edited, undefined];
  save(edited);
  updateAddress();
}

/** Keeps how far a battle has come, without drawing the page again. */
export function note(id: string, task: Task, isAtRest: boolean): void {
  const noted = opened.get(id);
  if (!noted) return;
  noted.work = { ...noted.work, task };
  noted.isOwn ||= !isAtRest && "sitting" in task && task.sitting !== undefined;
  if (isAtRest || performance.now() > lastNote + NOTE_PAUSE) {
    lastNote = performance.now();
    save(noted);
  }
  if (isAtRest) updateAddress();
}

/** Begins another draft, from which Back returns. */
export function begin(task: Task, file?: Uint8Array, season?: string): void {
  show({ ...fresh(task, file, season), isOwn: true }, "pushState");
}

/** Shows the latest work of a kind. */
export async function visit(kind: Kind, how: "pushState" | "replaceState" = "pushState"): Promise<void> {
  const found = await findLatest(kind);
  if (!found) return show(fresh(STARTS[kind], kind === "watch" ? EXAMPLE_MATCH : NO_FILE), how);
  // What comes from the storage may be open in another tab, so this one works on a copy.
  show(opened.has(found.id) ? found : { ...found, id: newId() }, how);
}

/** Shows a draft again, if it is still kept. */
export async function revisit(id: string | undefined, how: "pushState" | "replaceState"): Promise<boolean> {
  const found = await find(id);
  if (found) show(found, how);
  return found !== undefined;
}

/** Shows what a link holds. The visitor's own work of that kind is kept. */
export async function receive(work: Work, file: Uint8Array): Promise<void> {
  const last = await findLatest(work.task.kind);
  const displaced = last?.isOwn ? last.id : last?.link?.displaced;
  show({ ...fresh(work.task, file, work.season), link: { displaced } }, "replaceState");
}
