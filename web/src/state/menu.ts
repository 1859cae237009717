import type { Menu } from "../../generated/engine";
import { desk } from "../engine/helper";

/** What there is to choose from. It is filled before anything is shown. */
export const menu = { seasons: [] as string[] } as Menu;

export async function loadMenu(): Promise<void> {
  Object.assign(menu, await desk.call((engine) => engine.menu()));
}

export const latestSeason = (): string => menu.seasons.at(-1) ?? "latest";
