import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Slot, Team } from "../../generated/engine";
import { CardIcon } from "../parts/CardIcon";
import { menu } from "../state/menu";
import { remark } from "../state/notice";
import { aimByKeys, spotUnder } from "./Board";
import { benchOf, direct, held, playHeld, pointer } from "./show";

/** How far a finger must move to be dragging, in pixels. */
const SLOP = 12;

function Elixir({ team, amount }: { team: Team; amount: number }): JSX.Element {
  return (
    <div class="elixir">
      <b aria-hidden="true">{Math.floor(amount)}</b>
      <meter aria-label={`${team}'s elixir`} max={menu.elixirCap} value={amount} />
    </div>
  );
}

/** A card that is tapped and then placed, or dragged to the board. */
function HandCard({ slot, elixir }: { slot: Slot; elixir: number }): JSX.Element {
  const drag = useRef<{ x: number; y: number; isOn: boolean }>(undefined);
  return (
    <button
      type="button"
      class="card"
      style={{ "--lack": Math.max(1 - elixir / slot.cost, 0) || 0 }}
      aria-pressed={held.value === slot.card}
      onPointerDown={(event) => {
        drag.current = { x: event.clientX, y: event.clientY, isOn: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const start = event.buttons > 0 ? drag.current : undefined;
        if (!start || (!start.isOn && Math.hypot(event.clientX - start.x, event.clientY - start.y) < SLOP)) return;
        [start.isOn, held.value, pointer.value] = [true, slot.card, spotUnder(event)];
      }}
      onPointerUp={(event) => {
        const spot = drag.current?.isOn && spotUnder(event);
        if (spot) playHeld(spot);
        pointer.value = undefined;
      }}
      onClick={(event) => {
        const isByKey = event.detail === 0;
        if (!isByKey && drag.current?.isOn) return;
        held.value = held.peek() === slot.card ? undefined : slot.card;
        if (isByKey) aimByKeys();
      }}
    >
      <CardIcon card={slot.face} cost={slot.cost} />
      <span>
        {slot.face}
        <span class="unseen">, {slot.cost} elixir</span>
      </span>
    </button>
  );
}

/** The cards of the person who plays. */
export function Hand({ team }: { team: Team }): JSX.Element | null {
  const bench = benchOf(team);
  if (!bench) return null;
  return (
    <section class="hand" aria-label="Your hand">
      <div class="abilities">
        {bench.abilities.map(({ card, cost, ready }) => (
          <button type="button" disabled={!ready} onClick={() => direct((engine) => engine.press(card)).catch(remark)}>
            <CardIcon card={card} cost={cost} label={`The ability of ${card}, ${cost} elixir`} />
          </button>
        ))}
      </div>
      <div class="next">
        {bench.next && <CardIcon card={bench.next.face} label={`Next: ${bench.next.face}`} />}
        <span aria-hidden="true">Next</span>
      </div>
      {bench.hand.map((slot) => (slot ? <HandCard slot={slot} elixir={bench.elixir} /> : <div class="card" />))}
      <Elixir team={team} amount={bench.elixir} />
    </section>
  );
}

/** A side's cards and elixir, for someone who watches. */
export function OpenHand({ team }: { team: Team }): JSX.Element | null {
  const bench = benchOf(team);
  if (!bench?.hand.some(Boolean)) return null;
  return (
    <div class={`open-hand ${team}`}>
      <strong>{team}</strong>
      <div>{bench.hand.map((slot) => slot && <CardIcon card={slot.face} cost={slot.cost} label={slot.face} />)}</div>
      <Elixir team={team} amount={bench.elixir} />
    </div>
  );
}
