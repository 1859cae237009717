import { X } from "lucide-preact";
import type { JSX } from "preact";
import { CardIcon } from "../parts/CardIcon";
import { IconButton } from "../parts/controls";
import { hud, selected } from "./show";

/** The figures of the unit that was tapped, over a corner of the board. */
export function Inspector(): JSX.Element | null {
  const inspected = hud.value?.inspected;
  if (!inspected) return null;
  const { id, team, name, hitpoints, facts } = inspected;
  return (
    <section class={`inspector ${team}`} aria-label="The inspected unit">
      <header>
        <CardIcon card={name} />
        <strong>
          {name} <small>#{id}</small>
        </strong>
        <IconButton
          label="Close the inspector"
          icon={X}
          onClick={() => {
            selected.value = undefined;
          }}
        />
      </header>
      <dl>
        {[["Hitpoints", hitpoints.join(" of ")], ...facts].map(([heading, value]) => (
          <>
            <dt>{heading}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </section>
  );
}
