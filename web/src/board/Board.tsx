import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Programme } from "../../generated/engine";
import { fit, type Lens, spotAt } from "./lens";
import { paint } from "./paint";
import { held, pointer, programme, type Spot, shot, zoom } from "./show";

const ARROWS: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let canvas: HTMLCanvasElement | undefined;
let lens: Lens | undefined;
/** Whether the keyboard moved the pointer last, so that its tile needs a mark. */
const hasCursor = signal(false);

/** The spot of the scene under a pointer, if that is over the arena. */
export function spotUnder(event: MouseEvent): Spot | undefined {
  const [box, field] = [canvas?.getBoundingClientRect(), programme.peek()?.field];
  if (!box || !lens || !field) return undefined;
  const [x, y] = spotAt(lens, event.clientX - box.left, event.clientY - box.top);
  return x >= field[0] && y >= field[1] && x <= field[0] + field[2] && y <= field[1] + field[3] ? [x, y] : undefined;
}

/** Gives the keyboard to the board. */
export function aimByKeys(step: Spot = [0, 0]): void {
  const [left, top, width, height] = programme.peek()?.field ?? [0, 0, 1, 1];
  const [x, y] = pointer.peek() ?? [left + width / 2, top + height * 0.7];
  const centre = (at: number, start: number, length: number) =>
    start + 0.5 + Math.min(Math.max(Math.floor(at - start), 0), length - 1);
  pointer.value = [centre(x + step[0], left, width), centre(y + step[1], top, height)];
  hasCursor.value = true;
  canvas?.focus();
}

/** Paints each new picture. The terrain is painted once, on a canvas of its own. */
function keepPainted(target: HTMLCanvasElement): () => void {
  const box = signal<[number, number]>([0, 0]);
  const observer = new ResizeObserver(() => {
    box.value = [target.clientWidth, target.clientHeight];
  });
  observer.observe(target);
  const terrain = document.createElement("canvas");
  let painted: [Programme, [number, number]] | undefined;

  const stop = effect(() => {
    const [staged, picture, size, pen] = [programme.value, shot.value, box.value, target.getContext("2d")];
    pen?.resetTransform();
    pen?.clearRect(0, 0, target.width, target.height);
    if (!staged || !picture || !pen || size.includes(0)) return;
    const { scale, left, top, zoom: enlarged } = fit(staged, staged.view, ...size);
    const sharp = Math.min(devicePixelRatio, 2);
    const transform = new DOMMatrix([scale * sharp, 0, 0, scale * sharp, left * sharp, top * sharp]);
    if (painted?.[0] !== staged || painted[1] !== size) {
      [painted, lens, zoom.value] = [[staged, size], { scale, left, top, zoom: enlarged }, enlarged];
      for (const each of [target, terrain]) [each.width, each.height] = [size[0] * sharp, size[1] * sharp];
      const ground = terrain.getContext("2d");
      ground?.setTransform(transform);
      if (ground) paint(ground, staged.terrain);
    }
    pen.drawImage(terrain, 0, 0);
    pen.setTransform(transform);
    paint(pen, picture.drawing);
    if (hasCursor.value && pointer.value) {
      [pen.strokeStyle, pen.lineWidth] = ["#fff", 0.12];
      pen.strokeRect(pointer.value[0] - 0.5, pointer.value[1] - 0.5, 1, 1);
    }
  });
  return () => {
    stop();
    observer.disconnect();
  };
}

/** The arena. A tap, a click or Enter gives a spot of it. */
export function Board({ purpose, onTap }: { purpose: string; onTap: (spot: Spot) => void }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    canvas = ref.current ?? undefined;
    return canvas && keepPainted(canvas);
  }, []);

  const follow = (event: PointerEvent): void => {
    hasCursor.value = false;
    pointer.value = held.peek() === undefined ? undefined : spotUnder(event);
  };
  const release = (event: PointerEvent): void => {
    const spot = spotUnder(event);
    if (spot && event.button === 0) onTap(spot);
    if (event.pointerType !== "mouse") pointer.value = undefined;
  };
  const press = (event: KeyboardEvent): void => {
    const [step, spot] = [ARROWS[event.key], pointer.peek()];
    if (event.altKey || event.metaKey || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step || !spot) aimByKeys(step);
    else onTap(spot);
  };
  return (
    <canvas
      ref={ref}
      class={held.value === undefined ? "board" : "board aiming"}
      tabIndex={0}
      aria-label={`The arena. The arrow keys choose a tile, and Enter ${purpose}.`}
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={release}
      onPointerLeave={() => {
        if (!hasCursor.peek()) pointer.value = undefined;
      }}
      onBlur={() => {
        hasCursor.value = false;
      }}
      onKeyDown={press}
    />
  );
}
