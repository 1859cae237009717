import type { ComponentChildren, JSX } from "preact";
import { Board } from "./Board";
import { Inspector } from "./Inspector";
import { inspect, type Spot } from "./show";

interface Props {
  /** Whether a phone gives it the whole screen. */
  isTall?: boolean;
  above?: ComponentChildren;
  over?: ComponentChildren;
  children?: ComponentChildren;
  /** What a tap does, in place of inspecting a unit. */
  tap?: { purpose: string; run: (spot: Spot) => void };
}

/** The board, with what stands above, over and below it. */
export function Stage({ isTall, above, over, children, tap }: Props): JSX.Element {
  return (
    <section class={isTall ? "stage tall" : "stage"} aria-label="The battle">
      {above}
      <div class="arena">
        <Board purpose={tap?.purpose ?? "inspects the unit there"} onTap={tap?.run ?? inspect} />
        <Inspector />
        {over}
      </div>
      {children}
    </section>
  );
}

/** On a phone the board may have scrolled out of sight. */
export function revealStage(): void {
  document.querySelector(".stage")?.scrollIntoView({ behavior: "smooth", block: "nearest" });
}
