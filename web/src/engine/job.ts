import { type Signal, signal } from "@preact/signals";
import { proxy } from "comlink";
import { useEffect } from "preact/hooks";
import type { Sheet } from "../../generated/engine";
import { sentence } from "../state/notice";
import { load, store } from "../state/storage";
import { Cancelled, type Engine, engineVersion, Helper } from "./helper";

/** How long a worker and its memory are kept with nothing to do, in milliseconds. */
const IDLE = 30_000;

export interface Listener {
  progress(done: number, interim?: Sheet): void;
}

export interface JobState<T> {
  /** What was asked. */
  key?: string;
  status: "idle" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  interim?: Sheet;
  result?: T;
  fault?: string;
}

/** One sort of long work, with a worker of its own. It goes on while the visitor looks at something else. */
export class Job<Input, Output> {
  readonly state: Signal<JobState<Output>> = signal({ status: "idle", progress: 0 });
  #helper = new Helper();
  #idle?: number;

  /** With `keptAs`, its last result outlasts a reload. */
  constructor(
    private work: (engine: Engine, input: Input, listener: Listener) => Promise<Output>,
    private keptAs?: string,
  ) {}

  /** Its state if that is about this input, and otherwise an idle one. */
  about(input: Input): JobState<Output> {
    const state = this.state.value;
    return state.key === JSON.stringify(input) ? state : { status: "idle", progress: 0 };
  }

  /** Takes up the result that an earlier visit left, if there is nothing newer. */
  async recall(): Promise<void> {
    const kept = this.keptAs && (await load<{ version: string; state: JobState<Output> }>(this.keptAs));
    if (kept && kept.version === engineVersion && this.state.peek().status === "idle") this.state.value = kept.state;
  }

  /** Starts in place of whatever runs, unless this very input is running or done. */
  async ask(input: Input): Promise<void> {
    const [key, before] = [JSON.stringify(input), this.state.peek()];
    if (before.key === key && (before.status === "running" || before.status === "done")) return;
    this.cancel();
    clearTimeout(this.#idle);
    // The last result stays until the next one comes, so that the page does not flicker.
    this.state.value = { key, status: "running", progress: 0, result: before.result };
    const progress = (done: number, interim?: Sheet): void => {
      const state = this.state.peek();
      if (state.key === key && state.status === "running") {
        this.state.value = { ...state, progress: done, interim: interim ?? state.interim };
      }
    };
    try {
      const result = await this.#helper.call((engine) => this.work(engine, input, proxy({ progress })));
      this.state.value = { key, status: "done", progress: 1, result };
      if (this.keptAs) store(this.keptAs, { version: engineVersion, state: this.state.peek() });
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.state.value = { key, status: "failed", progress: 0, fault: sentence(error) };
    }
    this.#idle = setTimeout(() => this.#helper.stop(), IDLE);
  }

  cancel(): void {
    const state = this.state.peek();
    if (state.status !== "running") return;
    this.#helper.stop();
    this.state.value = { ...state, status: "cancelled", result: undefined };
  }
}

/** Asks whenever the input has changed and then stood still for a moment. With no input, it asks nothing. */
export function useAnswer<Input, Output>(
  job: Job<Input, Output>,
  input: Input | undefined,
  pause = 0,
): JobState<Output> & { cancel: () => void; retry: () => void } {
  const key = JSON.stringify(input);
  useEffect(() => {
    if (input === undefined) return job.cancel();
    const timer = setTimeout(() => job.ask(input), pause);
    return () => clearTimeout(timer);
  }, [key]);
  const state = job.state.value;
  const controls = { cancel: () => job.cancel(), retry: () => input !== undefined && job.ask(input) };
  if (input === undefined) return { status: "idle", progress: 0, ...controls };
  return { ...(state.key === key ? state : { status: "running", progress: 0, result: state.result }), ...controls };
}
