import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Drawing } from "../../generated/engine";
import { paint } from "../board/paint";
import { desk } from "../engine/helper";

const PIXELS = 112;

const icons = new Map<string, Promise<Drawing>>();

/** A card's emblem from the board's theme. With no label it is only a decoration beside the card's name. */
export function CardIcon({ card, cost, label }: { card: string; cost?: number; label?: string }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const icon = icons.get(card) ?? desk.call((engine) => engine.icon(card));
    let isWanted = true;
    icons.set(card, icon);
    icon.then(
      (drawing) => {
        const pen = isWanted && ref.current?.getContext("2d");
        if (!pen) return;
        pen.setTransform(PIXELS, 0, 0, PIXELS, 0, 0);
        paint(pen, drawing);
      },
      () => icons.delete(card),
    );
    return () => {
      isWanted = false;
    };
  }, [card]);
  return (
    <span class="emblem" title={label} {...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true })}>
      <canvas ref={ref} width={PIXELS} height={PIXELS} />
      {cost !== undefined && <b>{cost}</b>}
    </span>
  );
}
