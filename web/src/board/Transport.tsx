import { ChevronLeft, ChevronRight, Pause, Play, Radar, SkipBack, SkipForward } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../parts/controls";
import * as show from "./show";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export function PlayButton(): JSX.Element {
  const isPlaying = show.playing.value;
  return (
    <IconButton label={isPlaying ? "Pause" : "Run"} icon={isPlaying ? Pause : Play} onClick={show.togglePlaying} main />
  );
}

function Scrubber(): JSX.Element {
  const [now, first] = [show.hud.value, show.programme.value?.first ?? 0];
  const last = Math.max(now?.last ?? 0, first + 1);
  return (
    <div class="scrubber">
      <div class="track">
        <Marks first={first} last={last} />
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={now?.clock}
          min={first}
          max={last}
          value={now?.tick ?? first}
          onInput={(event) => show.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="clock">{now?.clock ?? "0:00"}</span>
    </div>
  );
}

function Marks({ first, last }: { first: number; last: number }): JSX.Element {
  return (
    <div class="marks" aria-hidden="true">
      {show.cues.value.map((cue) => (
        <i class={cue.team} style={{ left: `${(100 * (cue.tick - first)) / (last - first)}%` }} />
      ))}
    </div>
  );
}

/** Moves through the battle on the board. */
export function Transport({ jumps }: { jumps?: boolean }): JSX.Element {
  const hasOverlays = show.overlays.value;
  return (
    <div class="transport">
      <Scrubber />
      <div class="buttons">
        <IconButton
          label="Ranges, targets and routes"
          icon={Radar}
          pressed={hasOverlays}
          onClick={() => {
            show.overlays.value = !hasOverlays;
          }}
        />
        <span class="middle">
          {jumps && <IconButton label="The play before" icon={SkipBack} onClick={() => show.jumpToPlay(false)} />}
          <IconButton label="A tick back" icon={ChevronLeft} onClick={() => show.seekBy(-1)} />
          <PlayButton />
          <IconButton label="A tick on" icon={ChevronRight} onClick={() => show.seekBy(1)} />
          {jumps && <IconButton label="The next play" icon={SkipForward} onClick={() => show.jumpToPlay(true)} />}
        </span>
        <select
          aria-label="Speed"
          value={show.speed.value}
          onChange={(event) => {
            show.speed.value = Number(event.currentTarget.value);
          }}
        >
          {SPEEDS.map((speed) => (
            <option value={speed}>{speed}×</option>
          ))}
        </select>
      </div>
    </div>
  );
}
