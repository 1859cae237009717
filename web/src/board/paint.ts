// Paints the engine's shapes on a canvas, whose transform maps a scene's units to pixels.

import type { Drawing, Geometry, Mark } from "../../generated/engine";

const MOST_OUTLINES = 2000;
/** Text is laid out at this size and then scaled, since browsers round small fonts. */
const EM = 100;
const FONT = `800 ${EM}px Nunito`;

const outlines = new Map<string, Path2D>();

function outline(data: string): Path2D {
  if (outlines.size > MOST_OUTLINES) outlines.clear();
  const path = outlines.get(data) ?? new Path2D(data);
  outlines.set(data, path);
  return path;
}

const css = (colour: number): string => `#${colour.toString(16).padStart(8, "0")}`;

function trace(figure: Exclude<Geometry, { kind: "curves" | "text" }>): Path2D {
  const path = new Path2D();
  if (figure.kind === "circle") path.arc(figure.x, figure.y, Math.abs(figure.radius), 0, 2 * Math.PI);
  else if (figure.kind === "rect") path.roundRect(...figure.area, Math.max(figure.corner, 0));
  else for (const spot of figure.spots) path.lineTo(...spot);
  if (figure.kind !== "lines" || figure.closed) path.closePath();
  return path;
}

/** The stroke lies under the fill. */
function ink(pen: CanvasRenderingContext2D, mark: Mark, scale: number, stroke: () => void, fill: () => void): void {
  if (mark.stroke && mark.width > 0) {
    pen.strokeStyle = css(mark.stroke);
    pen.lineWidth = mark.width / scale;
    stroke();
  }
  if (mark.fill) {
    pen.fillStyle = css(mark.fill);
    fill();
  }
}

export function paint(pen: CanvasRenderingContext2D, drawing: Drawing): void {
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.font = FONT;
  const [whole, capital] = [pen.getTransform(), pen.measureText("H").actualBoundingBoxAscent];
  const inkPath = (mark: Mark, scale: number, path: Path2D) =>
    ink(
      pen,
      mark,
      scale,
      () => pen.stroke(path),
      () => pen.fill(path),
    );
  for (const mark of drawing.marks) {
    const { figure } = mark;
    if (figure.kind === "curves") {
      pen.transform(figure.scale, 0, 0, figure.scale, figure.x, figure.y);
      inkPath(mark, figure.scale, outline(drawing.outlines[figure.outline] ?? ""));
      pen.setTransform(whole);
    } else if (figure.kind === "text") {
      const { text, size } = figure;
      const [x, y] = [-figure.lead * pen.measureText(text).width, capital / 2];
      pen.transform(size / EM, 0, 0, size / EM, figure.x, figure.y);
      ink(
        pen,
        mark,
        size / EM,
        () => pen.strokeText(text, x, y),
        () => pen.fillText(text, x, y),
      );
      pen.setTransform(whole);
    } else {
      inkPath(mark, 1, trace(figure));
    }
  }
}

export const loadFont = (): Promise<unknown> => document.fonts.load(FONT);
