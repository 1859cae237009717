import { Crown } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Team } from "../../generated/engine";
import { hud } from "./show";

function Score({ team, name, crowns }: { team: Team; name: string; crowns: number }): JSX.Element {
  return (
    <div class={`score ${team}`}>
      <strong>{name}</strong>
      <span role="img" aria-label={`Crowns: ${crowns}`}>
        {[1, 2, 3].map((crown) => (
          <Crown class={crown <= crowns ? "won" : ""} />
        ))}
      </span>
    </div>
  );
}

/** The crowns and the time that is left. `names` has Blue's first. */
export function Scoreboard({
  names,
  children,
}: {
  names: [string, string];
  children?: ComponentChildren;
}): JSX.Element {
  const now = hud.value;
  return (
    <div class="scoreboard">
      <Score team="Blue" name={names[0]} crowns={now?.sides[0].crowns ?? 0} />
      <div class="time" role="timer" aria-label="Time left">
        <b>{now?.timeLeft}</b>
        {now?.period !== "regular" && <small>{now?.period}</small>}
      </div>
      {children}
      <Score team="Red" name={names[1]} crowns={now?.sides[1].crowns ?? 0} />
    </div>
  );
}
