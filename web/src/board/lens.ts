import type { Area, Programme } from "../../generated/engine";
import type { Spot } from "./show";

/** Where a scene lies on a canvas, in CSS pixels. */
export interface Lens {
  scale: number;
  left: number;
  top: number;
  /** How much larger it is than when the whole of it shows. */
  zoom: number;
}

/** Fits a view into a box, and fills what room is left with more of the scene. */
export function fit({ size }: Programme, view: Area | undefined, width: number, height: number): Lens {
  const [x, y, wide, high] = view ?? [0, 0, ...size];
  const scale = Math.min(width / wide, height / high);
  const start = (room: number, whole: number, middle: number): number =>
    whole * scale <= room
      ? (room - whole * scale) / 2
      : Math.min(0, Math.max(room / 2 - middle * scale, room - whole * scale));
  const zoom = scale / Math.min(width / size[0], height / size[1]);
  return { scale, zoom, left: start(width, size[0], x + wide / 2), top: start(height, size[1], y + high / 2) };
}

export function spotAt({ scale, left, top }: Lens, x: number, y: number): Spot {
  return [(x - left) / scale, (y - top) / scale];
}
